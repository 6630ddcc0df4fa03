"""Runs one `Room` on the event loop: it passes in what happens, and carries out the room's outputs."""

import asyncio
import math
import secrets
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from aiohttp import WSCloseCode

from leftrightcenter.engine.errors import GameError
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.log.damage import Damage
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.schema import not_stored
from leftrightcenter.online.outbox import Output, Presence, Say, Ticket, Wake
from leftrightcenter.online.room import Room
from leftrightcenter.server.client import Client, frame, send
from leftrightcenter.server.limits import Limits
from leftrightcenter.server.logs import log, note_damage
from leftrightcenter.server.services import Services
from leftrightcenter.storage.store import StoreError
from leftrightcenter.table.rows import Head

SLOWED_SECONDS = 1.0


class Driver:
    def __init__(
        self, journal: Journal, limits: Limits, services: Services, on_end: Callable[[Room], None]
    ) -> None:
        """`on_end` is called once the table is gone, or has failed."""
        self.room = Room(journal, limits, secrets.token_bytes, time.time)
        self.used_at = time.monotonic()
        self._ended = False
        self._on_end = on_end
        self._services = services
        self._timer: asyncio.TimerHandle | None = None
        self._changed = asyncio.Event()

    def arrive(self, client: Client, welcome: wire.Welcome) -> None:
        self._feed(self.room.arrive, client, welcome)

    def receive(self, client: Client, request: wire.Request) -> None:
        self._feed(self.room.receive, client, request)

    def leave(self, client: Client) -> None:
        self.used_at = time.monotonic()
        self._feed(self.room.leave, client)

    def hear(self, head: Head | None) -> None:
        self._feed(self.room.hear, head)

    async def catch_up(self, head: Head | None) -> None:
        self.hear(head)
        await self.until(lambda: not self.room.catching_up)
        if head and head.seq > self.room.journal.seq and not self.room.gone:
            raise not_stored()

    async def until(self, condition: Callable[[], bool]) -> None:
        """Wait until `condition` holds or the room has ended. It is checked again after each input to the room."""
        while not (condition() or self._ended):
            await self._changed.wait()

    def _feed(self, room_input: Callable[..., list[Output]], *arguments: object) -> None:
        if self._ended:
            return
        try:
            self._carry_out(room_input(*arguments, time.monotonic()))
            self._ended = self.room.gone
        except Exception as error:
            # The room may be half way through a change, so it is dropped. Its clients reconnect to a fresh load.
            note_damage(error) if isinstance(error, Damage) else log.exception("table failed")
            self._ended = True
            for client in cast("list[Client]", self.room.connections.local):
                client.close(WSCloseCode.INTERNAL_ERROR)
            self._services.store.set_present(self.room.journal.code, ())
        if self._ended:
            self._on_end(self.room)
        self._changed.set()  # This wakes those who wait now, and the next line lets later ones wait.
        self._changed.clear()

    def _carry_out(self, outputs: list[Output]) -> None:
        for output in outputs:
            if type(output) is Ticket:
                work = self._services.perform(self.room.journal.code, output.effect)
                work.add_done_callback(partial(self._feed, self._answer, output))
            elif type(output) is Say:
                clients = cast("Sequence[Client]", output.connections)
                send(clients, frame(output.message))
                for client in clients if output.last else ():
                    client.close(WSCloseCode.POLICY_VIOLATION)
            elif isinstance(output, Wake):
                self._set_timer(output.at)
            elif isinstance(output, Presence):
                self._services.store.set_present(self.room.journal.code, output.devices)

    def _answer(self, ticket: Ticket, work: asyncio.Future[object], now: float) -> list[Output]:
        if work.cancelled():  # The server is stopping.
            return []
        if isinstance(error := work.exception(), StoreError):
            self._services.note_failure(ticket.effect, work)
            error = not_stored()
        return self.room.answer(ticket, error if isinstance(error, GameError) else work.result(), now)

    def _set_timer(self, at: float) -> None:
        if self._timer:
            self._timer.cancel()
        loop, delay = asyncio.get_running_loop(), at - time.monotonic()
        self._timer = loop.call_later(delay, self._feed, self._wake, at) if at < math.inf else None

    def _wake(self, due: float, now: float) -> list[Output]:
        """Wake the room, and charge that to the address of one of its clients. If all are over the limit, wait."""
        buckets = (
            connection.allowance.bot_moves for connection in cast("list[Client]", self.room.connections.local)
        )
        bucket = next((bucket for bucket in buckets if bucket.left() >= 1), None)
        if bucket is None:
            return [Wake(now + SLOWED_SECONDS)]
        bucket.use()
        return self.room.wake(max(now, due))  # A timer may fire slightly early.
