"""Measures the server's CPU time for each listener of a roll.

Tables of 20 and of 40 seats alternate within one run.
"""

import asyncio
import gc
import tempfile

import crowd
import uvloop

LISTENERS = 400
ROUNDS, SECONDS = 20, 0.6


async def measure(db: str) -> dict[int, float]:
    """Return the microseconds for each listener of a roll, by the number of seats.

    They include the cost of starting games.
    """
    with crowd.our_server(db) as server:
        async with crowd.session() as clients:
            tables = {
                seats: await crowd.open_tables(crowd.Table, clients, server.url, LISTENERS // seats, seats, 0)
                for seats in (20, 40)
            }
            gc.freeze()
            cpu, rolls = dict.fromkeys(tables, 0.0), dict.fromkeys(tables, 0)
            for _ in range(ROUNDS):
                for seats, each in tables.items():
                    before = server.cpu_seconds
                    rolls[seats] += len(await crowd.roll_for(each, SECONDS, None))
                    await asyncio.sleep(0.05)  # Let the server finish the work that follows a game's start.
                    cpu[seats] += server.cpu_seconds - before
    return {seats: cpu[seats] / rolls[seats] / seats * 1e6 for seats in tables}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        cost = uvloop.run(measure(f"{folder}/tables.sqlite3"))
    for seats, microseconds in cost.items():
        print(f"{seats} seats: {microseconds:.1f} µs for each listener of a roll")
    print(f"ratio {cost[40] / cost[20]:.2f}")
