"""Opens, creates and copies SQLite files. A new file gets its name only once it is complete."""

import contextlib
import errno
import itertools
import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from leftrightcenter.engine.errors import GameError
from leftrightcenter.storage.folders import sync_to_disk
from leftrightcenter.storage.store import cannot_open


def connect(path: Path) -> contextlib.closing[sqlite3.Connection]:
    path.stat()  # SQLite would create a missing file
    return contextlib.closing(sqlite3.connect(path, isolation_level=None, check_same_thread=False))


def companions(path: Path) -> list[Path]:
    """The files in which SQLite keeps recent changes. It applies them to whatever database is called `path`."""
    return [Path(f"{path}-{ending}") for ending in ("wal", "shm", "journal")]


def require_writable(*paths: Path) -> None:
    """SQLite would open a file that it cannot write, and fail only at the first roll."""
    for path in paths:
        if path.exists() and not os.access(path, os.W_OK):
            raise GameError(
                "db",
                "This user may not write to {path}; change its owner or its permissions, or choose another --db.",
                path=path,
            )


def identity(path: Path) -> tuple[int, int] | None:
    """A value that changes when the file is deleted, moved away or replaced by another."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def dated_file(folder: Path, prefix: str) -> Path:
    """Return an unused name in `folder`. The names sort in the order in which they were given."""
    stem = f"{prefix}-{time.strftime('%Y-%m-%d-%H%M%S')}"
    stems = itertools.chain([stem], (f"{stem}_{number}" for number in itertools.count(2)))
    return next(path for name in stems if not (path := folder / f"{name}.sqlite3").exists())


@contextlib.contextmanager
def creating(path: Path) -> Iterator[Path]:
    """Yield an empty, private file, which takes the name `path` if the block succeeds. It replaces nothing."""
    handle, name = tempfile.mkstemp(".partial", ".lrc-", path.parent)
    os.close(handle)
    partial = Path(name)
    try:
        yield partial
        with partial.open("r+b") as file:
            sync_to_disk(file)
        if os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
        for stale in companions(path):
            stale.unlink(missing_ok=True)
        try:
            os.link(partial, path)  # Unlike a rename, this fails if the name has just been taken.
        except FileExistsError:
            raise
        except OSError:  # Some disks have no hard links, such as a USB stick with FAT.
            partial.rename(path)
    finally:
        for leftover in (partial, *companions(partial)):
            leftover.unlink(missing_ok=True)


@contextlib.contextmanager
def copying(db: sqlite3.Connection, path: Path) -> Iterator[Path]:
    """Copy a database as it stands at one instant, with its write-ahead log.

    The block can inspect the copy before it takes the name `path`.
    """
    with creating(path) as partial:
        with connect(partial) as target:
            target.execute("PRAGMA journal_mode = OFF")
            db.backup(target)
        yield partial


def copy_beside(db: sqlite3.Connection, path: Path, label: str) -> Path:
    """Make a dated copy of the open database in the folder of `path`, and return its name."""
    with copying(db, copy := dated_file(path.parent, f"{path.stem}-{label}")):
        return copy


def is_error(error: Exception, *names: str) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(names)


def cause_of(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error)


@contextlib.contextmanager
def opening(path: Path) -> Iterator[None]:
    """Turn a failure to open the database into an error that names the remedy."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        if is_error(error, "SQLITE_CORRUPT"):
            raise GameError(
                "db",
                "The database {path} is damaged ({cause}); keep the file, and restore a backup.",
                path=path,
                cause=cause_of(error),
            ) from None
        raise cannot_open(path, cause_of(error)) from None
