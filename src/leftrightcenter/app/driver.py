"""Runs a `Room` in the browser, for one connection of the page.

Each tab is a node of its own. If two tabs write the same entry, the store takes only the first.
"""

import asyncio
import contextlib
import math
import secrets
import time
from collections.abc import Callable, Iterator

from leftrightcenter.app.rpc import Channel
from leftrightcenter.app.services import Services
from leftrightcenter.engine.errors import GameError
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.connection import Connection
from leftrightcenter.online.limits import TableLimits
from leftrightcenter.online.log.damage import Damage
from leftrightcenter.online.log.journal import Journal, encode
from leftrightcenter.online.outbox import Output, Say, Ticket, Wake
from leftrightcenter.online.room import Room
from leftrightcenter.table.rows import Head

DEVICE = "phone"
"""The app uses this one device id for every seat, so a table survives a lost token or a move to another phone."""

Faults = set[tuple[str, int]]
"""Where rooms have failed, as a table's code and the number of its last entry."""

_ASKED_BY_PLAYERS = ("odds", "split")  # The page asks its other questions about the odds by itself.


def fault() -> GameError:
    return GameError(
        "fault", "That failed because of a fault in the game. Every roll that was told is stored."
    )


class Driver:
    def __init__(self, page: Channel, services: Services, socket: int, faults: Faults) -> None:
        """All of a worker's drivers share `faults`."""
        self.connection = Connection()
        self.connection.device = DEVICE
        self.room: Room | None = None
        self.open = True
        self._page, self._services, self._socket, self._faults = page, services, socket, faults
        self._timer: asyncio.TimerHandle | None = None

    def arrive(self, journal: Journal) -> None:
        self.room = Room(journal, TableLimits(), secrets.token_bytes, time.time)
        self._feed(Room.arrive, self.connection, wire.Welcome(wire.VERSION, journal.code, DEVICE, None))

    def receive(self, request: wire.Request) -> None:
        if isinstance(request, wire.Ask) and request.question in _ASKED_BY_PLAYERS:
            self._page.tell("odds_asked")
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

    @contextlib.contextmanager
    def guarded(self) -> Iterator[None]:
        """End this connection if the block raises, since the room may be half way through a change.

        The page reconnects to a fresh load, and sends its last move again. If that fails in the same place, or
        the load itself fails, the player is told instead.
        """
        try:
            yield
        except Damage:  # Loading the table reports the damage.
            self.hang_up()
        except Exception as error:
            self._page.report(error)
            place = self.room and (self.room.journal.code, self.room.journal.seq)
            if place and place not in self._faults:
                self._faults.add(place)
            else:
                self.say(self.connection.error(fault(), "hello", final=True))
            self.hang_up()

    def _feed(self, room_input: Callable[..., list[Output]], *arguments: object) -> None:
        if self.open and self.room:
            with self.guarded():
                self._carry_out(self.room.journal.code, room_input(self.room, *arguments, time.monotonic()))

    def _carry_out(self, code: str, outputs: list[Output]) -> None:
        for output in outputs:
            if isinstance(output, Ticket):
                self._page.spawn(self._perform(code, output))
            elif isinstance(output, Say):
                self.say(output.message)
                if output.last:
                    self.hang_up()
            elif isinstance(output, Wake):
                self._set_timer(output.at)

    async def _perform(self, code: str, ticket: Ticket) -> None:
        with self.guarded():
            try:
                result = await self._services.perform(code, ticket.effect)
            except GameError as error:
                result = error
            self._feed(Room.answer, ticket, result)

    def _set_timer(self, at: float) -> None:
        if self._timer:
            self._timer.cancel()
        loop, delay = asyncio.get_running_loop(), max(at - time.monotonic(), 0)
        self._timer = loop.call_later(delay, self._wake, at) if at < math.inf else None

    def _wake(self, due: float) -> None:
        self._feed(lambda room, now: room.wake(max(now, due)))  # A timer may fire slightly early.
