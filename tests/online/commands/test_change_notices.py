"""Nothing that touches money happens unsaid."""

from collections import Counter

import pytest
from hypothesis import given
from msgspec.structs import replace

from leftrightcenter import Rules
from leftrightcenter.narration.i18n.language import choose
from leftrightcenter.narration.plan_diff import changes
from leftrightcenter.online.log.missed_notices import MOST_KEPT
from leftrightcenter.table.money import Stake, Unit
from leftrightcenter.table.steps import Plan
from tests.support.games import tables
from tests.support.world import World

ENGLISH = choose(["en"])
QUICK = {"rules": {"chips": 1}, "real_dice": True}


def told_of(host, listener, kind, /, **fields):
    mark = len(listener.heard)
    assert host.do(kind, **fields) is None
    return listener.said(mark)


def play(host, *rolls):
    for kind, fields in [("start", {}), *(("roll", {"faces": faces}) for faces in rolls)]:
        assert host.do(kind, **fields) is None


def test_a_stake_and_a_lock_in_one_message_are_both_told():
    ann, bob = World().seat("Bob", start=False)
    assert told_of(ann, bob, "configure", stake="$500", locked=True) == (
        "The rules change from the next game. A chip is worth: $500.00 (before: nothing). The table is locked."
    )


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"stake": ""}, "A chip is worth: nothing (before: $1.00)."),
        ({"first": "named", "starter": "Bob"}, "Who goes first: Bob (before: The next in turn)."),
        ({"rules": {"rolloff": False}}, "Roll-off: no (before: yes). The winner takes the pot."),
    ],
)
def test_a_change_in_a_game_says_what_and_from_when(change, said):
    ann, bob = World().seat("Bob", stake="$1", rules={"rolloff": True})
    sentence = f"The rules change from the next game; this one stays as it is. {said}"
    assert told_of(ann, bob, "configure", **change) == sentence
    assert bob.table["terms"] == ["Each chip is worth $1.00.", sentence]


def test_removing_the_named_starter_is_a_change_of_terms():
    ann, _, cy = World().seat("Bob", "Cy", start=False, first="named", starter="Bob")
    assert "Who goes first: The next in turn (before: Bob)." in told_of(ann, cy, "remove", name="Bob")


def test_every_part_of_a_plan_has_words_for_its_change():
    others = {
        "rules": Rules(die="...CLR"), "first": "roll", "rotate": False, "stake": Stake(1, Unit("sweets")),
        "match": 2, "real_dice": True, "starter": "True", "prize": "cake",
    }  # fmt: skip
    assert set(others) == set(Plan.__struct_fields__)
    base = Plan(first="named", starter="None")
    for name, value in others.items():
        assert "(before: " in changes(base, replace(base, **{name: value}), ENGLISH)[0], name


@given(tables(), tables())
def test_each_rule_that_changes_gets_a_sentence(old, new):
    differing = [name for name in Rules.__struct_fields__ if getattr(old[0], name) != getattr(new[0], name)]
    said = changes(Plan(rules=old[0]), Plan(rules=new[0]), ENGLISH)
    assert sum("(before: " in line for line in said) == len(differing)


def test_whoever_was_away_finds_their_money_in_the_history_even_after_a_restart():
    world = World()
    ann, bob, _ = world.seat("Bob", "Cy", start=False, stake="$2", **QUICK)
    bob.disconnect()
    play(ann, "C", "C")
    ann.do("clear")
    play(ann, "C")
    assert [
        ann.do("roll", faces="C"),
        ann.do("undo"),
        ann.do("roll", faces="."),
        ann.do("roll", faces="C"),
    ] == [None] * 4
    play(ann)
    world.nodes[0].crash()
    bob.heard.clear()
    bob.connect()
    news = [line for line in bob.heard[1]["lines"] if line.get("news") and line["event"]["type"] != "notice"]
    assert [line["phrases"][0].get("you", {}).get("Bob", line["phrases"][0]["text"]) for line in news] == [
        "You lost $2.00 in game 1.",
        "Ann clears the standings, and all that was owed.",
        "You lost $2.00 in game 2.",
        "The result of game 2 was taken back.",
        "You lost $2.00 in game 2.",
    ]
    assert all(ann.lines[line["id"]]["event"] == line["event"] for line in news)


