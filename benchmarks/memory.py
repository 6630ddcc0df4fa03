"""Measures the memory of a server and its odds worker together: at rest, while odds are asked for, and after that.

The small machine is simulated: the processes are told that it has 256 MB, but nothing enforces that.
"""

import asyncio
import contextlib
import os
import secrets
import tempfile
import time
from pathlib import Path

import aiohttp
import crowd

SMALL_MACHINE = """
import os
sysconf = os.sysconf
os.sysconf = lambda name: (256 << 20) // sysconf("SC_PAGE_SIZE") if name == "SC_PHYS_PAGES" else sysconf(name)
"""
TABLES = [(variation, seats) for variation in ("classic", "wild") for seats in (4, 8, 40)]


def family(pid: int) -> list[int]:
    """Return a process and its children."""
    found = [pid]
    for task in Path(f"/proc/{pid}/task").iterdir():
        with contextlib.suppress(OSError):
            found += map(int, (task / "children").read_text().split())
    return found


def megabytes(pid: int, field: str) -> float:
    statuses = (Path(f"/proc/{member}/status").read_text() for member in family(pid))
    return sum(int(status.split(f"{field}:")[1].split()[0]) for status in statuses) * 1024 / 1e6


async def ask_for_odds(session: aiohttp.ClientSession, url: str, variation: str, seats: int) -> None:
    async with session.ws_connect(f"{url}/ws") as socket:
        await crowd.send(socket, type="hello", version=1, token=secrets.token_hex(16), name="Ann")
        await crowd.send(socket, type="configure", variation=variation)
        for _ in range(seats - 1):
            await crowd.send(socket, type="add_bot")
        await crowd.send(socket, type="ping")
        turn = 0
        while (message := crowd.decode(await socket.receive_str())).type != "pong":
            turn = message.turn
        await crowd.send(socket, type="start", turn=turn)
        await crowd.send(socket, type="ask", question="odds")
        while (message := crowd.decode(await socket.receive_str())).type != "reply":
            assert message.type != "error", message.code


async def measure(name: str, startup_code: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "sitecustomize.py").write_text(startup_code)
        os.environ["NUMBA_CACHE_DIR"] = folder  # Compiling takes more memory than loading from the cache.
        with crowd.our_server(f"{folder}/db", source=folder) as server:
            at_rest = megabytes(server.pid, "VmRSS")
            async with crowd.session() as session:
                for variation, seats in TABLES:
                    await ask_for_odds(session, server.url, variation, seats)
            peak, asked_at = megabytes(server.pid, "VmHWM"), time.monotonic()
            while len(family(server.pid)) > 1:
                await asyncio.sleep(0.5)
            after, waited = megabytes(server.pid, "VmRSS"), time.monotonic() - asked_at
    figures = (f"{size:.0f} MB ({size / at_rest:.1f} times)" for size in (peak, after))
    print("{}: {:.0f} MB at rest, {} at the peak, {} after {:.0f} s".format(name, at_rest, *figures, waited))


if __name__ == "__main__":
    asyncio.run(measure("this machine", ""))
    asyncio.run(measure("256 MB", SMALL_MACHINE))
