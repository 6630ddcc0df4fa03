"""An SQLite file is created, upgraded and copied whole or not at all, and outlives its own deletion."""

import errno
import os
import shutil
import subprocess
import sys

import pytest

from leftrightcenter import GameError
from leftrightcenter.storage import sqlite, sqlite_files
from leftrightcenter.storage.database import open_store
from leftrightcenter.storage.store import StoreError
from leftrightcenter.table.rows import Write
from tests.support.programs import FIXTURES, until

unix = pytest.mark.skipif(sys.platform == "win32", reason="needs the files and signals of Unix")


def rows(path, query):
    with sqlite_files.connect(path) as db:
        return db.execute(query).fetchall()


def fail(number):
    def failing(*_):
        raise OSError(number, os.strerror(number))

    return failing


@unix
async def test_an_upgrade_keeps_a_private_copy_with_what_was_still_in_the_wal(tmp_path):
    shutil.copy(FIXTURES / "tables-v3.sqlite3", live := tmp_path / "live")
    with sqlite_files.connect(live) as db:  # The copies are what a crash would have left.
        db.executescript("PRAGMA journal_mode = WAL; INSERT INTO tables VALUES ('late', '', 0, 0)")
        for ending in ("", "-wal"):
            shutil.copy(f"{live}{ending}", tmp_path / f"tables.sqlite3{ending}")
    copies = []
    for _ in range(2):
        await (store := await open_store(str(tmp_path / "tables.sqlite3"))).close()
        copies.append(store.copy_before_upgrade)
    (copy,) = tmp_path.glob("tables-before-upgrade-2*")
    assert (copies, copy.stat().st_mode & 0o777) == ([copy, None], 0o600)
    assert rows(copy, "PRAGMA user_version") == [(3,)]
    assert rows(tmp_path / "tables.sqlite3", "PRAGMA user_version") == [(len(sqlite.MIGRATIONS),)]
    for table in ("tables", "log", "games"):
        assert rows(copy, f"SELECT * FROM {table}") == rows(live, f"SELECT * FROM {table}")


async def test_nothing_is_upgraded_without_a_copy(tmp_path, monkeypatch):
    shutil.copy(FIXTURES / "tables-v3.sqlite3", db := tmp_path / "db")
    monkeypatch.setattr(sqlite_files, "sync_to_disk", fail(errno.ENOSPC))
    with pytest.raises(GameError, match="before upgrading it: No space left"):
        await open_store(str(db))
    assert db.read_bytes() == (FIXTURES / "tables-v3.sqlite3").read_bytes()
    assert {path.name for path in tmp_path.iterdir()} == {"db", "db.lock"}


async def test_an_empty_file_is_not_served(tmp_path):
    (db := tmp_path / "db").touch()
    with pytest.raises(GameError, match=r"is empty.*restore a backup, or delete it"):
        await open_store(str(db))
    assert db.read_bytes() == b""


@unix
@pytest.mark.parametrize("command", [["backup", "new", "--db", "old"], ["serve", "--port=0", "--db=new"]])
async def test_a_kill_while_a_file_is_written_leaves_nothing_under_its_name(tmp_path, command):
    shutil.copy(FIXTURES / "tables-v3.sqlite3", tmp_path / "old")
    script = """if True:
        import os
        from leftrightcenter import cli
        from leftrightcenter.storage import sqlite_files
        sqlite_files.sync_to_disk = lambda _: os.kill(os.getpid(), 9)
        cli.main()"""
    done = subprocess.run([sys.executable, "-c", script, *command], cwd=tmp_path, timeout=60, check=False)
    assert (done.returncode, (tmp_path / "new").exists()) == (-9, False)
    await (await open_store(str(tmp_path / "new"))).close()


@pytest.mark.parametrize("hard_links", [True, False])
def test_a_new_file_replaces_nothing_and_inherits_no_journal(tmp_path, monkeypatch, hard_links):
    if not hard_links:
        monkeypatch.setattr(os, "link", fail(errno.EPERM))
    with pytest.raises(FileExistsError), sqlite_files.creating(taken := tmp_path / "taken"):
        taken.write_text("theirs")
    (tmp_path / "free-journal").write_text("left by an interrupted copy")
    with sqlite_files.creating(tmp_path / "free") as partial:
        partial.write_text("ours")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"taken": "theirs", "free": "ours"}


@pytest.fixture
async def served(tmp_path):
    """A store with one entry that is still in the write-ahead log, its file, and what it has reported."""
    (tmp_path / "data").mkdir()
    store, reports = await open_store(str(db := tmp_path / "data" / "db")), []
    store.on_loss = reports.append
    await store.create("a", b"lobby")
    await store.append(Write("a", 1, b"one"))
    yield store, db, reports
    await store.close()


@unix
@pytest.mark.parametrize("fate", ["deleted", "folder deleted", "moved", "replaced"])
async def test_a_file_that_is_taken_away_takes_no_more_writes_and_is_rescued(served, tmp_path, fate):
    store, db, reports = served
    backup = FIXTURES / "tables-v3.sqlite3"
    {
        "deleted": db.unlink,
        "folder deleted": lambda: shutil.rmtree(db.parent),
        "moved": lambda: db.rename(tmp_path / "moved"),
        "replaced": lambda: shutil.copy(backup, tmp_path / "other").replace(db),
    }[fate]()
    for attempt in (lambda: store.append(Write("a", 2, b"two")), lambda: store.create("b", b""), store.check):
        with pytest.raises(StoreError, match="deleted, moved or replaced"):
            await attempt()
    await store.close()
    (rescued,) = db.parent.glob("db-rescued-*")
    assert [str(rescued) in report for report in reports] == [True]
    for whole in (rescued, *tmp_path.glob("moved")):
        assert rows(whole, "SELECT entry FROM log") == [(b"one",)]
    assert not list(db.parent.glob("db-wal"))
    assert db.read_bytes() == backup.read_bytes() if fate == "replaced" else not db.exists()


@unix
@pytest.mark.parametrize("ending", ["", "-wal"])
@pytest.mark.parametrize("noticed", ["while idle", "on closing"])
async def test_the_loss_is_noticed_with_no_write(served, ending, noticed):
    store, db, reports = served
    db.with_name(f"db{ending}").unlink()
    await (until(lambda: reports) if noticed == "while idle" else store.close())
    (rescued,) = db.parent.glob("db-rescued-*")
    assert rows(rescued, "SELECT entry FROM log") == [(b"one",)]
