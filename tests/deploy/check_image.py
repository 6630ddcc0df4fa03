"""The Dockerfile, built and run by buildah with no container engine. `scripts/check-deploy` runs this.

The base image is made here with debootstrap, and so has Debian's Python in place of the official image's.
"""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import types
from pathlib import Path

import pytest

from tests.support.devices import play_out
from tests.support.programs import ROOT, need, until, wait_until
from tests.support.servers import free_port, is_listening

pytestmark = pytest.mark.timeout(1800)

CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"


class Image:
    def __init__(self, folder):
        self._buildah = [need("buildah", "buildah"), "--storage-driver", "vfs"]
        self._buildah += ["--root", folder / "images", "--runroot", folder / "run"]
        base = folder / "base"
        debootstrap = need("debootstrap", "debootstrap")
        options = ["--variant=minbase", "--include=python3-venv,ca-certificates"]
        subprocess.run([debootstrap, *options, "bookworm", base], check=True, stdout=subprocess.DEVNULL)
        shutil.copy(CERTIFICATES, f"{base}{CERTIFICATES}")  # so that pip trusts what this machine trusts
        scratch = self.buildah("from", "scratch")
        self.buildah("add", scratch, base, "/")
        self.buildah("config", "--env", f"PIP_CERT={CERTIFICATES}", scratch)
        self.buildah("commit", "--rm", scratch, "localhost/base")
        options = ["--isolation", "chroot", "--pull-never", "--format", "docker"]
        self.buildah("build", *options, "--build-arg", "BASE=localhost/base", "--tag", "lrc", ROOT)
        self.config = json.loads(self.buildah("inspect", "--type", "image", "lrc"))["Docker"]["config"]

    def buildah(self, *arguments):
        return subprocess.check_output([*self._buildah, *arguments], text=True).strip()

    def new_container(self, env):
        """Return the start of a command that runs in a new container, which has its own volume."""
        settings = [f"--env={name}={value}" for name, value in env.items()]
        container = self.buildah("from", "--pull-never", "lrc")
        return [*self._buildah, "run", "--isolation", "chroot", *settings, container, "--"]


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    folder = tmp_path_factory.mktemp("image")
    yield Image(folder)
    shutil.rmtree(folder)


def descendants(pid):
    for task in Path(f"/proc/{pid}/task").iterdir():
        for child in map(int, (task / "children").read_text().split()):
            yield child
            yield from descendants(child)


@contextlib.contextmanager
def serving(image, inside, port):
    """Run the image's own command, and stop it as an engine would: with SIGTERM to the first process alone."""
    words = image.config["Entrypoint"] + image.config["Cmd"]
    with subprocess.Popen([*inside, *words]) as container:
        try:
            wait_until(lambda: is_listening(port) or container.poll() is not None)
            *_, server = descendants(container.pid)
            assert Path(f"/proc/{server}").stat().st_uid == 10001
            yield
            os.kill(server, signal.SIGTERM)
            assert container.wait(10) == 0
        finally:
            container.terminate()


async def test_a_game_goes_on_across_a_restart(image, devices, db):
    # With no network of its own, the container would otherwise listen on all of this machine's addresses.
    env = {"PORT": free_port(), "LRC_HOST": "127.0.0.1", "LRC_PACE": "instant"}
    env |= {"DATABASE_URL": db.replace("postgresql:", "postgres:")} if "://" in db else {}
    server = types.SimpleNamespace(url=f"http://127.0.0.1:{env['PORT']}")
    inside = image.new_container(env)

    def status(*words):
        return subprocess.run([*inside, *words], capture_output=True, check=False).returncode

    kind, *health_check = image.config["Healthcheck"]["Test"]
    assert (kind, status(*health_check), image.config.get("Volumes") or {}) == ("CMD", 1, {})
    with serving(image, inside, env["PORT"]):
        assert status(*health_check) == 0
        ann, bob = await devices.seated(server, server, rules={"chips": 4})  # One roll cannot end it.
        assert await ann.do("roll") is None
        assert sum((await ann.reply("odds"))["win"][0]) == pytest.approx(1, abs=0.01)
        game = ann.game
    await until(ann.listening.done)
    assert ann.socket.close_code == 1012
    with serving(image, inside, env["PORT"]):
        await ann.connect()
        await bob.connect()
        assert (ann.game["chips"], ann.game["actor"]) == (game["chips"], game["actor"])
        await play_out(ann, bob)
        assert status("lrc", "tables") == 0
        assert status("lrc", "backup", "backups/") == (2 if "://" in db else 0)
    assert (status("sh", "-c", "ls /data/tables.sqlite3 /data/backups/lrc-*") == 0) == ("://" not in db)
