"""The questions that a table may ask about the odds, and the types of their answers.

They are here so that a table can use them without importing `odds`.
"""

import math
from typing import Generic, Literal, TypeVar, cast, get_args

from msgspec import Struct

from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.game import Game
from leftrightcenter.engine.rules import Rules

T = TypeVar("T")

Purpose = Literal["outlook", "money"]
"""For "money", an outlook may take longer, since a split may be paid by it."""

MARGIN_ERRORS = 3  # An estimate may be off by this many standard errors. It is off by more once in 370 times.
MAX_FAIR_MARGIN = 0.03  # A fair split may be off by this fraction of a buy-in at most, before it is rounded.


class Outlook(Struct, frozen=True):
    """Each seat's chance of winning, and its fair share of `Game.paid_in`.

    `error` is the largest standard error of `win`, and `payout_error` that of `payout`. Both are 0 if it is `exact`.
    """

    win: tuple[float, ...]
    payout: tuple[float, ...]
    exact: bool
    error: float
    payout_error: float = 0.0

    def can_split(self, buy_in: int) -> bool:
        """Whether `payout` is precise enough to be paid, where each player starts with `buy_in` chips."""
        return MARGIN_ERRORS * self.payout_error <= MAX_FAIR_MARGIN * buy_in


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


class OddsQuestion(Struct, Generic[T], frozen=True, tag=True):
    """A question whose answer is a `T`, or None if the odds cannot give one."""

    @property
    def answer_type(self) -> type[T | None]:
        (base,) = vars(type(self))["__orig_bases__"]
        return cast("type[T | None]", get_args(base)[0] | None)


class OutlookOf(OddsQuestion[Outlook], frozen=True):
    game: Game
    purpose: Purpose = "outlook"


class ChartOf(OddsQuestion[list[Outlook]], frozen=True):
    games: list[Game]  # Each gets a rougher outlook than it would alone.


class TargetsOf(OddsQuestion[list[Target]], frozen=True):
    game: Game  # A W is due in it. The best target comes first.


class LengthOf(OddsQuestion[Length], frozen=True):
    rules: Rules
    players: int


def last_digit(error: float) -> int:
    """Return the power of ten of the last digit that an estimate with this standard error has.

    That is the first digit of its margin: with a margin of 0.03, it is -2.
    """
    return math.floor(math.log10(MARGIN_ERRORS * error))


def unavailable() -> GameError:
    return GameError("odds", "The odds are not available right now.")
