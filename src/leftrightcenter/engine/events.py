"""What can happen in a game. Events are free of any language; seats are counted from 0."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple


class Event(Struct, frozen=True, gc=False, tag=str.lower):
    """The base of all events. They hold only numbers and text, so the garbage collector skips them."""


class Transfer(Struct, frozen=True, gc=False, array_like=True, cache_hash=True):
    """Chips that went from one place to another. A draw from an empty reserve has a `count` of 0."""

    source: int | Literal["pot", "reserve"]
    target: int | Literal["pot"]
    count: int


class Moved(Event, frozen=True, kw_only=True):
    """The base of the events that move chips. Sentences and animation read `transfers`, and know no rule.

    They follow from the rest of a game, so events that differ only in them are equal.
    """

    transfers: tuple[Transfer, ...] = ()

    def _key(self) -> tuple[object, ...]:
        return type(self), astuple(self)[:-1]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Moved) and self._key() == other._key()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self._key())


class Threw(Event, frozen=True):
    """A plain die was thrown, to pick who starts or in a roll-off."""

    seat: int
    pips: int


class Tied(Event, frozen=True):
    """These seats tied for highest and throw again."""

    seats: tuple[int, ...]


class Started(Event, frozen=True):
    """This seat has the first turn."""

    seat: int


class Rolled(Moved, frozen=True):
    """A roll. `chips` and `pot` stand as they do after its L, C and R; `drawn` came from the reserve."""

    seat: int
    faces: str
    chips: tuple[int, ...]
    pot: int
    drawn: int


class Took(Moved, frozen=True):
    """A W took one chip from `source`."""

    seat: int
    source: int


class Jackpot(Moved, frozen=True):
    """Three Ws took the pot, which held `count` chips."""

    seat: int
    count: int


class Skipped(Event, frozen=True):
    """This seat had no chips on its turn."""

    seat: int


class Returned(Event, frozen=True):
    """A chip brought this seat back into play."""

    seat: int


class KnockedOut(Event, frozen=True):
    """Knockout: this seat has lost its last chip, and is out for good."""

    seat: int


class Alone(Event, frozen=True):
    """Dot-out: this seat has become the only holder, and needs a roll of dots to win."""

    seat: int


class Restocked(Event, frozen=True):
    """Dot-out: nobody had a chip, so everybody bought `chips` more."""

    chips: int


class LimitReached(Event, frozen=True):
    """The round limit decided the game, at the end of this round."""

    round: int


class RollOff(Event, frozen=True):
    """This seat has won the game, and a roll-off for the pot begins."""

    seat: int
    pot: int


class Won(Event, frozen=True):
    """The game is over. `winners` is one seat or a whole team."""

    winners: tuple[int, ...]
    pot_winners: tuple[int, ...]
    pot: int


class Voided(Event, frozen=True):
    """The game reached the most turns allowed and has no winner."""

    turns: int


GameEvent = (
    Rolled
    | Skipped
    | Returned
    | Threw
    | Tied
    | Started
    | Took
    | Jackpot
    | KnockedOut
    | Alone
    | Restocked
    | LimitReached
    | RollOff
    | Won
    | Voided
)
"""All that a game can tell. The type checker refuses any other, and one of these that has no sentence."""
