"""The plain solver and simulator, against the reference values and the kernels."""

import itertools

import numpy as np
import pytest
from msgspec.structs import replace

from leftrightcenter import Game, GameError, Rules
from leftrightcenter.engine.rules import MAX_TURNS
from leftrightcenter.odds import cost, plain, simulate, solve
from leftrightcenter.odds.fast import scoring
from leftrightcenter.odds.fast.kernels import SOLVER
from leftrightcenter.odds.plain.counter import WriteOnlyCounter
from leftrightcenter.odds.result import length_bin
from tests.odds.positions import (
    CASES,
    assert_reference,
    assert_within_errors,
    figures,
    midgame,
    random_rules,
    reference,
    seeded,
)


def solved(game, seconds=20):
    return plain.solver.solve(game, cost.Budget(seconds))


def played(game, games, seed=1, max_turns=10**6, **options):
    return plain.simulator.simulate(game, games, seed, max_turns, None, **options)


def assert_like_the_kernel(game):
    odds, expected = solved(game), solve(game)
    assert figures(odds) == pytest.approx(figures(expected), rel=1e-8, abs=1e-9)
    ours, theirs = dict(odds.ended_by), dict(expected.ended_by)
    turns = [turn for turn, share in theirs.items() if 1e-9 < share < 1 - 1e-9 and turn in ours]
    assert [ours[turn] for turn in turns] == pytest.approx([theirs[turn] for turn in turns], abs=1e-9)
    assert [*map(odds.percentile, (11, 51, 99))] == [*map(expected.percentile, (11, 51, 99))]


@pytest.mark.parametrize(
    "case",
    [case for case in CASES if case["position"] != [3] * 5],
    ids=lambda case: f"{case['position']}{case['die']}",
)
def test_the_reference_values(case):
    assert_reference(solved(reference(case)), case)


@pytest.mark.parametrize("seed", range(25))
def test_random_rules_match_the_kernel(seed):
    rng = seeded("plain", seed)
    rules = random_rules(rng, SOLVER, chips=[1, 2], teams=[False], reserve=[None, None, 0, 1])
    assert_like_the_kernel(midgame(rng, rules, rng.randint(2, 3)))


@pytest.mark.parametrize(
    "game",
    [
        Game.start(3, Rules(die="no-center")),
        Game.start(3, Rules(chips=1, rolloff=True), first="roll").throw(4)[0],
        Game.at([0, 2, 0, 0], Rules(rolloff=True), pot=10).throw(5)[0],
        replace(Game.start(2, Rules(die="no-center")), turns=MAX_TURNS - 4),
    ],
    ids=["slow-mixing", "start", "roll-off", "almost-void"],
)
def test_corners_match_the_kernel(game):
    assert_like_the_kernel(game)


@pytest.mark.parametrize("rules", [Rules(die="wild", chips=2), Rules(dot_out=True, chips=1, rolloff=True)])
def test_what_only_the_plain_solver_covers_agrees_with_the_game_kernel(rules):
    game = Game.start(3, rules)
    exact, simulated = solve(game), simulate(game, 200_000, seed=1)
    assert_within_errors(simulated, exact)
    assert exact.payout == pytest.approx(simulated.payout, abs=0.03)
    assert sum(exact.payout) == pytest.approx(game.paid_in)


@pytest.mark.parametrize("seed", range(12))
def test_the_simulator_agrees_with_the_solver_under_random_rules(seed):
    rng = seeded("both", seed)  # dot-out can make even two players too many to solve
    game = Game.start(
        2, random_rules(rng, chips=[2], teams=[False], reserve=[None, 1], dot_out=[False]), first="roll"
    )
    exact, simulated = solved(game), played(game, 1000)
    # An error is measured, so it is 0 for what is rarer than one game in the thousand.
    assert figures(simulated) == pytest.approx(figures(exact), rel=0.12, abs=0.06)
    assert abs(simulated.win[0] - exact.win[0]) <= 4 * simulated.errors.win[0]
    assert abs(simulated.turns - exact.turns) <= 4 * simulated.errors.turns
    assert sum(simulated.payout) == pytest.approx(game.paid_in)


