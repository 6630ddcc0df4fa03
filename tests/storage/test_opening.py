"""Databases as people really hand them to the server."""

import os
import ssl

import asyncpg
import pytest

from leftrightcenter import GameError
from leftrightcenter.storage.database import open_store
from leftrightcenter.storage.postgres_url import connection_arguments


@pytest.mark.parametrize("name", ["", "db", "db.lock"])
async def test_the_file_or_folder_that_cannot_be_written_is_named(tmp_path, monkeypatch, name):
    await (await open_store(db := str(tmp_path / "db"))).close()
    monkeypatch.setattr(os, "access", lambda path, _: path != tmp_path / name)  # Root may write to anything.
    with pytest.raises(GameError) as refusal:
        await open_store(db)
    assert f"may not write to {tmp_path / name};" in str(refusal.value)


async def test_a_url_for_psql_opens_and_a_read_only_database_is_refused(postgres):
    url = postgres.new_database()
    options = "connect_timeout=10&channel_binding=prefer&keepalives_idle=5&gssencmode=disable&application_name=a%20b"
    await (await open_store(f"{url}?{options}")).close()
    db = await asyncpg.connect(url)
    await db.execute(f"ALTER DATABASE {url.rpartition('/')[2]} SET default_transaction_read_only = on")
    await db.close()
    with pytest.raises(GameError, match="read-only"):
        await open_store(url)


@pytest.mark.parametrize("options", ["sslrootcert=system", "sslmode=require&channel_binding=require"])
def test_these_options_verify_the_servers_certificate(options):
    arguments = connection_arguments(f"postgresql://db.test/lrc?{options}")
    assert arguments["dsn"] == "postgresql://db.test/lrc?sslmode=verify-full"
    assert (arguments["ssl"].verify_mode, arguments["ssl"].check_hostname) == (ssl.CERT_REQUIRED, True)
