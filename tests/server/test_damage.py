"""Damaged tables and shared work, through a real server. tests/online/log/test_stored.py has the cases."""

import asyncio
import contextlib
import json
import re
import sqlite3
from types import SimpleNamespace

import pytest

from leftrightcenter.online.effects import GiveWay
from leftrightcenter.server.services import Services
from tests.support.devices import play_out
from tests.support.programs import until


@pytest.mark.parametrize("running", [False, True], ids=["loading", "catching up"])
async def test_damage_is_refused_for_good_and_logged_and_the_rest_downloads(serve, devices, running):
    server = serve()
    (ann,) = await devices.seated(server, start=False, locked=True)
    await ann.do("join", name="Bob")
    await ann.do("start")
    await play_out(ann)
    await ann.do("start")
    record = await ann.get(f"/t/{ann.code}/games/1.jsonl")
    with contextlib.closing(sqlite3.connect(server.db)) as db, db:
        ((seq,),) = db.execute("SELECT max(seq) + 1 FROM log")
        db.execute("INSERT INTO log VALUES (?, ?, 'Bob said')", (ann.code, seq))
    if not running:
        server.stop()
        server.start()
    for _ in range(2):
        refusal = await ann.connect()
        assert (refusal["code"], refusal["final"]) == ("damaged", True)
        assert f"entry {seq} " in refusal["text"]
    logged = [line for line in map(json.loads, server.log.splitlines()) if line["event"] == "table damaged"]
    assert [(line["part"], line["number"], line["cause"]) for line in logged] == [
        ("log", seq, "unreadable")
    ] * (1 + running)
    assert await ann.get(f"/t/{ann.code}/games/1.jsonl") == record
    assert (await ann.get(f"/t/{ann.code}/games/2.jsonl"))[0] == 409
    last = (await ann.get(f"/t/{ann.code}/evening.csv"))[1].splitlines()[-1]
    assert re.fullmatch(rb"2,\(unreadable\),,,,,,\d{4}-\d\d-\d\d,1", last)
    assert (await devices(server).get(f"/t/{ann.code}/evening.csv"))[0] == 403
    assert not any(word in server.log for word in (ann.token, ann.code, "Ann", "Bob"))


async def test_an_altered_balance_is_counted_again_and_a_missing_game_is_logged_and_found(serve, devices):
    server = serve()
    (ann,) = await devices.seated(server, start=False, stake="$1", rules={"chips": 1})
    await ann.do("join", name="Bob", key=ann.table["ante_key"])
    for _ in range(2):
        await ann.do("start")
        await play_out(ann)
    before = ann.table["standings"], await ann.get(f"/t/{ann.code}/evening.csv")
    server.stop()
    with contextlib.closing(sqlite3.connect(server.db)) as db, db:
        ((config,),) = db.execute("SELECT lobby FROM tables")
        assert config.count(b":-100") == 2  # for all time, and for the evening
        db.execute("UPDATE tables SET lobby = ?", (config.replace(b":-100", b":-900"),))
        db.execute("DELETE FROM games")
    server.start()
    await ann.connect()
    assert (ann.table["standings"], await ann.get(f"/t/{ann.code}/evening.csv")) == before
    await until(lambda: '"games missing", "count": 1' in server.log)


async def test_those_who_ask_at_once_share_the_work_and_one_may_give_up():
    services, runs = Services(SimpleNamespace(give_way=lambda: asyncio.sleep(0)), None), []

    def work():
        runs.append(1)
        yield GiveWay()
        return len(runs)

    first, *others = [asyncio.create_task(services.share("code", "purpose", work())) for _ in range(5)]
    await asyncio.sleep(0)
    first.cancel()
    assert await asyncio.gather(*others) == [1] * 4
    assert await services.share("code", "purpose", work()) == 2
