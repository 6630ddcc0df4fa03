"""One conformance suite for both stores, then what is particular to each."""

import asyncio
import contextlib
import sqlite3

import asyncpg
import pytest

from leftrightcenter import GameError
from leftrightcenter.storage import postgres as postgres_store
from leftrightcenter.storage import sqlite as sqlite_store
from leftrightcenter.storage.database import open_store
from leftrightcenter.table.rows import Archive, Head, Stored, Write
from tests.support.programs import until


@pytest.fixture
async def store(db):
    store = await open_store(db)
    assert await store.create("a", b"lobby")
    yield store
    await store.close()


async def test_a_code_is_taken_once(store):
    assert not await store.create("a", b"other")
    assert (await store.read("a"), await store.read("b")) == (Stored(b"lobby", 0, []), None)
    assert await store.heads(["a", "b"]) == {"a": Head(0, frozenset())}


async def test_a_load_starts_at_the_current_game_and_older_ones_are_archived(store):
    assert await store.append(Write("a", 1, b"one", b"first", 1))
    assert await store.append(Write("a", 2, b"two"))
    assert await store.append(Write("a", 3, b"three", b"second", 3, Archive(1, 1, 2, b"result 1")))
    assert await store.append(Write("a", 4, b"four", b"third", 4, Archive(2, 3, 3, None)))
    assert await store.append(Write("a", 5, b"five", b"fourth", 5, Archive(3, 4, 4, b"result 3")))
    assert await store.read("a") == Stored(b"fourth", 5, [(5, b"five")])
    assert (await store.read("a", 3)).entries == [(4, b"four"), (5, b"five")]
    assert (await store.read("a", 1, 2)).entries == [(2, b"two"), (3, b"three")]
    assert await store.games("a", 0, 2) == [Archive(1, 1, 2, b"result 1"), Archive(2, 3, 3, None)]
    assert await store.games("a", 2, 9) == [Archive(3, 4, 4, b"result 3")]


async def test_of_competing_writes_one_wins_whole_and_the_rest_of_the_batch_is_unharmed(store):
    await store.create("b", b"lobby")
    rivals = [Write("a", 1, b"%d" % n, b"%d" % n, 1, Archive(n, 0, 0, b"%d" % n)) for n in range(3)]
    outcomes = await asyncio.gather(
        *map(store.append, [*rivals, Write("b", 1, b"x"), Write("gone", 1, b"x")])
    )
    assert outcomes == [True, False, False, True, False]
    assert await store.read("a") == Stored(b"0", 1, [(1, b"0")])
    assert await store.games("a", -1, 9) == [rivals[0].archive]


async def test_deleting_and_expiry_take_all_of_a_table(store):
    await store.append(Write("a", 1, b"one", b"lobby", 1, Archive(1, 1, 1, b"result")))
    await store.delete("a")
    assert not await store.append(Write("a", 2, b"two"))
    await store.create("a", b"new")
    assert (await store.read("a"), await store.games("a", 0, 9)) == (Stored(b"new", 0, []), [])
    for n in range(120):
        await store.create(str(n), b"lobby")
    await store.append(Write("a", 1, b"begin", b"lobby", 1))
    await store.append(Write("0", 1, b"chat", b"lobby", 0))
    assert await store.expire(3600, played=True) == 121
    assert (await store.expire(-1, played=False), bool(await store.read("a"))) == (1, True)
    assert await store.expire(-1, played=True) == 0


async def test_closing_finishes_pending_writes(db):
    store = await open_store(db)
    await store.create("a", b"lobby")
    store.append(Write("a", 1, b"one"))
    await store.close()
    async with contextlib.AsyncExitStack() as stack:
        stack.push_async_callback((store := await open_store(db)).close)
        assert (await store.read("a")).entries == [(1, b"one")]


async def test_migrations_run_in_order_and_a_newer_schema_is_refused(db, monkeypatch):
    store = await open_store(db)
    await store.create("a", b"lobby")
    await store.close()
    with monkeypatch.context() as later:
        for module in (sqlite_store, postgres_store):
            later.setattr(module, "MIGRATIONS", [*module.MIGRATIONS, "CREATE TABLE extra (n integer)"])
        for _ in range(2):
            store = await open_store(db)
            assert (await store.read("a")).config == b"lobby"
            await store.close()
    with pytest.raises(GameError, match="newer release"):
        await open_store(db)


async def test_sqlite_leaves_other_files_alone(tmp_path):
    (tmp_path / "notes").write_text("not a database, but long enough to be taken for one" * 9)
    with contextlib.closing(sqlite3.connect(tmp_path / "other")) as other:
        other.execute("CREATE TABLE theirs (x)")
    for name, cause in [
        ("notes", "not a database"),
        ("other", "another program"),
        ("no/folder", "Cannot open"),
    ]:
        before = (tmp_path / name).read_bytes() if "/" not in name else None
        with pytest.raises(GameError, match=cause):
            await open_store(str(tmp_path / name))
        assert before is None or (tmp_path / name).read_bytes() == before


async def test_sqlite_keeps_no_trace_of_a_deleted_table(tmp_path):
    store = await open_store(str(tmp_path / "db"))
    await store.create("a", b"Aunt Agatha")
    await store.append(Write("a", 1, b"Aunt Agatha says hello", b"Aunt Agatha again"))
    await store.delete("a")
    assert not any(b"Agatha" in path.read_bytes() for path in tmp_path.glob("db*"))
    await store.close()


async def test_sqlite_waits_for_a_visitors_write_and_hints_at_the_tables_with_people(tmp_path):
    store, hints = await open_store(db := str(tmp_path / "db")), []
    store.on_hint = hints.extend
    await store.create("a", b"lobby")
    store.set_present("a", {"ann"})
    store.set_present("left", {"bob"})
    store.set_present("left", ())
    visitor = await open_store(db, visiting=True)
    async with visitor._transaction():
        roll = store.append(Write("a", 1, b"one"))
        await until(store._writing.locked)
    assert await roll
    assert await visitor.append(Write("a", 2, b"two"))
    await until(lambda: hints)
    assert hints == ["a"]
    await visitor.close()
    await store.close()


async def test_postgres_nodes_hear_of_each_others_writes_and_people(postgres):
    url = postgres.new_database()
    one, two = await asyncio.gather(open_store(url), open_store(url))
    hints, codes = set(), [f"{n:08}" for n in range(1000)]  # more than one notification holds
    two.on_hint = hints.update
    await until(lambda: two._listener)
    for code in codes:
        await one.create(code, b"lobby")
    races = [
        store.append(Write(code, 1, b"x"))
        for store, order in ((one, 1), (two, -1))
        for code in codes[::order]
    ]
    assert sum(await asyncio.gather(*races)) == len(codes)
    await asyncio.gather(*(one.append(Write(code, 2, b"x")) for code in codes))
    await until(lambda: len(hints) == len(codes))
    await one.create("quiet", b"lobby")
    one.set_present("quiet", {"ann", "bob"})
    await until(lambda: "quiet" in hints)
    assert await two.heads(["quiet"]) == {"quiet": Head(0, frozenset({"ann", "bob"}))}
    await one.close()
    assert await two.heads(["quiet"]) == {"quiet": Head(0, frozenset())}
    await two.close()


async def test_postgres_failures_do_not_show_the_password(postgres):
    with pytest.raises(GameError, match="does not exist") as refusal:
        await open_store(f"postgresql://lrc:hunter2@127.0.0.1:{postgres.port}/missing")
    assert "hunter2" not in str(refusal.value)
    assert isinstance(refusal.value.__context__, asyncpg.PostgresError)
