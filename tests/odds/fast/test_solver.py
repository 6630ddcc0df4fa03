import itertools
from collections import Counter

import numpy as np
import pytest
from msgspec.structs import replace

from leftrightcenter import Game, GameError, Rules
from leftrightcenter.odds import cost, simulate, solve
from leftrightcenter.odds.fast.chain import Chain
from leftrightcenter.odds.fast.kernels import SOLVER
from leftrightcenter.odds.fast.solver import Flow
from tests.odds.positions import (
    CASES,
    assert_reference,
    ending,
    figures,
    midgame,
    random_rules,
    reference,
    seeded,
)


def by_linear_algebra(start):
    """The `figures` from a direct solve of the chain that the real engine itself spells out."""
    players = len(start.chips)
    limit = (start.rules.round_limit or 0) * players

    def key(game):
        turns = min(game.turns, limit + game.turns % players) if limit else 0
        return replace(game, turns=turns, rolls=0)

    games, numbers, steps, gains = [key(start)], {key(start): 0}, [], []
    for game in games:
        gain = np.zeros(3 * players + 3)
        rolls = Counter("".join(sorted(roll)) for roll in itertools.product(game.rules.die, repeat=game.dice))
        for faces, ways in rolls.items():
            after, chance = game.roll(faces)[0], ways / 6**game.dice
            gain[-3:-1] += (chance * (after.turns - game.turns), chance)
            if after.phase != "roll":
                gain += chance * ending(replace(after, turns=0, rolls=0), start)
                continue
            if key(after) not in numbers:
                numbers[key(after)] = len(games)
                games.append(key(after))
            steps.append((numbers[game], numbers[key(after)], chance))
        gains.append(gain)
    matrix = np.eye(len(games))
    for source, target, chance in steps:
        matrix[source, target] -= chance
    result = np.linalg.solve(matrix, gains)[0]
    result[-3:-1] += (start.turns, start.rolls)
    return result


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['position']}{case['die']}")
def test_the_reference_values(case):
    assert_reference(solve(reference(case)), case)


@pytest.mark.parametrize("seed", range(40))
def test_random_rules_match_the_engine(seed):
    rng = seeded("solver", seed)
    players = rng.randint(2, 4)
    chips = range(1, {2: 4, 3: 2, 4: 1}[players] + 1)
    rules = random_rules(rng, SOLVER, chips=chips, teams=[False], round_limit=[None, None, 1, 2])
    game = midgame(rng, rules, players)
    assert figures(solve(game)) == pytest.approx(by_linear_algebra(game), rel=1e-8, abs=1e-9)


@pytest.mark.parametrize(
    ("chips", "rules"),
    [
        ([1, 0, 0, 2, 0, 0], Rules(teams=True, reserve=1)),
        ([0, 1, 1, 0, 0, 1, 0], Rules(teams=True)),
        ([0, 0, 1, 1, 0, 0, 1], Rules(teams=True, die="no-center")),
        ([1, 0, 0, 1, 0, 1, 0], Rules(teams=True, round_limit=1)),
        ([1, 0, 2, 0, 1], Rules(die="LLL..C", rolloff=True)),
        ([1, *[0] * 18, 1], Rules()),
    ],
)
def test_teams_and_wide_tables_match_the_engine(chips, rules):
    game = Game.at(chips, rules, pot=2)
    assert figures(solve(game)) == pytest.approx(by_linear_algebra(game), rel=1e-8, abs=1e-9)


@pytest.mark.parametrize("players", [2, 3, 4, 5, 7])
@pytest.mark.parametrize("rules", [Rules(), Rules(die="no-center"), Rules(reserve=2)])
def test_the_chain_numbers_every_position_once(players, rules):
    game = Game.at([3, 2] + [0] * (players - 2), rules)
    chain = Chain.of(game)
    assert len({*map(tuple, chain.chips.tolist())}) == cost.positions(game)
    assert set(chain.chips.sum(axis=1).tolist()) == set(cost.layers(game))
    assert (chain.chips[chain.turned] == np.roll(chain.chips, -1, axis=1)).all()


def test_throwing_for_the_start_averages_over_the_starters():
    rules = Rules(chips=1, teams=True)
    starters = [figures(solve(Game.start(7, rules, first))) for first in range(7)]
    assert figures(solve(Game.start(7, rules, "roll"))) == pytest.approx(np.mean(starters, axis=0))


def test_the_length_of_a_game_that_ends_on_the_first_miss():
    # With a chip each, anything but a dot ends the game, so its length is geometric.
    for die in ("C.....", "L....."):
        odds = solve(Game.at([1, 1], Rules(die=die)))
        assert dict(odds.ended_by[:60]) == pytest.approx({n: 1 - (5 / 6) ** n for n in range(1, 61)})
        assert [odds.percentile(percent) for percent in (10, 50, 99)] == [1, 4, 26]


def test_the_lengths_of_an_endless_game_add_up_to_its_mean():
    odds = solve(Game.start(3, Rules(die="no-center")))
    turns, ended = np.array(odds.ended_by).T
    assert turns @ np.diff(ended, prepend=0) == pytest.approx(odds.turns, rel=1e-3)


@pytest.mark.parametrize("rules", [Rules(), Rules(die="no-center")])
def test_progress_only_rises(rules):
    shares = []
    solve(Game.start(4, rules), progress=shares.append)
    assert shares == pytest.approx(sorted(shares), abs=1e-9)
    assert 0 <= shares[0] < 0.5 < shares[-1] <= 1


def test_nine_classic_players_are_within_the_limits():
    assert cost.positions(Game.start(9)) == 94_143_280
    assert cost.seconds_to_solve(Game.start(9)) < cost.MAX_SECONDS
    assert cost.bytes_to_solve(Game.start(9)) < 3e9


@pytest.mark.parametrize(
    "chips", [[3] * 4, [126, 1], [127, 1], [1, *[0] * 13, 1], [1, *[0] * 14, 1]], ids=str
)
def test_the_arrays_are_as_small_as_foretold_and_hold_the_largest_counts(chips):
    game = Game.at(chips)
    flow = Flow(game, chain := Chain.of(game))
    arrays = (chain.chips, chain.holders, chain.turned, flow.waiting, flow.rolled)
    assert sum(array.nbytes for array in arrays) == cost.bytes_to_solve(game)
    assert (chain.chips.max(), chain.chips.min(), chain.holders.min()) == (sum(chips), 0, 0)


@pytest.mark.parametrize(
    ("game", "code", "words"),
    [
        (Game.start(10), "too-large", "847,660,528 positions"),
        (Game.at([1000] * 20), "too-large", "positions"),
        (Game.at([1000, 1000], Rules(die="no-center")), "too-large", "more than 300 seconds"),
        (Game.start(6, Rules(die="wild")), "too-large", "positions"),
        (Game.start(4, Rules(dot_out=True)), "too-large", "positions"),
        (Game.start(3, Rules(die="C.....", reserve=2)), "usage", "may never end"),
    ],
)
def test_refusals_name_the_alternative(game, code, words):
    with pytest.raises(GameError, match=f"{words}.*--games") as refusal:
        solve(game)
    assert refusal.value.code == code


@pytest.mark.parametrize("rules", [Rules(), Rules(teams=True)])
def test_the_last_of_forty_seats_count_like_any_other(rules):
    game = Game.at([2, *[0] * 34, 1, 0, 0, 0, 0], rules)
    assert solve(game).win == pytest.approx(simulate(game, 100_000, seed=1).win, abs=0.01)
