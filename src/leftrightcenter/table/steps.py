"""Steps: what people and dice decide. They are what is stored; all else is worked out from them.

These types are part of the record format and the database schema. See docs/record-format.md.
"""

from collections.abc import Mapping
from typing import Literal

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.rules import Rules, always_written
from leftrightcenter.table.ledger import Day, Feats, Paid
from leftrightcenter.table.money import Stake, Unit
from leftrightcenter.table.names import has_controls

MAX_MATCH = 1000
MAX_PRIZE = 60


First = Literal["next", "named", "random", "roll", "winner"]
SplitKind = Literal["equal", "fair"]


class Player(Struct, frozen=True):
    name: str
    bot: bool = False


class Plan(
    Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True, cache_hash=True
):
    """Everything that a table agrees on before a game.

    `first` chooses who starts. "next" means the first seat, or the player to the left of whoever started the
    last game. "named" means `starter`. "winner" means the last game's winner, and falls back to "next". An
    unset `prize` is left out of JSON.
    """

    rules: Rules = always_written(Rules())
    first: First = always_written("next")
    starter: str = always_written("")
    rotate: bool = always_written(True)
    stake: Stake | None = always_written(None)
    match: int | None = always_written(None)
    real_dice: bool = always_written(False)
    prize: str | UnsetType = UNSET

    def __post_init__(self) -> None:
        if self.match is not None and not 1 <= self.match <= MAX_MATCH:
            raise GameError("match", "A match is 1 to 1000 games, not {n}.", n=self.match)
        if self.prize is not UNSET and (not 0 < len(self.prize) <= MAX_PRIZE or has_controls(self.prize)):
            raise GameError("prize", "Name the prize in plain text of 60 characters at most.")
        if self.prize and self.stake:
            raise GameError("prize", "A game is for a stake or for a prize; choose one or the other.")

    @property
    def for_something(self) -> bool:
        return bool(self.stake or self.prize)

    @property
    def unit(self) -> Unit | None:
        return self.stake.unit if self.stake else None

    def risks_more_than(self, other: "Plan") -> bool:
        """Whether a player who agreed to `other` could now lose more, or must now trust others' real dice."""
        if not (self.stake and other.stake):
            return self.stake is not None
        new, old = self.stake.amount, other.stake.amount
        return (
            self.unit != other.unit
            or new > old
            or new * self.rules.chips > old * other.rules.chips
            or self.rules.dot_out > other.rules.dot_out  # Under this rule players pay for fresh stacks.
            or self.real_dice > other.real_dice
        )

    def following(self) -> "Plan":
        """The plan for the game after this one."""
        return replace(self, first="next", starter="") if self.rotate and self.first != "winner" else self

    def alone(self) -> "Plan":
        """Return the plan for one game on its own: without the match, and without a prize that is for the match."""
        return replace(self, match=None, prize=UNSET if self.match else self.prize)


class _Step(Struct, frozen=True, tag=str.lower):
    pass


class Begin(_Step, frozen=True):
    """A new game.

    `first` is None when a throw of plain dice decides who starts.

    Only a game that was stored in a record or a schema before version 4 has a `commitment`, which is the hash of
    the secret behind its dice, and `contributions` to those dice, by name.
    """

    number: int
    players: tuple[Player, ...]
    plan: Plan
    first: int | None
    commitment: str | UnsetType = UNSET
    contributions: dict[str, str] | UnsetType = UNSET

    @property
    def contributed(self) -> dict[str, str]:
        return self.contributions or {}


class Roll(_Step, frozen=True):
    seat: int
    faces: str


class Take(_Step, frozen=True):
    seat: int
    source: int


class Throw(_Step, frozen=True):
    seat: int
    pips: int


class Declare(_Step, frozen=True):
    """Name the winner of a game with real dice. The rolls that led there were not kept."""

    seat: int


class Undo(_Step, frozen=True):
    """Take back the last roll of real dice or the naming of a winner, with all that followed from it."""


class Propose(_Step, frozen=True, omit_defaults=True):
    """An offer to end early. `fair` is each seat's fair payout in millionths of a chip, if it is known.

    If that is an `estimate`, a seat's amount may be off by up to `margin`, in the same unit as the amounts of
    `events.Proposed`. Records and schemas before version 3 have no margin.
    """

    seat: int
    kind: SplitKind
    fair: tuple[int, ...] = always_written(())
    estimate: bool = always_written(False)
    margin: int = 0


class Answer(_Step, frozen=True, omit_defaults=True):
    """A seat's answer to an offer. `gone` marks the consent assumed for an absent player, in a fair split only."""

    seat: int
    agree: bool
    gone: bool = False


class Lapse(_Step, frozen=True):
    """Drop an offer, because somebody is not there to answer it."""


class CallOff(_Step, frozen=True):
    """Drop the game without a result."""


class Reveal(_Step, frozen=True):
    """The secret behind the dice of a finished game that has a commitment."""

    secret: str


class Clear(_Step, frozen=True):
    """Start the standings afresh. `name` is who did it, unless that was a host with no seat."""

    name: str = ""


class Rename(_Step, frozen=True):
    name: str
    to: str


class Resize(_Step, frozen=True):
    """Give the match under way another length, and keep its score."""

    length: int


class Mark(_Step, frozen=True):
    """Mark debts as paid, or unmark them if `paid` is false. `name` is who did it, if they have a seat."""

    debts: tuple[Paid, ...]
    paid: bool
    name: str = ""

    def with_names(self, names: Mapping[str, str]) -> "Mark":
        debts = tuple(debt.with_names(names) for debt in self.debts)
        return replace(self, debts=debts, name=names.get(self.name, self.name))


class Bank(_Step, frozen=True):
    """Everybody settles with `name` from now on or, if that is empty, with each other again."""

    name: str


class Open(_Step, frozen=True):
    """The game that has just begun is the first of an evening."""

    day: Day


class Finish(_Step, frozen=True):
    """Finish the evening, or take that back if `on` is false."""

    on: bool
    feats: Feats = {}


Move = Roll | Take | Throw
Amendment = Rename | Resize | Mark | Bank
Bookkeeping = Clear | Open | Finish | Amendment
"""These steps concern the evening and not the game, so a game's record leaves them out."""
Step = Begin | Move | Declare | Undo | Propose | Answer | Lapse | CallOff | Reveal | Bookkeeping
