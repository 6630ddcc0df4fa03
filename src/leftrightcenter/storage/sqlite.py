"""The default store: one SQLite file with one server. Commands such as `lrc unlock` may use it alongside."""

import asyncio
import contextlib
import operator
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import astuple

from leftrightcenter.engine.errors import GameError
from leftrightcenter.storage.folders import try_lock
from leftrightcenter.storage.sqlite_files import (
    cause_of,
    companions,
    connect,
    copy_beside,
    creating,
    identity,
    is_error,
    opening,
    require_writable,
)
from leftrightcenter.storage.store import JSON_MIGRATIONS, Corrupt, Store, StoreError, check_version
from leftrightcenter.table.rows import Archive, Head, Stored, Write

T = TypeVar("T")

_LOG_ROW = operator.attrgetter("code", "seq", "entry")

APPLICATION_ID = 0x4C524321  # "LRC!"
BUSY_SECONDS = 3.0  # how long to wait for another process to finish its write
WATCH_SECONDS = 1.0

MIGRATIONS = [
    """
    CREATE TABLE tables (
        code TEXT PRIMARY KEY, lobby BLOB NOT NULL, since INTEGER NOT NULL, touched REAL NOT NULL
    );
    CREATE TABLE log (
        code TEXT REFERENCES tables ON DELETE CASCADE, seq INTEGER, entry BLOB NOT NULL,
        PRIMARY KEY (code, seq)
    ) WITHOUT ROWID;
    CREATE TABLE games (
        code TEXT REFERENCES tables ON DELETE CASCADE, number INTEGER,
        first_seq INTEGER NOT NULL, last_seq INTEGER NOT NULL, result BLOB,
        PRIMARY KEY (code, number)
    ) WITHOUT ROWID;
    """,
    *JSON_MIGRATIONS,
]
"""Script N takes version N - 1 to version N. A released script never changes."""


