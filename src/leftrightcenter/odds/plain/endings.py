"""Turns a finished game into the figures that the odds average."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from leftrightcenter.engine.game import Game
from leftrightcenter.engine.rules import MAX_TURNS


class Shares(NamedTuple):
    """The fields of `Odds` that have an entry for each seat."""

    win: tuple[float, ...]
    pot_win: tuple[float, ...]
    payout: tuple[float, ...]

    @classmethod
    def of(cls, end: Game, start: Game) -> Self:
        seats = range(len(end.chips))
        # All players pay equally for stacks bought later.
        bought = (end.paid_in - start.paid_in) / len(seats)
        return cls(
            tuple(float(seat in end.winners) for seat in seats),
            tuple(float(seat in end.pot_winners) for seat in seats),
            tuple(float(part) - bought for part in end.payout()),
        )


class Totals:
    """A weighted sum of `Shares`."""

    def __init__(self, players: int) -> None:
        self._rows: Sequence[list[float]] = [[0.0] * players for _ in Shares._fields]

    def add(self, shares: Shares, weight: float = 1.0) -> None:
        for row, values in zip(self._rows, shares, strict=True):
            row[:] = [total + weight * value for total, value in zip(row, values, strict=True)]

    def over(self, weight: float) -> Shares:
        return Shares(*(tuple(total / weight for total in row) for row in self._rows))


def is_void(game: Game) -> bool:
    """Whether the engine voided the game at its limit on turns.

    The odds treat such a game as unfinished, although it cannot be played further.
    """
    return game.over and not game.winners and game.turns >= MAX_TURNS
