"""Checks all that is stored of a table, which takes too long for a load."""

import msgspec

from leftrightcenter.online.effects import Read, ReadArchive, Task
from leftrightcenter.online.log.damage import FAULTS, Damage
from leftrightcenter.online.log.journal import Journal, decode_config
from leftrightcenter.online.log.load import READ_AT_ONCE, Unplayable, load
from leftrightcenter.table.ledger import Ledger, Result

Game = tuple[int, int, Result | None]  # its first entry, its last, and its result


def audit(code: str) -> Task[None]:
    """Replay the whole log, and raise Damage unless the standings and the list of games agree with it."""
    stored = yield Read(0, READ_AT_ONCE)
    if stored is None:
        return
    config, since = decode_config(stored.config), stored.since
    journal, games = Journal(code, config, Ledger()), dict[int, Game]()
    while stored and stored.entries:
        for seq, entry in stored.entries:
            table, first = journal.table, journal.since
            result = journal.aftermath(table).result if table and table.over else None
            journal.follow(seq, entry)
            if table and journal.since == seq:
                games[table.setup.number] = (first, seq - 1, result)
            if seq == since and journal.ledger_before.totals != config.ledger.totals:
                raise Damage("house", "miscounted")
        stored = yield Read(journal.seq, READ_AT_ONCE)
    if config.checksum and not (config.counted and config.since == since):
        raise Damage("house", "miscounted")
    yield from _check_archive(games)
    try:
        yield from load(code)
    except Unplayable as refusal:
        raise refusal.damage from None


def _check_archive(games: dict[int, Game]) -> Task[None]:
    after = 0
    while rows := (yield ReadArchive(after, READ_AT_ONCE)):
        for row in rows:
            try:
                first, last, result = games.pop(row.number)
                # Schema version 1 has no result for a game after which the standings were cleared.
                listed = result if row.result is None else msgspec.json.decode(row.result, type=Result)
            except FAULTS as error:
                raise Damage.of(error, "archive", row.number) from None
            if (row.first_seq, row.last_seq, listed) != (first, last, result):
                raise Damage("archive", "invalid", row.number)
        after = rows[-1].number
    if games:
        raise Damage("archive", "missing", min(games))
