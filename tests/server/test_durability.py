"""What was announced stays, through crashes of the server, of PostgreSQL, and of the disk."""

import asyncio
import contextlib
import json
import random
import re
import resource
import shutil
import signal
import sqlite3

import aiohttp
import asyncpg
import pytest

from tests.support.devices import play_out
from tests.support.programs import FIXTURES, lrc, lrc_with, until

LONG = {"chips": 10}


async def keep_playing(person):
    """Roll and start games back to back, sending everything twice and reconnecting as need be."""
    while True:
        with contextlib.suppress(OSError, aiohttp.ClientError, TypeError):  # TypeError: closed during hello
            if person.listening.done():
                person.listening.result()
                await person.connect()
            if person.my_turn or (person.game["phase"] == "over" and person.table["host"] == person.id):
                kind, turn = "roll" if person.my_turn else "start", person.turn
                await person.send(kind, turn=turn)
                await person.do(kind, turn=turn)
        await asyncio.sleep(0.05 if person.listening.done() else 0.003)


@contextlib.asynccontextmanager
async def all_playing(people):
    tasks = [asyncio.create_task(keep_playing(person)) for person in people]
    yield
    assert not any(task.done() for task in tasks), [task.exception() for task in tasks if task.done()]
    for task in tasks:
        task.cancel()


async def more_rolls(people, count):
    goals = [len(person.events("rolled")) + count for person in people]
    await until(
        lambda: all(len(p.events("rolled")) >= goal for p, goal in zip(people, goals, strict=True)), 60, 0.05
    )


async def assert_announced_rolls_are_stored_once(db, people):
    query = "SELECT code, seq, entry FROM {}log ORDER BY code, seq"
    if db.startswith("postgresql"):
        connection = await asyncpg.connect(db)
        rows = await connection.fetch(query.format("lrc_"))
        await connection.close()
    else:
        with contextlib.closing(sqlite3.connect(db)) as connection:
            rows = connection.execute(query.format("")).fetchall()
    for person in people:
        log = {
            seq: json.loads(entry).get("steps", [{}])[0] for code, seq, entry in rows if code == person.code
        }
        assert list(log) == list(range(1, len(log) + 1))
        heard = {number // 100: event for number, event in person.lines.items() if event["type"] == "rolled"}
        assert heard
        for seq, event in heard.items():
            assert log[seq] == {"type": "roll", "seat": event["seat"], "faces": event["faces"]}
        live = [line["id"] for m in person.received if not m.get("history") for line in m.get("lines", ())]
        assert live == sorted(set(live))


async def test_no_announced_roll_is_lost_or_doubled_across_kills_under_load(serve, devices, db, tmp_path):
    server, rng = serve(db=db, connects_a_minute=10**6), random.Random(1)
    people = [person for _ in range(8) for person in await devices.seated(server, server, server)]
    async with all_playing(people):
        for _ in range(6):
            await more_rolls(people, 5)
            await asyncio.sleep(rng.random() / 10)
            server.stop()
            await asyncio.to_thread(server.start)
        await more_rolls(people, 5)
    await assert_announced_rolls_are_stored_once(db, people)
    (tmp_path / "game").write_bytes((await people[0].get(f"/t/{people[0].code}/games/1.jsonl"))[1])
    assert lrc("replay", tmp_path / "game").returncode == 0


async def test_sigterm_drains_cleanly(serve, devices, db):
    server = serve(db=db)
    people = await devices.seated(server, server)
    # A client that answers the closing frame reports 1006 if the server has gone by then, so this one only reads.
    socket = await people[0].session.ws_connect(f"{server.url}/ws", autoclose=False)
    await socket.send_json({"type": "hello", "version": 1, "token": "ab" * 16, "code": people[0].code})
    async with all_playing(people):
        await more_rolls(people, 10)
        assert await asyncio.to_thread(server.stop, signal.SIGTERM) == 0
    while (last := await socket.receive()).type is aiohttp.WSMsgType.TEXT:
        pass
    assert (last.type, last.data) == (aiohttp.WSMsgType.CLOSE, aiohttp.WSCloseCode.SERVICE_RESTART)
    assert json.loads(server.log.splitlines()[-1])["event"] == "stopped"
    await assert_announced_rolls_are_stored_once(db, people)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux to limit another process")
async def test_a_full_disk_loses_nothing_announced(serve, devices):
    server = serve()
    people = await devices.seated(server, server)
    unlimited = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    async with all_playing(people):
        # The system refuses to let any file grow past this, as it does on a full disk.
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (400_000, unlimited[1]))
        await until(
            lambda: all(any(m.get("code") == "storage" for m in person.received) for person in people)
        )
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (300_000, unlimited[1]))
    assert (await people[0].get("/healthz"))[0] == 503
    await assert_announced_rolls_are_stored_once(server.db, people)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
    assert (await people[0].get("/healthz"))[0] == 200
    async with all_playing(people):
        await more_rolls(people, 10)
    server.stop()
    await assert_announced_rolls_are_stored_once(server.db, people)


