"""`lrc tables`, `lrc unlock` and `lrc backup`: what somebody who runs a server does beside it."""

import asyncio
import contextlib
import re
import shutil
import sqlite3

import asyncpg
import pytest

from leftrightcenter.storage import sqlite_files
from tests.support.bots import endless_bots
from tests.support.programs import FIXTURES, lrc, until


async def beside(*arguments):
    return await asyncio.to_thread(lrc, *arguments)


async def sql(db, query):
    """`{}` stands for the prefix of the tables."""
    if db.startswith("postgresql"):
        connection = await asyncpg.connect(db)
        rows = await connection.fetch(query.format("lrc_"))
        await connection.close()
        return [tuple(row) for row in rows]
    with contextlib.closing(sqlite3.connect(db)) as connection, connection:
        return connection.execute(query.format("")).fetchall()


async def test_tables_are_listed_newest_first_while_served(serve, devices, db):
    server = serve(db=db)
    assert (await beside("tables", "--db", db)).stdout == "There are no tables.\n"
    (broken,) = await devices.seated(server, start=False)
    ann, _ = await devices.seated(server, server, locked=True)
    await (zoe := devices(server)).connect(name="Zoë")
    await sql(db, f"UPDATE {{}}tables SET lobby = substr(lobby, 1, 9) WHERE code = '{broken.code}'")
    listed = await beside("tables", "--db", db)
    assert re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d", "YYYY-MM-DD hh:mm", listed.stdout).splitlines() == [
        "Code      Last used         State    Games  Players",
        f"{zoe.code}  YYYY-MM-DD hh:mm  open     0      Zoë",
        f"{ann.code}  YYYY-MM-DD hh:mm  locked   1      Ann, Bob",
        f"{broken.code}  YYYY-MM-DD hh:mm  damaged",
    ]
    refused = await beside("unlock", broken.code, "--db", db)
    assert (refused.returncode, "is damaged" in refused.stderr) == (1, True)


async def test_a_stored_name_cannot_steer_the_terminal(serve, devices):
    await devices.seated(server := serve(), start=False)
    await sql(
        server.db, r"""UPDATE tables SET lobby = CAST(replace(lobby, '"Ann"', '"\u001b]0;Ann"') AS BLOB)"""
    )
    assert lrc("tables", env={"LRC_DB": server.db}).stdout.endswith("  ?]0;Ann\n")


async def test_unlocking_in_the_midst_of_play_lets_the_next_device_in_and_fails_no_roll(serve, devices, db):
    server = serve(db=db, bot_moves_a_minute=10**6)
    ann = await endless_bots(server, devices, locked=True)
    assert (await devices(server).connect(ann.code))["code"] == "locked"
    done = await beside("unlock", ann.code[:4], ann.code[4:], "--db", db)
    assert (done.returncode, done.stdout) == (0, f"Table {ann.code} is unlocked.\n")
    assert (await devices(server).connect(ann.code))["type"] == "welcome"
    rolls = len(ann.events("rolled"))
    await until(lambda: len(ann.events("rolled")) > rolls and not ann.table["locked"])
    assert [notice["kind"] for notice in ann.events("notice")].count("unlocked") == 1
    assert not [message for message in ann.received if message["type"] == "error"]


async def test_those_at_an_idle_table_hear_that_it_was_unlocked(serve, devices, db):
    (ann,) = await devices.seated(serve(db=db), start=False, locked=True)
    await beside("unlock", ann.code, "--db", db)
    await until(lambda: not ann.table["locked"])
    assert ann.events("notice")[-1]["kind"] == "unlocked"


async def test_an_owner_is_named_beside_a_running_server_and_the_former_keeps_no_rights(serve, devices, db):
    server = serve(db=db)
    ann, bob = await devices.seated(server, server, start=False, locked=True)
    done = await beside("unlock", ann.code, "--owner", " bOB ", "--db", db)
    assert (done.returncode, done.stdout) == (0, f"Table {ann.code} is unlocked.\nBob now owns the table.\n")
    await until(lambda: ann.table["owner"] == bob.id)
    assert (ann.table["host"], ann.table["owner_seat"], ann.table["locked"]) == (bob.id, "Bob", False)
    assert [notice["kind"] for notice in ann.events("notice")[-2:]] == ["owner", "unlocked"]
    assert (await ann.do("delete"), await ann.do("add_bot"), await bob.do("add_bot")) == (
        "host",
        "host",
        None,
    )


