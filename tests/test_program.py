"""The packaged program, on a machine with no Python on its PATH. LRC_TEST_PROGRAM names a folder that has a build."""

import os
import subprocess
import sys
import types
from pathlib import Path

import pytest

from tests.support.devices import play_out
from tests.support.programs import ROOT, not_quick, until
from tests.support.servers import Server
from tests.support.tunnels import is_running

pytestmark = [pytest.mark.full, pytest.mark.timeout(600)]


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    not_quick("a build")
    if not (folder := os.environ.get("LRC_TEST_PROGRAM")):
        subprocess.run(
            [ROOT / "scripts" / "package", folder := tmp_path_factory.mktemp("program")], check=True
        )
    (archive,) = Path(folder).glob("left-right-center-*")
    assert archive.stat().st_size < 40_000_000
    return Path(folder).resolve() / "left-right-center" / ("lrc.exe" if sys.platform == "win32" else "lrc")


def bare(folder, **more):
    return {name: value for name, value in os.environ.items() if "PYTHON" not in name} | {
        "PATH": str(folder),
        **more,
    }


async def test_it_plays_in_the_terminal_and_at_a_table(program, tmp_path, devices):
    env = bare(tmp_path, LANGUAGE="de", LC_ALL="de_DE.UTF-8")
    played = subprocess.run(
        [program, "play", "--bots", "3"], env=env, cwd=tmp_path, input=b"", capture_output=True, check=True
    )
    assert b"gewinnt" in played.stdout
    server = Server(tmp_path, command=[program]).start(env=bare(tmp_path), cwd=tmp_path)
    try:
        ann, bob = await devices.seated(server, server, stake="€1")
        assert sum((await ann.reply("odds"))["win"][0]) == pytest.approx(1, abs=0.01)
        await play_out(ann, bob)
        assert ann.payments
        assert (await ann.get("/static/bundle/main.js"))[0] == 200
    finally:
        server.stop()


async def test_its_tunnel_gets_the_systems_libraries_and_ends_with_it(
    program, tmp_path, cloudflared, devices
):
    seen = tmp_path / "libraries"
    cloudflared.program.write_text(
        cloudflared.program.read_text().replace("exec", f'echo "$LD_LIBRARY_PATH" >{seen}; exec')
    )
    server = Server(tmp_path, "--share", command=[program]).start(
        env=bare(cloudflared.home, LD_LIBRARY_PATH="/none")
    )
    try:
        url = server.wait_to_say("Guests anywhere").partition("anywhere can join at ")[2].split()[0]
        assert (await devices(types.SimpleNamespace(url=url)).get("/"))[0] == 200
    finally:
        server.stop()
    await until(lambda: not is_running(cloudflared.runs[0]))
    assert seen.read_text() == "/none\n"
