"""Each seat's prospects in a game being played, worked out within a budget of time."""

import contextlib
from collections.abc import Sequence

from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.game import Game
from leftrightcenter.engine.prospects import Outlook, Target, unavailable
from leftrightcenter.odds import cost, plain, solve
from leftrightcenter.odds.contest import is_settled, settled_odds
from leftrightcenter.odds.fast import kernels
from leftrightcenter.odds.moves import after_wilds
from leftrightcenter.odds.result import Odds
from leftrightcenter.odds.targets import ranked

FEWEST_GAMES = 100  # which gives a standard error of five points at worst
# The engine plays hundreds of times fewer. Money may be split by an outlook, but never by a chart.
FEWEST_PLAIN_GAMES, FEWEST_CHART_GAMES = 25, 10
TURNS_A_SECOND = 3_000_000  # where games are cut off, so that even endless ones keep to the budget


def outlook(game: Game, seconds: float, most_games: int, fewest_plain: int = FEWEST_PLAIN_GAMES) -> Outlook:
    """The outlook after about `seconds` of work at most, or an error rather than a biased one."""
    game = after_wilds(game)
    odds = settled_odds(game) if is_settled(game) else _work_out(game, seconds, most_games, fewest_plain)
    # If one side won every game there is no measured error, yet a doubt of about a game.
    error = (max(odds.errors.win) or 1 / odds.games) if odds.errors else 0.0
    return Outlook(odds.win, odds.payout, exact=odds.errors is None, error=error)


def rank(game: Game, seconds: float, most_games: int, seed: int = 1) -> list[Target]:
    """The targets of the W that is due, in `seconds` for them all."""

    def odds_of(after: Game) -> Odds:
        after = after_wilds(after)
        if is_settled(after):
            return settled_odds(after)
        each = seconds / len(game.targets)
        if cost.plain_seconds(after) < each / 4:  # where a kernel would only simulate
            with contextlib.suppress(GameError):
                return plain.solver.solve(after, plain.budget.Budget(each))
        return _work_out(after, each, most_games, FEWEST_PLAIN_GAMES, seed)

    return ranked(game, odds_of)


def chart(games: Sequence[Game], seconds: float, most_each: float, most_games: int) -> list[Outlook]:
    """An outlook for each position, in `seconds` for them all."""
    # The engine has no time to spare, so it gets more where more players are left.
    slow = any(not is_settled(game) and not kernels.can_simulate(game.rules) for game in games)
    weights = [sum(map(bool, game.chips)) if slow else 1 for game in games]
    return [
        outlook(game, min(seconds * weight / sum(weights), most_each), most_games, FEWEST_CHART_GAMES)
        for game, weight in zip(games, weights, strict=True)
    ]


def _work_out(game: Game, seconds: float, most_games: int, fewest_plain: int, seed: int = 1) -> Odds:
    if cost.seconds_to_solve(game) <= seconds and kernels.can_solve(game.rules):
        return solve(game)
    if kernels.can_simulate(game.rules):
        odds, fewest = _by_kernel(game, seconds, most_games, seed), FEWEST_GAMES
    else:
        max_turns = int(seconds / plain.simulator.MOVE)
        odds, fewest = plain.chances(game, seconds, most_games, seed, max_turns), fewest_plain
    if odds.unfinished or 0 < odds.games < fewest:
        raise unavailable()
    return odds


def _by_kernel(game: Game, seconds: float, most_games: int, seed: int) -> Odds:
    from leftrightcenter.odds.fast import simulator

    max_turns = int(seconds * TURNS_A_SECOND)
    games = simulator.affordable_games(game, seconds, most_games, max_turns)
    if games < FEWEST_GAMES:
        raise unavailable()
    return simulator.simulate(game, games, seed, 1, max_turns, None)
