"""A PostgreSQL that stops answering and closes nothing, as in a failover. Those connections never come back."""

import asyncio

import asyncpg
import pytest

from leftrightcenter import GameError
from leftrightcenter.storage import postgres as postgres_store
from leftrightcenter.storage import postgres_pool
from leftrightcenter.storage.database import open_store
from leftrightcenter.storage.store import StoreError
from leftrightcenter.table.rows import Write
from tests.support.programs import until

pytestmark = pytest.mark.timeout(60)  # the fault is a wait without end
NEVER = 1000.0


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(postgres_pool, "TIMEOUT", 2.0)
    monkeypatch.setattr(postgres_store, "SHORT_TIMEOUT", 1.0)
    monkeypatch.setattr(postgres_store, "HEARTBEAT", 0.1)


@pytest.fixture
async def relayed(postgres):
    async with postgres.behind_a_relay() as (relay, _, url):
        store = await open_store(url)
        await store.create("a", b"lobby")
        yield relay, store
        await store.close()


async def test_one_failure_drops_every_dead_connection(relayed):
    relay, store = relayed
    await asyncio.gather(*(store._rows("SELECT pg_sleep(0.1)") for _ in range(6)))
    relay.go_silent()
    with pytest.raises(StoreError):
        await store.append(Write("a", 1, b"lost"))
    assert await store.append(Write("a", 1, b"one"))
    assert all(await asyncio.gather(*(store.read("a") for _ in range(6))))


async def test_a_write_that_waits_behind_a_silent_commit_fails_with_it(relayed):
    relay, store = relayed
    relay.go_silent()
    first = store.append(Write("a", 1, b"lost"))
    await until(lambda: not store._pending)
    second = store.append(Write("b", 1, b"waiting"))
    with pytest.raises(StoreError):
        await first
    assert isinstance(second.exception(), StoreError)


async def test_more_waiters_than_connections_are_all_answered(relayed):
    relay, store = relayed
    relay.outage = True
    outcomes = await asyncio.gather(*(store.read("a") for _ in range(20)), return_exceptions=True)
    assert {type(outcome) for outcome in outcomes} == {StoreError}


async def test_health_and_closing_do_not_wait_for_a_write_that_is_stuck(postgres, monkeypatch):
    monkeypatch.setattr(postgres_pool, "TIMEOUT", NEVER)
    async with postgres.behind_a_relay() as (relay, _, url):
        store = await open_store(url)
        relay.outage = True
        writes = [store.append(Write("a", seq, b"x")) for seq in (1, 2)]
        with pytest.raises(StoreError, match="no answer"):
            await store.check()
        await store.close()
    assert not any(write.done() for write in writes)


async def test_a_node_is_not_healthy_while_only_its_rolls_are_stuck(postgres):
    store, other = await open_store(url := postgres.new_database()), await asyncpg.connect(url)
    await store.check()
    await other.execute("BEGIN; LOCK lrc_log")
    with pytest.raises(StoreError):
        await store.check()
    with pytest.raises(StoreError):
        await store.append(Write("a", 1, b"x"))
    while await other.fetchval("SELECT count(*) FROM pg_locks WHERE NOT granted"):  # nothing is left waiting
        await asyncio.sleep(0.05)
    await other.close()
    await store.check()
    await store.close()


@pytest.mark.parametrize("words", [b"LISTEN", b"SELECT 1\0"])
async def test_a_silent_listener_is_replaced(postgres, words):
    async with postgres.behind_a_relay() as (relay, direct, url):
        await (await open_store(direct)).close()  # a migration says "SELECT 1" too
        relay.last_words = words
        store, other, hints = await open_store(url), await asyncpg.connect(direct), []
        store.on_hint = hints.extend
        await until(lambda: relay.outage)
        relay.outage = False
        while not hints:
            await other.execute("NOTIFY lrc, 'elsewhere a'")
            await asyncio.sleep(0.05)
        assert hints[0] == "a"
        await other.close()
        await store.close()


@pytest.mark.parametrize("words", [b"database", b"statement_timeout", b"CREATE TABLE lrc_tables", b"COMMIT"])
async def test_a_start_that_meets_silence_fails_and_holds_up_no_other_node(postgres, words):
    async with postgres.behind_a_relay() as (relay, direct, url):
        relay.last_words = words
        with pytest.raises(GameError, match="no answer"):
            await open_store(url)
        store = await open_store(direct)
        assert await store.create("a", b"lobby")
        await store.close()
