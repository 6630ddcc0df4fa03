"""What is stored of an online table. These types are part of the database schema; see docs/hosting.md."""

import functools
import hashlib
import hmac
from typing import Literal

from msgspec import Struct, field

from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.events import Event
from leftrightcenter.table.ledger import Debt, Ledger, Result
from leftrightcenter.table.pace import Pace
from leftrightcenter.table.steps import Plan, Player, Step

# Digits are easy to say in every language and to type on every phone; eight are too many to guess.
CODE_DIGITS = 8


class Seat(Struct, frozen=True):
    """A bot's seat has no device. `look` numbers the seat's picture."""

    name: str
    device: str = ""
    auto: bool = False
    look: int = 0
    shared: bool = False  # whether it came to a device that was somebody else's already
    seen: Plan | None = None  # what its player last saw, if the risk has been raised while they were away
    untimed: bool = False  # whether the turn timer is lifted for it


class Notice(Event, frozen=True, omit_defaults=True):
    """Something that happened around the game."""

    kind: Literal[
        "joined", "left", "renamed", "away", "sits_out", "chat",
        "host", "claim", "overdue", "refused", "returned", "handed", "took_up", "locked", "unlocked",
        "rules", "match_kept", "match_dropped", "reseated", "recounted", "settled", "unsettled", "cleared",
        "paid", "unpaid", "hurried", "timed_out", "timer",
    ]  # fmt: skip
    name: str = ""
    text: str = ""  # what was said; a new name or length; whose device now plays a seat
    plans: tuple[Plan, ...] = ()  # for a change of rules: before and after
    in_game: bool = False  # whether that came while a game was under way
    to_host: bool = False  # whether a seat went to the host's device
    result: Result | None = None
    seat: int = 0  # whose roll was taken back, with a result
    device: str = ""  # whose seat the host has removed
    key: str = ""  # of a chat message
    debts: tuple[Debt, ...] = ()


class TableConfig(Struct, frozen=True, kw_only=True, dict=True):
    """All of a table but its current game. It is stored whole whenever it changes."""

    host: str
    owner: str = ""  # the host who is away, while another stands in
    seats: tuple[Seat, ...]
    plan: Plan = Plan()
    pace: Pace = "normal"
    show_odds: bool = False
    timer: int = 0  # the seconds for a turn, if they are limited
    admitted: tuple[str, ...] | None = None  # in a locked table, who was there when it was locked
    claims: dict[str, str] = {}  # the seat that each device asks for
    overdue: tuple[str, ...] = ()  # the devices whose claims the host has left unanswered
    refused: dict[str, str] = {}  # the last claims that were refused
    holders: dict[
        str, tuple[str, ...]
    ] = {}  # for each name, the devices that have had it since its last game began
    renames: tuple[
        tuple[int, str, str], ...
    ] = ()  # the number of the game at the time, the name, and the new one
    news: tuple[tuple[int, Notice], ...] = ()  # like `ledger`: the last lines about money, with their ids
    ledger: Ledger = (
        Ledger()
    )  # as it stood when the current game began, or the last one if an undo could return to it
    since: int = 0  # the entry that began the game which `ledger` comes before, and at which a load begins
    counted: bool = False  # release 1.0 could count a game twice, so its ledgers are counted again
    secret: str = ""
    next_secret: str

    @classmethod
    def opened_by(cls, name: str, device: str, pace: Pace, seed: bytes, look: int = 0) -> "TableConfig":
        return cls(
            host=device,
            seats=(Seat(name, device, look=look),),
            pace=pace,
            counted=True,
            next_secret=new_secret(seed, 0),
        )

    @property
    def players(self) -> list[Player]:
        return [Player(seat.name, bot=not seat.device) for seat in self.seats]

    def seat(self, name: str) -> Seat | None:
        return self._by_name.get(name)

    @functools.cached_property
    def _by_name(self) -> dict[str, Seat]:
        return {seat.name: seat for seat in self.seats}

    def names_of(self, device: str) -> list[str]:
        return [seat.name for seat in self.seats if seat.device == device]

    def knows(self, device: str) -> bool:
        return device in (self.host, self.owner) or any(seat.device == device for seat in self.seats)

    def display_name(self, device: str) -> str:
        """The name by which others know a device, if it has a seat."""
        seats = [seat for seat in self.seats if seat.device == device]
        return min(seats, key=lambda seat: seat.shared).name if seats else ""

    def require_host(self, device: str) -> None:
        if device != self.host:
            raise GameError("host", "Only the host can do that.")


class Contribution(Struct, frozen=True):
    """A device's randomness for the next game."""

    device: str
    randomness: str


class StoredReaction(Struct, frozen=True):
    """A reaction. It is stored only so that other nodes hear of it."""

    name: str
    emoji: str


class StoredNudge(Struct, frozen=True):
    """A nudge for `name`, stored for the same reason. It is `by` nobody if that was a watcher."""

    name: str
    by: str


class Entry(Struct, frozen=True, omit_defaults=True, gc=False):
    """One row of a table's log."""

    steps: tuple[Step, ...] = ()
    notice: Notice | None = None
    contribution: Contribution | None = None
    further: tuple[Notice, ...] = ()
    reaction: StoredReaction | None = field(default=None, name="cheer")
    nudge: StoredNudge | None = field(default=None, name="prod")
    reversible: bool = False  # of a new game: until its next step, an undo returns to the last

    @property
    def notices(self) -> tuple[Notice, ...]:
        return (self.notice, *self.further) if self.notice else ()


class Change(Struct, frozen=True, gc=False):
    """What a command comes to."""

    config: TableConfig | None = None
    steps: tuple[Step, ...] = ()
    notices: tuple[Notice, ...] = ()
    contribution: Contribution | None = None
    reaction: StoredReaction | None = None
    reversible: bool = False
    nudge: StoredNudge | None = None


def new_code(seed: bytes) -> str:
    return f"{int.from_bytes(seed) % 10**CODE_DIGITS:0{CODE_DIGITS}}"


def device_of(code: str, token: str) -> str:
    """All that is kept or shown of a token. It differs from table to table."""
    return hashlib.sha256(f"{code}:{token}".encode()).hexdigest()[:24]


def new_secret(seed: bytes, seq: int) -> str:
    """The secret that is stored with entry `seq`. `seed` is random, and is never stored or shown."""
    return hmac.digest(seed, str(seq).encode(), "sha256").hex()


def no_such_table() -> GameError:
    return GameError("no-table", "There is no table with that code; check it, or ask for a new invitation.")


def not_stored() -> GameError:
    return GameError(
        "storage", "The server could not save that, so it has not happened; try again in a moment."
    )


def locked_out() -> GameError:
    return GameError(
        "locked", "This table is locked. Ask for your seat back by its name, or ask the host to unlock it."
    )
