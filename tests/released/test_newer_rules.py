"""A rule that release 1.0 does not know never reaches its readers unannounced."""

import json

from tests.support.programs import FIXTURES, lrc, state
from tests.support.released import V1_0
from tests.support.world import World

KNOCKOUT = {"knockout": True}


def with_old_client(**settings):
    world = World()
    (ann,) = world.seat(start=False, **settings)
    return world, ann, world.phone("Bob", tolerant=False)


def test_an_old_client_is_turned_away_for_as_long_as_the_rule_is_planned():
    _, ann, old = with_old_client()
    old.connect()
    ann.do("configure", rules=KNOCKOUT)
    assert (old.heard[-1]["code"], old.heard[-1]["final"], old.connect()) == ("version", True, "version")
    assert ann.table["plan"]["rules"]["knockout"]
    ann.do("configure", rules={"knockout": False})
    assert (old.connect(), "knockout" in ann.table["plan"]["rules"]) == (None, False)
    assert all(map(V1_0.reader("response").is_valid, old.heard))


def test_an_old_client_finishes_the_game_that_it_knows_and_may_follow_one_that_it_did_not():
    world, ann, old = with_old_client()
    old.connect()
    old.do("join", name="Bob")
    ann.do("start")
    ann.do("configure", rules=KNOCKOUT)
    assert world.play_out(ann)
    assert (len(old.events("won")), old.events("away"), old.heard[-1]["code"]) == (1, [], "version")
    ann.do("start")
    ann.do("configure", variation="classic")
    assert old.connect() == "version"
    assert world.play_out(ann)
    assert old.connect() is None
    assert all(map(V1_0.reader("response").is_valid, old.heard))


def test_a_record_with_the_rule_says_that_it_is_newer(tmp_path):
    record = tmp_path / "game"
    played = state(lrc("play", "--bots", 4, "--knockout", "--seed", 2, "--json", "--record", record))
    assert json.loads(record.read_text().splitlines()[0]) == {
        "format": "left-right-center", "version": 4, "seed": "2", "needs": ["knockout"],
    }  # fmt: skip
    assert state(lrc("replay", FIXTURES / "record-v2.jsonl", "--json")) == played
    assert lrc("verify", FIXTURES / "record-v2.jsonl").returncode == 0


def test_a_record_with_a_margin_is_read_with_it():
    assert '"version":3' in (FIXTURES / "record-v3.jsonl").read_text("utf-8")
    done = lrc("verify", FIXTURES / "record-v3.jsonl")
    assert (done.returncode, "may be off by up to €" in done.stdout) == (0, True)
