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

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.storage.folders import try_lock
from leftrightcenter.storage.store import Corrupt, Store, StoreError, check_version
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
    # Version 2 has the same tables. Its JSON may hold rules and notices that release 1.0 cannot read.
    "SELECT 1",
    # So has version 3. An offer may have a margin, and renames are kept with the games instead of in the config.
    "SELECT 1",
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
        with contextlib.ExitStack() as opened, _opening(path):
            path = path.resolve()
            if not visiting:
                opened.enter_context(_serving(path))
            self._db = opened.enter_context(_connect(path))
            version = _version(self._db, path, visiting=visiting)
            if not visiting:
                _migrate(self._db, version)
            self._db.executescript(
                "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA wal_autocheckpoint = 4000;"
                "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA busy_timeout = 0;"
            )
            self._reader = opened.enter_context(_connect(path))
            opened.callback(asyncio.create_task(self._watch(self._data_version())).cancel)
            self._opened = opened.pop_all()

    def _data_version(self) -> int:
        """A number that changes when another process has written."""
        return int(self._db.execute("PRAGMA data_version").fetchone()[0])

    async def _watch(self, seen: int) -> None:
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            async with self._writing:
                with contextlib.suppress(sqlite3.Error):
                    before, seen = seen, self._data_version()
                    if seen != before and self.on_hint:
                        self.on_hint(self._attended)

    def set_present(self, code: str, devices: Collection[str]) -> None:
        (self._attended.add if devices else self._attended.discard)(code)

    async def _in_thread(self, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)

    @contextlib.asynccontextmanager
    async def _transaction(self) -> AsyncIterator[sqlite3.Connection]:
        async with self._writing:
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
                if not _is(error, "SQLITE_BUSY") or time.monotonic() > deadline:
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
                    db.execute(
                        "UPDATE tables SET lobby = ?, since = ?, touched = ? WHERE code = ?",
                        (write.config, write.since, time.time(), code),
                    )
                if game:
                    db.execute(
                        "REPLACE INTO games VALUES (?, ?, ?, ?, ?)",
                        (code, game.number, game.first_seq, game.last_seq, game.result),
                    )
        return {write.code for write in taken}

    async def create(self, code: str, config: bytes) -> bool:
        async with self._transaction() as db:
            added = db.execute(
                "INSERT OR IGNORE INTO tables VALUES (?, ?, 0, ?)", (code, config, time.time())
            )
        return added.rowcount == 1

    async def read(self, code: str, after: int | None = None, most: int | None = None) -> Stored | None:
        self._rows("BEGIN")  # so that a commit in the thread cannot fall between the two queries
        try:
            for config, since in self._rows("SELECT lobby, since FROM tables WHERE code = ?", code):
                query = (
                    "SELECT seq, CAST(entry AS BLOB) FROM log WHERE code = ? AND seq > ? ORDER BY seq LIMIT ?"
                )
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

    async def delete(self, code: str) -> None:
        await self._delete("DELETE FROM tables WHERE code = ?", code)
        async with self._writing:
            with contextlib.suppress(sqlite3.Error):  # leave no copy in the write-ahead log either
                await self._in_thread(self._db.execute, "PRAGMA wal_checkpoint(TRUNCATE)")

    async def expire(self, seconds: float) -> int:
        # A few at a time, so that rolls get their commits in between.
        query = "DELETE FROM tables WHERE code IN (SELECT code FROM tables WHERE touched < ? LIMIT 20)"
        while await self._delete(query, time.time() - seconds):
            pass
        return int(self._rows("SELECT count(*) FROM tables")[0][0])

    async def _delete(self, query: str, value: object) -> int:
        async with self._transaction() as db:
            deleted = await self._in_thread(db.execute, query, (value,))
        return deleted.rowcount

    async def check(self) -> None:
        self._rows("SELECT 1 FROM tables LIMIT 1")
        if self._failing:
            async with self._transaction() as db:
                db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    async def _close(self) -> None:
        async with self._writing:
            self._thread.shutdown()
            self._opened.close()


