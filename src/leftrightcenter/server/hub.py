"""The tables of one node, by code: it creates them, loads them on demand, and unloads idle ones."""

import asyncio
import contextlib
import logging
import secrets
import time

from leftrightcenter.engine.errors import GameError
from leftrightcenter.online.effects import Task
from leftrightcenter.online.limits import too_often
from leftrightcenter.online.log.journal import Journal, encode
from leftrightcenter.online.log.load import Unplayable, load
from leftrightcenter.online.log.schema import CODE_DIGITS, TableConfig, device_of, new_code, no_such_table
from leftrightcenter.online.room import Room
from leftrightcenter.server.door import Door
from leftrightcenter.server.driver import Driver
from leftrightcenter.server.limits import Allowance, Limits
from leftrightcenter.server.logs import note, note_damage
from leftrightcenter.server.services import Services
from leftrightcenter.server.tasks import spawn
from leftrightcenter.storage.store import StoreError
from leftrightcenter.table.names import clean_name
from leftrightcenter.table.pace import Pace

UNPLAYED_DAYS = 180  # how long a table with no game is kept


class Hub:
    def __init__(self, services: Services, limits: Limits, pace: Pace) -> None:
        self.services = services
        self.drivers: dict[str, Driver] = {}
        self.door = Door()
        self.stored_tables = 0
        self._store = services.store
        self._limits = limits
        self._pace = pace
        # Damaged tables are remembered for a while, so that not every visit replays and logs them.
        self._damaged: dict[str, Unplayable] = {}

    async def create(self, name: str, look: int, token: str, allowance: Allowance) -> Driver:
        name = clean_name(name)
        allowance.new_tables.use()
        if self.stored_tables >= self._limits.tables or allowance.tables.left() < 1:
            raise GameError("full", "This server cannot take another table now; try again tomorrow.")
        allowance.tables.use()
        while True:
            code = new_code(secrets.token_bytes(16))
            config = TableConfig.opened_by(name, device_of(code, token), self._pace, look)
            if await self._store.create(code, encode(config)):
                self.stored_tables += 1
                note("table opened")
                return self._ensure_driver(Journal(code, config, config.ledger))

    async def find(self, code: str, token: str, allowance: Allowance) -> Driver:
        """Return the driver of a table, and load the table if necessary.

        An address that has tried too many wrong codes gets the same rate-limit error for right and wrong
        codes, except for a table that already knows its device.
        """
        guessing = allowance.wrong_codes.left() < 1
        well_formed = len(code) == CODE_DIGITS and code.isascii() and code.isdigit()
        found = await self._driver(code) if well_formed else None
        journal = found.room.journal if isinstance(found, Driver) else found and found.journal
        if guessing and not (journal and journal.config.knows(device_of(code, token))):
            raise too_often()
        if isinstance(found, Unplayable):
            # Raise a new exception, because raising the cached one again would lengthen its traceback.
            raise Unplayable(found.journal, found.damage)
        if found:
            return found
        allowance.wrong_codes.use()
        raise no_such_table()

    async def journal(self, code: str, token: str, allowance: Allowance) -> Journal:
        """Return a table's journal for a download. For a damaged table, that is the intact part."""
        try:
            return (await self.find(code, token, allowance)).room.journal
        except Unplayable as refusal:
            return refusal.journal

    async def forget_idle(self) -> None:
        while True:
            await asyncio.sleep(self._limits.idle_seconds / 2)
            self._damaged.clear()
            before = time.monotonic() - self._limits.idle_seconds
            for code, driver in list(self.drivers.items()):
                if not driver.room.connections.local and driver.used_at < before:
                    del self.drivers[code]

    async def expire(self) -> None:
        days = self._limits.keep_days
        try:
            seconds = (days or UNPLAYED_DAYS) * 86400
            self.stored_tables = await self._store.expire(seconds, played=days is not None)
        except StoreError as error:
            note("expiry failed", logging.WARNING, cause=str(error))

    async def _driver(self, code: str) -> Driver | Unplayable | None:
        while True:
            if code in self._damaged:
                return self._damaged[code]
            driver = self.drivers.get(code)
            if driver is None:
                if await self.services.share(code, "load", self._load(code)):
                    continue
                return None
            driver.used_at = time.monotonic()
            try:  # Another node, or `lrc unlock`, may have written to the table.
                await driver.catch_up((await self._store.heads([code])).get(code))
            except GameError:
                # Otherwise the room has failed, and the next load will say why.
                if self.drivers.get(code) is driver:
                    raise
            if self.drivers.get(code) is driver:  # Otherwise it was unloaded meanwhile.
                return driver

    def _load(self, code: str) -> Task[bool]:
        """False if there is no such table."""
        try:
            journal = yield from load(code)
        except Unplayable as refusal:
            note_damage(refusal.damage)
            self._damaged[code] = refusal
            return True
        if journal:
            self._ensure_driver(journal)
            spawn(self._check_archive(journal))
        return journal is not None

    async def _check_archive(self, journal: Journal) -> None:
        """Tell the operator if past games are missing. Play goes on, since the standings do not depend on them."""
        number = journal.table.setup.number if journal.table else 1
        with contextlib.suppress(StoreError):
            if missing := number - 1 - await self._store.count_games(journal.code, number):
                note("games missing", logging.ERROR, count=missing, advice="Run lrc backup to see which.")

    def _ensure_driver(self, journal: Journal) -> Driver:
        if journal.code not in self.drivers:
            self.drivers[journal.code] = Driver(journal, self._limits, self.services, self._drop)
        return self.drivers[journal.code]

    def _drop(self, room: Room) -> None:
        self.drivers.pop(room.journal.code, None)
        if room.erased:
            self.stored_tables -= 1
            note("table deleted")
