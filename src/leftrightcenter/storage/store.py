"""The interface that the server needs from a database. The column `lobby` holds a table's config."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from leftrightcenter.engine.errors import GameError
from leftrightcenter.table.rows import Archive, Head, Stored, Write

GATHERING_ROUNDS = 8

# Versions 2 to 4 of both schemas changed only the JSON in the tables. Version 2 has more kinds of rule and notice.
# In version 3, an offer may have a margin, and renames are kept with the games instead of in the config.
# In version 4, a table has an owner, a seat has the terms that it agreed to, and new games have no secret.
JSON_MIGRATIONS = [
    "SELECT 1"
] * 3  # This never grows. Add a later version to the end of each store's own list.


class StoreError(Exception):
    """The database failed. A write may or may not have been stored, so it must not be announced."""


class Corrupt(StoreError):
    """The part of the file that was needed is damaged, so trying again will not help."""


def check_version(version: int, newest: int, path: object, *, visiting: bool) -> None:
    """Refuse a database from a newer release, or an empty one when `visiting`.

    A visiting command neither creates nor migrates. So far every version has the same SQL tables, so it can
    use any older one.
    """
    if version > newest:
        raise GameError("db", "The database {path} is from a newer release; upgrade to use it.", path=path)
    if visiting and not version:
        raise GameError("db", "No table has ever been served from {path}; check --db.", path=path)


def cannot_open(path: object, cause: str) -> GameError:
    return GameError("db", "Cannot open the database {path}: {cause}; check --db.", path=path, cause=cause)


class Store(ABC):
    shared = False
    """Whether other nodes serve the same tables, so that a hint may be lost."""

    on_hint: Callable[[Collection[str]], None] | None = None
    """Called with the codes of tables that another process may have changed."""

    on_loss: Callable[[str], None] | None = None
    """Called once if the database's file is deleted or replaced, with what happened and what to do."""

    copy_before_upgrade: Path | None = None
    """Where the database was copied, if opening the store has migrated it."""

    def __init__(self) -> None:
        self._pending: list[tuple[Write, asyncio.Future[bool]]] = []
        self._flusher: asyncio.Task[None] | None = None

    def append(self, write: Write) -> asyncio.Future[bool]:
        """Queue a write. It gives True once it is durable, or False if its number is taken or its table is gone.

        Writes that arrive during one commit share the next, so a slow disk adds latency but does not limit
        throughput. If the commit fails, the future has its exception.
        """
        stored = asyncio.get_running_loop().create_future()
        self._pending.append((write, stored))
        if self._flusher is None:
            self._flusher = asyncio.create_task(self._flush())
        return stored

    async def _flush(self) -> None:
        while self._pending:
            await self._gather()
            pending, self._pending = self._pending, []
            batch: dict[str, tuple[Write, asyncio.Future[bool]]] = {}
            for item in pending:
                if batch.setdefault(item[0].code, item) is not item:
                    # A commit takes one write per table, so this one waits for the next.
                    self._pending.append(item)
            try:
                won = await self._commit([write for write, _ in batch.values()])
            except Exception as error:  # Any exception is passed on to the callers that are waiting.
                # The writes that queued behind this commit fail with it, or they would wait twice as long.
                failed, self._pending = [*batch.values(), *self._pending], []
                for _, stored in failed:
                    if not stored.cancelled():
                        stored.set_exception(error)
            else:
                for code, (_, stored) in batch.items():
                    if not stored.cancelled():
                        stored.set_result(code in won)
        self._flusher = None

    async def _gather(self) -> None:
        """A commit costs as much as several rolls, so wait a few rounds of the event loop while more keep coming."""
        for _ in range(GATHERING_ROUNDS):
            waiting = len(self._pending)
            for _ in ("read", "decide"):
                await asyncio.sleep(0)
            if len(self._pending) == waiting:
                return

    async def give_way(self) -> None:
        """Pause long work. An event loop that never sleeps would keep the GIL from a thread that commits."""
        await asyncio.sleep(0.001 if self._flusher else 0)

    async def close(self) -> None:
        """Finish the writes under way. Each kind of store then lets go of its database."""
        while self._flusher:
            await self._flusher

    def set_present(self, code: str, devices: Collection[str]) -> None:  # noqa: B027
        """Tell other nodes which devices are connected to a table on this node."""

    @abstractmethod
    async def create(self, code: str, config: bytes) -> bool:
        """Add a table. False if the code is taken."""

    @abstractmethod
    async def read(self, code: str, after: int | None = None, most: int | None = None) -> Stored | None:
        """Read a table's config and up to `most` entries, beginning after `after`, or by default at `since`."""

    @abstractmethod
    async def heads(self, codes: Sequence[str]) -> dict[str, Head]:
        """The head of each of these tables that exists."""

    @abstractmethod
    async def listing(self) -> list[tuple[str, float]]:
        """Every table's code and the Unix time at which its config last changed, newest first."""

    @abstractmethod
    async def games(self, code: str, after: int, most: int) -> list[Archive]:
        """The first `most` archived games beyond number `after`."""

    @abstractmethod
    async def count_games(self, code: str, before: int) -> int:
        """How many archived games have a number below `before`."""

    @abstractmethod
    async def delete(self, code: str) -> None:
        """Remove a table with all its data."""

    @abstractmethod
    async def expire(self, seconds: float, *, played: bool) -> int:
        """Delete the tables whose config has not changed for this long, and count those that remain.

        Unless `played` is true, this spares every table at which a game has begun, and whose `since` is
        therefore above 0.
        """

    @abstractmethod
    async def check(self) -> None:
        """Raise StoreError unless the database is taking writes."""

    @abstractmethod
    async def _commit(self, writes: Sequence[Write]) -> Collection[str]:
        """Store writes to different tables in one transaction. Returns the codes of those that were taken."""