def back_up(path: Path, copy: Path) -> None:
    """Copy a database as it stands at one instant, even while it is being served.

    A damaged copy is an error, but it is kept: the disk may be failing, and the next copy worse.
    """
    with _opening(path), _connect(path) as db:
        _version(db, path, visiting=True)
        try:
            copy.touch(0o600, exist_ok=False)
        except OSError as error:
            raise GameError(
                "db", "Cannot write {path}: {cause}; choose another name.", path=copy, cause=error.strerror
            ) from None
        try:
            with _connect(copy) as target:
                target.execute("PRAGMA fullfsync = ON")
                db.backup(target)
        except BaseException as error:
            copy.unlink()  # half a backup is worse than none
            if isinstance(error, sqlite3.Error) and not _is(error, "SQLITE_CORRUPT"):
                raise GameError(
                    "db", "Cannot write {path}: {cause}; choose another name.", path=copy, cause=error
                ) from None
            raise
    with _opening(copy), _connect(copy) as db:
        damage = _damage(db)
    if damage:
        raise GameError(
            "db",
            "The database {path} is damaged ({cause}); {copy} has the same damage, so keep your older backups too.",
            path=path,
            copy=copy,
            cause=excerpt(damage, 120),
        )


def _damage(db: sqlite3.Connection) -> str | None:
    """The first fault in the file. SQLite checks its own structure, but not what the rows hold."""
    try:
        (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            return str(verdict).splitlines()[-1]
        for table, column in (("tables", "lobby"), ("log", "entry"), ("games", "result")):
            query = f"SELECT code FROM {table} WHERE NOT json_valid(coalesce(CAST({column} AS TEXT), 'null'))"
            for (code,) in db.execute(query):
                return f"{code}: malformed JSON in {table}.{column}"
    except sqlite3.DatabaseError as error:
        return str(error)
    return None


def _insert(db: sqlite3.Connection, writes: Sequence[Write]) -> Sequence[Write]:
    """Add to the log. Returns the writes that were taken."""
    taken: list[Write] = []
    while writes:
        before = db.total_changes
        try:
            db.executemany("INSERT INTO log VALUES (?, ?, ?)", map(_LOG_ROW, writes))
        except sqlite3.IntegrityError as error:  # The rows before the failing one stay inserted.
            if not (_is(error, "SQLITE_CONSTRAINT_PRIMARYKEY") or _is(error, "SQLITE_CONSTRAINT_FOREIGNKEY")):
                raise
        added = db.total_changes - before
        taken += writes[:added]
        writes = writes[added + 1 :]
    return taken


def _is(error: Exception, name: str) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(name)


def _failure(error: sqlite3.Error) -> StoreError:
    return (Corrupt if _is(error, "SQLITE_CORRUPT") else StoreError)(str(error))


@contextlib.contextmanager
def _serving(path: Path) -> Iterator[None]:
    """Hold the lock that allows only one server for the file, and create the file if necessary."""
    with path.with_name(f"{path.name}.lock").open("ab") as lock:
        if not try_lock(lock):
            raise GameError(
                "db", "Another lrc is already serving {path}; use that one, or another --db.", path=path
            )
        if not path.exists():
            path.touch(0o600)  # it holds the secrets behind the dice
        yield


def _connect(path: Path) -> contextlib.closing[sqlite3.Connection]:
    path.stat()  # SQLite would create a missing file
    return contextlib.closing(sqlite3.connect(path, isolation_level=None, check_same_thread=False))


def _version(db: sqlite3.Connection, path: Path, *, visiting: bool) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not ours and (version or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
        raise GameError("db", "{path} is another program's database; choose another --db.", path=path)
    check_version(version, len(MIGRATIONS), path, visiting=visiting)
    return version


def _migrate(db: sqlite3.Connection, current: int) -> None:
    for version in range(current, len(MIGRATIONS)):
        db.executescript(
            f"BEGIN; {MIGRATIONS[version]}; PRAGMA application_id = {APPLICATION_ID};"
            f"PRAGMA user_version = {version + 1}; COMMIT;"
        )
    db.execute("PRAGMA journal_mode = WAL")


@contextlib.contextmanager
def _opening(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        if _is(error, "SQLITE_CORRUPT"):
            raise GameError(
                "db",
                "The database {path} is damaged ({cause}); keep the file, and restore a backup.",
                path=path,
                cause=cause,
            ) from None
        raise GameError(
            "db", "Cannot open the database {path}: {cause}; check --db.", path=path, cause=cause
        ) from None
