"""Each seat's prospects in a game being played, worked out within a budget of time."""

import contextlib
import math
from collections.abc import Sequence

from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.game import Game
from leftrightcenter.engine.prospects import Outlook, Target, unavailable
from leftrightcenter.odds import cost, endgame, plain, solve
from leftrightcenter.odds.contest import is_settled
from leftrightcenter.odds.fast import kernels
from leftrightcenter.odds.moves import after_wilds
from leftrightcenter.odds.result import Errors, Odds
from leftrightcenter.odds.targets import ranked

FEWEST_GAMES = 100  # This gives a standard error of five percentage points at worst.
# The plain simulator is hundreds of times slower than a kernel, so it may answer from fewer games. An outlook
# needs more of them than a chart, because it may be used to split money.
FEWEST_PLAIN_GAMES, FEWEST_CHART_GAMES = 25, 10
# A kernel cuts a game off after this many turns for each second of the budget, so that even an endless game
# keeps to the budget.
TURNS_A_SECOND = 3_000_000


def outlook(game: Game, seconds: float, most_games: int, fewest_plain: int = FEWEST_PLAIN_GAMES) -> Outlook:
    """Compute the outlook in about `seconds` at most. Raise GameError rather than return a biased one."""
    game = after_wilds(game)
    if endgame.covers(game) and not cost.is_quick_to_solve(game, seconds):
        return endgame.outlook(game, seconds, most_games)
    odds = _work_out(game, seconds, most_games, fewest_plain)
    if odds.errors is None:
        return Outlook(odds.win, odds.payout, exact=True, error=0.0)
    # If one side won every game, the measured error is 0, so one game's share is used instead.
    error = max(odds.errors.win) or 1 / odds.games
    return Outlook(odds.win, odds.payout, False, error, _payout_error(game, odds, odds.errors))


def _payout_error(game: Game, odds: Odds, errors: Errors) -> float:
    """Return a bound on the standard error of any seat's payout, since the simulators do not measure it.

    A payout with a given mean varies most if it is either nothing or everything, so the bound is reached where
    the winner takes all. Where players buy more chips, "everything" is the final pot and the last stack.
    """
    pot = math.hypot(odds.pot, errors.pot * math.sqrt(odds.games))  # its root mean square
    everything = max(game.paid_in, pot + game.rules.chips)
    bought = (everything - game.paid_in) / len(game.chips)
    variance = max(
        (payout + bought) * (everything / len(game.side(seat)) - payout - bought)
        for seat, payout in enumerate(odds.payout)
    )
    return max(math.sqrt(max(variance, 0) / odds.games), everything / odds.games)


def rank(game: Game, seconds: float, most_games: int, seed: int = 1) -> list[Target]:
    """Rank the targets of the pending W, spending `seconds` on all of them together."""

    def odds_of(after: Game) -> Odds:
        after = after_wilds(after)
        each = seconds / len(game.targets)
        # No kernel solves the Wild die exactly, so try the plain solver if it looks quick enough.
        if not is_settled(after) and cost.plain_seconds(after) < each / 4:
            with contextlib.suppress(GameError):
                return plain.solver.solve(after, cost.Budget(each))
        return _work_out(after, each, most_games, FEWEST_PLAIN_GAMES, seed)

    return ranked(game, odds_of)


def chart(games: Sequence[Game], seconds: float, most_each: float, most_games: int) -> list[Outlook]:
    """Compute an outlook for each position, spending `seconds` on all of them together."""
    # The plain simulator barely fits the budget, so it gets more of the time for positions where more players
    # still have chips.
    slow = any(not is_settled(game) and not kernels.can_simulate(game.rules) for game in games)
    weights = [sum(map(bool, game.chips)) if slow else 1 for game in games]
    return [
        outlook(game, min(seconds * weight / sum(weights), most_each), most_games, FEWEST_CHART_GAMES)
        for game, weight in zip(games, weights, strict=True)
    ]


def _work_out(game: Game, seconds: float, most_games: int, fewest_plain: int, seed: int = 1) -> Odds:
    if cost.is_quick_to_solve(game, seconds):
        return solve(game)
    if kernels.can_simulate(game.rules):
        odds = _by_kernel(game, seconds, most_games, seed)
    else:
        odds = plain.chances(game, seconds, most_games, seed, max_turns=int(seconds / plain.simulator.MOVE))
    if odds.unfinished or 0 < odds.games < fewest_plain:
        raise unavailable()
    return odds


def _by_kernel(game: Game, seconds: float, most_games: int, seed: int) -> Odds:
    from leftrightcenter.odds.fast import simulator

    max_turns = int(seconds * TURNS_A_SECOND)
    games = simulator.affordable_games(game, seconds, most_games, max_turns)
    if games < FEWEST_GAMES:
        raise unavailable()
    return simulator.simulate(game, games, seed, 1, max_turns, None)
