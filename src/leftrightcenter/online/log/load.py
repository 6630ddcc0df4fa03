"""Building a journal from the store, a little at a time."""

import contextlib

import msgspec
from msgspec.structs import asdict

from leftrightcenter.engine.errors import GameError
from leftrightcenter.online.effects import Read, Rest, Task
from leftrightcenter.online.log.damage import FAULTS, Damage
from leftrightcenter.online.log.journal import Journal, decode_config
from leftrightcenter.online.log.schema import Seat, TableConfig
from leftrightcenter.table.dice import check_secret
from leftrightcenter.table.ledger import Ledger
from leftrightcenter.table.rows import Stored

# Each takes about a millisecond, and then other tables get a turn.
READ_AT_ONCE = 1000
REPLAY_AT_ONCE = 50


class Unplayable(GameError):
    """The refusal of a damaged table. `journal` has what is intact of it, and is only for downloads."""

    def __init__(self, journal: Journal, damage: Damage) -> None:
        refusal = damage.of_table(journal.code)
        super().__init__(refusal.code, refusal.template, **refusal.values)
        self.journal, self.damage = journal, damage


class _Access(msgspec.Struct):
    """As much of a house as a download needs, so that damage to the rest opens no lock."""

    host: str = ""
    owner: str = ""
    seats: tuple[Seat, ...] = ()
    admitted: tuple[str, ...] | None = None
    renames: tuple[tuple[int, str, str], ...] = ()


def load(code: str) -> Task[Journal | None]:
    """Only the current game is replayed, unless the standings have to be counted again from the first."""
    stored = yield Read(None, READ_AT_ONCE)
    if stored is None:
        return None
    damage = None
    try:
        config = decode_config(stored.config)
    except Damage as error:
        config, damage = _salvage(stored.config), error
    if not (config.counted or damage):
        with contextlib.suppress(Damage):  # damage to an old game must not close the table
            return (
                yield from _replay(Journal(code, config, Ledger()), (yield Read(0, READ_AT_ONCE)), stored)
            )
    journal = Journal(code, config, config.ledger, config.news)
    journal.seq = max(stored.since - 1, 0)
    try:
        loaded = yield from _replay(journal, stored, stored)
    except Damage as error:
        journal.damage = error if error.part == "log" else None
        raise Unplayable(journal, damage or error) from None
    if damage:
        raise Unplayable(journal, damage)
    return loaded


def _replay(journal: Journal, page: Stored | None, first: Stored) -> Task[Journal | None]:
    """`journal` has the house of `first`. Another node may play on meanwhile, so it ends with the last page's."""
    while page:
        for count, (seq, entry) in enumerate(page.entries, 1):
            journal.follow(seq, entry)
            if count % REPLAY_AT_ONCE == 0:
                yield Rest()
        if len(page.entries) < READ_AT_ONCE:
            if journal.since < page.since:
                raise Damage("log", "missing", page.since)
            if page.config != first.config:
                journal.follow_config(page.config)
            _check_secrets(journal)
            return journal
        page = yield Read(journal.seq, READ_AT_ONCE)
    return None


def _check_secrets(journal: Journal) -> None:
    """With another secret than the one that was promised, a game would roll on and could never end."""
    config, table = journal.config, journal.table
    try:
        bytes.fromhex(config.next_secret)
        if table and not (table.over or table.plan.real_dice):
            check_secret(config.secret, table.setup.commitment)
    except FAULTS as error:
        raise Damage.of(error, "house") from None


def _salvage(stored: bytes) -> TableConfig:
    door = _Access()
    with contextlib.suppress(*FAULTS):
        door = msgspec.json.decode(stored, type=_Access)
    return TableConfig(**asdict(door), next_secret="")
