"""The table, through a real server. tests/online has its logic."""

import asyncio
import hashlib
import json
from pathlib import Path

from tests.support.devices import play_out
from tests.support.programs import lrc, until

LONG = {"chips": 10}


async def test_tokens_and_secrets_are_neither_shown_nor_logged_and_tokens_not_stored(serve, devices):
    server = serve()
    ann, bob = await devices.seated(server, server)
    await bob.do("chat", text="a private word")
    early = json.dumps(bob.received)
    await play_out(ann, bob)
    setup = bob.table["setup"]
    assert hashlib.sha256(bytes.fromhex(setup["secret"])).hexdigest() == setup["commitment"]
    assert setup["secret"] not in early
    stored = b"".join(path.read_bytes() for path in Path(server.db).parent.glob("tables.sqlite3*"))
    assert ann.token.encode() not in stored + json.dumps(bob.received).encode()
    assert all(json.loads(line)["event"] for line in server.log.splitlines())
    assert not any(word in server.log for word in (ann.token, ann.code, "private", "Bob"))


async def test_only_contributions_to_the_promised_secret_count(serve, devices, tmp_path):
    server = serve()
    ann, bob = await devices.seated(server, server, start=False, first="random")
    commitment = ann.table["commitment"]
    await ann.do("contribute", commitment="00" * 32, randomness="aa" * 16)
    for randomness in ("bb" * 16, "cc" * 16):
        await bob.do("contribute", commitment=commitment, randomness=randomness)
    await ann.do("start")
    assert (ann.table["setup"]["commitment"], ann.table["setup"]["contributions"]) == (
        commitment,
        {"Bob": "bb" * 16},
    )
    await until(lambda: bob.game)
    for code in (1, 0):
        (tmp_path / "game").write_bytes((await bob.get(f"/t/{ann.code}/games/1.jsonl"))[1])
        assert lrc("verify", tmp_path / "game").returncode == code
        await play_out(ann, bob)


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
    assert ann.table["payments"] == ["Nobody owes anything."]


async def test_somebody_removed_is_played_to_the_end_and_keeps_their_standing(serve, devices):
    server = serve()
    ann, bob = await devices.seated(server, server, stake="1")
    await ann.do("remove", name="Bob")
    assert await bob.do("join", name="Bob") == "taken"
    await play_out(ann)
    await bob.do("join", name="BOB")
    assert bob.names == ["Ann", "Bob"]
    await ann.do("configure", stake="sweets")
    await ann.do("start")
    await until(lambda: bob.game["phase"] == "roll")
    await play_out(ann, bob)
    assert [row["played"] for row in ann.table["standings"]] == [2, 2]
    assert ann.table["payments"][0].endswith("$3.00.")
    assert ann.table["payments"][1].endswith("3 sweets.")
    await ann.do("clear")
    rows = (await ann.get(f"/t/{ann.code}/evening.csv"))[1].splitlines()
    assert [row.rpartition(b",")[2] for row in rows] == [b"cleared", *[b"1"] * 4]


async def test_a_locked_table_keeps_those_who_were_there(serve, devices):
    server = serve()
    (ann,) = await devices.seated(server, start=False)
    television, stranger = devices(server), devices(server)
    await television.connect(ann.code)
    await ann.do("configure", locked=True)
    assert (await stranger.connect(ann.code))["code"] == "locked"
    assert (await stranger.get(f"/t/{ann.code}/evening.csv"))[0] == 403
    assert (await television.connect())["type"] == "welcome"
    assert await television.do("join", name="Tv") == "locked"


async def test_an_idle_table_leaves_memory_and_comes_back_as_it_was(serve, devices, db):
    server = serve(db=db, idle_seconds=0.05)
    (ann,) = await devices.seated(server, start=False, real_dice=True, stake="1", match=3)
    await ann.do("join", name="Bob")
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
