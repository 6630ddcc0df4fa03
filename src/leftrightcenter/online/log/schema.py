"""What is stored of an online table. These types are part of the database schema; see docs/server.md."""

import functools
import hashlib
import math
from typing import TYPE_CHECKING, Literal, cast, get_args

from msgspec import Struct, field, json
from msgspec.structs import replace

from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.events import Event
from leftrightcenter.table.ledger import Ledger, Result
from leftrightcenter.table.money import Debt
from leftrightcenter.table.names import nobody_called
from leftrightcenter.table.pace import Pace
from leftrightcenter.table.settings import SETTING_OF_NOTICE, Count, Setting, Switch
from leftrightcenter.table.steps import Plan, Player, Step

# Digits are easy to say in every language and to type on every phone; eight are too many to guess.
CODE_DIGITS = 8


class Agreement(Struct, frozen=True):
    """The terms that a player has agreed to, and the Unix time at which that lapses unless a game starts.

    It is `void` once the evening is finished, and counts again if that is taken back.
    """

    plan: Plan
    until: int
    void: bool = False


class Seat(Struct, frozen=True, omit_defaults=True):
    """A bot's seat has no device. `look` is the index of the seat's picture."""

    name: str
    device: str = ""
    auto: bool = False
    look: int = 0
    # Whether the seat was added to a device that already had another.
    shared: bool = False
    # Whether the turn timer is lifted for this seat.
    untimed: bool = False
    agreed: Agreement | None = None
    # Whether the player has chosen to sit out.
    out: bool = False

    @property
    def player(self) -> Player:
        return Player(self.name, bot=not self.device)


FixedNoticeKind = Literal[
    "joined", "left", "renamed", "away", "sits_out", "ante", "sat_out", "chat",
    "host", "owner", "claim", "overdue", "refused", "returned", "handed", "took_up",
    "rules", "match_kept", "match_dropped", "reseated", "recounted", "settled", "unsettled", "cleared",
    "paid", "unpaid", "hurried", "timed_out", "evening", "finished", "reopened", "covered", "uncovered", "banker",
    "untimed",
]  # fmt: skip
if TYPE_CHECKING:
    NoticeKind = FixedNoticeKind
else:  # The declared settings add their own kinds, which a type checker cannot see.
    NoticeKind = Literal[(*get_args(FixedNoticeKind), *SETTING_OF_NOTICE)]


class Notice(Event, frozen=True, omit_defaults=True):
    """Something that happened around the game. Which fields are used depends on its `kind`."""

    kind: NoticeKind
    name: str = ""
    # A chat message, a new name, a new value, or the player whose device now plays the seat.
    text: str = ""
    # The plan before and after a change of the rules, and whether a game was under way at the time.
    plans: tuple[Plan, ...] = ()
    in_game: bool = False
    # Whether a seat was handed to the host's device.
    to_host: bool = False
    result: Result | None = None
    # The seat whose winning roll was taken back, and whether it was the naming of a winner instead.
    seat: int = 0
    declared: bool = False
    # The device whose seat the host has removed, or the one that has taken over a seat.
    device: str = ""
    # The key that the client gave a chat message, so that a repeat can be ignored.
    key: str = ""
    debts: tuple[Debt, ...] = ()
    # Whether this happened while somebody stood in for the owner.
    meanwhile: bool = False

    @classmethod
    def of_setting(cls, setting: Setting, value: object) -> "Notice":
        on = value != setting.kind.off if isinstance(setting.kind, Count) else bool(value)
        text = str(value) if on and not isinstance(setting.kind, Switch) else ""
        return cls(cast(NoticeKind, setting.notice_kind(on)), text=text)


