"""`lrc backup`: copy the server's database."""

import errno
import itertools
import os
import time
from pathlib import Path

import click

from leftrightcenter.engine.errors import GameError
from leftrightcenter.storage.database import is_postgres, sqlite_path
from leftrightcenter.storage.sqlite import back_up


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
    if file.is_file():
        raise GameError(
            "db",
            "Cannot write {path}: {cause}; choose another name, or a folder such as backups/ for a dated file.",
            path=file,
            cause=os.strerror(errno.EEXIST),
        )
    if file.is_dir() or target.endswith(("/", os.sep)):
        file.mkdir(0o700, parents=True, exist_ok=True)
        file = _dated_file(file)
    back_up(sqlite_path(db), file)
    click.echo(file)


def _dated_file(folder: Path) -> Path:
    """Return an unused name in `folder`. The names sort in the order in which they were given."""
    stem = time.strftime("lrc-%Y-%m-%d-%H%M%S")
    stems = itertools.chain([stem], (f"{stem}_{number}" for number in itertools.count(2)))
    return next(path for name in stems if not (path := folder / f"{name}.sqlite3").exists())
