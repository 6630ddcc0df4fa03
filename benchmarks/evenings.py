"""Compares an arrival at a table's first evening with one at its 260th. Each evening has ten games for $1.

An arrival is a load of the table and the messages to a new connection. The store is the tests' own, in memory,
since a load reads by key. Run it as `.venv/bin/python -m benchmarks.evenings`.
"""

import random
import statistics
import time

from leftrightcenter.online.connection import Connection
from leftrightcenter.online.log.journal import encode
from leftrightcenter.online.log.load import load
from leftrightcenter.online.outbox import Say
from leftrightcenter.online.protocol import Welcome
from leftrightcenter.online.room import Room
from tests.support.world import CODE, World

EVENINGS, GAMES, ARRIVALS = 260, 10, 200


def played(players: int, evenings: int) -> World:
    """Every earlier evening is finished and paid. The last game is rolled, and is the same at every table."""
    world = World()
    (host,) = world.seat(start=False, stake="$1", real_dice=True, rotate=False)
    for number in range(1, players):
        host.do("join", name=f"Guest {number}")
    for evenings_left in reversed(range(evenings)):
        host.agree()
        world.rng = random.Random(evenings_left)
        for games_left in reversed(range(GAMES)):
            host.do("start")
            if evenings_left or games_left:
                host.do("declare", seat=world.rng.randrange(players))
            else:
                world.play_out(host)
        if evenings_left:
            host.do("finish")
            host.do("mark", keys=[debt["key"] for debt in host.table["debts"]])
            world.slept += 7 * 24 * 3600
        host.heard.clear()
    return world


def arrive(world: World) -> tuple[int, float]:
    """Return the bytes that are sent, and the seconds of CPU."""
    start, connection = time.process_time(), Connection()
    connection.device = world.phones[0].device
    room = Room(world.disk.run(load(CODE)), world.limits, world.dice.randbytes, world.wall_clock)
    outputs = room.arrive(connection, Welcome(1, CODE, connection.device, None), 0)
    sent = sum(len(encode(output.message)) for output in outputs if isinstance(output, Say))
    return sent, time.process_time() - start


def main() -> None:
    for players in (4, 13):
        worlds = played(players, 1), played(players, EVENINGS)
        runs = [[arrive(world) for world in worlds] for _ in range(ARRIVALS)]
        sent = [size for size, _ in runs[0]]
        cpu = [statistics.median(run[table][1] for run in runs) for table in (0, 1)]
        print(
            f"{players} players: {sent[0]:,} then {sent[1]:,} bytes ({sent[1] / sent[0]:.2f} times), "
            f"{cpu[0] * 1000:.2f} then {cpu[1] * 1000:.2f} ms of CPU ({cpu[1] / cpu[0]:.2f} times)"
        )


if __name__ == "__main__":
    main()
