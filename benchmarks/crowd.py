"""Servers and real WebSocket clients on loopback, for the other benchmarks. Reads /proc, so Linux only."""

import asyncio
import contextlib
import os
import random
import re
import secrets
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import aiohttp
import msgspec

# These limits are lifted, because all clients share one address and roll far faster than people do.
LIMITS = (
    "messages_a_minute",
    "connections_an_address",
    "connects_a_minute",
    "new_tables_a_minute",
    "new_tables_a_day",
)


class Process(msgspec.Struct):
    pid: int
    url: str

    @property
    def cpu_seconds(self) -> float:
        """The user and system time of all the process's threads."""
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    @property
    def peak_megabytes(self) -> float:
        return int(Path(f"/proc/{self.pid}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


@contextlib.contextmanager
def started(*arguments: str, source: str | None = None) -> Iterator[Process]:
    env = os.environ | {"PYTHONPATH": source} if source else None
    with subprocess.Popen(
        [sys.executable, *arguments], stdout=subprocess.PIPE, text=True, env=env
    ) as process:
        try:
            yield Process(process.pid, re.findall(r"http://\S+", process.stdout.readline())[0])
        finally:
            process.kill()


def our_server(db: str, source: str | None = None) -> contextlib.AbstractContextManager[Process]:
    """Start our server. With `source`, start the one in that src folder of another checkout."""
    limits = (f"--limit={name}=1000000000" for name in LIMITS)
    return started(
        "-m",
        "leftrightcenter",
        "serve",
        "--host=127.0.0.1",
        "--port=0",
        f"--db={db}",
        "--log-level=warning",
        *limits,
        source=source,
    )


def relay_server(*options: str) -> contextlib.AbstractContextManager[Process]:
    return started(str(Path(__file__).with_name("relay.py")), *options)


class Game(msgspec.Struct):
    actor: int | None


class View(msgspec.Struct):
    commitment: str = ""  # A server of an earlier release has one, and its players answer it.


class Message(msgspec.Struct):
    """The fields of the server's messages that a client needs in order to play."""

    type: str
    turn: int = 0
    code: str = ""
    game: Game | None = None
    table: View | None = None


decode = msgspec.json.Decoder(Message).decode


async def send(socket: aiohttp.ClientWebSocketResponse, **message: object) -> None:
    await socket.send_frame(msgspec.json.encode(message), aiohttp.WSMsgType.TEXT)


class Table:
    """The clients at one table of our server.

    A roll is timed from when it is sent until the last client gets its update.
    """

    def __init__(self) -> None:
        self.code = ""
        self._sockets: list[aiohttp.ClientWebSocketResponse] = []
        self._listeners: list[asyncio.Task[None]] = []
        self._last = Message("update")
        self._clients_waiting = 0
        self._heard: asyncio.Future[None] = asyncio.Future()

    async def open(self, session: aiohttp.ClientSession, url: str, players: int, watchers: int) -> None:
        for seat in range(players + watchers):
            socket, name = await session.ws_connect(f"{url}/ws"), f"Guest {secrets.token_hex(3)}"
            await send(
                socket,
                type="hello",
                version=1,
                token=secrets.token_hex(16),
                code=self.code,
                name=name,
                tolerant=True,  # as the page of an earlier release said
            )
            self.code = decode(await socket.receive_str()).code
            if 0 < seat < players:
                await send(socket, type="join", name=name)
            await send(socket, type="ping")
            while decode(await socket.receive_str()).type != "pong":
                pass
            self._add(socket, contributes=seat < players)

    def _add(self, socket: aiohttp.ClientWebSocketResponse, contributes: bool) -> None:
        self._sockets.append(socket)
        self._listeners.append(asyncio.create_task(self._listen(socket, contributes)))

    async def _listen(self, socket: aiohttp.ClientWebSocketResponse, contributes: bool) -> None:
        turn, commitment = 0, ""
        async for frame in socket:
            message = decode(frame.data)
            if message.type == "error":
                self._heard.set_exception(RuntimeError(frame.data))
            if contributes and message.table and message.table.commitment != commitment:
                commitment = message.table.commitment  # Contribute once a game, as the page does.
                await send(socket, type="contribute", commitment=commitment, randomness=secrets.token_hex(16))
            if message.turn > turn:
                turn, self._last = message.turn, message
                self._clients_waiting -= 1
                if not self._clients_waiting:
                    self._heard.set_result(None)

    async def _command(self, seat: int, kind: str, turn: int) -> float:
        self._clients_waiting, self._heard = len(self._sockets), asyncio.Future()
        start = time.perf_counter()
        await send(self._sockets[seat], type=kind, turn=turn)
        await self._heard
        return time.perf_counter() - start

    @property
    def over(self) -> bool:
        return self._last.game is None or self._last.game.actor is None

    async def roll(self) -> float:
        if self.over:
            await self._command(0, "start", self._last.turn)
        return await self._command(self._last.game.actor, "roll", self._last.turn)


class RelayTable(Table):
    async def open(self, session: aiohttp.ClientSession, url: str, players: int, watchers: int) -> None:
        name = secrets.token_hex(8)
        for _ in range(players + watchers):
            self._add(await session.ws_connect(f"{url}/{name}"), contributes=False)

    async def roll(self) -> float:
        return await self._command(self._last.turn % len(self._sockets), "roll", self._last.turn + 1)


def session() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), timeout=aiohttp.ClientTimeout())


async def open_tables(
    kind: Callable[[], Table],
    clients: aiohttp.ClientSession,
    url: str,
    count: int,
    players: int,
    watchers: int,
) -> list[Table]:
    tables = [kind() for _ in range(count)]
    for start in range(0, count, 100):
        await asyncio.gather(
            *(table.open(clients, url, players, watchers) for table in tables[start : start + 100])
        )
    return tables


async def roll_for(tables: list[Table], seconds: float, rate: float | None) -> list[float]:
    """Roll at all the tables for `seconds`, and return the duration of each roll.

    `rate` is the rolls a second for all tables together. Without it, each table rolls as fast as it can.
    """
    start, durations = time.perf_counter(), []

    async def play(table: Table) -> None:
        gap = len(tables) / rate if rate else 0
        due = start + random.random() * gap
        while max(due, time.perf_counter()) < start + seconds:
            if rate:
                await asyncio.sleep(due - time.perf_counter())
            durations.append(await table.roll())
            due += gap

    async with asyncio.timeout(seconds + 30):
        await asyncio.gather(*map(play, tables))
    return durations
