"""What the table sends for the show: the terms in force, the tempo and a result's highlights."""

import pytest

from leftrightcenter.table.pace import PAUSES
from tests.support.world import World, throw


def labels(phone):
    return [term["text"] + "!" * term.get("changed", False) for term in phone.table["term_labels"]]


def highlights(phone):
    return [phrase["text"] for phrase in phone.table["result"]["highlights"]]


@pytest.fixture
def ann():
    return World().seat("Bob", start=False, real_dice=True, rotate=False, rules={"chips": 1})[0]


def play(ann, winner):
    for phone in ann.world.phones:
        phone.agree()
    assert ann.do("start") is None
    throw(ann, *("C" if winner == "Bob" else ".C"))


def test_a_change_of_the_terms_is_marked_until_the_next_game_begins(ann):
    ann.do("configure", stake="$0.25", match=3)
    assert labels(ann) == ["$0.25 a chip!", "Chips each: 1!", "Game 1 of 3!"]
    play(ann, "Bob")
    assert labels(ann) == ["$0.25 a chip", "Chips each: 1", "Game 2 of 3"]
    ann.do("start")
    ann.do("configure", stake="", variation="wild")
    assert labels(ann) == ["$0.25 a chip", "Chips each: 1", "Game 2 of 3", "Next game: No stake, Wild!"]
    throw(ann, "C")
    ann.do("configure", match=5)
    assert labels(ann) == ["No stake!", "Wild!", "Game 3 of 5"]
    ann.do("start")
    assert labels(ann) == ["Wild", "Game 3 of 5"]


def test_with_a_reserve_the_label_gives_the_buy_in_since_a_chip_may_pay_less(ann):
    ann.do("configure", stake="$1", variation="reserve")
    assert labels(ann) == ["Buy-in: $3.00!", "Reserve!"]


def test_a_change_that_is_taken_back_is_no_change(ann):
    play(ann, "Bob")
    for prize, expected in [("pie", ["Prize: pie!", "Chips each: 1"]), ("", ["Chips each: 1"])]:
        ann.do("configure", prize=prize)
        assert labels(ann) == expected


def test_a_streak_follows_a_rename_survives_a_restart_and_ends_with_a_loss(ann):
    play(ann, "Bob")
    assert highlights(ann) == []
    play(ann, "Bob")
    ann.do("rename", name="Bob", to="Rob")
    ann.world.nodes[0].crash()
    ann.connect()
    play(ann, "Bob")
    assert highlights(ann) == ["Rob has won 3 games in a row."]
    play(ann, "Ann")
    assert highlights(ann) == ["A first win for Ann, at last!"]
    play(ann, "Bob")
    assert highlights(ann) == []


def test_play_speeds_up_only_while_bots_alone_hold_chips():
    world = World(1)
    (ann,) = world.seat(start=False)
    for _ in range(4):
        ann.do("add_bot")
    ann.do("start")
    waits = set()
    while ann.game["phase"] != "over":
        if ann.may_move:
            ann.do("roll")
            continue
        wait = world.nodes[0].wake_at - world.now
        waits.add((ann.game["chips"][0] > 0, ann.game.get("tempo", 1), round(wait / PAUSES["normal"], 3)))
        world.wait(wait)
    assert waits == {(True, 1, 1), (False, 0.5, 0.5)}


@pytest.mark.parametrize(("undone", "said"), [(False, ["Ann came back from no chips."]), (True, [])])
def test_a_winner_who_had_no_chips_is_told_of_unless_that_was_taken_back(undone, said):
    ann, *_ = World().seat("Bob", "Cy", real_dice=True, rules={"chips": 1})
    throw(ann, "C", "R")
    if undone:
        assert [ann.do("undo"), ann.do("undo")] == [None, None]
        throw(ann, ".", "C")
    throw(ann, "C")
    assert (ann.table["result"]["champions"], highlights(ann)) == (["Ann"], said)


@pytest.mark.parametrize(("rolls", "told"), [(["CCC", "RCC", "CCC"], True), (["...", "CCC", "CCC"], False)])
def test_the_chart_has_a_comeback_only_if_the_winner_fell_far_behind(rolls, told):
    ann, *_ = World().seat("Bob", "Cy", real_dice=True)
    throw(ann, *rolls)
    assert (ann.game["winners"], ann.do("ask", question="chart")) == ([0], None)
    comeback = ann.heard[-1].get("comeback", {"text": ""})
    assert comeback["text"].startswith("The biggest comeback: Ann") == told


def test_a_roll_says_which_die_moved_which_chip():
    ann, *_ = World().seat("Bob", "Cy", real_dice=True)
    throw(ann, "R.C")
    assert ann.heard[-1]["lines"][0]["dice"] == [
        {"face": "R", "flight": [0, 2, 1]},
        {"face": "."},
        {"face": "C", "flight": [0, "pot", 1]},
    ]


def test_in_a_match_the_standings_are_in_the_order_of_its_wins(ann):
    ann.do("configure", match=3)
    for winner in ("Bob", "Bob", "Bob", "Ann"):
        play(ann, winner)
    rows = [(row["name"], row["match_wins"], row["wins"]) for row in ann.table["standings"]]
    assert rows == [("Ann", 1, 1), ("Bob", 0, 3)]
