"""A connection pool for a PostgreSQL server that may stop answering at any moment, as in a failover.

When a query is cancelled, asyncpg asks the server to stop and waits for its reply, which may never come. So
this pool terminates a connection whose work is interrupted, and sets timeouts on the server's side too.
"""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Any

import asyncpg

from leftrightcenter.storage.postgres_url import connection_arguments

TIMEOUT = 10.0
FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)


class Pool:
    def __init__(self, url: str) -> None:
        self._url = url
        self._connections: list[asyncpg.Connection[Any]] = []
        self._pool = asyncpg.create_pool(min_size=0, max_size=6, connect=self.connect, reset=_no_reset)

    async def start(self) -> None:
        await self._pool

    async def connect(self, *_: object, **__: object) -> "asyncpg.Connection[Any]":
        """Open a connection, for the pool or for separate use. Call it within `time_limit`."""
        db: asyncpg.Connection[Any] = await asyncpg.connect(**connection_arguments(self._url))
        self._connections = [db, *(other for other in self._connections if not other.is_closed())]
        limit = round(TIMEOUT * 1000)
        try:
            # These are not passed as startup parameters, because a connection pooler would refuse them.
            await db.execute(
                f"SET statement_timeout = {limit}; SET idle_in_transaction_session_timeout = {limit}"
            )
        except BaseException:
            db.terminate()
            raise
        return db

    @contextlib.asynccontextmanager
    async def time_limit(self) -> AsyncIterator[None]:
        """Limit the time of a block, and terminate all connections if it runs out.

        If one connection has gone silent the others will have too, and each would need its own timeout to
        find out.
        """
        try:
            async with asyncio.timeout(TIMEOUT):
                yield
        except TimeoutError:
            self._terminate_all()
            raise

    @contextlib.asynccontextmanager
    async def connection(self) -> AsyncIterator["asyncpg.pool.PoolConnectionProxy[Any]"]:
        """Borrow a connection. An error terminates it, which also rolls its transaction back."""
        async with self.time_limit():
            db = await self._pool.acquire()
            try:
                yield db
            except BaseException:
                with contextlib.suppress(asyncpg.InterfaceError):  # it has been dropped already
                    db.terminate()
                raise
            finally:
                await self._pool.release(db, timeout=TIMEOUT)

    def close(self) -> None:
        self._terminate_all()
        self._pool.terminate()

    def _terminate_all(self) -> None:
        while self._connections:
            self._connections.pop().terminate()


async def _no_reset(_connection: object) -> None:
    """Skip asyncpg's reset of a released connection, which saves a round trip.

    No query leaves session state behind.
    """
