"""A client of the documented protocol."""

import asyncio
import contextlib
import json
import secrets

import aiohttp

from tests.support.programs import until
from tests.support.world import unpaid


class Device:
    def __init__(self, session, url):
        self.session, self.url = session, url
        self.token = secrets.token_hex(16)
        self.code = self.table = self.game = self.turn = None
        self.received = []
        self.lines = {}

    async def connect(self, code=None, name="", headers=None, **hello):
        """Returns the first message: a welcome or an error."""
        self.socket = await self.session.ws_connect(f"{self.url}/ws", headers=headers)
        hello = {"version": 1, "token": self.token, "code": code or self.code or "", "name": name} | hello
        await self.socket.send_json({"type": "hello", **hello})
        first = await self.socket.receive_json()
        if first["type"] == "welcome":
            self.code, self.id = first["code"], first["device"]
            self._hear(await self.socket.receive_json())
            self.listening = asyncio.create_task(self._listen())
        return first

    async def _listen(self):
        async for message in self.socket:
            if message.type is aiohttp.WSMsgType.TEXT:
                self._hear(json.loads(message.data))

    def _hear(self, message):
        self.received.append(message)
        if message["type"] == "update":
            self.turn, self.game, self.table = (
                message["turn"],
                message["game"],
                message.get("table", self.table),
            )
            for line in message["lines"]:
                assert self.lines.setdefault(line["id"], line["event"]) == line["event"]

    async def send(self, kind, /, **fields):
        await self.socket.send_json({"type": kind, "turn": self.turn, **fields})

    async def outcome(self):
        """Wait until all that was sent has been dealt with, and return the code of the last error, if any."""
        start = len(self.received)
        with contextlib.suppress(ConnectionError):
            await self.socket.send_json({"type": "ping"})
        await until(lambda: {"type": "pong"} in self.received[start:] or self.listening.done(), step=0.001)
        return next(
            (message["code"] for message in reversed(self.received[start:]) if message["type"] == "error"),
            None,
        )

    async def do(self, kind, /, **fields):
        await self.send(kind, **fields)
        return await self.outcome()

    async def agree(self, key):
        """Say "I'm in" for each of this device's seats."""
        await until(lambda: self.table["ante_key"] == key)
        for seat in (seat for seat in self.table["seats"] if seat["device"] == self.id):
            assert await self.do("ante", name=seat["name"], on=True, key=key) is None

    async def reply(self, question):
        start = len(self.received)
        await self.send("ask", question=question)
        await until(lambda: any(m["type"] in ("reply", "error") for m in self.received[start:]), 100)
        return next(m for m in self.received[start:] if m["type"] in ("reply", "error"))

    def events(self, kind):
        return [event for event in self.lines.values() if event["type"] == kind]

    @property
    def payments(self):
        return unpaid(self.table)

    @property
    def names(self):
        return [seat["name"] for seat in self.table["seats"]]

    @property
    def my_turn(self):
        actor = self.game and self.game["actor"]
        mine = [seat["name"] for seat in self.table["seats"] if seat["device"] == self.id]
        return actor is not None and self.table["setup"]["names"][actor] in mine

    async def get(self, path, **headers):
        headers = {"Authorization": f"Bearer {self.token}", **headers}
        async with self.session.get(self.url + path, headers=headers) as response:
            return response.status, await response.read()


class Devices(contextlib.AbstractAsyncContextManager):
    def __init__(self):
        self._session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0, force_close=True))

    def __call__(self, server):
        return Device(self._session, server.url)

    async def seated(self, *servers, start=True, **settings):
        """Ann, Bob and so on at one table, one for each of `servers`."""
        host, *guests = people = [self(server) for server in servers]
        await host.connect(name="Ann")
        for guest, name in zip(guests, ("Bob", "Cy", "Di"), strict=False):
            await guest.connect(host.code)
            assert await guest.do("join", name=name) is None
        assert await host.do("configure", **settings) is None
        for guest in guests if host.table["ante_key"] else ():
            await guest.agree(host.table["ante_key"])
        if start:
            assert await host.do("start") is None
            await until(lambda: all(person.game for person in people))
        return people

    async def __aexit__(self, *_):
        await self._session.close()


async def play_out(*people):
    """Everybody rolls on their turn until the game is over."""
    async with asyncio.timeout(120):
        while any(person.game["phase"] != "over" for person in people):
            for person in people:
                if person.my_turn:
                    await person.do("roll")
            await asyncio.sleep(0.002)
