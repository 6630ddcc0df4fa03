"""Replays one game from a table's log, in small batches so that other tables are not held up."""

import contextlib
from collections.abc import Callable

from msgspec.structs import replace

from leftrightcenter.engine.errors import GameError
from leftrightcenter.online.effects import GiveWay, Read, ReadArchive, Task
from leftrightcenter.online.log.damage import FAULTS, Damage
from leftrightcenter.online.log.journal import Journal, steps_of
from leftrightcenter.online.log.load import READ_AT_ONCE, REPLAY_AT_ONCE
from leftrightcenter.online.log.schema import no_such_table
from leftrightcenter.table.ledger import Ledger
from leftrightcenter.table.rows import Archive
from leftrightcenter.table.steps import Begin, Step
from leftrightcenter.table.table import Table, begun

MOST_UNDOS_TRIMMED = 100

Visitor = Callable[[Step, Table], None]
"""A callback that gets each step, with the table as it stands after the step's whole entry."""


def current_game(journal: Journal) -> Archive:
    """Return the range of entries that the current game spans so far."""
    return Archive(begun(journal.table).setup.number, journal.since, journal.seq, None)


def find_game(journal: Journal, number: int) -> Task[Archive]:
    current = journal.table.setup.number if journal.table else None
    if number == current:
        if journal.damage and not journal.game_intact:
            raise journal.damage
        return current_game(journal)
    listed: list[Archive] = yield ReadArchive(number - 1, 1)
    if listed and listed[0].number == number:
        return listed[0]
    if number > 0 and (listed or (current and number < current)):
        if found := (yield from games_in_log()).get(number):
            return found
        raise Damage("archive", "missing", number)
    if number > 0 and journal.damage and current is None:
        raise journal.damage
    raise GameError("no-game", "This table has no game {n}.", n=number)


def games_in_log() -> Task[dict[int, Archive]]:
    """Find the past games by reading the whole log, for when the archive has lost some."""
    begins: dict[int, int] = {}  # After an undo a game begins again, and its last beginning counts.
    after = 0
    while (stored := (yield Read(after, READ_AT_ONCE))) and stored.entries:
        for seq, entry in stored.entries:
            with contextlib.suppress(*FAULTS):
                if b'"begin"' in entry:
                    begins |= {step.number: seq for step in steps_of([entry]) if isinstance(step, Begin)}
        after = stored.entries[-1][0]
        yield GiveWay()
    return {
        number: Archive(number, seq, begins[number + 1] - 1, None)
        for number, seq in begins.items()
        if number + 1 in begins
    }


def replay(of: Journal, game: Archive, visit: Visitor | None = None) -> Task[Journal]:
    """Replay `game` into a new journal. If the log is damaged, the replay stops there and sets `damage`."""
    entries, undos = yield from _read(game)
    journal = Journal(of.code, of.config, Ledger())
    journal.seq = game.first_seq - 1
    try:
        for count, (seq, entry) in enumerate(entries, 1):
            journal.follow(seq, entry)
            table = journal.table
            if table and table.before and table.before.setup.number == game.number < table.setup.number:
                continue  # The next game had begun here, but a later undo returns to this one.
            if table is None or table.setup.number != game.number:
                journal.table = None
                raise Damage("archive", "invalid", game.number)
            if visit:
                for step in steps_of([entry]):
                    visit(step, table)
            if count % REPLAY_AT_ONCE == 0:
                if undos <= MOST_UNDOS_TRIMMED and count % READ_AT_ONCE == 0:
                    journal.table = _trimmed(table, undos)
                yield GiveWay()
        if journal.seq < game.last_seq or not entries:
            raise Damage("log", "missing", journal.seq + 1)
    except Damage as damage:
        journal.damage = damage
    return journal


def _read(game: Archive) -> Task[tuple[list[tuple[int, bytes]], int]]:
    """Return the game's entries, and an upper bound on how many of them are undos."""
    entries: list[tuple[int, bytes]] = []
    after, undos = game.first_seq - 1, 0
    while after < game.last_seq:
        stored = yield Read(after, min(game.last_seq - after, READ_AT_ONCE))
        if stored is None:
            raise no_such_table()
        page = [row for row in stored.entries if row[0] <= game.last_seq]
        if not page:
            break
        entries += page
        undos += sum(b'"undo"' in entry for _, entry in page)
        after = page[-1][0]
    return entries, undos


def _trimmed(table: Table, undos: int) -> Table:
    """Cut the chain of `before` states to `undos` links, to save memory.

    With real dice each state links to the one before it, but a replay goes back only as often as the game has
    undos.
    """
    return replace(table, before=_trimmed(table.before, undos - 1) if undos and table.before else None)