async def test_an_owner_is_named_with_the_server_stopped_and_a_wrong_name_changes_nothing(serve, devices):
    server = serve()
    ann, bob = await devices.seated(server, server, start=False, locked=True)
    await ann.do("add_bot")
    server.stop()
    stored = await sql(server.db, "SELECT * FROM tables")
    for name, status, cause in [("Zed", 2, 'is called "Zed".'), ("bot 1", 1, "A bot"), ("", 2, "Nobody")]:
        done = await beside("unlock", ann.code, "--owner", name, "--db", server.db)
        assert (done.returncode, done.stdout, cause in done.stderr) == (status, "", True)
    assert await sql(server.db, "SELECT * FROM tables") == stored
    assert (await beside("unlock", ann.code, "--owner", "Bob", "--db", server.db)).returncode == 0
    await asyncio.to_thread(server.start)
    await ann.connect()
    assert (ann.table["owner"], await ann.do("delete")) == (bob.id, "host")


async def test_a_code_may_be_typed_as_it_is_shown(serve, devices):
    (ann,) = await devices.seated(server := serve(), start=False, locked=True)
    server.stop()
    code, url = ann.code, f"{server.url}/t/{ann.code}"
    assert lrc("unlock", url, "--db", server.db).stdout == f"Table {code} is unlocked.\n"
    for typed in (f"{code[:4]} {code[4:]}", f"{code[:4]}\u00a0{code[4:]}", f"{url}/tv", f"{url}?from=2"):
        assert lrc("unlock", typed, "--db", server.db).stdout == f"Table {code} is not locked.\n"
    for typed, status, words in [("123", 1, "no table 123"), (server.url, 2, "not a table's code")]:
        done = lrc("unlock", typed, "--db", server.db)
        assert (done.returncode, words in done.stderr) == (status, True)


@pytest.mark.parametrize("command", [["tables"], ["unlock", "12345678"]])
async def test_no_database_is_created_or_migrated(command, db, tmp_path):
    for options in ([], ["--db", db]):
        done = lrc(*command, *options)
        assert (done.returncode, "check --db" in done.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == []
    if db.startswith("postgresql"):
        assert await sql(db, "SELECT to_regclass('lrc_schema')") == [(None,)]
        connection = await asyncpg.connect(db)
        await connection.execute((FIXTURES / "tables-v1.sql").read_text())
        await connection.close()
        version = "SELECT max(version) FROM lrc_schema"
    else:
        shutil.copy(FIXTURES / "tables-v1.sqlite3", db)
        version = "PRAGMA user_version"
    assert "12345678" in lrc(*command, "--db", db).stdout
    assert await sql(db, version) == [(1,)]


def test_a_backup_into_a_folder_can_be_made_again_and_again(tmp_path, monkeypatch):
    shutil.copy(FIXTURES / "tables-v1.sqlite3", db := tmp_path / "db")
    folder = tmp_path / "nightly" / "dice"
    made = [lrc("backup", name, "--db", db).stdout.strip() for name in (f"{folder}/", folder)]
    assert made == sorted(map(str, folder.iterdir()))
    for file in folder.iterdir():
        assert re.fullmatch(r"lrc-\d{4}-\d\d-\d\d-\d{6}(_2)?\.sqlite3", file.name)
        assert file.read_bytes()[100:] == db.read_bytes()[100:]
    assert "a folder such as backups/" in lrc("backup", made[0], "--db", db).stderr
    monkeypatch.setattr(sqlite_files.time, "strftime", lambda _: "same-second")
    (folder / "lrc-same-second.sqlite3").touch()
    assert sqlite_files.dated_file(folder, "lrc").name == "lrc-same-second_2.sqlite3"


def overwrite_a_page(data):
    return data[:-4096] + b"\xff" * 4096


@pytest.mark.parametrize(
    ("spoil", "cause", "kept"),
    [
        (overwrite_a_page, "is damaged (", True),
        (
            lambda data: data.replace(b'"faces"', b"\x01\x02\x03\x04\x05\x06\x07"),
            "(12345678: log entry ",
            True,
        ),
        (lambda data: data[:5000], "is damaged (database disk image is malformed)", False),
        (lambda data: bytes(100) + data[100:], "not a database", False),
        (lambda _: b"", "No table has ever been served", False),
    ],
)
def test_a_backup_of_a_corrupt_file_fails_and_keeps_what_it_could_copy(tmp_path, spoil, cause, kept):
    db, copy = tmp_path / "db", tmp_path / "copy"
    db.write_bytes(spoiled := spoil((FIXTURES / "tables-v1.sqlite3").read_bytes()))
    done = lrc("backup", copy, "--db", db)
    assert (done.returncode, done.stdout, copy.exists(), db.read_bytes()) == (1, "", kept, spoiled)
    assert cause in done.stderr
    assert not kept or copy.read_bytes()[100:] == spoiled[100:]


def test_a_table_on_a_corrupt_page_is_listed_as_damaged(tmp_path):
    shutil.copy(FIXTURES / "tables-v1.sqlite3", db := tmp_path / "db")
    with contextlib.closing(sqlite3.connect(db)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'log'").fetchone()
    with db.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    assert re.search("12345678 .* damaged", lrc("tables", "--db", db).stdout)
