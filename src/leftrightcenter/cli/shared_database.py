"""Lets `lrc tables` and `lrc unlock` open a database that a server may be using, and load its tables."""

import asyncio
from collections.abc import Awaitable, Callable

import click
import msgspec

from leftrightcenter.engine.errors import GameError
from leftrightcenter.odds.live.client import OddsClient
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.load import load
from leftrightcenter.server.services import Services
from leftrightcenter.storage.database import open_store
from leftrightcenter.storage.store import Corrupt, StoreError

db_option = click.option(
    "--db",
    envvar="LRC_DB",
    metavar="PATH|postgresql://...",
    help="The server's database.  [default: the data folder's]",
)


class Damaged(Exception):
    """The table exists, but cannot be loaded."""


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


async def journal_of(code: str, services: Services) -> Journal | None:
    try:
        return await services.run(code, load(code))
    except (Corrupt, msgspec.MsgspecError, ValueError, TypeError) as error:
        raise Damaged from error
