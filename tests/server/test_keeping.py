"""Starting and stopping the server costs no table."""

import asyncio
import contextlib
import json
import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import types
from pathlib import Path

import pytest

from leftrightcenter import GameError
from leftrightcenter.server.addresses import Site
from leftrightcenter.server.limits import Limits
from leftrightcenter.server.node import Config, running
from tests.support.programs import FIXTURES, LRC

pty = pytest.importorskip("pty")


def sql(db, query):
    with contextlib.closing(sqlite3.connect(db)) as connection, connection:
        return connection.execute(query).fetchall()


def serving(db, port=0, **limits):
    return running(Config(port=port, db=str(db), site=Site(), limits=Limits(**limits)))


@pytest.mark.parametrize("version", [1, 2, 3])
async def test_only_a_table_with_no_game_expires_unless_keep_days_is_given(devices, tmp_path, version):
    shutil.copy(FIXTURES / f"tables-v{version}.sqlite3", db := tmp_path / "db")
    played = {
        code for (code,) in sql(db, """SELECT code FROM log WHERE CAST(entry AS TEXT) LIKE '%"begin"%'""")
    }
    assert played
    async with serving(db) as node:
        await devices.seated(node, node, start=False)
        played.add((await devices.seated(node, node))[0].code)
    sql(db, "UPDATE tables SET touched = 0")
    for limits, kept in [({}, played), ({"keep_days": 365}, set())]:
        async with serving(db, **limits) as node:
            await node.hub.expire()
        assert {code for (code,) in sql(db, "SELECT code FROM tables")} == kept


async def test_a_start_on_a_busy_port_leaves_the_database_as_it_was(tmp_path):
    shutil.copy(old := FIXTURES / "tables-v3.sqlite3", db := tmp_path / "db")
    with socket.create_server(("127.0.0.1", 0)) as other, pytest.raises(GameError, match="in use; choose"):
        async with serving(db, other.getsockname()[1]):
            pass
    assert (db.read_bytes(), list(tmp_path.glob("db-*"))) == (old.read_bytes(), [])


def test_an_upgrade_says_where_the_old_database_is(serve, tmp_path):
    shutil.copy(FIXTURES / "tables-v3.sqlite3", tmp_path / "tables.sqlite3")
    assert sql(re.search("kept as (.*)", serve().said)[1], "PRAGMA user_version") == [(3,)]


async def test_closing_the_terminal_leaves_the_whole_evening_in_one_file(devices, tmp_path):
    db, (ours, theirs) = tmp_path / "db", pty.openpty()
    # The terminal is the server's controlling one, so the system itself sends the SIGHUP.
    script = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
    command = [sys.executable, "-c", script, *LRC, "serve", "--port=0", f"--db={db}", "--log-level=info"]
    with subprocess.Popen(command, stdin=theirs) as process:
        try:
            os.close(theirs)
            said = b""
            while b"Ctrl-C" not in said:
                said += os.read(ours, 4096)
            server = types.SimpleNamespace(url=re.search(r"http://[\d.:]+", said.decode())[0])
            ann, _ = await devices.seated(server, server)
            os.close(ours)
            assert await asyncio.to_thread(process.wait, 30) == 0
        finally:
            process.kill()
    assert not Path(f"{db}-wal").exists()
    assert sql(db, "SELECT code FROM tables WHERE since") == [(ann.code,)]


async def test_under_nohup_a_hang_up_changes_nothing(serve, devices):
    server = serve(start=False).start(preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    server.process.send_signal(signal.SIGHUP)
    ann, _ = await devices.seated(server, server)
    assert (await ann.do("roll"), "draining" in server.log) == (None, False)


async def test_once_the_database_is_deleted_rolls_are_refused_and_the_log_names_a_copy(serve, devices):
    server = serve()
    ann, _ = await devices.seated(server, server, rules={"chips": 10})
    Path(server.db).unlink()
    assert (await ann.do("roll"), (await ann.get("/healthz"))[0]) == ("storage", 503)
    assert await asyncio.to_thread(server.stop, signal.SIGTERM) == 0
    (lost,) = (line for line in map(json.loads, server.log.splitlines()) if line["event"] == "database lost")
    async with serving(re.search(r"saved to (.*?\.sqlite3)", lost["advice"])[1]) as node:
        ann.url = node.url
        await ann.connect()
        assert await ann.do("roll") is None
