"""The app's store, and its file format for a table.

web/indexeddb.js does the storing, and docs/app.md describes the format.
"""

import asyncio
from typing import TypeVar

import msgspec
from msgspec import Struct, field

from leftrightcenter.app.rpc import Channel, Failed
from leftrightcenter.engine.errors import GameError
from leftrightcenter.table.rows import Archive, Stored, Write

VERSION = 3  # This rises with the server's schema version, since both store the same JSON.
FORMAT = "left-right-center table"

T = TypeVar("T")


class SavedGame(Struct, frozen=True):
    number: int
    first_seq: int
    last_seq: int
    result: str | None


class SavedTable(Struct, frozen=True):
    """A table, with as many of its entries and past games as were asked for."""

    version: int
    config: str = field(name="house")
    since: int = 0
    entries: list[tuple[int, str]] = []
    games: list[SavedGame] = []


class _FileHeader(Struct):
    format: str
    version: int


class BrowserStore:
    def __init__(self, page: Channel) -> None:
        self._page = page

    async def create(self, code: str, table: SavedTable) -> bool:
        """False if the code is taken."""
        return await self._ask(bool, "create", code, table)

    async def append(self, write: Write) -> bool:
        """False if another tab has stored that entry, or deleted the table."""
        head: dict[str, object] = {"version": VERSION}
        if write.config:
            head |= {"house": write.config.decode(), "since": write.since}
        past = None
        if game := write.archive:
            result = game.result.decode() if game.result else None
            past = SavedGame(game.number, game.first_seq, game.last_seq, result)
        return await self._ask(bool, "append", write.code, write.seq, write.entry.decode(), head, past)

    async def read(self, code: str, after: int | None, most: int | None) -> Stored | None:
        found = await self._ask(object, "read", code, after, most)
        if not isinstance(found, dict):
            return None
        _require_known(found["version"])
        table = msgspec.convert(found, SavedTable)
        return Stored(
            table.config.encode(), table.since, [(seq, text.encode()) for seq, text in table.entries]
        )

    async def games(self, code: str, after: int, most: int) -> list[Archive]:
        return [
            Archive(game.number, game.first_seq, game.last_seq, game.result.encode() if game.result else None)
            for game in await self._ask(list[SavedGame], "games", code, after, most)
        ]

    async def delete(self, code: str) -> None:
        await self._ask(object, "erase", code)

    async def give_way(self) -> None:
        await asyncio.sleep(0)

    async def as_file(self, code: str) -> bytes | None:
        table = await self._ask(object, "whole", code)
        return msgspec.json.encode({"format": FORMAT, **table}) + b"\n" if isinstance(table, dict) else None

    async def _ask(self, kind: type[T], name: str, *arguments: object) -> T:
        try:
            return msgspec.convert(await self._page.ask(name, *arguments), kind)
        except Failed as failure:
            if str(failure) == "QuotaExceededError":
                raise GameError(
                    "storage",
                    "This device’s storage is full, so that has not happened. Make room, and try again.",
                ) from None
            raise GameError(
                "storage",
                "This browser does not let the game store anything. Allow this site to keep data, and try again.",
            ) from None


def from_file(text: str) -> SavedTable:
    try:
        header = msgspec.json.decode(text, type=_FileHeader)
        if header.format == FORMAT:
            _require_known(header.version)
            table = msgspec.json.decode(text, type=SavedTable)
            numbers = [game.number for game in table.games]
            has_no_gap = all(seq == due for due, (seq, _) in enumerate(table.entries, 1))
            if has_no_gap and numbers == sorted({*numbers}):
                return table
    except (msgspec.MsgspecError, RecursionError):
        pass
    raise not_a_table()


def not_a_table() -> GameError:
    return GameError("file", "That file is not a saved table, or it is damaged. Nothing here has changed.")


def _require_known(version: int) -> None:
    if version > VERSION:
        raise too_new()


def too_new() -> GameError:
    return GameError(
        "version",
        "That table is from a newer release. Open this app with a network, so that it can update.",
    )
