"""`lrc backup` finds damage in rows that SQLite takes for sound."""

import contextlib
import shutil
import sqlite3

import pytest

from tests.support.programs import FIXTURES, lrc


@pytest.mark.parametrize("version", [1, 2, 3])
def test_the_database_of_each_release_passes(tmp_path, version):
    shutil.copy(FIXTURES / f"tables-v{version}.sqlite3", db := tmp_path / "db")
    done = lrc("backup", tmp_path / "copy", "--db", db)
    assert (done.returncode, done.stderr) == (0, "")
    assert {path.name for path in tmp_path.iterdir()} == {"db", "copy"}


def test_every_damaged_table_is_named_with_its_cause_and_the_copy_is_kept(tmp_path):
    shutil.copy(FIXTURES / "tables-v3.sqlite3", db := tmp_path / "db")
    with contextlib.closing(sqlite3.connect(db)) as connection:
        (sound,) = connection.execute("SELECT code FROM tables").fetchone()
        for code in ("11111111", "22222222", "33333333"):
            for table in ("tables", "log", "games"):
                for _, *row in connection.execute(
                    f"SELECT * FROM {table} WHERE code = ?", [sound]
                ).fetchall():
                    connection.execute(f"INSERT INTO {table} VALUES (?{', ?' * len(row)})", [code, *row])
        connection.executescript(
            """DELETE FROM games WHERE code = '11111111' AND number = 1;
               DELETE FROM log WHERE code = '22222222' AND seq = 2;
               UPDATE tables SET lobby = x'7b' WHERE code = '33333333';"""
        )
    done = lrc("backup", copy := tmp_path / "copy", "--db", db)
    assert (done.returncode, done.stdout, sound in done.stderr) == (1, "", False)
    for fault in ("11111111: game 1 missing", "22222222: log entry 2 missing", "33333333: config unreadable"):
        assert fault in done.stderr
    assert copy.read_bytes()[100:] == db.read_bytes()[100:]
