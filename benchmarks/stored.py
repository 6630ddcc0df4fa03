"""Measures start-up and the time to reconnect, as the database grows to 10 and 100 times its usual size."""

import contextlib
import sqlite3
import statistics
import tempfile
import time
from pathlib import Path

import crowd
import uvloop

# Each size is a number of tables and a number of games at each table.
SIZES = {
    "usual": (100, 10),
    "10x tables": (1000, 10),
    "100x tables": (10_000, 10),
    "10x games": (100, 100),
    "100x games": (100, 1000),
}


async def fill(db: str, tables: int, games: int) -> list[str]:
    """Fill the database: play one table's games through the server, stop during the last, and copy its rows."""
    async with crowd.session() as clients:
        with crowd.our_server(db) as server:
            (table,) = await crowd.open_tables(crowd.Table, clients, server.url, 1, 4, 0)
            while games > 1:
                await table.roll()
                games -= table.over
            for _ in range(10):
                await table.roll()
    codes = [f"{(int(table.code) + 9973 * n) % 10**8:08}" for n in range(1, tables)]
    columns = {
        "tables": "lobby, since, touched",
        "log": "seq, entry",
        "games": "number, first_seq, last_seq, result",
    }
    with contextlib.closing(sqlite3.connect(db)) as connection, connection:
        for name, rest in columns.items():
            copy = f"INSERT INTO {name} SELECT ?, {rest} FROM {name} WHERE code = ?"
            connection.executemany(copy, [(code, table.code) for code in sorted(codes)])
    return codes


async def measure(db: str, codes: list[str]) -> tuple[float, float]:
    """Median seconds until the server is ready, and until a table that is not in memory has been shown."""
    starts, returns = [], []
    for _ in range(5):
        start = time.perf_counter()
        async with crowd.session() as clients:
            with crowd.our_server(db) as server:
                starts.append(time.perf_counter() - start)
                for code in codes[:: len(codes) // 40]:
                    start = time.perf_counter()
                    async with clients.ws_connect(f"{server.url}/ws") as socket:
                        await crowd.send(socket, type="hello", version=1, token="00" * 16, code=code)
                        assert [crowd.decode(await socket.receive_str()).type for _ in range(2)] == [
                            "welcome",
                            "update",
                        ]
                        returns.append(time.perf_counter() - start)
    return statistics.median(starts), statistics.median(returns)


async def main() -> None:
    usual = None
    for name, size in SIZES.items():
        with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
            db = f"{folder}/tables.sqlite3"
            start, back = await measure(db, await fill(db, *size))
            usual = usual or (start, back)
            print(
                f"{name:12} {Path(db).stat().st_size / 1e6:5.0f} MB"
                f"  start-up {start * 1000:4.0f} ms ({start / usual[0]:.2f} times)"
                f"  reconnect {back * 1000:4.1f} ms ({back / usual[1]:.2f} times)"
            )


if __name__ == "__main__":
    uvloop.run(main())
