import pytest

from leftrightcenter import Game, GameError, Rules
from leftrightcenter.odds import simulate, solve
from leftrightcenter.odds.live.length import typical_length


@pytest.mark.parametrize(
    ("rules", "players"),
    [
        (Rules(), 2),
        (Rules(), 20),
        (Rules(die="wild", rolloff=True), 5),
        (Rules(dot_out=True), 4),
        (Rules(die="no-center"), 3),
        (Rules(die="no-center", round_limit=10), 8),
    ],
)
def test_it_is_within_three_of_its_errors(rules, players):
    length, odds = typical_length(rules, players), simulate(Game.start(players, rules), 20_000, seed=1)
    assert not length.at_least
    assert (length.turns, length.rolls) == pytest.approx((odds.turns, odds.rolls), rel=0.3)
    assert typical_length(rules, players) == length


@pytest.mark.parametrize("players", [4, 5])
def test_too_few_endings_give_a_lower_bound(players):
    rules = Rules(die="no-center")
    length, odds = typical_length(rules, players), solve(Game.start(players, rules))
    assert length.at_least
    assert 1000 < length.rolls < odds.rolls
    assert length.rolls < length.turns < odds.turns


def test_a_void_game_is_not_an_ending(monkeypatch):
    monkeypatch.setattr("leftrightcenter.engine.game.MAX_TURNS", 100)
    assert typical_length(Rules(die="no-center"), 8, budget=5000).at_least


def test_an_impossible_table_is_refused():
    with pytest.raises(GameError):
        typical_length(Rules(teams=True), 3)
