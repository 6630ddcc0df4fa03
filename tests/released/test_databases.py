"""The databases that each release's own server wrote open whole in a real server.

Each holds three tables of Ann's:
- "staked" has finished games, a debt marked as paid (from release 1.1 on) and a game under way. The capture tells
  how the release itself went on to finish that game.
- "locked" was locked while Wes was watching. Ann then left, and Bob stands in for her.
- "unplayed" has a stake and no game.

Releases before 1.2 had no fingerprints, so theirs are the ones that 1.2 gave their records.
"""

import asyncio
import itertools
import shutil
from typing import NamedTuple

import asyncpg
import pytest

from tests.support.devices import play_out
from tests.support.programs import until
from tests.support.released import (
    RELEASES,
    V1_0,
    Release,
    rolls_in,
    steps_in,
    still_sent,
    verified,
    with_evenings,
)

TABLES = ("staked", "locked", "unplayed")
PLAYERS = ("Ann", "Bob", "Cy")


class Database(NamedTuple):
    release: Release
    captured: dict

    def __str__(self):
        return f"{self.release} {self.captured['file']}"


@pytest.fixture(
    params=[Database(release, row) for release in RELEASES for row in release.captured("databases")], ids=str
)
def database(request):
    return request.param


@pytest.fixture
def restored(database, request, serve, devices, tmp_path):
    """Serves a new copy of the database, and returns a function that brings people to one of its tables."""
    release, captured = database
    source, copies = release.folder / captured["file"], itertools.count()

    async def restored():
        if source.suffix == ".sql":
            connection = await asyncpg.connect(db := request.getfixturevalue("postgres").new_database())
            await connection.execute(source.read_text("utf-8"))
            await connection.close()
        else:
            db = str(shutil.copy(source, tmp_path / f"copy-{next(copies)}"))
        server = serve(db=db, keep_days=10**6, grace_seconds=600)

        async def arrive(table, name, refusal=None):
            device = devices(server)
            device.token = captured["tokens"][name]
            first = await device.connect(captured[table]["code"])
            assert (first["code"] if first["type"] == "error" else None) == refusal
            return device

        return arrive

    return restored


async def download(device, name):
    status, body = await device.get(f"/t/{device.code}/{name}")
    return body.decode() if status == 200 else None


async def test_every_table_opens_whole(database, restored, tmp_path):
    (release, captured), arrive = database, await restored()
    for name in TABLES:
        table = captured[name]
        host, expected = await arrive(name, table["host"]), still_sent(table["shown"])
        shown = {"table": host.table, "chips": host.game and host.game["chips"]}
        assert release.as_far_as(expected, shown) == expected
        assert await download(host, "evening.csv") == with_evenings(table["sheet"])
        for number, released in enumerate(table["records"], 1):
            record = await download(host, f"games/{number}.jsonl")
            assert steps_in(record) == steps_in(released)
            (path := tmp_path / "game").write_text(record, "utf-8")
            assert await asyncio.to_thread(verified, path) == [table["fingerprints"][number - 1]]


async def test_the_game_under_way_ends_as_it_would_have_and_the_next_draws_afresh(
    database, restored, tmp_path
):
    (release, captured), next_games = database, []
    finished = captured["staked"]["finished"]
    for _copy in range(2):
        arrive = await restored()
        ann, *_ = people = [await arrive("staked", name) for name in PLAYERS]
        number = ann.table["setup"]["number"]
        await play_out(*people)
        record = await download(ann, f"games/{number}.jsonl")
        assert (rolls_in(record), steps_in(record)) == (finished["rolls"], steps_in(finished["record"]))
        assert ann.table["setup"]["fingerprint"] == finished["fingerprint"]
        score = {key: finished[key] for key in ("standings", "debts") if key in finished}
        assert release.as_far_as(score, ann.table) == score

        for person in people:
            await person.agree(ann.table["ante_key"])
        await ann.outcome()
        assert await ann.do("start") is None
        await asyncio.gather(*(person.outcome() for person in people))
        await play_out(*people)
        next_games.append(rolls_in(await download(ann, f"games/{number + 1}.jsonl")))
    assert next_games[0] != next_games[1]
    (path := tmp_path / "game").write_text(record, "utf-8")
    assert await asyncio.to_thread(verified, path) == [finished["fingerprint"]]


async def test_a_locked_table_is_its_original_hosts_and_keeps_the_watcher_out(database, restored):
    arrive = await restored()
    wes = await arrive("locked", "Wes", refusal="locked")
    bob = await arrive("locked", "Bob")
    assert (await wes.get(f"/t/{bob.code}/evening.csv"))[0] == 403
    assert bob.table["host"] == bob.id
    if database.release is V1_0:  # It handed the table over for good, and did not store whose it had been.
        assert bob.table["owner"] == bob.id
        return
    for kind, fields in (("delete", {}), ("clear", {}), ("remove", {"name": "Ann"})):
        assert await bob.do(kind, **fields) == "host"
    refusals = [message["text"] for message in bob.received if message["type"] == "error"]
    assert refusals == ["Only the table’s owner can do that."] * 3
    ann = await arrive("locked", "Ann")
    assert (ann.table["owner"], ann.table["owner_seat"]) == (ann.id, "Ann")
    await until(lambda: ann.table["host"] == ann.id)
    assert await ann.do("clear") is None


async def test_no_seat_has_agreed_to_the_stake(restored):
    arrive = await restored()
    ann, bob = [await arrive("unplayed", name) for name in PLAYERS[:2]]
    await ann.outcome()
    assert [seat["next_game"] for seat in ann.table["seats"]] == ["undecided", "undecided"]
    assert await ann.do("start") == "players"
    for person in (bob, ann):
        await person.agree(ann.table["ante_key"])
    assert await ann.do("start") is None
    assert (ann.table["setup"]["names"], ann.table["setup"]["staked"]) == (["Ann", "Bob"], True)
