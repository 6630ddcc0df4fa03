import tracemalloc

import numba
import numpy as np
import pytest
from msgspec.structs import replace

from leftrightcenter import Game, GameError, Rules
from leftrightcenter.odds import chances, simulate, solve
from leftrightcenter.odds.fast import scoring
from leftrightcenter.odds.fast.simulator import affordable_games
from leftrightcenter.odds.moves import after_wilds
from tests.odds.positions import assert_within_errors

ONE_FOR_EACH_KERNEL = [Game.start(4), Game.start(4, Rules(die="wild"))]


@pytest.mark.parametrize(
    "game",
    [
        Game.start(2),
        Game.start(5),
        Game.start(4, Rules(rolloff=True)),
        Game.start(3, Rules(die="no-center")),
        Game.start(3, Rules(reserve="auto", chips=2)),
        Game.start(5, Rules(round_limit=4, rolloff=True)),
        Game.start(7, Rules(teams=True, chips=1), first="roll").throw(5)[0],
    ],
)
def test_it_agrees_with_the_solver_within_its_errors(game):
    exact, simulated = solve(game), simulate(game, 200_000, seed=1)
    assert (simulated.method, simulated.games, simulated.unfinished) == ("simulation", 200_000, 0)
    assert_within_errors(simulated, exact)
    assert simulated.percentile(90) == pytest.approx(exact.percentile(90), rel=0.02, abs=1)
    assert sum(simulated.payout) == pytest.approx(game.paid_in)


@pytest.mark.parametrize("rules", [Rules(rolloff=True), Rules(rolloff=True, die="wild")])
def test_the_errors_are_the_spread_between_seeds(rules):
    runs = [simulate(Game.start(3, rules), 1000, seed=seed, jobs=1) for seed in range(150)]
    for name in ("win", "pot_win", "turns", "rolls", "pot"):
        spread = np.std([getattr(run, name) for run in runs], axis=0)
        assert np.mean([getattr(run.errors, name) for run in runs], axis=0) == pytest.approx(spread, rel=0.2)


@pytest.mark.parametrize("game", ONE_FOR_EACH_KERNEL)
def test_the_seed_alone_decides_the_answer(game):
    def run(seed, jobs):
        return replace(simulate(game, 30_001, seed=seed, jobs=jobs), seconds=0.0)

    assert run(7, 1) == run(7, 2) == run(7, 5)
    assert len({run(seed, 2).win for seed in (7, -7, 8, 2**80)}) == 4


def test_a_run_without_a_seed_can_be_repeated():
    first = simulate(Game.start(3), 500)
    assert simulate(Game.start(3), 500, seed=first.seed).win == first.win


@pytest.mark.parametrize("rules", [Rules(die="no-center"), Rules(die="no-center", dot_out=True)])
def test_games_that_are_cut_off_are_counted_and_won_by_nobody(rules):
    odds = simulate(Game.start(3, rules), 2000, seed=1, max_turns=300)
    assert 0 < odds.unfinished < 2000
    assert sum(odds.win) == pytest.approx(1 - odds.unfinished / 2000)
    assert odds.percentile(10) < 300
    assert odds.percentile(99) is None


def test_a_pending_wild_takes_from_the_richest():
    game, _ = Game.at([1, 1, 2], Rules(die="wild")).roll("W")
    assert after_wilds(game).chips == (2, 1, 1)
    assert simulate(game, 500, seed=1).win == simulate(after_wilds(game), 500, seed=1).win


def test_memory_does_not_grow_with_the_games():
    def peak(games):
        tracemalloc.start()
        simulate(Game.start(2), games, seed=1, jobs=1)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    simulate(Game.start(2), 1)
    assert peak(12_000_000) < 2 * peak(20_000)


@pytest.mark.parametrize("rules", [Rules(die="no-center"), Rules(die="no-center", dot_out=True)])
def test_an_interruption_stops_kernels_that_would_run_for_ever(rules):
    def interrupt(share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate(Game.start(20, rules), 1000, max_turns=10**12, progress=interrupt)


def test_progress_ends_at_one():
    shares = []
    simulate(Game.start(3), 5000, progress=shares.append)
    assert shares == sorted(shares)
    assert shares[0] < shares[-1] == 1


def test_longer_games_get_fewer_plays():
    short, long = (affordable_games(Game.start(n), 0.05, 10**9, 10**6) for n in (3, 20))
    assert short > 10 * long > 0
    assert affordable_games(Game.start(3), 10, 5000, 10**6) == 5000


def test_chances_are_exact_where_that_is_quick(monkeypatch):
    monkeypatch.setattr("leftrightcenter.odds.MOST_GAMES", 1000)
    games = [Game.start(4), Game.start(12), Game.start(2, Rules(die="wild"))]
    assert [chances(game).method for game in games] == ["exact", "simulation", "simulation"]


@pytest.mark.parametrize("options", [{"games": 0}, {"games": 1.5}, {"jobs": 0}, {"max_turns": -1}])
def test_impossible_options_are_refused(options):
    with pytest.raises(GameError, match="A simulation takes 1 to"):
        simulate(Game.start(3), **options)


def test_kernels_compile_where_no_cache_can_be_written(monkeypatch):
    monkeypatch.setattr(numba.core.caching.CacheImpl, "_locator_classes", [])
    assert scoring.compiled(lambda number: number + 1)(1) == 2
