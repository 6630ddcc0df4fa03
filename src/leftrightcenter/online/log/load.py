"""Builds a journal from the store, in small batches so that other tables are not held up."""

import re

import msgspec
from msgspec.structs import replace

from leftrightcenter.engine.errors import GameError
from leftrightcenter.online.effects import GiveWay, Read, Task
from leftrightcenter.online.log.damage import FAULTS, Damage
from leftrightcenter.online.log.journal import Journal, decode_config
from leftrightcenter.online.log.schema import Seat, TableConfig
from leftrightcenter.table.dice import check_secret
from leftrightcenter.table.ledger import Ledger
from leftrightcenter.table.rows import Stored

# A batch of either size takes about a millisecond, and then other tables get a turn.
READ_AT_ONCE = 1000
REPLAY_AT_ONCE = 50

_ROLE = re.compile(r'"(host|owner)": ?"(\w+)"')


class Unplayable(GameError):
    """Raised on loading a damaged table. `journal` holds the intact part, and serves only downloads."""

    def __init__(self, journal: Journal, damage: Damage) -> None:
        refusal = damage.of_table(journal.code)
        super().__init__(refusal.code, refusal.template, **refusal.values)
        self.journal, self.damage = journal, damage


class _Access(msgspec.Struct):
    """The fields of a config that say who may download. They are decoded on their own if others are damaged."""

    host: str = ""
    owner: str = ""
    seats: tuple[Seat, ...] = ()


def load(code: str) -> Task[Journal | None]:
    """Load a table, or return None if it does not exist. Raises Unplayable if it is damaged.

    The replay starts at the config's snapshot. If the checksum does not vouch for that, it starts at the first
    entry instead, so that the standings are counted again.
    """
    stored = yield Read(None, READ_AT_ONCE)
    if stored is None:
        return None
    damage = None
    try:
        config = decode_config(stored.config)
    except Damage as error:
        config, damage = _salvage(stored.config), error
    if not damage and not (config.counted and config.since == stored.since):
        try:
            first_page = yield Read(0, READ_AT_ONCE)
            return (yield from _replay(Journal(code, config, Ledger()), first_page, stored))
        except Damage:
            # Damage to an old game must not make a table unplayable whose standings show no sign of any.
            if config.checksum or not config.ledger.adds_up:
                config, damage = replace(config, ledger=Ledger()), Damage("house", "miscounted")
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
    """Follow the log from `page` to its end. Returns None if the table is deleted meanwhile.

    `journal` starts with the config that was read in `first`. Another node may write during the load, so the
    journal ends with the config of the last page.
    """
    while page:
        for count, (seq, entry) in enumerate(page.entries, 1):
            journal.follow(seq, entry)
            if count % REPLAY_AT_ONCE == 0:
                yield GiveWay()
        if len(page.entries) < READ_AT_ONCE:
            if journal.since < page.since:
                raise Damage("log", "missing", page.since)
            if page.config != first.config:
                journal.follow_config(page.config)
            _check_secret(journal)
            if journal.table and not journal.table.ledger.adds_up:
                raise Damage("house", "miscounted")
            return journal
        page = yield Read(journal.seq, READ_AT_ONCE)
    return None


def _check_secret(journal: Journal) -> None:
    """Raise Damage if a stored secret is corrupt.

    A game whose secret does not match its commitment would keep rolling but could never end, since the reveal
    would be refused.
    """
    config, table = journal.config, journal.table
    try:
        if table and table.setup.commitment and not (table.over or table.plan.real_dice):
            check_secret(config.secret, table.setup.commitment)
    except FAULTS as error:
        raise Damage.of(error, "house") from None


def _salvage(stored: bytes) -> TableConfig:
    """Return what a damaged config still says of its players. It counts as locked, since it may have been."""
    try:
        access = msgspec.json.decode(stored, type=_Access)
    except FAULTS:
        found = dict(_ROLE.findall(stored.decode("latin-1")))
        access = _Access(found.get("host", ""), found.get("owner", ""))
    return TableConfig(host=access.host, owner=access.owner or access.host, seats=access.seats, admitted=())
