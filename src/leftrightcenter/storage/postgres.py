"""The store for several nodes. The log's primary key settles races; notifications are only hints."""

import asyncio
import contextlib
import secrets
from collections.abc import Collection, Sequence
from typing import Any

import asyncpg
from msgspec.structs import astuple

from leftrightcenter.engine.errors import GameError
from leftrightcenter.storage.postgres_pool import FAILURES, Pool
from leftrightcenter.storage.store import JSON_MIGRATIONS, Store, StoreError, cannot_open, check_version
from leftrightcenter.table.rows import Archive, Head, Stored, Write

SHORT_TIMEOUT = 2.0  # the timeout for a health check and for closing, which is shorter than a roll's
HEARTBEAT = 2.0
HINT_INTERVAL = 0.01  # NOTIFY takes a global lock at commit, so hints are gathered and sent apart from rolls
CODES_A_HINT = 800  # a payload must stay under 8,000 bytes
_MIGRATION_LOCK = 0x4C524321
_PATH = "(PostgreSQL)"

MIGRATIONS = [
    """
    CREATE TABLE lrc_tables (
        code text PRIMARY KEY, lobby bytea NOT NULL, since bigint NOT NULL, touched timestamptz NOT NULL
    );
    CREATE TABLE lrc_log (
        code text REFERENCES lrc_tables ON DELETE CASCADE, seq bigint, entry bytea NOT NULL,
        PRIMARY KEY (code, seq)
    );
    CREATE TABLE lrc_games (
        code text REFERENCES lrc_tables ON DELETE CASCADE, number bigint,
        first_seq bigint NOT NULL, last_seq bigint NOT NULL, result bytea,
        PRIMARY KEY (code, number)
    );
    CREATE TABLE lrc_nodes (node text PRIMARY KEY, seen timestamptz NOT NULL);
    CREATE TABLE lrc_presence (
        code text REFERENCES lrc_tables ON DELETE CASCADE, node text REFERENCES lrc_nodes ON DELETE CASCADE,
        devices text NOT NULL,
        PRIMARY KEY (code, node)
    );
    """,
    *JSON_MIGRATIONS,
]
"""Script N takes version N - 1 to version N. A released script never changes."""

# Rows go in by code, so that two nodes' batches cannot deadlock.
_COMMIT = """
    WITH batch AS (
        SELECT * FROM unnest($1::text[], $2::bigint[], $3::bytea[], $4::bytea[], $5::bigint[],
                             $6::bigint[], $7::bigint[], $8::bigint[], $9::bytea[])
        AS batch (code, seq, entry, lobby, since, number, first_seq, last_seq, result)
    ), won AS (
        INSERT INTO lrc_log SELECT code, seq, entry FROM batch
        WHERE EXISTS (SELECT FROM lrc_tables t WHERE t.code = batch.code FOR KEY SHARE)
        ORDER BY code ON CONFLICT DO NOTHING RETURNING code
    ), lobbies AS (
        UPDATE lrc_tables t SET lobby = batch.lobby, since = batch.since, touched = now()
        FROM batch JOIN won USING (code) WHERE t.code = batch.code AND batch.lobby IS NOT NULL
    ), games AS (
        INSERT INTO lrc_games SELECT code, number, first_seq, last_seq, result
        FROM batch JOIN won USING (code) WHERE number IS NOT NULL
        ON CONFLICT (code, number) DO UPDATE SET last_seq = excluded.last_seq, result = excluded.result
    )
    SELECT code FROM won
"""
_READ = """
    SELECT lobby, since, ARRAY(
        SELECT (seq, entry) FROM lrc_log l
        WHERE l.code = t.code AND seq > coalesce($2::bigint, since - 1) ORDER BY seq LIMIT $3
    ) FROM lrc_tables t WHERE code = $1
"""
_HEADS = """
    SELECT code, (SELECT max(seq) FROM lrc_log l WHERE l.code = t.code), (
        SELECT string_agg(devices, ' ') FROM lrc_presence p JOIN lrc_nodes USING (node)
        WHERE p.code = t.code AND node <> $2 AND seen > now() - interval '7 seconds'
    ) FROM lrc_tables t WHERE code = ANY($1::text[])
"""
_PRESENCE = """
    WITH news AS (SELECT * FROM unnest($2::text[], $3::text[]) AS news (code, devices)),
    gone AS (DELETE FROM lrc_presence WHERE node = $1 AND code IN (SELECT code FROM news WHERE devices = ''))
    INSERT INTO lrc_presence SELECT code, $1, devices FROM news JOIN lrc_tables USING (code) WHERE devices <> ''
    ON CONFLICT (code, node) DO UPDATE SET devices = excluded.devices
"""