@pytest.mark.parametrize("seed", range(60))
def test_no_rule_heeds_the_order_of_the_dice(seed):
    rng = seeded("order", seed)
    game = midgame(rng, random_rules(rng), 6)
    for faces in itertools.combinations_with_replacement(set(game.rules.die), game.dice):
        assert len({game.roll("".join(order))[0] for order in itertools.permutations(faces)}) == 1


@pytest.mark.parametrize(
    "use",
    [
        bool,
        hash,
        str,
        int,
        lambda n: n == 3,
        lambda n: n != 3,
        lambda n: n >= 3,
        lambda n: n < 3,
        lambda n: n % 2,
        lambda n: n + n,
    ],
)
def test_a_sealed_count_cannot_be_read(use):
    with pytest.raises(TypeError):
        use(WriteOnlyCounter() + 3)


def test_lengths_share_the_kernels_bins():
    turns = [*range(5000), 10**6, 10**9]
    assert [*map(length_bin, turns)] == scoring.BIN_LIMITS[
        np.searchsorted(scoring.BIN_LIMITS, turns)
    ].tolist()


@pytest.mark.parametrize(
    "game", [Game.start(6), Game.at([1000] * 20), Game.at([1000, 1000], Rules(die="no-center"))]
)
def test_what_is_far_too_large_is_refused_before_any_work(game):
    budget = cost.Budget(cost.MAX_SECONDS)
    with pytest.raises(GameError, match=r"too large.*--games"):
        plain.solver.solve(game, budget)
    assert budget.spent == 0


def test_what_proves_too_large_is_refused_at_the_limit_of_work_or_memory(monkeypatch):
    game = Game.at([4, 4, *[0] * 18])
    with pytest.raises(GameError, match=r"more than 0\.1 seconds"):
        solved(game, 0.1)
    monkeypatch.setattr(cost, "MAX_PLAIN_POSITIONS", 500)
    with pytest.raises(GameError, match="more than 500 positions"):
        solved(game)


@pytest.mark.parametrize(
    "game",
    [
        Game.start(2, Rules(die="C.....", reserve=1)),
        replace(Game.start(2, Rules(die="no-center", round_limit=MAX_TURNS)), turns=MAX_TURNS - 4),
    ],
)
def test_a_game_that_cannot_be_followed_to_its_end_is_not_called_exact(game):
    with pytest.raises(GameError, match="--games"):
        solved(game, 10**4)


def test_the_seed_alone_decides_the_answer():
    runs = [replace(played(Game.start(3), 50, seed), seconds=0.0) for seed in (7, 7, -7)]
    assert runs[0] == runs[1]
    assert runs[0].turns != runs[2].turns


def test_a_budget_sets_the_number_of_games_and_biases_nothing():
    game = Game.at([2, 1])
    runs = [played(game, 10**6, seed, seconds=150e-6) for seed in range(3000)]
    assert 2 < np.mean([run.games for run in runs]) < 4
    turns = [run.turns for run in runs]
    assert abs(np.mean(turns) - 38 / 13) < 3 * np.std(turns) / len(runs) ** 0.5


def test_games_that_are_cut_off_or_void_are_won_by_nobody():
    game = Game.start(3, Rules(die="no-center"))
    for odds in played(game, 40, max_turns=300), played(replace(game, turns=MAX_TURNS - 300), 40):
        assert 0 < odds.unfinished < 40
        assert sum(odds.win) == pytest.approx(1 - odds.unfinished / 40)
        assert odds.percentile(99) is None


@pytest.mark.parametrize("players", [3, 12])
def test_progress_only_rises(players):
    shares = []
    plain.chances(Game.start(players), 0.3, 10**6, 1, 10**6, shares.append)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < 0.5 < shares[-1] <= 1
