"""The types of the answers that the odds give to a table.

They are here so that a table can use them without importing `odds`.
"""

from typing import Literal

from msgspec import Struct

from leftrightcenter.engine.errors import GameError

Purpose = Literal["outlook", "split"]


class Outlook(Struct, frozen=True):
    """Each seat's chance of winning, and its fair share of `Game.paid_in`.

    `error` is the largest standard error of `win`, and 0 if it is `exact`.
    """

    win: tuple[float, ...]
    payout: tuple[float, ...]
    exact: bool
    error: float


class Target(Struct, frozen=True):
    """The roller's chance of winning if a W takes from `seat`, with its standard error, which is 0 if it is exact.

    It is `best` unless another target is known to be better.
    """

    seat: int
    win: float
    error: float
    best: bool


class Length(Struct, frozen=True):
    """The mean rolls and turns of a game, or with `at_least`, a lower bound on them."""

    rolls: float
    turns: float
    at_least: bool


def unavailable() -> GameError:
    return GameError("odds", "The odds are not available right now.")
