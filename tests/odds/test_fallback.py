"""Rules that no kernel knows, and machines on which no kernel runs."""

import json
import subprocess
import sys

import pytest
from msgspec.structs import replace

from leftrightcenter import Game, GameError, Rules
from leftrightcenter.odds import chances, simulate, solve
from leftrightcenter.odds.live import requests
from leftrightcenter.odds.live.outlook import chart, outlook
from tests.odds.positions import assert_within_errors, seeded, step

ROLL, THROW = Game.roll, Game.throw


@pytest.fixture
def add_rule(monkeypatch):
    """Puts a new rule in force, by changing a method of the engine and nothing in the odds."""

    def add(**methods):
        changed = Rules.changed.fget
        monkeypatch.setattr(Rules, "changed", property(lambda rules: changed(rules) | {"new"}))
        for name, method in methods.items():
            monkeypatch.setattr(Game, name, method)

    return add


def three_cs_take_the_pot(game, faces):
    if faces != "CCC":
        return ROLL(game, faces)
    chips = tuple(count + game.pot * (seat == game.turn) for seat, count in enumerate(game.chips))
    return ROLL(replace(game, chips=chips, pot=0), "...")


def test_three_cs_take_the_pot(add_rule):
    game = Game.start(2, Rules(die=".CCCLR"))
    assert solve(game).win[0] == pytest.approx(0.1793, abs=5e-5)
    add_rule(roll=three_cs_take_the_pot)
    exact, table = chances(game), outlook(game, requests.OUTLOOK_SECONDS, 1000)
    assert (exact.method, table.exact) == ("exact", True)
    assert exact.win[0] == table.win[0] == pytest.approx(0.2553, abs=5e-5)
    assert table.payout == pytest.approx([6 * chance for chance in exact.win])
    assert_within_errors(simulate(game, 3000, seed=1), exact)


@pytest.mark.parametrize("count", ["turns", "rolls"])
def test_a_rule_may_read_how_long_the_game_has_lasted(add_rule, count):
    # Nothing counts before the fourth roll, so the second seat in effect starts.
    game = Game.start(2, Rules(chips=2))
    later = solve(Game.start(2, Rules(chips=2), first=1))
    add_rule(roll=lambda game, faces: ROLL(game, faces if getattr(game, count) >= 3 else "." * len(faces)))
    odds = solve(game)
    assert (*odds.win, odds.turns, odds.rolls) == pytest.approx(
        (*later.win, later.turns + 3, later.rolls + 3)
    )


def test_a_rule_may_change_the_throws(add_rule):
    add_rule(throw=lambda game, pips: THROW(game, 6 if game.turn == 2 else min(pips, 5)))
    rolloff = Game.at([2, 0, 0], Rules(rolloff=True), pot=4)
    for odds in solve(rolloff), simulate(rolloff, 20, seed=1), chances(rolloff):
        assert (*odds.pot_win, *odds.payout) == pytest.approx((0, 0, 1, 2, 0, 4))
    rules = Rules(chips=1)
    assert solve(Game.start(3, rules, "roll")).win == pytest.approx(solve(Game.start(3, rules, 2)).win)


def test_a_rule_may_change_the_payout(add_rule):
    add_rule(payout=lambda game: (game.pot, game.paid_in - game.pot))
    for odds in solve(Game.start(2)), simulate(Game.start(2), 50, seed=1):
        assert odds.payout == pytest.approx((odds.pot, 6 - odds.pot))


def test_the_largest_table_gets_rough_odds_that_say_so(add_rule):
    add_rule()
    rng, games = seeded("large"), [Game.start(20)]
    while not games[-1].over:
        games.append(step(games[-1], rng))
    answer = outlook(games[0], requests.OUTLOOK_SECONDS, requests.OUTLOOK_GAMES)
    assert not answer.exact
    assert 0.005 < answer.error < 0.03
    assert answer.win == pytest.approx([0.05] * 20, abs=4 * answer.error)
    points = chart(games[::20], 0.5, requests.OUTLOOK_SECONDS, requests.CHART_GAMES)
    assert all(point.exact or point.error > 0 for point in points)


def test_too_few_games_give_no_outlook(add_rule):
    add_rule()
    for game in Game.start(20), Game.start(8, Rules(die="no-center")):
        with pytest.raises(GameError, match="not available"):
            outlook(game, 0.03, 1000)


SCRIPT = """
import _thread, sys, msgspec
sys.path.insert(0, sys.argv.pop(1))
_thread.start_new_thread = None
from leftrightcenter import Game, Rules, odds
from leftrightcenter.cli import main
from leftrightcenter.engine.prospects import ChartOf, OutlookOf
from leftrightcenter.odds.live import worker
odds.SECONDS = 0.3
assert odds.solve(Game.start(2)).method == "exact"
assert odds.simulate(Game.start(3)).games > 100
assert odds.chances(Game.start(12, Rules(die="wild"))).games > 10
for question in OutlookOf(Game.start(3)), ChartOf([Game.start(2)]):
    assert worker.answer(msgspec.json.encode(question))
assert not {"numba", "numpy", "leftrightcenter.odds.fast.scoring"} & set(sys.modules)
main()
"""


@pytest.mark.parametrize(
    "errors",
    [{"numba": "ModuleNotFoundError"}, {"numba": "OSError"}, {"numpy": "ModuleNotFoundError"}],
    ids=str,
)
def test_everything_works_where_a_library_is_missing_or_broken(tmp_path, errors):
    for name, error in errors.items():
        (tmp_path / f"{name}.py").write_text(f"raise {error}")
    command = [sys.executable, "-c", SCRIPT, tmp_path, "odds", "--position", "2,1", "--json"]
    answer = json.loads(subprocess.check_output(command))
    assert (answer["method"], answer["win"]) == ("exact", pytest.approx([41 / 87, 46 / 87]))