async def test_a_bot_tries_again_when_its_roll_could_not_be_stored(serve, devices):
    waits = {"storage.sqlite.BUSY_SECONDS": 0.2, "online.timers.scheduler.RETRY_SECONDS": 0.2}
    server = serve(command=lrc_with(waits))
    (ann,) = await devices.seated(server, start=False, pace="quick", rules=LONG)
    await ann.do("add_bot")
    await ann.do("start")
    await ann.do("roll")
    with contextlib.closing(sqlite3.connect(server.db)) as other:
        other.execute("BEGIN IMMEDIATE")
        await until(lambda: ann.received[-1].get("code") == "storage")
    await until(lambda: len(ann.events("rolled")) == 2)


async def test_two_nodes_serve_one_table_and_bots_roll_once(serve, devices, postgres):
    db = postgres.new_database()
    one, two = serve(db=db), serve(db=db)
    ann, bob = await devices.seated(one, two, start=False)
    await until(lambda: all(seat["present"] for person in (ann, bob) for seat in person.table["seats"]))
    for _ in range(4):
        await ann.do("add_bot")
    await ann.do("start")
    await bob.do("chat", text="hello")
    await until(lambda: bob.game)
    await play_out(ann, bob)
    assert (ann.events("rolled"), ann.table) == (bob.events("rolled"), bob.table)
    assert any(notice.get("text") == "hello" for notice in ann.events("notice"))
    await assert_announced_rolls_are_stored_once(db, [ann, bob])
    await ann.send("delete")
    await bob.listening
    assert bob.received[-1]["code"] == "deleted"


@pytest.mark.parametrize("comes_back", [True, False])
async def test_a_game_finishes_when_a_node_is_killed(serve, devices, postgres, comes_back):
    db = postgres.new_database()
    one, two = serve(db=db), serve(db=db, grace_seconds=1)
    ann, bob = await devices.seated(one, two, rules=LONG)
    await ann.do("roll")
    one.stop()
    if comes_back:
        ann.url = two.url
        await ann.connect()
    await play_out(*([ann, bob] if comes_back else [bob]))
    assert len(bob.events("won")) == 1
    await assert_announced_rolls_are_stored_once(db, [ann, bob])


async def test_play_goes_on_when_postgresql_restarts(serve, devices, postgres):
    db = postgres.new_database()
    one, two = serve(db=db), serve(db=db)
    people = [person for _ in range(3) for person in await devices.seated(one, two, rules=LONG)]
    async with all_playing(people):
        await more_rolls(people, 5)
        await asyncio.to_thread(postgres.crash)
        try:
            assert (await people[0].get("/healthz"))[0] == 503
        finally:
            await asyncio.to_thread(postgres.start)
        await more_rolls(people, 5)
        await until(lambda: all(person.events("won") for person in people), 60)
    assert (await people[0].get("/healthz"))[0] == 200
    await assert_announced_rolls_are_stored_once(db, people)


async def test_play_resumes_after_postgresql_went_silent_and_sigterm_ends_the_node_meanwhile(
    serve, devices, postgres
):
    async with postgres.behind_a_relay() as (relay, db, relayed):
        impatient = lrc_with({"storage.postgres_pool.TIMEOUT": 3.0})
        server = await asyncio.to_thread(serve, db=relayed, command=impatient)
        people = await devices.seated(server, server, rules=LONG)
        async with all_playing(people):
            await more_rolls(people, 5)
            relay.outage = True
            assert (await people[0].get("/healthz"))[0] == 503
            relay.outage = False  # for new connections only
            await more_rolls(people, 5)
            assert (await people[0].get("/healthz"))[0] == 200
            relay.last_words = b'"faces"'
            await until(lambda: relay.outage)
            assert await asyncio.to_thread(server.stop, signal.SIGTERM) == 0
    assert json.loads(server.log.splitlines()[-1])["event"] == "stopped"
    await assert_announced_rolls_are_stored_once(db, people)


async def test_a_backup_of_a_live_database_can_be_served(serve, devices, tmp_path):
    server = serve()
    people = await devices.seated(server, server)
    async with all_playing(people):
        await more_rolls(people, 5)
        turn = people[0].turn
        assert (await asyncio.to_thread(lrc, "backup", tmp_path / "copy", "--db", server.db)).returncode == 0
    assert "File exists" in lrc("backup", tmp_path / "copy", "--db", server.db).stderr
    restored = devices(serve(db=str(tmp_path / "copy")))
    await restored.connect(people[0].code, token=people[0].token)
    assert (restored.turn >= turn, restored.table["host"]) == (True, restored.id)


async def restore(db, version):
    if db.startswith("postgresql"):
        connection = await asyncpg.connect(db)
        await connection.execute((FIXTURES / f"tables-v{version}.sql").read_text())
        await connection.close()
    else:
        shutil.copy(FIXTURES / f"tables-v{version}.sqlite3", db)


