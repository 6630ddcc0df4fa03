"""Tracks the clients of this node, the rate limits of each address, and who may open a table."""

import asyncio
import contextlib
from collections.abc import Iterator

from leftrightcenter.engine.errors import GameError
from leftrightcenter.server.client import Client
from leftrightcenter.server.limits import Allowance, Limits
from leftrightcenter.server.password import Password

PING_SLICES = 200


class Gate:
    def __init__(self, limits: Limits, password: Password | None = None) -> None:
        self.limits = limits
        self.password = password
        self.clients: set[Client] = set()
        self._allowances: dict[str, Allowance] = {}

    def allowance(self, address: str) -> Allowance:
        if address not in self._allowances:
            self._allowances[address] = Allowance(self.limits)
        return self._allowances[address]

    @contextlib.contextmanager
    def admit(self, client: Client) -> Iterator[None]:
        """Count a connection for as long as it lasts, or refuse it."""
        allowance = client.allowance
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

    async def ping_clients(self) -> None:
        """Ping all clients in rounds, a slice at a time, and drop the silent ones.

        That costs far less than a timer for each client that every message resets.
        """
        while True:
            clients = list(self.clients)
            for part in range(PING_SLICES):
                for client in clients[part::PING_SLICES]:
                    client.check_alive()
                await asyncio.sleep(self.limits.silent_seconds / 2 / PING_SLICES)

    async def forget_idle(self) -> None:
        while True:
            await asyncio.sleep(self.limits.idle_seconds / 2)
            self._allowances = {
                address: left for address, left in self._allowances.items() if not left.unused
            }
