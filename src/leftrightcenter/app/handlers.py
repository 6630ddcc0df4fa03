"""Handles the page's calls to the table's worker.

They take the place of a server's WebSocket and HTTP routes, and also export and import a table as a file.
"""

import secrets
from collections.abc import Awaitable

from msgspec.structs import replace

from leftrightcenter import downloads
from leftrightcenter.app.driver import DEVICE, Driver, Faults, fault
from leftrightcenter.app.rpc import Channel, Handlers
from leftrightcenter.app.services import Services
from leftrightcenter.app.store import VERSION, SavedTable, from_file, not_a_table, too_new
from leftrightcenter.engine.errors import GameError
from leftrightcenter.narration.i18n.language import choose
from leftrightcenter.narration.i18n.regions import csv_separators
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.decoding import malformed, read_request, type_in
from leftrightcenter.online.log.journal import Journal, encode
from leftrightcenter.online.log.load import Unplayable, load
from leftrightcenter.online.log.schema import TableConfig, new_code
from leftrightcenter.table.names import clean_name

Outcome = tuple[bool, str]
"""Either True and the result, or False and an error message."""


class PageHandlers:
    def __init__(self, page: Channel) -> None:
        self._page = page
        self._services = Services(page)
        self._drivers: dict[int, Driver] = {}  # by the page's number for its socket
        self._faults: Faults = set()
        self.handlers: Handlers = {
            "send": self.send,
            "close": self.close,
            "look": self.look,
            "download": self.download,
            "open_file": self.open_file,
        }

    async def send(self, socket: int, text: str) -> None:
        if first := socket not in self._drivers:
            self._drivers[socket] = Driver(self._page, self._services, socket, self._faults)
        driver = self._drivers[socket]
        with driver.guarded():
            try:
                request = read_request(text.encode())
                if first:
                    driver.arrive(await self._greet(request, driver))
                else:
                    driver.receive(request)
            except GameError as error:
                driver.say(driver.connection.error(error, "hello" if first else type_in(text), final=first))

    async def close(self, socket: int) -> None:
        if driver := self._drivers.pop(socket, None):
            driver.open = False

    async def look(self) -> None:
        for driver in self._drivers.values():
            driver.look()

    async def download(self, code: str, path: str, languages: list[str]) -> Outcome:
        """Build a download.

        `path` is what follows the table's code in a server's URL, or "table.json" for all of it.
        """
        return await self._outcome(self._download(code, path, languages), languages)

    async def open_file(self, text: str, languages: list[str]) -> Outcome:
        """Import a table from a file. It gets a new code, so it cannot overwrite a stored table."""
        return await self._outcome(self._open_file(text), languages)

    async def _outcome(self, work: Awaitable[str], languages: list[str]) -> Outcome:
        try:
            return True, await work
        except GameError as error:
            return False, choose(languages).refusal(error)
        except Exception as error:
            self._page.report(error)
            return False, choose(languages).refusal(fault())

    async def _greet(self, hello: wire.Request, driver: Driver) -> Journal:
        if not isinstance(hello, wire.Hello):
            raise malformed("the first message must be hello")
        driver.connection.greet(hello)
        if hello.code:
            try:
                return await self._load(hello.code)
            except Unplayable as refusal:
                if refusal.code == "newer":
                    raise too_new() from None
                raise GameError(
                    "damaged",
                    "This table is damaged, and cannot be played on. Its results can still be downloaded.",
                ) from None
        config = TableConfig.opened_by(clean_name(hello.name), DEVICE, "normal", hello.look or 0)
        return Journal(
            await self._create(SavedTable(VERSION, encode(config).decode())), config, config.ledger
        )

    async def _create(self, table: SavedTable) -> str:
        while not await self._services.store.create(code := new_code(secrets.token_bytes(16)), table):
            pass
        return code

    async def _load(self, code: str) -> Journal:
        if journal := await self._services.run(code, load(code)):
            return journal
        raise _not_here()

    async def _download(self, code: str, path: str, languages: list[str]) -> str:
        if path == "table.json":
            if body := await self._services.store.as_file(code):
                return body.decode()
            raise _not_here()
        try:
            journal = await self._load(code)
        except Unplayable as refusal:
            journal = refusal.journal
        if path == "evening.csv":
            task = downloads.sheet(journal, csv_separators(languages), choose(languages))
        else:
            task = downloads.record(journal, int(path.removeprefix("games/").removesuffix(".jsonl")))
        return (await self._services.run(code, task)).decode()

    async def _open_file(self, text: str) -> str:
        table = from_file(text)
        code = await self._create(replace(table, version=VERSION))
        try:
            await self._load(code)
        except Exception as error:
            await self._services.store.delete(code)
            if isinstance(error, Unplayable):
                raise too_new() if error.code == "newer" else not_a_table() from None
            raise
        return code


def _not_here() -> GameError:
    return GameError("no-table", "That table is not on this device.")
