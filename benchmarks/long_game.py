"""Measures how a game of 100,000 turns slows other tables, when five devices reconnect to it and download it.

Give the src folder of another checkout to measure that too, in the same run.
"""

import asyncio
import contextlib
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable

import crowd
import uvloop

from leftrightcenter.engine.rules import MAX_TURNS

DEVICES = 5


async def fill(db: str, source: str | None) -> str:
    """Begin a game of real dice, and add rolls that move nothing until it is one turn from its end."""
    async with crowd.session() as clients:
        with crowd.our_server(db, source) as server:
            socket = await clients.ws_connect(f"{server.url}/ws")
            await crowd.send(socket, type="hello", version=1, token="00" * 16, name="Ann")
            code = crowd.decode(await socket.receive_str()).code
            await crowd.send(socket, type="join", name="Bob")
            await crowd.send(socket, type="configure", real_dice=True)
            await crowd.send(socket, type="start", turn=0)
            async with asyncio.timeout(30):
                while not crowd.decode(await socket.receive_str()).game:
                    pass
    with contextlib.closing(sqlite3.connect(db)) as connection, connection:
        ((last,),) = connection.execute("SELECT max(seq) FROM log")
        roll = b'{"steps":[{"type":"roll","seat":%d,"faces":"..."}]}'
        rows = ((code, last + 1 + n, roll % (n % 2)) for n in range(MAX_TURNS - 1))
        connection.executemany("INSERT INTO log VALUES (?, ?, ?)", rows)
    return code


async def beside(table: crowd.Table, work: Callable[[], Awaitable[None]], devices: int) -> list[float]:
    """Roll at `table` while `devices` copies of `work` run, and return the duration of each roll."""
    done, rolls = asyncio.gather(*(work() for _ in range(devices))), []
    async with asyncio.timeout(300):
        while not done.done():
            rolls.append(await table.roll())
        await done
    return rolls


async def measure(db: str, code: str, source: str | None, devices: int) -> dict[str, float]:
    async def come_back() -> None:
        async with clients.ws_connect(f"{server.url}/ws") as socket:
            await crowd.send(socket, type="hello", version=1, token="00" * 16, code=code)
            assert crowd.decode(await socket.receive_str()).type == "welcome"

    async def download() -> None:
        async with clients.get(f"{server.url}/t/{code}/games/1.jsonl") as response:
            lines = sum([chunk.count(b"\n") async for chunk in response.content.iter_any()])
            assert lines == MAX_TURNS + 1

    async with crowd.session() as clients:
        with crowd.our_server(db, source) as server:
            (table,) = await crowd.open_tables(crowd.Table, clients, server.url, 1, 4, 0)
            usual = statistics.median(await beside(table, lambda: asyncio.sleep(1), 1))
            figures = {"undisturbed roll, ms": usual * 1000, "memory before, MB": server.peak_megabytes}
            for name, work in {"return": come_back, "download": download}.items():
                start, cpu = time.perf_counter(), server.cpu_seconds
                rolls = await beside(table, work, devices)
                seconds = time.perf_counter() - start
                figures |= {
                    f"{name}: seconds": seconds,
                    f"{name}: CPU seconds": server.cpu_seconds - cpu,
                    f"{name}: median roll beside it, times the usual": statistics.median(rolls) / usual,
                    f"{name}: longest roll beside it, ms": max(rolls) * 1000,
                    f"{name}: that roll, % of the whole": max(rolls) / seconds * 100,
                    f"{name}: peak memory, MB": server.peak_megabytes,
                }
    return figures


async def main() -> None:
    for source in (None, *sys.argv[1:]):
        with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
            db = f"{folder}/tables.sqlite3"
            code = await fill(db, source)
            one, five = [await measure(db, code, source, devices) for devices in (1, DEVICES)]
        print(f"{source or 'this checkout':50} {'1 device':>9} {f'{DEVICES} devices':>9}  ratio")
        for name in one:
            print(f"  {name:48} {one[name]:9.1f} {five[name]:9.1f} {five[name] / one[name]:6.2f}")


if __name__ == "__main__":
    uvloop.run(main())