class SqliteStore(Store):
    """Statements run on the event loop, and only commits and deletions run in a thread.

    sqlite3 releases the GIL at every row, and a thread that must get it back from a busy event loop waits up
    to 5 ms each time.
    """

    def __init__(self, path: Path, *, visiting: bool = False) -> None:
        super().__init__()
        self._thread = ThreadPoolExecutor(1, "commit")
        self._writing = asyncio.Lock()
        self._failing = False
        self._attended: set[str] = set()
        self._lost = False
        with contextlib.ExitStack() as opened, opening(path):
            self._path = path = path.resolve()
            if not visiting:
                opened.enter_context(_serving(path))
                if not path.exists():  # It is created in one step, so that a crash leaves no empty file.
                    with creating(path) as partial, connect(partial) as db:
                        _migrate(db, 0)
            self._db = opened.enter_context(connect(path))
            version = version_of(self._db, path, visiting=visiting)
            if not visiting:
                if version < len(MIGRATIONS):
                    self.copy_before_upgrade = _keep_copy(self._db, path)
                    _migrate(self._db, version)
                self._db.execute("PRAGMA journal_mode = WAL")
            self._db.executescript(
                "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA wal_autocheckpoint = 4000;"
                "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA busy_timeout = 0;"
            )
            self._reader = opened.enter_context(connect(path))
            opened.callback(asyncio.create_task(self._watch(self._data_version())).cancel)
            # By now a read has created the write-ahead log. Only the server watches over the files.
            self._files = {} if visiting else {file: identity(file) for file in (path, *companions(path))}
            self._opened = opened.pop_all()

    def _data_version(self) -> int:
        """A number that changes when another process has written."""
        return int(self._db.execute("PRAGMA data_version").fetchone()[0])

    async def _watch(self, seen: int) -> None:
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            async with self._writing:
                with contextlib.suppress(sqlite3.Error, StoreError):
                    self._require_files(*self._files)
                    before, seen = seen, self._data_version()
                    if seen != before and self.on_hint:
                        self.on_hint(self._attended)

    def _require_files(self, *files: Path) -> None:
        """Raise StoreError once one of the database's files has been deleted, moved or replaced.

        SQLite would go on writing to the file that it has open, and all of that would vanish with the process.
        """
        if not self._lost and any(identity(file) != self._files[file] for file in files if self._files):
            self._lost = True
            advice = self._rescue()
            if self.on_loss:
                self.on_loss(f"{self._path} or a file beside it was deleted, moved or replaced. {advice}")
        if self._lost:
            raise StoreError("the database's file was deleted, moved or replaced")

    def _rescue(self) -> str:
        """Save what is still open, and return what the operator should do."""
        # The checkpoint completes a file that was only moved. Our write-ahead log must then go, since it would
        # corrupt a file that is put in the database's place.
        with contextlib.suppress(sqlite3.Error, OSError):
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        with contextlib.suppress(OSError):
            for file in companions(self._path):
                if identity(file) == self._files[file]:
                    file.unlink(missing_ok=True)
        try:
            self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
            copy = copy_beside(self._db, self._path, "rescued")
        except (OSError, sqlite3.Error) as error:
            return f"No copy could be saved ({cause_of(error)}). Stop the server, and restore a backup."
        return f"The tables were saved to {copy}. Stop the server, and restore that file or another backup."

    def set_present(self, code: str, devices: Collection[str]) -> None:
        (self._attended.add if devices else self._attended.discard)(code)

    async def _in_thread(self, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)

    @contextlib.asynccontextmanager
    async def _transaction(self) -> AsyncIterator[sqlite3.Connection]:
        async with self._writing:
            self._require_files(self._path)
            try:
                await self._begin()
                yield self._db
                await self._in_thread(self._db.commit)
                self._failing = False
            except sqlite3.Error as error:
                self._failing = True
                raise _failure(error) from error
            finally:
                with contextlib.suppress(sqlite3.Error):
                    self._db.rollback()

    async def _begin(self) -> None:
        """Begin a transaction, polling for the write lock. SQLite's own busy timeout would block the event loop."""
        deadline = time.monotonic() + BUSY_SECONDS
        while True:
            try:
                self._db.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.Error as error:
                if not is_error(error, "SQLITE_BUSY") or time.monotonic() > deadline:
                    raise
            await asyncio.sleep(0.001)

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            return self._reader.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise _failure(error) from error

    async def _commit(self, writes: Sequence[Write]) -> Collection[str]:
        async with self._transaction() as db:
            taken = _insert(db, writes)
            for write in taken:
                code, game = write.code, write.archive
                if write.config:
                    query = "UPDATE tables SET lobby = ?, since = ?, touched = ? WHERE code = ?"
                    db.execute(query, (write.config, write.since, time.time(), code))
                if game:
                    db.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?)", (code, *astuple(game)))
        return {write.code for write in taken}

    async def create(self, code: str, config: bytes) -> bool:
        async with self._transaction() as db:
            added = db.execute(
                "INSERT OR IGNORE INTO tables VALUES (?, ?, 0, ?)", (code, config, time.time())
            )
        return added.rowcount == 1

    async def read(self, code: str, after: int | None = None, most: int | None = None) -> Stored | None:
        query = "SELECT seq, CAST(entry AS BLOB) FROM log WHERE code = ? AND seq > ? ORDER BY seq LIMIT ?"
        self._rows("BEGIN")  # so that a commit in the thread cannot fall between the two queries
        try:
            for config, since in self._rows("SELECT lobby, since FROM tables WHERE code = ?", code):
                entries = self._rows(query, code, since - 1 if after is None else after, most or -1)
                return Stored(config, since, entries)
            return None
        finally:
            self._reader.rollback()

    async def heads(self, codes: Sequence[str]) -> dict[str, Head]:
        query = "SELECT (SELECT max(seq) FROM log WHERE code = ?1) FROM tables WHERE code = ?1"
        return {code: Head(seq or 0, frozenset()) for code in codes for (seq,) in self._rows(query, code)}

    async def listing(self) -> list[tuple[str, float]]:
        return self._rows("SELECT code, touched FROM tables ORDER BY touched DESC")

    async def games(self, code: str, after: int, most: int) -> list[Archive]:
        query = """SELECT number, first_seq, last_seq, result FROM games
                   WHERE code = ? AND number > ? ORDER BY number LIMIT ?"""
        return [Archive(*row) for row in self._rows(query, code, after, most)]

    async def count_games(self, code: str, before: int) -> int:
        return int(self._rows("SELECT count(*) FROM games WHERE code = ? AND number < ?", code, before)[0][0])

    async def delete(self, code: str) -> None:
        await self._delete("DELETE FROM tables WHERE code = ?", code)
        async with self._writing:
            with contextlib.suppress(sqlite3.Error):  # leave no copy in the write-ahead log either
                await self._in_thread(self._db.execute, "PRAGMA wal_checkpoint(TRUNCATE)")

    async def expire(self, seconds: float, *, played: bool) -> int:
        # A few at a time, so that rolls get their commits in between.
        query = """DELETE FROM tables WHERE code IN (
                       SELECT code FROM tables WHERE touched < ? AND (since = 0 OR ?) LIMIT 20
                   )"""
        while await self._delete(query, time.time() - seconds, played):
            pass
        return int(self._rows("SELECT count(*) FROM tables")[0][0])

    async def _delete(self, query: str, *values: object) -> int:
        async with self._transaction() as db:
            deleted = await self._in_thread(db.execute, query, values)
        return deleted.rowcount

    async def check(self) -> None:
        async with self._writing:
            self._require_files(*self._files)
        self._rows("SELECT 1 FROM tables LIMIT 1")
        if self._failing:
            async with self._transaction() as db:
                db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    async def close(self) -> None:
        await super().close()
        async with self._writing:
            with contextlib.suppress(StoreError):
                self._require_files(*self._files)
            self._thread.shutdown()
            self._opened.close()


