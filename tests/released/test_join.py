"""Each release's own `lrc join` plays against this server."""

import asyncio

import pytest

from tests.support.programs import Terminal, until
from tests.support.released import RELEASES


@pytest.mark.parametrize("release", RELEASES, ids=str)
async def test_a_released_terminal_plays_a_staked_game_to_its_end(release, serve, devices, tmp_path):
    server = serve()
    (ann,) = await devices.seated(server, start=False, rules={"chips": 2}, stake="$1")
    assert await ann.do("auto_roll", name="Ann", on=True) is None
    source = release.unpack(tmp_path / "release") / "src"
    invitation = f"{server.url}/t/{ann.code}"
    with Terminal("join", invitation, "--name", "Bob", env={"PYTHONPATH": str(source)}) as terminal:
        await until(lambda: "Bob" in ann.names, 60)
        assert await ann.do("configure", first="named", starter="Bob") is None
        assert await ann.do("start") is None
        while await asyncio.to_thread(terminal.expect, "Your turn", "wins", "You win") == "Your turn":
            terminal.press("r")
        await asyncio.to_thread(terminal.expect, "$")
    assert "You roll" in terminal.text
    assert "Traceback" not in terminal.text
    assert list(source.rglob("__pycache__")), "the release's code was not what ran"
