"""Opens the store that the --db option names."""

from pathlib import Path

from leftrightcenter.engine.errors import GameError
from leftrightcenter.storage.folders import data_folder
from leftrightcenter.storage.sqlite import SqliteStore, require_unserved
from leftrightcenter.storage.store import Store


def is_postgres(db: str | None) -> bool:
    return (db or "").startswith(("postgresql://", "postgres://"))


def sqlite_path(db: str | None) -> Path:
    if db and "://" in db:
        raise GameError(
            "usage", "--db takes the path of a file, or an address that begins with postgresql://."
        )
    return Path(db) if db else data_folder() / "tables.sqlite3"


def require_free(db: str | None) -> None:
    """Refuse an SQLite file that another server is using."""
    if not is_postgres(db) and (path := sqlite_path(db)).exists():
        require_unserved(path)


async def open_store(db: str | None, *, visiting: bool = False) -> Store:
    """Open the store.

    `visiting` is for a command such as `lrc unlock`, which may run beside a server, and neither creates nor
    migrates the database.
    """
    if db and is_postgres(db):
        try:
            from leftrightcenter.storage.postgres import PostgresStore
        except ImportError:
            raise GameError(
                "db", 'PostgreSQL needs an extra; in the clone, run: pip install ".[postgres]"'
            ) from None
        return await PostgresStore.open(db, visiting=visiting)
    if not db and not visiting:
        data_folder().mkdir(parents=True, exist_ok=True)
    return SqliteStore(sqlite_path(db), visiting=visiting)
