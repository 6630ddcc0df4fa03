"""The journal is the state of one online table, built up from the table's log.

The log is a list of entries numbered from 1 by `seq`. An entry holds steps, which `table.apply` turns into
the next `Table`, or things around the game, such as notices. The seats and settings are not in the log. They
are in the `TableConfig`, which is stored whole, in the same transaction as the entry that changes it.

The journal holds only what is already stored, so a change takes two calls. `draft` checks it against the
rules and builds the `Write`, without modifying the journal. `accept` applies the draft once the store has
taken the write. A draft whose write fails, or loses a race, is simply dropped. Entries from another node, and
those read during a load, come in through `follow`. Both paths go through `_play` and `_advance`, which is why
every node and every reload reaches the same state.

A load does not replay the whole log. The config carries a snapshot: `since` is the entry that began a game,
and `ledger` and `news` are the standings and the notices kept for absent players as they stood just before
that entry. `load.py` starts from the snapshot and follows the entries from `since` on. Starting a game
normally moves the snapshot up to that game, and archives the previous one for downloads.

The difficulty is undo across games. With real dice, a mistyped winning roll can be taken back even after the
next game has begun, as long as that game has had no other step. Such a `Begin` is stored as `reversible`. The
journal then keeps the previous game's state in `_last_game`, and the snapshot stays at the previous game, so
that a load can replay the undo too. In that interval `config.since` is less than `Journal.since`. The first
step that is not an undo makes the previous game final: `_play` cuts the link to it, and `draft` moves the
snapshot forward.

The moment is the number of the last entry that changed what can be done next. A command about the game names
the moment that its sender saw, and is refused if that has passed, so a double tap or a resent message cannot
roll twice. Entries that leave the same move due, such as chat, a rename or a consent to an offer that is
still open, do not change the moment, and so do not make anybody's command stale.
"""

import copy
from collections import deque
from collections.abc import Iterable, Sequence
from typing import get_args

import msgspec
from msgspec.structs import asdict, replace

from leftrightcenter.online.log.damage import FAULTS, Damage
from leftrightcenter.online.log.missed_notices import News, with_events
from leftrightcenter.online.log.schema import Change, Entry, Notice, StoredNudge, StoredReaction, TableConfig
from leftrightcenter.table import amendments
from leftrightcenter.table.dice import Dice, secret_dice
from leftrightcenter.table.events import TableEvent
from leftrightcenter.table.fingerprint import Fingerprint
from leftrightcenter.table.ledger import Day, Ledger, Result
from leftrightcenter.table.rows import Archive, Write
from leftrightcenter.table.steps import (
    Amendment,
    Answer,
    Begin,
    Clear,
    Finish,
    Mark,
    Move,
    Plan,
    Reveal,
    Step,
    Undo,
)
from leftrightcenter.table.table import Table, apply, begin

HISTORY = 200
# An event's id is its entry's number times this, plus its index. Even at a table of 40, no entry has 50 events.
IDS_PER_ENTRY = 100

_MOVES = get_args(Move)
_NO_NEW_MOMENT = (None, *get_args(Amendment))

encode = msgspec.json.Encoder().encode
_decode_entry = msgspec.json.Decoder(Entry).decode
_decode_fields = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
_decode_config = msgspec.json.Decoder(TableConfig).decode

Renames = tuple[tuple[str, str], ...]  # each with the old name and the new one
Numbered = tuple[int, TableEvent | Notice]


class Archived(Result, frozen=True, omit_defaults=True):
    """A result as it is stored. The fields after `cleared` are those of `Aftermath`."""

    cleared: bool = False  # whether the standings were cleared between this game and the next
    marks: tuple[Mark, ...] = ()
    # Schemas before version 3, and the app's version 1, did not store these, but they are in the log.
    renames: Renames | None = None
    later_renames: Renames = ()
    opened: Day | None = None


class Aftermath(msgspec.Struct, frozen=True):
    """A game's result, with what was done during and after it.

    The names are those that the players had when the next game began, or when the standings were cleared if
    that came first. `renames` led up to those names, and `later_renames` came after the clearing. `opened`
    is the day, if the game was the first of an evening.
    """

    result: Result | None = None
    marks: tuple[Mark, ...] = ()
    renames: Renames = ()
    later_renames: Renames = ()
    opened: int | None = None


class Draft(msgspec.Struct, frozen=True, gc=False):
    """A change that has passed the rules and waits to be stored."""

    write: Write
    entry: Entry
    config: TableConfig
    table: Table | None
    events: tuple[TableEvent, ...]


