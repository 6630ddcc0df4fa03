"""The table, through a real server. tests/online has its logic."""

import asyncio
import json
from pathlib import Path

from tests.support.devices import play_out
from tests.support.programs import lrc, until

LONG = {"chips": 10}


async def test_tokens_are_neither_shown_nor_logged_nor_stored(serve, devices):
    server = serve()
    ann, bob = await devices.seated(server, server)
    await bob.do("chat", text="a private word")
    await play_out(ann, bob)
    stored = b"".join(path.read_bytes() for path in Path(server.db).parent.glob("tables.sqlite3*"))
    assert ann.token.encode() not in stored + json.dumps(bob.received).encode()
    assert all(json.loads(line)["event"] for line in server.log.splitlines())
    assert not any(word in server.log for word in (ann.token, ann.code, "private", "Bob"))


async def test_a_downloaded_game_verifies(serve, devices, tmp_path):
    server = serve()
    ann, bob = await devices.seated(server, server, first="random")
    await play_out(ann, bob)
    (tmp_path / "game").write_bytes((await bob.get(f"/t/{ann.code}/games/1.jsonl"))[1])
    done = lrc("verify", tmp_path / "game")
    assert (done.returncode, bob.table["setup"]["fingerprint"] in done.stdout) == (0, True)


async def test_people_answer_a_split_at_once_and_play_waits_meanwhile(serve, devices):
    server = serve()
    ann, bob, cy = await devices.seated(server, server, server, stake="sweets", rules=LONG)
    for consent in (False, True):
        await bob.send("propose", kind="equal")
        await until(lambda: ann.game.get("offer") and cy.game.get("offer"), 100)
        assert await ann.do("roll") == "split"
        turn = ann.turn
        assert await ann.do("answer", turn=turn, seat=0, agree=True) is None
        assert await cy.do("answer", turn=turn, seat=2, agree=consent) is None
        await until(lambda: not any(person.game.get("offer") for person in (ann, bob)))
        assert (ann.game["phase"] == "over") == consent
    assert ann.payments == []


async def test_somebody_removed_is_played_to_the_end_and_keeps_their_standing(serve, devices):
    server = serve()
    ann, bob = await devices.seated(server, server, stake="1")
    await ann.do("remove", name="Bob")
    assert await bob.do("join", name="Bob") == "taken"
    await play_out(ann)
    await bob.do("join", name="BOB")
    assert bob.names == ["Ann", "Bob"]
    await ann.do("configure", stake="sweets")
    await bob.agree(ann.table["ante_key"])
    assert await ann.do("start") is None
    await until(lambda: bob.game["phase"] == "roll")
    await play_out(ann, bob)
    assert [row["played"] for row in ann.table["standings"]] == [2, 2]
    assert ann.payments[0].endswith("$3.00.")
    assert ann.payments[1].endswith("3 sweets.")
    await ann.do("clear")
    rows = (await ann.get(f"/t/{ann.code}/evening.csv"))[1].splitlines()
    assert [row.split(b",")[-3] for row in rows] == [b"cleared", *[b"1"] * 4]


async def test_a_lock_keeps_the_television_and_shuts_out_watchers_and_strangers(serve, devices):
    server = serve()
    (ann,) = await devices.seated(server, start=False)
    television, watcher, stranger = (devices(server) for _ in range(3))
    await television.connect(ann.code, screen=True)
    await watcher.connect(ann.code)
    await ann.do("configure", locked=True)
    for outsider in (watcher, stranger):
        assert (await outsider.connect(ann.code))["code"] == "locked"
        assert (await outsider.get(f"/t/{ann.code}/evening.csv"))[0] == 403
    assert (await television.connect(screen=True))["type"] == "welcome"
    assert await television.do("join", name="Tv") == "locked"


async def test_an_idle_table_leaves_memory_and_comes_back_as_it_was(serve, devices, db):
    server = serve(db=db, idle_seconds=0.05)
    (ann,) = await devices.seated(server, start=False, real_dice=True, stake="1", match=3)
    await ann.do("join", name="Bob", key=ann.table["ante_key"])
    for rolls in (["LLL"], ["C..", "LC."]):
        await ann.do("start")
        for faces in rolls:
            assert await ann.do("roll", faces=faces) is None
    before = (ann.turn, ann.game, ann.table)
    await ann.socket.close()
    await asyncio.sleep(0.5)
    await ann.connect()
    assert (ann.turn, ann.game, ann.table) == before
    assert [await ann.do("undo") for _ in range(3)] == [None, None, "undo"]


async def test_endless_rules_get_a_limit_that_the_host_can_take_out(serve, devices):
    server = serve()
    ann, _ = await devices.seated(server, server, start=False, rules={"die": "....LR"})
    assert (ann.table["plan"]["rules"]["round_limit"], ann.table["variation"]) == (15, "no-center")
    await ann.do("configure", rules={"round_limit": None})
    await ann.do("configure", rules={"chips": 2})
    assert ann.table["warnings"] == []  # two players are done in about ten rolls
    await ann.do("add_bot")
    await ann.do("configure", rules={"chips": 4})
    assert "no chip leaves play" in ann.table["warnings"][0]
    assert "A game takes about" in (await ann.reply("length"))["phrases"][0]["text"]
    assert await ann.do("configure", rules={"chips": 11}) == "rules"


async def test_a_long_log_loads_like_a_short_one(serve, devices):
    server = serve(chats_a_minute=10**6)
    ann, _ = await devices.seated(server, server, rules=LONG)
    await ann.do("roll")
    for _ in range(1100):
        await ann.send("chat", text="hello")
    await ann.outcome()
    before = ann.game["chips"]
    server.stop()
    server.start()
    await ann.connect()
    assert ann.game["chips"] == before
