"""The outlook at a table: precise where the endgames cover the rules, and honest about its error everywhere."""

import statistics

import msgspec
import pytest
from msgspec.structs import replace

from leftrightcenter import Game, Rules
from leftrightcenter.engine.prospects import OutlookOf
from leftrightcenter.engine.rules import VARIATIONS
from leftrightcenter.odds import endgame, solve
from leftrightcenter.odds.endgame.values import endgames
from leftrightcenter.odds.fast import kernels
from leftrightcenter.odds.live import requests
from leftrightcenter.odds.live.outlook import outlook
from tests.odds.positions import seeded, step


@pytest.fixture
def without_numba(monkeypatch):
    """Call it once the true odds are known, since the compiled solver is the reference."""
    return lambda: monkeypatch.setattr(kernels, "installed", lambda: False)


def asked(game, purpose="money"):
    return requests.answer(msgspec.json.encode(OutlookOf(game, purpose)))


def position(chips, turn, pot=0, rules=None):
    return replace(Game.at(chips, rules or Rules(), pot), turn=turn)


@pytest.mark.parametrize("seed", range(12))
def test_an_endgame_has_the_solvers_chances(seed):
    rng = seeded("endgame", seed)
    players, die = rng.choice([2, 3, 4, 7, 13]), rng.choice(["...LCR", "CCLL.R", ".....C", "CRRRR."])
    chips = [1, 1] + [0] * (players - 2)
    for _ in range(rng.randrange(min(endgames(players, die).most_chips - 1, 7))):
        chips[rng.randrange(players)] += 1
    rng.shuffle(chips)
    game = Game.at(chips, Rules(die=die), pot=3)
    answer, truth = endgame.outlook(game, 0.1, 100), solve(game)
    assert answer.exact
    assert answer.win == pytest.approx(truth.win, abs=1e-7)
    assert answer.payout == pytest.approx(truth.payout, abs=1e-6)


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize(
    "game",
    [
        Game.start(5, first="roll"),
        position([0, 11, 0, 0, 1, 0], 4),  # It is often won with many chips still in play.
        position([9, 9, 9], 2, rules=Rules(die="CCLL.R")),
        position([300, 1], 1),
    ],
    ids=lambda game: str(game.chips),
)
def test_an_estimate_is_within_its_errors(game, compiled, without_numba):
    truth = solve(game)
    if not compiled:
        without_numba()
    answer = endgame.outlook(game, 0.1, 50_000)
    assert not answer.exact
    assert answer.win == pytest.approx(truth.win, abs=4 * answer.error)
    assert answer.payout == pytest.approx(truth.payout, abs=4 * answer.payout_error)


def test_the_error_that_is_stated_is_the_spread_between_seeds(without_numba):
    without_numba()
    answers = [endgame.outlook(Game.start(8), 1, 300, seed) for seed in range(60)]
    spread = max(map(statistics.stdev, zip(*(answer.win for answer in answers), strict=True)))
    assert spread == pytest.approx(statistics.mean(answer.error for answer in answers), rel=0.3)


def test_two_positions_on_a_phone(without_numba):
    without_numba()
    five, four = (
        asked(position([3, 2, 3, 3, 3], 3, pot=1)),
        asked(position([1, 2, 3, 3], 3, pot=3), "outlook"),
    )
    assert [share - 3 for share in five.payout] == pytest.approx([-0.04, -0.03, 0.1, -0.01, -0.02], abs=0.01)
    assert (four.exact, [round(100 * chance, 1) for chance in four.win]) == (True, [21.7, 24.3, 30.0, 24.0])


@pytest.mark.parametrize("players", [6, 8])
def test_a_phone_knows_a_classic_split_to_half_a_percent_within_the_quick_budget(players, without_numba):
    without_numba()
    assert asked(Game.start(players), "outlook").payout_error <= 0.005 * 3


def test_endgames_cut_the_error_of_as_many_games_to_a_third_at_twenty_seats():
    playing_on = (1 / 20 * 19 / 20 / 20_000) ** 0.5
    assert endgame.outlook(Game.start(20), 10, 20_000).error < playing_on / 3


@pytest.mark.parametrize("name", ["wild", "dot-out", "roll-off", "teams", "knockout"])
def test_elsewhere_the_payouts_error_is_not_understated(name):
    start, rng, payouts = Game.start(6, replace(VARIATIONS[name], chips=1)), seeded("spread", name), []
    for _ in range(400):
        game = start
        while not game.over:
            game = step(game, rng)
        payouts.append([float(share) - game.paid_in / 6 for share in game.payout()])
    spread = statistics.mean(map(statistics.stdev, zip(*payouts, strict=True)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(kernels, "installed", lambda: False)
        patch.setattr("leftrightcenter.odds.plain.SOLVER_SHARE", 0)
        answer = outlook(start, 10, 400)
    assert answer.payout_error >= 0.9 * spread / 400**0.5


@pytest.mark.parametrize("players", [10, 16])
def test_without_numba_a_wild_estimate_admits_its_error_and_splits_no_money(players, without_numba):
    game = Game.start(players, VARIATIONS["wild"])
    truth = outlook(game, 10, 50_000)
    without_numba()
    answer = outlook(game, 1, 400)
    assert answer.payout == pytest.approx(truth.payout, abs=3 * answer.payout_error)
    assert not answer.can_split(3)
