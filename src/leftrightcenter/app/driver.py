"""Runs a `Room` in the browser, for one connection of the page.

Each tab is a node of its own. If two tabs write the same entry, the store takes only the first.
"""

import asyncio
import math
import secrets
import time
from collections.abc import Callable

from leftrightcenter.app.rpc import Channel
from leftrightcenter.app.services import Services
from leftrightcenter.engine.errors import GameError
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.connection import Connection
from leftrightcenter.online.log.damage import Damage
from leftrightcenter.online.log.journal import Journal, encode
from leftrightcenter.online.outbox import Output, Say, Ticket, Wake
from leftrightcenter.online.room import Room
from leftrightcenter.server.limits import Limits
from leftrightcenter.table.rows import Head

DEVICE = "phone"
"""The app uses this one device id for every seat, so a table survives a lost token or a move to another phone."""


class Driver:
    def __init__(self, page: Channel, services: Services, socket: int) -> None:
        self.connection = Connection()
        self.connection.device = DEVICE
        self.room: Room | None = None
        self.open = True
        self._page, self._services, self._socket = page, services, socket
        self._timer: asyncio.TimerHandle | None = None

    def arrive(self, journal: Journal) -> None:
        self.room = Room(journal, Limits(), secrets.token_bytes(32))
        self._feed(Room.arrive, self.connection, wire.Welcome(wire.VERSION, journal.code, DEVICE, None))

    def receive(self, request: wire.Request) -> None:
        self._feed(Room.receive, self.connection, request)

    def look(self) -> None:
        """Make the room read the log again, because another tab may have added to it."""
        if self.room:
            self._feed(Room.hear, Head(self.room.journal.seq + 1, frozenset()))

    def say(self, message: wire.Response) -> None:
        self._page.tell("say", self._socket, encode(message).decode())

    def hang_up(self) -> None:
        self.open = False
        self._page.tell("hang_up", self._socket)

    def _feed(self, room_input: Callable[..., list[Output]], *arguments: object) -> None:
        if not (self.open and self.room):
            return
        try:
            outputs = room_input(self.room, *arguments, time.monotonic())
        except Damage:  # The page reconnects, and loading the table then reports the damage.
            self.hang_up()
            return
        for output in outputs:
            if isinstance(output, Ticket):
                self._page.spawn(self._perform(self.room.journal.code, output))
            elif isinstance(output, Say):
                self.say(output.message)
                if output.last:
                    self.hang_up()
            elif isinstance(output, Wake):
                self._set_timer(output.at)

    async def _perform(self, code: str, ticket: Ticket) -> None:
        try:
            result = await self._services.perform(code, ticket.effect)
        except GameError as error:
            result = error
        self._feed(Room.answer, ticket, result)

    def _set_timer(self, at: float) -> None:
        if self._timer:
            self._timer.cancel()
        loop, delay = asyncio.get_running_loop(), max(at - time.monotonic(), 0)
        self._timer = (
            loop.call_later(delay, lambda: self._page.spawn(self._wake(at))) if at < math.inf else None
        )

    async def _wake(self, due: float) -> None:
        self._feed(lambda room, now: room.wake(max(now, due)))  # A timer may fire slightly early.