class PostgresStore(Store):
    shared = True

    def __init__(self, pool: Pool, *, visiting: bool) -> None:
        super().__init__()
        self._pool = pool
        self._node = secrets.token_hex(8)
        self._present: dict[str, str] = {}
        self._moved: set[str] = set()  # tables whose presence is yet to be stored
        self._changed: set[str] = set()  # tables that other nodes are yet to hear of
        self._to_publish = asyncio.Event()
        self._listener: asyncpg.Connection[Any] | None = None
        # A visiting command sends no hints. The nodes find its writes by polling.
        loops = () if visiting else (self._keep_alive, self._publish_changes)
        self._tasks = [asyncio.create_task(loop()) for loop in loops]

    @classmethod
    async def open(cls, url: str, *, visiting: bool = False) -> "PostgresStore":
        pool = Pool(url)
        await pool.start()
        try:
            with contextlib.ExitStack() as opened:
                opened.callback(pool.close)
                await _prepare(pool, visiting=visiting)
                opened.pop_all()
        except GameError:
            raise
        except (*FAILURES, ValueError) as error:
            # A ValueError's text may quote the address, which may hold a password.
            cause = type(error).__name__ if isinstance(error, ValueError) else str(error) or "no answer"
            raise cannot_open(_PATH, cause) from None
        return cls(pool, visiting=visiting)

    async def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            async with self._pool.connection() as db:
                return await db.fetch(query, *values)
        except FAILURES as error:
            raise StoreError(type(error).__name__) from error  # the text could quote a row

    async def _commit(self, writes: Sequence[Write]) -> Collection[str]:
        rows = []
        for write in writes:
            archive = astuple(write.archive) if write.archive else (None,) * 4
            rows.append((write.code, write.seq, write.entry, write.config, write.since, *archive))
        won = {code for (code,) in await self._rows(_COMMIT, *map(list, zip(*rows, strict=True)))}
        self._hint(won)
        return won

    async def create(self, code: str, config: bytes) -> bool:
        query = "INSERT INTO lrc_tables VALUES ($1, $2, 0, now()) ON CONFLICT DO NOTHING RETURNING code"
        return bool(await self._rows(query, code, config))

    async def read(self, code: str, after: int | None = None, most: int | None = None) -> Stored | None:
        rows = await self._rows(_READ, code, after, most)
        return Stored(*rows[0]) if rows else None

    async def heads(self, codes: Sequence[str]) -> dict[str, Head]:
        rows = await self._rows(_HEADS, codes, self._node)
        return {code: Head(seq or 0, frozenset((devices or "").split())) for code, seq, devices in rows}

    async def listing(self) -> list[tuple[str, float]]:
        query = "SELECT code, touched FROM lrc_tables ORDER BY touched DESC"
        return [(code, touched.timestamp()) for code, touched in await self._rows(query)]

    async def games(self, code: str, after: int, most: int) -> list[Archive]:
        query = """SELECT number, first_seq, last_seq, result FROM lrc_games
                   WHERE code = $1 AND number > $2 ORDER BY number LIMIT $3"""
        return [Archive(*row) for row in await self._rows(query, code, after, most)]

    async def count_games(self, code: str, before: int) -> int:
        query = "SELECT count(*) FROM lrc_games WHERE code = $1 AND number < $2"
        return int((await self._rows(query, code, before))[0][0])

    async def delete(self, code: str) -> None:
        await self._rows("DELETE FROM lrc_tables WHERE code = $1", code)
        self._hint([code])

    async def expire(self, seconds: float, *, played: bool) -> int:
        query = """DELETE FROM lrc_tables WHERE code IN (
                       SELECT code FROM lrc_tables
                       WHERE touched < now() - make_interval(secs => $1) AND (since = 0 OR $2)
                       LIMIT 100 FOR UPDATE SKIP LOCKED
                   ) RETURNING code"""
        while await self._rows(query, seconds, played):
            pass
        await self._rows("DELETE FROM lrc_nodes WHERE seen < now() - interval '1 hour'")
        return int((await self._rows("SELECT count(*) FROM lrc_tables"))[0][0])

    async def check(self) -> None:
        """Check with two writes.

        The heartbeat really changes a row. The append names no existing table and so stores nothing, but it
        goes through the same queue as the rolls, and so fails or stalls when they do.
        """
        try:
            async with asyncio.timeout(SHORT_TIMEOUT):
                await self._heartbeat()
                await self.append(Write(secrets.token_hex(8), 0, b""))
        except TimeoutError as error:
            raise StoreError("no answer") from error

    async def _heartbeat(self) -> None:
        query = """INSERT INTO lrc_nodes VALUES ($1, now())
                   ON CONFLICT (node) DO UPDATE SET seen = now() RETURNING xmax = 0"""
        # The row is new, so this node's presence must be stored again.
        if (await self._rows(query, self._node))[0][0]:
            self._moved.update(self._present)
            self._to_publish.set()

    def set_present(self, code: str, devices: Collection[str]) -> None:
        if devices:
            self._present[code] = " ".join(devices)
        else:
            self._present.pop(code, None)
        self._moved.add(code)
        self._to_publish.set()

    def _hint(self, codes: Collection[str]) -> None:
        self._changed.update(codes)
        self._to_publish.set()

    async def _publish_changes(self) -> None:
        while True:
            await self._to_publish.wait()
            self._to_publish.clear()
            moved, self._moved = list(self._moved), set()
            codes, self._changed = list(self._changed.union(moved)), set()
            try:
                if moved:
                    await self._rows(
                        _PRESENCE, self._node, moved, [self._present.get(code, "") for code in moved]
                    )
                for start in range(0, len(codes), CODES_A_HINT):
                    hint = " ".join([self._node, *codes[start : start + CODES_A_HINT]])
                    await self._rows("SELECT pg_notify('lrc', $1)", hint)
            except StoreError:
                self._moved.update(moved)  # lost hints are made up for by polling
                self._to_publish.set()
                await asyncio.sleep(HEARTBEAT / 4)
            await asyncio.sleep(HINT_INTERVAL)

    async def _keep_alive(self) -> None:
        while True:
            try:
                await self._heartbeat()
                async with self._pool.time_limit():
                    if self._listener is None or self._listener.is_closed():
                        self._listener = await self._pool.connect()
                        await self._listener.add_listener("lrc", self._on_notification)
                    # This detects a listener that has died silently.
                    await self._listener.execute("SELECT 1")
            except (StoreError, *FAILURES):
                if self._listener:
                    self._listener.terminate()
            await asyncio.sleep(HEARTBEAT)

    def _on_notification(self, _connection: object, _pid: int, _channel: str, payload: object) -> None:
        node, *codes = str(payload).split(" ")
        if node != self._node and self.on_hint:
            self.on_hint(codes)

    async def close(self) -> None:
        """Close within a time limit.

        A write that is still unanswered was never announced, so it can be abandoned.
        """
        for task in self._tasks:
            task.cancel()
        try:
            with contextlib.suppress(StoreError, TimeoutError):
                async with asyncio.timeout(SHORT_TIMEOUT):
                    await asyncio.gather(*self._tasks, return_exceptions=True)
                    await super().close()
                    if self._tasks:
                        await self._rows("DELETE FROM lrc_nodes WHERE node = $1", self._node)
        finally:
            self._pool.close()


async def _prepare(pool: Pool, *, visiting: bool) -> None:
    async with pool.connection() as db:
        await db.execute("BEGIN")  # not `transaction()`, whose rollback waits for a silent server
        if not visiting:
            if await db.fetchval("SHOW transaction_read_only") == "on":
                raise GameError(
                    "db", "That database is read-only, as a standby is; give the primary's address as --db."
                )
            await db.execute("SELECT pg_advisory_xact_lock($1)", _MIGRATION_LOCK)  # nodes may start together
            await db.execute("CREATE TABLE IF NOT EXISTS lrc_schema (version integer PRIMARY KEY)")
        current = 0
        if await db.fetchval("SELECT to_regclass('lrc_schema')"):
            current = await db.fetchval("SELECT coalesce(max(version), 0) FROM lrc_schema")
        check_version(current, len(MIGRATIONS), _PATH, visiting=visiting)
        for version in () if visiting else range(current, len(MIGRATIONS)):
            await db.execute(MIGRATIONS[version])
            await db.execute("INSERT INTO lrc_schema VALUES ($1)", version + 1)
        await db.execute("COMMIT")
