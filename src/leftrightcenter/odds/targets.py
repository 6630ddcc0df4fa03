"""Ranks the options in the game's only decision: which player a W takes a chip from."""

import math
from collections.abc import Callable

from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.game import Game
from leftrightcenter.engine.prospects import MARGIN_ERRORS, Target
from leftrightcenter.odds.result import Odds

ROUNDING = 1e-9


def ranked(game: Game, odds_of: Callable[[Game], Odds]) -> list[Target]:
    if game.phase != "wild" or game.turn is None:
        raise GameError("phase", "Nobody has a wild’s target to choose in this game.")
    found = [(seat, *_chance(odds_of(game.take(seat)[0]), game.turn)) for seat in game.targets]
    found.sort(key=lambda target: -round(target[1] / ROUNDING))
    _, best, best_error = found[0]
    return [
        Target(seat, win, error, best - win <= MARGIN_ERRORS * math.hypot(error, best_error) + ROUNDING)
        for seat, win, error in found
    ]


def _chance(odds: Odds, seat: int) -> tuple[float, float]:
    """Return a seat's chance of winning and its standard error.

    A seat that won no game, or all of them, has a measured error of 0, so one game's share is used instead.
    """
    return odds.win[seat], (odds.errors.win[seat] or 1 / odds.games) if odds.errors else 0.0
