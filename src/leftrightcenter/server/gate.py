"""Tracks the clients of this node, and the rate limits of each address."""

import asyncio
import contextlib
from collections.abc import Iterator

from leftrightcenter.engine.errors import GameError
from leftrightcenter.server.client import Client
from leftrightcenter.server.limits import Allowance, Limits

PULSE_PARTS = 200


class Gate:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.clients: set[Client] = set()
        self._allowances: dict[str, Allowance] = {}

    def allowance(self, address: str) -> Allowance:
        if address not in self._allowances:
            self._allowances[address] = Allowance(self.limits)
        return self._allowances[address]

    @contextlib.contextmanager
    def passage(self, client: Client, allowance: Allowance) -> Iterator[None]:
        """Count a connection for as long as it lasts, or refuse it."""
        allowance.connects.use()
        if (
            len(self.clients) >= self.limits.connections
            or allowance.connections >= self.limits.connections_an_address
        ):
            raise GameError("busy", "This server has all the connections it can take; try again later.")
        self.clients.add(client)
        allowance.connections += 1
        try:
            yield
        finally:
            self.clients.discard(client)
            allowance.connections -= 1

    async def check_pulses(self) -> None:
        """Ping all clients in rounds, a slice at a time, and drop the silent ones.

        That costs far less than a timer for each client that every message resets.
        """
        while True:
            clients = list(self.clients)
            for part in range(PULSE_PARTS):
                for client in clients[part::PULSE_PARTS]:
                    client.check_pulse()
                await asyncio.sleep(self.limits.silent_seconds / 2 / PULSE_PARTS)

    async def forget_idle(self) -> None:
        while True:
            await asyncio.sleep(self.limits.idle_seconds / 2)
            self._allowances = {
                address: left for address, left in self._allowances.items() if not left.unused
            }
