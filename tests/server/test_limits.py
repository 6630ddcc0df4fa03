import asyncio
import json
import random
import re
import socket
from typing import get_args

import aiohttp
import pytest
from msgspec.structs import asdict

from leftrightcenter.online import protocol
from leftrightcenter.server.limits import Limits
from tests.support.devices import play_out
from tests.support.programs import ROOT, until


async def test_only_our_own_pages_may_connect(serve, devices):
    server = serve("--public-url", "https://Dice.example:443/", "--no-password")
    for origin in (server.url, "https://dice.example"):
        welcome = await devices(server).connect(name="Ann", headers={"Origin": origin})
        assert welcome["invitation"] == f"https://dice.example/t/{welcome['code']}"
    for origin in ("https://elsewhere.example", "null", "http://127.0.0.1:1"):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await devices(server).connect(name="Ann", headers={"Origin": origin})
    async with devices(server).session.get(server.url) as page:
        assert page.headers["Content-Security-Policy"].startswith(
            "default-src 'none'; script-src 'self'; style-src 'self';"
        )


async def test_bad_messages_get_a_code_and_harm_nobody_else(serve, devices):
    server = serve(messages_a_minute=200)
    ann, bob = await devices.seated(server, server)
    for text, code in [
        ("{", "malformed"),
        ('{"type":"fly"}', "malformed"),
        ("[" * 4000, "malformed"),
        ("x" * 5000, "too-large"),
    ]:
        await bob.socket.send_str(text)
        assert await bob.outcome() == code
    await bob.socket.send_str("x" * 100_000)
    await bob.listening
    await bob.connect()
    for _ in range(250):
        await bob.send("ping")
    await bob.listening
    assert bob.received[-1]["code"] == "rate"
    assert (await devices(server).connect(ann.code, version=2))["code"] == "version"
    assert (await devices(server).connect(ann.code, token="short"))["code"] == "malformed"
    await bob.connect()
    await play_out(ann, bob)


@pytest.mark.parametrize(
    ("limit", "at_table", "code"),
    [
        ("connections", True, "busy"),
        ("connections_an_address", True, "busy"),
        ("connects_a_minute", True, "rate"),
        ("tables", False, "full"),
        ("new_tables_a_minute", False, "rate"),
        ("new_tables_a_day", False, "full"),
    ],
)
async def test_one_too_many_is_refused(serve, devices, limit, at_table, code):
    server = serve(**{limit: 2})
    ann = devices(server)
    await ann.connect(name="Ann")
    answers = [await devices(server).connect(ann.code if at_table else None, "Bob") for _ in range(2)]
    assert (answers[0]["type"], answers[1]["code"]) == ("welcome", code)
    assert await ann.do("add_bot") is None


async def test_limits_at_one_table(serve, devices):
    server = serve(watchers=1, tabs=1, chats_a_minute=3, odds_a_minute=1, downloads_a_minute=1)
    ann, _ = await devices.seated(server, server)
    assert [(await devices(server).connect(ann.code))["type"] for _ in range(2)] == ["welcome", "error"]
    assert (await devices(server).connect(ann.code, token=ann.token))["code"] == "full"
    texts = ["x" * 201, "\x1b[2J", "hello", "again"]
    assert [await ann.do("chat", text=text) for text in texts] == ["chat", "chat", None, "rate"]
    assert [(await ann.reply("length")).get("code") for _ in range(2)] == [None, "rate"]
    assert [(await ann.get(f"/t/{ann.code}/evening.csv"))[0] for _ in range(2)] == [200, 429]
    assert [await ann.do("add_bot") for _ in range(39)] == [None] * 38 + ["full"]


async def test_forty_phones_at_one_address_meet_no_limit(serve, devices):
    server = serve(messages_a_minute=1200, new_tables_a_minute=20)
    (ann,) = await devices.seated(server, start=False)
    family = [devices(server) for _ in range(39)]
    for number, phone in enumerate(family):
        await phone.connect(ann.code)
        assert await phone.do("join", name=f"Cousin {number}") is None
    await ann.do("start")
    await until(lambda: all(phone.game for phone in family))
    await play_out(ann, *family)
    assert not any(message["type"] == "error" for phone in family for message in phone.received)


