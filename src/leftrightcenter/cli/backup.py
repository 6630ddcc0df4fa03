"""`lrc backup`: copy the server's database, and check the copy."""

import os
import sqlite3
from pathlib import Path

import click

from leftrightcenter.cli.shared_database import with_database
from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.online.log.audit import audit
from leftrightcenter.online.log.damage import FAULTS, Damage
from leftrightcenter.server.services import Services
from leftrightcenter.storage.database import is_postgres, sqlite_path
from leftrightcenter.storage.sqlite import version_of
from leftrightcenter.storage.sqlite_files import cause_of, connect, copying, dated_file, is_error, opening
from leftrightcenter.storage.store import StoreError


@click.command()
@click.argument("target", type=click.Path(), metavar="FOLDER|FILE")
@click.option("--db", envvar="LRC_DB", metavar="PATH", help="The database.  [default: the data folder's]")
def backup(target: str, db: str | None) -> None:
    """Copy the tables to a dated file in FOLDER, or to FILE, safely even while they are served.

    A folder that does not exist yet is created if its name ends in a slash.
    """
    if is_postgres(db):
        raise GameError("usage", "Back up a PostgreSQL database with pg_dump.")
    file = Path(target)
    if file.is_dir() or target.endswith(("/", os.sep)):
        file.mkdir(0o700, parents=True, exist_ok=True)
        file = dated_file(file, "lrc")
    if faults := _back_up(path := sqlite_path(db), file):
        raise GameError(
            "db",
            "The database {path} is damaged ({cause}); {copy} has the same damage, so keep your older backups too.",
            path=path,
            copy=file,
            cause="; ".join(faults),
        )
    click.echo(file)


def _back_up(path: Path, copy: Path) -> list[str]:
    """Make the copy, and return its faults. A damaged one is kept: the disk may be failing, and the next worse."""
    with opening(path), connect(path) as db:
        version_of(db, path, visiting=True)
        try:
            with copying(db, copy) as partial:
                return _file_faults(partial) + _table_faults(partial)
        except (OSError, sqlite3.Error) as error:
            if is_error(error, "SQLITE_CORRUPT"):
                raise
            raise GameError(
                "db",
                "Cannot write {path}: {cause}; choose another name, or a folder such as backups/ for a dated file.",
                path=copy,
                cause=cause_of(error),
            ) from None


def _file_faults(path: Path) -> list[str]:
    try:
        with connect(path) as db:
            (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    return [] if verdict == "ok" else [excerpt(verdict.splitlines()[-1], 120)]


def _table_faults(path: Path) -> list[str]:
    """SQLite checks its own structure, but not what the rows hold."""
    faults = []

    async def audit_all(services: Services) -> None:
        for code, _ in await services.store.listing():
            try:
                await services.run(code, audit(code))
            except Damage as damage:
                faults.append(f"{excerpt(code)}: {damage}")
            except (StoreError, *FAULTS):
                faults.append(f"{excerpt(code)}: unreadable")

    try:
        with_database(str(path), audit_all)
    except GameError:
        faults.append("list of tables unreadable")
    return faults