async def test_a_version_4_database_opens_whole(serve, devices, db):
    await restore(db, 4)
    ann = devices(serve(db=db))
    ann.token = "a1" * 16
    await ann.connect(re.search(r"\d{8}", (await asyncio.to_thread(lrc, "tables", "--db", db)).stdout)[0])
    table = ann.table
    assert (table["owner"], table["locked"], table["setup"]["number"]) == (ann.id, True, 5)
    assert [(debt["amount"], debt.get("by")) for debt in table["debts"]] == [
        ("€1.00", None),
    ]
    assert (table["banker"], table["evening"]["date"], table["evening"]["games"]) == ("Bob", "2026-12-31", 1)
    assert [row["wins"] for row in table["all_time"]] == [3, 1]
    assert [seat["name"] for seat in table["seats"] if seat["next_game"] == "out"] == ["Kid"]
    assert sum(ann.game["faces"]) == 3


async def test_a_version_3_database_opens_whole(serve, devices, db):
    await restore(db, 3)
    ann = devices(serve(db=db))
    ann.token = "a1" * 16
    await ann.connect(re.search(r"\d{8}", (await asyncio.to_thread(lrc, "tables", "--db", db)).stdout)[0])
    assert ann.names[:2] == ["Zoë", "Robert"]
    assert "may be off by up to €" in ann.table["result"]["headline"][1]["text"]
    sheet = (await ann.get(f"/t/{ann.code}/evening.csv"))[1]
    assert (sheet.count(b",Robert,"), sheet.count(b",Bob")) == (3, 0)
    assert b'"margin":' in (await ann.get(f"/t/{ann.code}/games/1.jsonl"))[1]
    assert await ann.do("start") == "players"  # A stored seat has agreed to no stake.
    await ann.agree(ann.table["ante_key"])
    assert await ann.do("start") is None


async def test_a_version_2_database_opens_whole(serve, devices, db):
    await restore(db, 2)
    ann = devices(serve(db=db))
    ann.token = "a1" * 16
    await ann.connect(re.search(r"\d{8}", (await asyncio.to_thread(lrc, "tables", "--db", db)).stdout)[0])
    assert (ann.names, ann.table["setup"]["names"]) == (["Zoë", "Bob", "Cy"], ["Zoë", "Bob"])
    assert (ann.table["locked"], ann.table["setup"]["rules"]["knockout"]) == (True, True)
    assert [event["net"] for event in ann.events("settled")] == [[-25, -25, 50], [-7, -3, 10]]
    assert {"sits_out", "renamed", "match_kept", "handed"} <= {
        event["kind"] for event in ann.events("notice")
    }
    assert b"1,Bob,0,-0.25,EUR,0,-0.25,1" in (await ann.get(f"/t/{ann.code}/evening.csv"))[1]
    assert b'"gone":true' in (await ann.get(f"/t/{ann.code}/games/2.jsonl"))[1]
    assert await ann.do("roll", faces="C") is None
    assert ann.table["terms"][1:] == ["The match is 3 games long.", "Games played so far: 2."]


async def test_a_version_1_database_opens_whole(serve, devices, db):
    await restore(db, 1)
    ann = devices(serve(db=db))
    ann.token = "a1" * 16
    await ann.connect("12345678")
    assert (ann.names, ann.table["host"], ann.table["stake"]) == (["Zoë", "Bob", "Cy"], ann.id, "0.25 EUR")
    assert ann.payments == ["Bob pays Zoë €0.25.", "Cy pays Zoë €0.25."]
    assert (ann.game["chips"], ann.events("notice")[-1]["text"]) == ([1, 0, 2], "Good luck")
    assert (await ann.get("/t/12345678/games/1.jsonl"))[1].count(b'"type":"roll"') == 4
    assert b"Zo\xc3\xab,1,0.50,EUR" in (await ann.get("/t/12345678/evening.csv"))[1]
    assert await ann.do("roll", faces="CC") is None
    assert ann.table["standings"][0]["match_wins"] == 2


async def test_a_node_that_was_paused_through_a_whole_game_counts_it_once(serve, devices, postgres):
    db = postgres.new_database()
    one, two = serve(db=db), serve(db=db)
    (ann,) = await devices.seated(one, start=False, stake="$10", real_dice=True, rules={"chips": 1})
    await ann.do("join", name="Bob", key=ann.table["ante_key"])
    watcher = devices(two)
    await watcher.connect(ann.code)
    two.process.send_signal(signal.SIGSTOP)
    assert [await ann.do("start"), await ann.do("roll", faces="C"), await ann.do("start")] == [None] * 3
    two.process.send_signal(signal.SIGCONT)
    await until(lambda: watcher.turn == ann.turn)
    assert watcher.payments == ["Ann pays Bob $10.00."]