def _insert(db: sqlite3.Connection, writes: Sequence[Write]) -> Sequence[Write]:
    """Add to the log. Returns the writes that were taken."""
    taken: list[Write] = []
    while writes:
        before = db.total_changes
        try:
            db.executemany("INSERT INTO log VALUES (?, ?, ?)", map(_LOG_ROW, writes))
        except sqlite3.IntegrityError as error:  # The rows before the failing one stay inserted.
            if not is_error(error, "SQLITE_CONSTRAINT_PRIMARYKEY", "SQLITE_CONSTRAINT_FOREIGNKEY"):
                raise
        added = db.total_changes - before
        taken += writes[:added]
        writes = writes[added + 1 :]
    return taken


def _failure(error: sqlite3.Error) -> StoreError:
    return (Corrupt if is_error(error, "SQLITE_CORRUPT") else StoreError)(str(error))


@contextlib.contextmanager
def _serving(path: Path) -> Iterator[None]:
    """Hold the lock that allows only one server for the file."""
    require_writable(path.parent, lock_file := Path(f"{path}.lock"), path, *companions(path))
    with lock_file.open("ab") as lock:
        if not try_lock(lock):
            raise GameError(
                "served", "Another lrc is already serving {path}; use that one, or another --db.", path=path
            )
        yield


def require_unserved(path: Path) -> None:
    with opening(path), _serving(path.resolve()):
        pass


def version_of(db: sqlite3.Connection, path: Path, *, visiting: bool) -> int:
    """Return the version of the schema, or refuse a file that this release cannot use."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not ours and (version or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
        raise GameError("db", "{path} is another program's database; choose another --db.", path=path)
    check_version(version, len(MIGRATIONS), path, visiting=visiting)
    if not version:
        raise GameError(
            "db",
            "{path} is empty, as a failed copy would be; restore a backup, or delete it to start with no tables.",
            path=path,
        )
    return version


def _keep_copy(db: sqlite3.Connection, path: Path) -> Path:
    try:
        return copy_beside(db, path, "before-upgrade")
    except (OSError, sqlite3.Error) as error:
        if is_error(error, "SQLITE_CORRUPT"):
            raise
        raise GameError(
            "db",
            "Cannot copy {path} before upgrading it: {cause}; make room in its folder, and start again.",
            path=path,
            cause=cause_of(error),
        ) from None


def _migrate(db: sqlite3.Connection, current: int) -> None:
    db.executescript(
        f"BEGIN; {';'.join(MIGRATIONS[current:])}; PRAGMA application_id = {APPLICATION_ID};"
        f"PRAGMA user_version = {len(MIGRATIONS)}; COMMIT;"
    )