class Journal:
    def __init__(self, code: str, config: TableConfig, ledger: Ledger, news: News = ()) -> None:
        """`ledger` and `news` are as they stood before the first entry that will be followed."""
        self.code = code
        self.config = config
        self.table: Table | None = None
        self.ledger_before = ledger  # the ledger when the current game began
        self.news = news
        self.seq = 0
        self.since = 0  # the entry that began the current game
        self.moment = 0  # the entry that last changed what can be done next
        self.asides = 0  # how many entries since then were not moves
        self.history: deque[Numbered] = deque(maxlen=HISTORY)  # the current game's latest events
        self.fingerprint = Fingerprint()
        # If the standings were cleared after the current game, this is the table as that left it.
        self.cleared: Table | None = None
        self.ending: tuple[TableEvent, ...] = ()  # the events with which the current game ended, if it has
        # The Unix time at which the current game had its result, or else at which it began, if that is known.
        self.played_at: int | None = None
        self.reaction_or_nudge: StoredReaction | StoredNudge | None = None  # that of the last entry
        # An undo restores these: the previous game's `since`, `ledger_before`, `history` and `fingerprint`.
        self._last_game: tuple[int, Ledger, deque[Numbered], Fingerprint] | None = None
        # If the log is damaged, this says where the replay stopped. Such a journal serves only downloads.
        self.damage: Damage | None = None

    @property
    def running(self) -> Table | None:
        """The table, while a game is under way."""
        return self.table if self.table and self.table.game.turn is not None else None

    @property
    def ledger(self) -> Ledger:
        return self.table.ledger if self.table else Ledger()

    @property
    def plan_in_force(self) -> Plan:
        """The plan of the game under way or, between games, the plan for the next one."""
        return (self.running or self.config).plan

    @property
    def game_intact(self) -> bool:
        """Whether the current game can be trusted: there is no damage, or the game was over and final before it."""
        return not self.damage or bool(self.table and self.table.over and not self.table.before)

    def admits(self, device: str, screen: bool = False) -> bool:
        """Whether `device` may see the table, or with `screen` show it as a television.

        A locked table still admits a device that has held a seat in the running game, unless it was removed.
        """
        config = self.config
        if config.admitted is None or config.knows(device):
            return True
        playing = self.running.names if self.running else ()
        return device not in config.removed and (
            (screen and device in config.admitted)
            or any(device in config.holders.get(name, ()) for name in playing)
        )

    def dice(self, fresh: Dice) -> Dice:
        """The dice of the game under way. They are `fresh`, unless it was stored with a secret."""
        if self.config.secret and self.table and _runs_on_secret(self.table):
            return secret_dice(self.config.secret, self.table.setup.contributed.values())
        return fresh

    def with_snapshot_at(self, config: TableConfig, since: int, ledger: Ledger) -> TableConfig:
        """Return `config` with its snapshot moved to entry `since`, before which the standings were `ledger`."""
        news = tuple(item for item in self.news if item[0] < since * IDS_PER_ENTRY)
        return config.with_snapshot(since, ledger, news)

    def with_snapshot_remade(self, config: TableConfig) -> TableConfig:
        """Return `config` with a new snapshot, at the start of the earliest game that an undo can reach."""
        if self._last_game and self.table and self.table.undo_drops_game:
            return self.with_snapshot_at(config, *self._last_game[:2])
        return self.with_snapshot_at(config, self.since, self.ledger_before)

    def past(self) -> list[Numbered]:
        """Return the current game's latest events merged with all of `news`, in order.

        They are sorted by id, because some news may come from a later game that an undo took back.
        """
        return sorted(dict([*self.news, *self.history]).items())

    def draft(self, change: Change, now: float = 0) -> Draft:
        """`now` is the Unix time, which is stored if it bears on when the evening ends."""
        config, steps = change.config or self.config, change.steps
        table, events = self._play(steps, change.reversible)
        if steps and table and table.game.turn is None and _runs_on_secret(table):
            steps = (*steps, Reveal(config.secret))
            table, _ = apply(table, steps[-1])
        if 0 < config.since < self.since and steps and type(steps[0]) is not Undo:
            # An undo can no longer return to the previous game.
            config = self.with_snapshot_at(config, self.since, self.ledger_before)
        stored = encode(config) if change.config or config is not self.config else None
        notices, seq, since, archive = change.notices, self.seq + 1, config.since or self.since, None
        entry = Entry(
            steps,
            notices[0] if notices else None,
            notices[1:],
            change.reaction,
            change.nudge,
            change.reversible,
            int(now) if steps and table and (table.game.turn is None or type(steps[0]) is Begin) else None,
        )
        if steps and type(steps[0]) is Begin and (last := self.table):
            archive = Archive(last.setup.number, self.since, self.seq, self._archived(last))
        write = Write(self.code, seq, encode(entry), stored, since, archive)
        return Draft(write, entry, config, table, events)

    def aftermath(self, table: Table) -> Aftermath:
        """`table` is the current one."""
        closed = self.cleared or table
        steps, later = closed.own_amendments, amendments.since(table.amendments, closed.amendments)
        renames = amendments.renames(steps), amendments.renames(later)
        return Aftermath(closed.result, amendments.marks(steps), *renames, closed.opened)

    def _archived(self, table: Table) -> bytes | None:
        fields = asdict(self.aftermath(table))
        result = fields.pop("result")
        return encode(Archived(**asdict(result), cleared=bool(self.cleared), **fields)) if result else None

    def accept(self, draft: Draft) -> list[Numbered]:
        self.config = draft.config
        return self._advance(draft.write.seq, draft.entry, draft.table, draft.events)

    def follow(self, seq: int, stored: bytes) -> list[Numbered]:
        """Apply an entry that was read from the store. If it raises Damage, the journal is unchanged."""
        if seq != self.seq + 1:
            raise Damage("log", "missing", self.seq + 1)
        try:
            entry = _decode_entry(stored)
            table, events = self._play(entry.steps, entry.reversible)
        except FAULTS as error:
            raise Damage.of(error, "log", seq) from None
        return self._advance(seq, entry, table, events)

    def follow_config(self, stored: bytes) -> None:
        self.config = decode_config(stored)

    def _play(self, steps: Sequence[Step], reversible: bool) -> tuple[Table | None, tuple[TableEvent, ...]]:
        table = self.table
        events: tuple[TableEvent, ...] = ()
        for step in steps:
            if type(step) is not Begin:
                if table and table.before and table.undo_drops_game and type(step) is not Undo:
                    table = replace(table, before=None)  # The previous game is now final.
                table, happened = apply(table, step)
            elif table:
                table, happened = apply(table if reversible else replace(table, before=None), step)
            elif step.number > self.seq + 1:
                raise ValueError("more games than entries")
            else:
                table, happened = begin(step, self.ledger_before)
            events += happened
        return table, events

    def _advance(
        self, seq: int, entry: Entry, table: Table | None, events: tuple[TableEvent, ...]
    ) -> list[Numbered]:
        # `isinstance` is slow when a struct does not match.
        kind = type(entry.steps[0]) if entry.steps else None
        if kind is Undo and self._last_game and self.table and self.table.undo_drops_game:
            self.since, self.ledger_before, self.history, self.fingerprint = self._last_game
        elif kind is Begin:
            last = (self.since, self.ledger_before, self.history, copy.copy(self.fingerprint))
            self._last_game = last if entry.reversible else None
            self.since = seq
            self.ledger_before = self.table.ledger if self.table else self.ledger_before
            self.history = deque(maxlen=HISTORY)
            self.cleared = None
        if kind not in _MOVES:
            self.asides = 0 if kind is Begin else self.asides + 1
        for step in entry.steps:
            self.fingerprint.add(step)
        if table and table.game.turn is None and self.table and not self.table.over:
            self.ending = events
            self.played_at = entry.at if table.result else self.played_at
        elif kind is Begin or (kind is Finish and self.played_at is None):
            self.played_at = entry.at
        self.seq, self.table, self.reaction_or_nudge = seq, table, entry.reaction or entry.nudge
        # Players answer an offer concurrently, so one player's consent must not make the others' answers stale.
        if kind not in _NO_NEW_MOMENT and not (kind is Answer and table and table.offer):
            self.moment = seq
        numbered = list(enumerate((*entry.notices, *events) if entry.notice else events, seq * IDS_PER_ENTRY))
        self.history.extend(numbered)
        if not (table and table.game.turn is not None) or entry.notice or kind is Undo:
            self.news = with_events(self.news, numbered, table)
            self.cleared = self.cleared or (table if kind is Clear else None)
        return numbered


def _runs_on_secret(table: Table) -> bool:
    return bool(table.setup.commitment) and not (table.secret or table.plan.real_dice)


def decode_config(stored: bytes) -> TableConfig:
    try:
        config = _decode_config(stored)
    except FAULTS as error:
        raise Damage.of(error, "house") from None
    if config.checksum:
        if not config.owner:
            raise Damage("house", "unreadable")
        if unknown := _decode_fields(stored).keys() - TableConfig.__struct_encode_fields__:
            raise Damage("house", "newer" if all(map(str.isidentifier, unknown)) else "unreadable")
        return config
    # Before schema version 4, the owner was stored only while another device stood in, and `holders` was all
    # that was known of a seat's past. Version 1 did not have that either. A lock admitted whoever was connected,
    # so a player without a seat counts as removed.
    holders = {seat.name: (seat.device,) for seat in config.seats} | config.holders
    gone = (device for name, held in holders.items() if not config.seat(name) for device in held if device)
    return replace(
        config,
        owner=config.owner or config.host,
        holders=holders,
        former=holders | config.former,
        removed=config.removed or tuple(gone),
    )


def steps_of(entries: Iterable[bytes]) -> list[Step]:
    return [step for entry in entries for step in _decode_entry(entry).steps]
