"""Lets `lrc tables` and `lrc unlock` open a database that a server may be using."""

import asyncio
from collections.abc import Awaitable, Callable

import click

from leftrightcenter.engine.errors import GameError
from leftrightcenter.odds.live.client import OddsClient
from leftrightcenter.online.log.damage import FAULTS
from leftrightcenter.server.services import Services
from leftrightcenter.storage.database import open_store
from leftrightcenter.storage.store import Corrupt, StoreError

db_option = click.option(
    "--db",
    envvar="LRC_DB",
    metavar="PATH|postgresql://...",
    help="The server's database.  [default: the data folder's]",
)

UNLOADABLE = (Corrupt, *FAULTS)
"""The exceptions that loading a damaged table can raise."""


def with_database(db: str | None, work: Callable[[Services], Awaitable[None]]) -> None:
    async def visiting() -> None:
        services = Services(await open_store(db, visiting=True), OddsClient())
        try:
            await work(services)
        except StoreError as error:
            raise GameError("db", "The database failed: {cause}; try again.", cause=error) from None
        finally:
            await services.close()

    asyncio.run(visiting())
