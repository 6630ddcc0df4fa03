"""`--password` keeps strangers from opening tables, and never troubles a guest."""

import asyncio
import contextlib
import signal

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from leftrightcenter.server.addresses import Site
from leftrightcenter.server.limits import Limits
from leftrightcenter.server.node import Config, running
from leftrightcenter.server.password import Password
from tests.support.programs import Terminal, lrc

PASSWORD = "S\u00e9same 42"


@pytest.fixture
def serving(tmp_path):
    @contextlib.asynccontextmanager
    async def serving(password=PASSWORD, **limits):
        config = Config(
            port=0, db=str(tmp_path / "db"), site=Site(), password=Password(password), limits=Limits(**limits)
        )
        async with running(config) as node:
            yield node

    return serving


async def test_opening_a_table_needs_it_and_joining_does_not(serving, devices):
    async with serving() as node:
        ann, bob = devices(node), devices(node)
        for wrong in ({}, {"password": "sesame 42"}, {"password": " "}, {"permit": PASSWORD}):
            refusal = await ann.connect(name="Ann", **wrong)
            assert (refusal["code"], refusal["final"], node.hub.stored_tables) == ("password", True, 0)
        for typed in (PASSWORD, f" {PASSWORD}\u00a0", "Se\u0301same \uff14\uff12"):
            assert (await devices(node).connect(name="Ann", password=typed))["type"] == "welcome"
        await ann.connect(name="Ann", password=PASSWORD)
        assert (await bob.connect(ann.code, password="anything"))["permit"] == ""
        assert await bob.do("join", name="Bob") is None


async def test_a_permit_serves_one_device_across_restarts_until_the_password_changes(serving, devices):
    async def opens(node, token):
        return (await devices(node).connect(name="Ann", token=token, permit=permit))["type"] == "welcome"

    async with serving() as node:
        ann = devices(node)
        permit = (await ann.connect(name="Ann", password=PASSWORD))["permit"]
    async with serving() as node:
        assert [await opens(node, token) for token in (ann.token, "0" * 32)] == [True, False]
    async with serving("another") as node:
        assert not await opens(node, ann.token)


@pytest.mark.parametrize("field", ["password", "permit"])
async def test_past_the_limit_a_right_guess_looks_like_a_wrong_one(serving, devices, field):
    async with serving(wrong_passwords_a_minute=1) as node:
        ann = devices(node)
        right = {"password": PASSWORD, "permit": (await ann.connect(name="Ann", password=PASSWORD))["permit"]}
        guesses = ["", "", "wrong", "wrong", right[field]]
        answers = [
            await devices(node).connect(name="Eve", token=ann.token, **{field: text}) for text in guesses
        ]
        assert [answer["code"] for answer in answers] == ["password"] * 3 + ["rate"] * 2
        assert (await devices(node).connect(ann.code))["type"] == "welcome"


async def test_lrc_join_asks_once_and_nothing_keeps_or_shows_the_password(serve, tmp_path):
    def join(*options, typed=""):
        return asyncio.to_thread(lrc, "join", server.url, "--name", "Ann", *options, typed=typed)

    server = serve("--password", PASSWORD, "--log-level", "info")
    runs = [
        await join(),
        await join(typed="wrong\nbot\nbot\n"),
        await join("--password", "wrong", typed="bot\n"),
        await join(typed=f"{PASSWORD}\r\n"),
        await join(),
    ]
    assert [(done.returncode, "code is" in done.stdout) for done in runs] == [(1, False)] * 3 + [
        (0, True)
    ] * 2
    assert ["password" in done.stderr for done in runs[:3]] == [True] * 3
    assert "password" not in runs[-1].stdout
    assert server.stop(signal.SIGTERM) == 0
    written = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert not [text for text in (*written, *(done.stdout.encode() for done in runs)) if b"same 42" in text]


@pytest.mark.parametrize("kind", ["xterm", "dumb"])
def test_a_terminal_hides_the_password_and_asks_again(serve, kind):
    with Terminal("join", serve("--password", "sesame").url, "--name", "Ann", env={"TERM": kind}) as terminal:
        terminal.expect("password to open a table")
        terminal.press("\rsesamo\r")
        terminal.expect("not the password")
        terminal.press("sesamo\x7fe\r")
        terminal.expect("code is")
        assert "sesam" not in terminal.text


@pytest.mark.parametrize(("first_answer", "sent"), [("full", [""]), ("password", ["", "sesame"])])
async def test_lrc_join_sends_a_given_password_only_to_a_server_that_asks(first_answer, sent):
    passwords = []

    async def refuse(request):
        await (socket := web.WebSocketResponse()).prepare(request)
        code = "full" if passwords else first_answer
        passwords.append((await socket.receive_json())["password"])
        await socket.send_json({"type": "error", "code": code, "text": code, "final": True})
        return socket

    async with RawTestServer(refuse) as server:
        url, env = f"http://127.0.0.1:{server.port}", {"LRC_PASSWORD": "sesame"}
        done = await asyncio.to_thread(lrc, "join", url, "--name", "Ann", env=env)
    assert (done.stderr.strip(), passwords) == ("full", sent)


@pytest.mark.parametrize(("options", "env"), [(["--password", " "], {}), ([], {"LRC_PASSWORD": ""})])
def test_an_empty_password_is_refused(options, env):
    done = lrc("serve", "--port", 0, *options, env=env)
    assert (done.returncode, "cannot be empty" in done.stderr) == (2, True)
