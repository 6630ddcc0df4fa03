"""Precise chances of winning, for the rules in `kernels.ENDGAME`, with or without numba.

Most of a simulated game's noise comes from its last few chips. So the positions with few chips in play, the
endgames, are solved exactly. A simulated game stops as soon as it reaches one, and counts as that position's
chances instead of as a win for one seat. The mean stays the same, and its error is several times smaller.
"""

import itertools
import math
from collections import Counter
from operator import mul

from msgspec.structs import replace

from leftrightcenter.engine.game import Game
from leftrightcenter.engine.prospects import Outlook
from leftrightcenter.odds.contest import openings
from leftrightcenter.odds.endgame import playouts
from leftrightcenter.odds.endgame.values import Endgames, endgames
from leftrightcenter.odds.fast import kernels

# Rough seconds to look up and average one distinct endgame: a fixed part, and a part for each seat.
ENDGAME, SEAT = 2e-6, 0.25e-6


def covers(game: Game) -> bool:
    return kernels.ENDGAME.covers(game.rules) and game.rules.has_pot


def outlook(game: Game, seconds: float, most_games: int, seed: int = 1) -> Outlook:
    """Work out the chances in a game that is waiting for a roll or for its starter.

    `seconds` leaves out solving the endgames, which is done once for each size of table.
    """
    players = len(game.chips)
    if game.phase == "start":
        # All seats hold the same chips, so the chances with one starter are a rotation of those with another.
        starts = openings(game)
        known = outlook(replace(starts[0][0], turn=0), seconds, most_games, seed)
        win = [
            sum(chance * known.win[seat - start.first] for start, chance in starts) for seat in range(players)
        ]
        return _outlook(game, win, known.error)
    solved = endgames(players, game.rules.die)
    if sum(game.chips) <= solved.most_chips:
        return _outlook(game, list(solved.chances(game.chips, game.turn or 0)), 0.0)
    return _outlook(game, *_mean(_simulate(game, solved, seconds, most_games, seed), solved))


def _simulate(
    game: Game, solved: Endgames, seconds: float, most_games: int, seed: int
) -> Counter[playouts.End]:
    """Count the endgames that simulated games reach. The work is counted at fixed prices, not timed."""
    play = playouts.by_kernel if kernels.can_simulate(game.rules) else playouts.in_python
    ends, games, spent = Counter[playouts.End](), 0, 0.0
    for batch, price in play(game, solved.most_chips, seed):
        ends.update(batch)
        games, spent = games + len(batch), spent + price
        if games >= most_games or spent + len(ends) * (ENDGAME + SEAT * len(game.chips)) >= seconds:
            break
    return ends


def _mean(ends: Counter[playouts.End], solved: Endgames) -> tuple[list[float], float]:
    """Return each seat's mean chance, and the largest of their standard errors."""
    games, counts = ends.total(), list(ends.values())
    means, variance = [], 0.0
    for chances in zip(*itertools.starmap(solved.chances, ends), strict=True):
        weighted = list(map(mul, chances, counts))
        means.append(sum(weighted) / games)
        variance = max(variance, sum(map(mul, weighted, chances)) / games - means[-1] ** 2)
    # If every game ended alike, the measured error is 0, so one game's share is used instead.
    return means, math.sqrt(variance / (games - 1)) or 1 / games


def _outlook(game: Game, win: list[float], error: float) -> Outlook:
    """Under these rules the winner takes everything, so the payouts follow from the chances."""
    payout = tuple(chance * game.paid_in for chance in win)
    return Outlook(tuple(win), payout, exact=not error, error=error, payout_error=error * game.paid_in)
