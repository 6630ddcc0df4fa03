"""`lrc join` with what other releases left on the disk, or send."""

import asyncio
import json
import shutil

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from leftrightcenter.narration.i18n.language import choose
from leftrightcenter.terminal.remote.socket import TableSocket
from tests.support.programs import FIXTURES, lrc
from tests.terminal.messages import WELCOME, update


async def join_mock(*frames):
    """Run `lrc join` against a server that answers a hello with `frames`."""

    async def talk(request):
        await (socket := web.WebSocketResponse()).prepare(request)
        await socket.receive_json()
        for frame in frames:
            await socket.send_str(frame if isinstance(frame, str) else json.dumps(frame))
        async for message in socket:
            if message.json()["type"] == "ping":
                await socket.send_json({"type": "pong"})
        return socket

    app = web.Application()
    app.router.add_get("/ws", talk)
    async with TestServer(app, host="127.0.0.1") as server:
        return await asyncio.to_thread(lrc, "join", server.make_url("/t/1"))


def with_news(data):
    if isinstance(data, list):
        return [with_news(item) for item in data]
    return (
        {key: with_news(value) for key, value in data.items()} | {"new": "x"}
        if isinstance(data, dict)
        else data
    )


async def test_unknown_fields_rules_and_kinds_of_message_are_passed_over():
    view = update() | {"lines": [{"id": 1, "event": {"type": "zap"}, "phrases": [{"text": "Bob zaps."}]}]}
    view = with_news(view)
    view["table"]["claims"] = {}  # its keys are devices, not fields
    done = await join_mock({"type": "news"}, with_news(WELCOME), {"type": "news", "turn": []}, view)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Bob zaps.\nA move is due. Press R." in done.stdout


@pytest.mark.parametrize(
    "frames",
    [
        [WELCOME | {"device": 1}],
        [WELCOME, update(phase="new")],
        [WELCOME, update(), {"type": "reply"}],
        ["<p>"],
    ],
)
async def test_a_message_that_cannot_be_read_ends_with_advice(frames):
    done = await join_mock(*frames)
    assert (done.returncode, done.stderr.endswith("upgrade lrc.\n")) == (1, True)


async def test_a_token_of_the_first_release_still_gives_its_seat(serve, devices, tmp_path):
    (kept,) = (FIXTURES / "tokens-v1").iterdir()
    server = serve()
    ann = devices(server)
    ann.token = kept.read_text()
    await ann.connect(name="Ann")
    folder = tmp_path / "data" / "left-right-center" / "tokens-v1"
    folder.mkdir(parents=True)
    # The file is named after its server, whose port is a new one here.
    shutil.copy(kept, folder / f"{kept.name.rpartition('_')[0]}_{server.url.rpartition(':')[2]}")
    assert "You play as Ann." in (await asyncio.to_thread(lrc, "join", f"{server.url}/t/{ann.code}")).stdout


def test_a_bookmark_of_version_1_is_read(tmp_path):
    shutil.copytree(FIXTURES / "heard-v1", tmp_path / "data" / "left-right-center" / "heard-v1")
    assert TableSocket("http://127.0.0.1:8527/t/12345678", choose([])).heard == 1204
