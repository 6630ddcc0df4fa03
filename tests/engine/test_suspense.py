"""The shortcuts of `can_end` against the full search, under every declared rule."""

import itertools
import random

from hypothesis import given, settings
from hypothesis import strategies as st

from leftrightcenter import Game
from leftrightcenter.engine.suspense import can_end
from tests.engine.test_properties import move
from tests.support.games import tables


def ends(game):
    if game.phase == "wild":
        return any(ends(game.take(seat)[0]) for seat in game.targets)
    return game.phase != "roll"


def full_search(game):
    rolls = itertools.product(set(game.rules.die), repeat=game.dice)
    return game.phase == "roll" and any(ends(game.roll("".join(faces))[0]) for faces in rolls)


@settings(max_examples=400)
@given(tables(), st.data())
def test_in_any_position_the_shortcuts_agree_with_the_full_search(table, data):
    rules, players = table
    others = data.draw(
        st.lists(st.sampled_from([0, 0, 1, 1, 2, 4]), min_size=players - 1, max_size=players - 1)
    )
    game = Game.at([data.draw(st.integers(1, 4)), *others], rules, pot=data.draw(st.integers(0, 2)))
    assert can_end(game) == full_search(game)


@given(tables(), st.integers())
def test_a_roll_is_said_to_be_able_to_end_the_game_just_when_it_can(table, seed):
    game, rng = Game.start(table[1], table[0]), random.Random(seed)
    for _ in range(40):
        if game.phase == "roll" and rng.random() < 0.3:
            assert can_end(game) == full_search(game)
        game = game if game.over else move(game, rng)[0]