class TableConfig(Struct, frozen=True, kw_only=True, dict=True, omit_defaults=True):
    """All of a table but its current game. It is stored whole whenever it changes.

    Defaults are left out, so a new setting changes nothing that is stored until a table uses it.
    """

    # The device that runs the table, and the one that owns it. They differ while somebody stands in.
    host: str
    owner: str = ""
    # The seats that have left the owner's device without its consent, the owner's own first.
    lent: tuple[str, ...] = ()
    seats: tuple[Seat, ...]

    # The host's settings, which table/settings.py declares. `timer` is the seconds for a turn, or 0.
    plan: Plan = Plan()
    pace: Pace = "normal"
    show_odds: bool = False
    timer: int = 0
    # The devices that showed the table as a television when it was locked, or None while it is open. It has no
    # default, so that damage to its key cannot open the table.
    admitted: tuple[str, ...] | None
    # The latest devices whose seats the host has removed.
    removed: tuple[str, ...] = ()

    # Maps each device that is asking for a seat to the seat's name.
    claims: dict[str, str] = {}
    # The devices whose claims the host has not answered in time.
    overdue: tuple[str, ...] = ()
    # The latest claims that were refused.
    refused: dict[str, str] = {}
    # Maps each name to the devices that have held its seat since its last game began.
    holders: dict[str, tuple[str, ...]] = {}
    # Maps each name in the standings to the latest devices that have had its seat and lost it.
    former: dict[str, tuple[str, ...]] = {}

    # These three are the snapshot that a load starts from. It replays the log from entry `since`, which began
    # a game. `ledger` is the standings just before that entry, and `news` the notices kept for absent players.
    news: tuple[tuple[int, Notice], ...] = ()
    ledger: Ledger = Ledger()
    since: int = 0
    # A hash of `since` and `ledger`. Schemas before version 4 have none.
    checksum: str = ""

    # The secret behind the dice of a game that began under a schema before version 4, until the next game.
    secret: str = ""

    @classmethod
    def opened_by(cls, name: str, device: str, pace: Pace, look: int = 0) -> "TableConfig":
        config = cls(
            host=device, owner=device, seats=(Seat(name, device, look=look),), pace=pace, admitted=None
        )
        return config.with_snapshot(0, Ledger(), ())

    @property
    def locked(self) -> bool:
        return self.admitted is not None

    @functools.cached_property
    def counted(self) -> bool:
        """Whether the snapshot is as it was made. If it is not, a load counts the standings again from the log."""
        return self.checksum == _checksum(self.since, self.ledger)

    @functools.cached_property
    def agreed_until(self) -> float:
        """The Unix time at which the first agreement lapses."""
        return min((seat.agreed.until for seat in self.seats if seat.agreed), default=math.inf)

    @property
    def owner_seat(self) -> str:
        """The name of the owner's own seat, if they have one, on whichever device it is just now."""
        return self.lent[0] if self.lent else self.own_seat_of(self.owner)

    def dealt_to(self, name: str) -> str:
        """The device on which a player began their last game, or to which they have since given the seat."""
        return next(iter(self.holders.get(name, ())), "")

    def own_seat_of(self, device: str) -> str:
        return next((seat.name for seat in self.seats if seat.device == device and not seat.shared), "")

    def with_snapshot(
        self, since: int, ledger: Ledger, news: tuple[tuple[int, Notice], ...]
    ) -> "TableConfig":
        return replace(self, since=since, ledger=ledger, news=news, checksum=_checksum(since, ledger))

    def value_of(self, setting: Setting) -> object:
        return getattr(self.plan if setting.in_plan else self, setting.name)

    def seat(self, name: str) -> Seat | None:
        return self._by_name.get(name)

    def named(self, name: str) -> Seat:
        """Raises GameError if there is no such seat."""
        if name not in self._by_name:
            raise nobody_called(name)
        return self._by_name[name]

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

    def is_run_by(self, device: str) -> bool:
        return device in (self.host, self.owner)


def _checksum(since: int, ledger: Ledger) -> str:
    return hashlib.sha256(json.encode((since, ledger), order="sorted")).hexdigest()[:16]


class StoredReaction(Struct, frozen=True):
    """A reaction. It is stored only so that other nodes hear of it."""

    name: str
    emoji: str


class StoredNudge(Struct, frozen=True):
    """A nudge for `name`, stored for the same reason. `by` is empty if it came from a watcher."""

    name: str
    by: str


class Entry(Struct, frozen=True, omit_defaults=True, gc=False):
    """One row of a table's log.

    Before schema version 4, an entry could hold only a `contribution` to the dice. That now reads as empty.
    """

    steps: tuple[Step, ...] = ()
    notice: Notice | None = None
    # The notices after the first. Schema version 1 stored one at most, so the first has a field of its own.
    further: tuple[Notice, ...] = ()
    reaction: StoredReaction | None = field(default=None, name="cheer")
    nudge: StoredNudge | None = field(default=None, name="prod")
    # Set on an entry that begins a game if, until the next step, an undo can return to the previous game.
    reversible: bool = False
    # The Unix time, if the steps begin a game or leave none under way. Schemas before version 4 have none.
    at: int | None = None

    @property
    def notices(self) -> tuple[Notice, ...]:
        return (self.notice, *self.further) if self.notice else ()


class Change(Struct, frozen=True, gc=False):
    """What a command has decided. `config` is None if that stays as it is."""

    config: TableConfig | None = None
    steps: tuple[Step, ...] = ()
    notices: tuple[Notice, ...] = ()
    reaction: StoredReaction | None = None
    reversible: bool = False
    nudge: StoredNudge | None = None


def new_code(seed: bytes) -> str:
    return f"{int.from_bytes(seed) % 10**CODE_DIGITS:0{CODE_DIGITS}}"


def device_of(code: str, token: str) -> str:
    """The id of the device with this token. It differs from table to table, and the token itself is never kept."""
    return hashlib.sha256(f"{code}:{token}".encode()).hexdigest()[:24]


def no_such_table() -> GameError:
    return GameError("no-table", "There is no table with that code; check it, or ask for a new invitation.")


def not_stored() -> GameError:
    return GameError(
        "storage", "The server could not save that, so it has not happened; try again in a moment."
    )


def owner_only() -> GameError:
    return GameError("host", "Only the table’s owner can do that.")


def locked_out(removed: bool = False) -> GameError:
    if removed:
        return GameError("locked", "The host has taken you off this table, and it is locked.")
    return GameError(
        "locked", "This table is locked. Ask for your seat back by its name, or ask the host to unlock it."
    )