@pytest.mark.parametrize("trusted", [False, True])
async def test_guessing_codes_is_stopped_by_address_and_only_a_proxy_can_vouch_for_one(
    serve, devices, trusted
):
    server = serve(*(["--trusted-proxy=127.0.0.1"] if trusted else []), wrong_codes_a_minute=2)
    (ann,) = await devices.seated(server, start=False)

    async def attempt(code, address, **hello):
        return (await devices(server).connect(code, headers={"X-Forwarded-For": address}, **hello))["code"]

    guesser = "127.0.0.5"
    assert [await attempt("1", f"127.0.0.{n}, {guesser}") for n in (7, 8, 9)] == [
        "no-table",
        "no-table",
        "rate",
    ]
    assert await attempt(ann.code, guesser) == "rate"
    assert await attempt(ann.code, guesser, token=ann.token) == ann.code
    assert await attempt(ann.code, "127.0.0.6") == (ann.code if trusted else "rate")


async def test_a_client_that_stops_reading_is_dropped_and_play_goes_on(serve, devices):
    server = serve(unsent_bytes=10_000, chats_a_minute=10**6)
    ann, bob = await devices.seated(server, server)
    bob.socket.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    bob.socket._conn.transport.pause_reading()
    for _ in range(400):
        for _ in range(50):
            await ann.send("chat", text="🎲" * 200)
        assert await ann.outcome() is None
        if not ann.table["seats"][1]["present"]:
            break
    assert not ann.table["seats"][1]["present"]
    assert await ann.do("roll") is None


async def test_fuzzed_messages_give_only_clean_errors(serve, devices, db):
    server = serve(db=db, chats_a_minute=10**6, odds_a_minute=20, connects_a_minute=10**6)
    bystanders = await devices.seated(server, server)
    people, rng = await devices.seated(server, server), random.Random(3)
    kinds = [kind for kind in get_args(protocol.Request) if kind not in (protocol.Delete, protocol.Ping)]
    junk = [
        None,
        True,
        -1,
        0,
        1,
        2,
        7,
        2**63,
        10**30,
        0.5,
        "",
        "\0",
        "\ud800",
        "é" * 99,
        "{x}",
        [],
        ["xx", "de"],
        {},
    ]
    likely = {
        "name": ["Ann", "Bob", "Cy", "Bot 1"],
        "starter": ["Ann", "Bot 1"],
        "faces": ["L", "C.", "WW.", "LCR"],
        "kind": ["equal", "fair"],
        "question": ["pot", "chips", "turn", "last", "standings", "odds", "chart", "length", "split"],
        "variation": ["wild", "teams", "reserve", "dot-out", "roll-off"],
        "rules": [
            {name: value} for name in ("chips", "die", "reserve", "round_limit", "x") for value in junk
        ],
        "first": ["named", "roll", "random"],
        "stake": ["1", "sweets", ""],
        "device": [person.id for person in people],
        **{name: [0, 1, 2] for name in ("seat", "source", "to", "pips", "match")},
        **{name: [True, False] for name in ("on", "agree", "allow", "real_dice", "show_odds")},
    }
    for _ in range(2500):
        person, kind = rng.choice(people), rng.choice([*kinds, *[protocol.Roll] * 4])
        optional = kind in (protocol.Configure, protocol.Roll)
        fields = {
            name: rng.choice(likely.get(name, junk) if rng.random() < 0.85 else junk)
            for name in kind.__struct_encode_fields__
            if name != "locked" and rng.random() < (0.05 if name == "turn" else 0.2 if optional else 0.95)
        }
        await person.socket.send_str(
            json.dumps({"type": kind.__struct_config__.tag, "turn": person.turn, **fields})
        )
        await person.outcome()
        assert not person.listening.done()
    errors = [message for person in people for message in person.received if message["type"] == "error"]
    assert all(error["text"].isprintable() for error in errors)
    assert len({error["code"] for error in errors}) > 10
    assert "storage" not in {error["code"] for error in errors}
    await asyncio.wait_for(play_out(*bystanders), 60)


async def test_a_connection_that_died_silently_is_noticed(serve, devices):
    server = serve(silent_seconds=2)
    ann, bob = await devices.seated(server, server)
    bob.socket._conn.transport.pause_reading()
    await until(lambda: not ann.table["seats"][1]["present"])
    assert ann.table["seats"][0]["present"]


def test_the_manual_states_every_limit():
    stated = re.findall(r"^\| `(\w+)` \| (\d+|none) \|", (ROOT / "docs" / "server.md").read_text(), re.M)
    assert {name: None if value == "none" else int(value) for name, value in stated} == asdict(Limits())
