"""The shortcuts of `ending_chance` against the full search, and who can bring a player back, under every rule."""

import itertools
import random

from hypothesis import given, settings
from hypothesis import strategies as st

from leftrightcenter import Game, Rules
from leftrightcenter.engine.events import Returned
from leftrightcenter.engine.suspense import LIKELY, ending_chance, rescuers
from tests.engine.test_properties import move
from tests.support.games import tables


def ends(game):
    if game.phase == "wild":
        return any(ends(game.take(seat)[0]) for seat in game.targets)
    return game.phase != "roll"


def full_search(game):
    if game.phase != "roll":
        return 0
    rolls = list(itertools.product(game.rules.die, repeat=game.dice))
    return sum(ends(game.roll("".join(faces))[0]) for faces in rolls) / len(rolls)


@settings(max_examples=200)
@given(tables(), st.data())
def test_in_any_position_the_shortcuts_agree_with_the_full_search(table, data):
    rules, players = table
    others = data.draw(
        st.lists(st.sampled_from([0, 0, 1, 1, 2, 4]), min_size=players - 1, max_size=players - 1)
    )
    game = Game.at([data.draw(st.integers(1, 4)), *others], rules, pot=data.draw(st.integers(0, 2)))
    assert ending_chance(game) == full_search(game)


@given(tables(), st.integers())
def test_a_roll_is_said_to_be_able_to_end_the_game_just_when_it_can(table, seed):
    game, rng = Game.start(table[1], table[0]), random.Random(seed)
    for _ in range(40):
        if game.phase == "roll" and rng.random() < 0.3:
            assert ending_chance(game) == full_search(game)
        game = game if game.over else move(game, rng)[0]


def test_a_roll_is_tense_only_when_the_end_is_likely():
    chances = [ending_chance(Game.at(chips)) for chips in ([1, 0, 2, 0], [1, 2, 0, 0], [2, 0, 2, 0], [3, 3])]
    assert chances == [1 / 6, 2 / 6, 1 / 36, 1 / 8]
    assert [chance >= LIKELY for chance in chances] == [True, True, False, False]


def test_the_neighbours_can_bring_a_player_back_unless_the_rules_say_otherwise():
    assert rescuers(Rules(), 4) == ((1, 3), (2, 0), (3, 1), (0, 2))
    assert rescuers(Rules(die="LC...."), 3) == ((2,), (0,), (1,))
    assert rescuers(Rules(knockout=True), 3) == ((), (), ())
    assert rescuers(Rules(knockout=True), 2) == rescuers(Rules(), 2) == ((), ())


@given(tables(), st.integers())
def test_whoever_comes_back_was_brought_back_by_one_of_their_rescuers(table, seed):
    game, rng = Game.start(table[1], table[0]), random.Random(seed)
    for _ in range(60):
        if not game.over:
            roller, (game, events) = game.turn, move(game, rng)
            assert all(roller in rescuers(*table)[event.seat] for event in events if type(event) is Returned)