def test_the_news_is_bounded_and_no_kind_pushes_out_another():
    world = World()
    ann, _ = world.seat("Bob", start=False, stake="$1", **QUICK)
    for _ in range(MOST_KEPT["settled"] + 5):
        play(ann, "C")
    for number in range(50):
        ann.do("rename", name=ann.names[0], to=f"Ann {number}")
    kinds = Counter(notice.kind for _, notice in world.nodes[0].room.journal.news)
    assert kinds == {"rules": 1, "settled": 30, "renamed": 10}


def test_a_game_for_stakes_is_binding_from_its_first_die():
    ann, _ = World().seat("Bob", stake="$1", real_dice=True)
    assert (ann.game.get("binding"), ann.do("call_off")) == (None, None)
    play(ann, "...")
    assert (ann.do("undo"), ann.game["binding"], ann.do("call_off")) == (None, True, "phase")
    for first, moves in [("random", 0), ("roll", 1)]:
        ann, _ = World().seat("Bob", stake="$1", first=first)
        assert [ann.do("roll") for _ in range(moves)] == [None] * moves
        assert (ann.game["binding"], ann.do("call_off")) == (True, "phase")
    assert World().seat("Bob", first="random")[0].do("call_off") is None


def score(phone):
    return {row["name"]: row["match_wins"] for row in phone.table["standings"]}


def test_a_match_that_is_lengthened_keeps_its_score_even_in_its_last_game_and_through_an_undo():
    world = World()
    ann, bob = world.seat("Bob", start=False, match=2, rotate=False, **QUICK)
    play(ann, "C")
    play(ann, ".")
    assert told_of(ann, bob, "configure", match=4, ask_first=True) == (
        "The match under way keeps its score. Its length in games is now 4."
    )
    assert [ann.do("undo"), ann.do("roll", faces="C"), ann.events("matchwon")] == [None, None, []]
    ann.do("configure", match=3)
    world.nodes[0].crash()
    ann.connect()
    play(ann, "C")
    assert (score(ann), ann.events("matchwon")[0]["winners"]) == ({"Bob": 3, "Ann": 0}, ["Bob"])


@pytest.mark.parametrize("length", [None, 1])
def test_dropping_a_score_asks_first_and_is_told(length):
    ann, bob = World().seat("Bob", start=False, match=3, **QUICK)
    assert [ann.do("configure", match=n, ask_first=True) for n in (length, 3)] == [None, None]
    play(ann, "C")
    assert (ann.do("configure", match=length, ask_first=True), ann.table["plan"]["match"]) == ("sure", 3)
    assert "drop its score" in told_of(ann, bob, "configure", match=length)
    assert "keeps its score" in told_of(ann, bob, "configure", match=3)


@pytest.mark.parametrize("how", ["call_off", "undo"])
def test_dropping_the_last_game_of_a_match_keeps_the_match_going(how):
    ann, bob = World().seat("Bob", start=False, match=2, **QUICK)
    play(ann, "C")
    assert [ann.do("start"), ann.do("configure", match=None, ask_first=True)] == [None, None]
    assert "keeps its score" in told_of(ann, bob, how)
    assert how == "call_off" or ann.do("roll", faces="C") is None
    assert (ann.do("start"), score(ann)) == (None, {"Bob": 1, "Ann": 0})


def test_bots_at_a_table_for_stakes_are_warned_of():
    (ann,) = World().seat(start=False, stake="$1")
    assert ann.table["warnings"] == []
    ann.do("add_bot")
    assert "owing a bot" in ann.table["warnings"][0]


def test_a_new_order_of_seats_is_told_where_there_is_a_stake():
    ann, bob = World().seat("Bob", start=False, stake="$1")
    assert told_of(ann, bob, "move", name="Bob", to=0) == "The seats, in turn order: Bob, Ann."


def test_bots_alone_are_never_bound_to_a_stake():
    world = World()
    (ann,) = world.seat(start=False, stake="$1", rules={"chips": 10})
    assert [ann.do("add_bot"), ann.do("add_bot"), ann.do("remove", name="Ann"), ann.do("start")] == [None] * 4
    world.wait(5)
    assert (len(ann.events("rolled")), ann.do("call_off")) == (2, None)
