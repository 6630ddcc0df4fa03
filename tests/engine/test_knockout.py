import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from leftrightcenter import Game, GameError, Rules
from leftrightcenter import events as ev
from leftrightcenter.odds.live.length import typical_length
from tests.engine.test_properties import move
from tests.support.games import tables

KNOCKOUT = Rules(knockout=True)


def test_chips_pass_over_seats_that_are_out():
    game, events = Game.at([2, 0, 1, 3], KNOCKOUT).roll("LL")
    assert (game.chips, game.turn, game.turns) == ((0, 0, 3, 3), 2, 2)
    assert (events[0].transfers, events[1:]) == ((ev.Transfer(0, 2, 2),), (ev.KnockedOut(0), ev.Skipped(1)))
    assert Game.at([3, 1, 2, 0], KNOCKOUT).roll("RL.")[0].chips == (1, 2, 3, 0)


def test_with_two_left_the_other_is_both_neighbours():
    assert Game.at([3, 0, 1, 0], KNOCKOUT).roll("LR.")[1][0].transfers == (ev.Transfer(0, 2, 2),)


def test_a_teammate_can_be_the_nearest():
    assert Game.at([1, 0, 1, 1, 0, 0], Rules(knockout=True, teams=True)).roll("L")[0].chips == (
        0,
        0,
        2,
        1,
        0,
        0,
    )


def test_a_wild_keeps_the_roller_in_and_can_put_another_out():
    game, events = Game.at([2, 1, 1], Rules(knockout=True, die="wild")).roll("LW")
    assert events[1:] == ()
    game, events = game.take(2)
    assert (game.chips, events) == ((2, 2, 0), (ev.Took(0, 2), ev.KnockedOut(2)))


def test_seats_that_are_out_throw_in_a_rolloff():
    game, _ = Game.at([1, 0, 1], Rules(knockout=True, rolloff=True)).roll("C")
    assert game.throwers == (0, 1, 2)


def test_it_does_not_take_dot_out():
    with pytest.raises(GameError, match="Knockout cannot be played with dot-out"):
        Rules(knockout=True, dot_out=True)


@given(tables(), st.integers())
def test_whoever_is_out_is_told_once_and_stays_out(table, seed):
    game, rng, out = (
        Game.start(table[1], replace(table[0], knockout=True, dot_out=False)),
        random.Random(seed),
        [],
    )
    while not game.over:
        game, events = move(game, rng)
        out += [event.seat for event in events if isinstance(event, ev.KnockedOut)]
        empty = [seat for seat, count in enumerate(game.chips) if not count]
        assert sorted(out) == [seat for seat in empty if game.phase != "wild" or seat != game.turn]


@pytest.mark.parametrize(
    ("die", "chips", "players"),
    [
        ("....LR", 3, 4),
        ("....LR", 10, 2),
        ("....LR", 3, 12),
        ("....LR", 10, 6),
        ("...WLR", 3, 4),
        (".WWWWL", 3, 6),
    ],
)
def test_without_a_pot_the_warning_goes_by_the_length(die, chips, players):
    rules = Rules(knockout=True, die=die, chips=chips)
    assert (rules.endless, rules.drags(players)) == (False, typical_length(rules, players).rolls > 500)
    assert not replace(rules, round_limit=5).drags(players)


def test_a_game_in_which_nobody_can_lose_a_chip_is_still_endless():
    assert Rules(knockout=True, die="C.....", reserve=1).endless


@pytest.mark.parametrize(
    ("rules", "players", "drags"),
    [
        (Rules(reserve="auto"), 2, False),
        (Rules(reserve="auto"), 3, True),
        (Rules(die="no-center", chips=1), 4, False),
        (Rules(die="no-center"), 4, True),
        (Rules(die="wild", reserve=0), 3, False),
        (Rules(die="no-center", teams=True), 6, True),
        (Rules(die="no-center", dot_out=True, chips=2), 2, False),
        (Rules(die="C.....", reserve=1), 2, True),
    ],
)
def test_endless_rules_drag_only_at_a_table_where_the_estimate_is_long(rules, players, drags):
    assert (rules.drags(players), typical_length(rules, players, 16_000).rolls > 500) == (drags, drags)
