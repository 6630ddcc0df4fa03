"""A `Connection` over a WebSocket, and the batched writing of frames to it."""

import asyncio
import struct
from collections.abc import Sequence

from aiohttp import web

from leftrightcenter.online.connection import Connection
from leftrightcenter.online.log.journal import encode
from leftrightcenter.online.protocol import Response
from leftrightcenter.server.limits import Allowance
from leftrightcenter.server.tasks import spawn


def frame(message: Response) -> bytes:
    """Build a whole WebSocket text frame (RFC 6455, 5.2), so that the same bytes can go to every client.

    aiohttp would build the frame again for each client, and make the sender wait for the slowest reader.
    """
    payload = encode(message)
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", 0x81, size) + payload
    if size < 65536:
        return struct.pack("!BBH", 0x81, 126, size) + payload
    return struct.pack("!BBQ", 0x81, 127, size) + payload


def pong_frame(payload: bytes) -> bytes:
    return struct.pack("!BB", 0x8A, len(payload)) + payload


_PING_FRAME = b"\x89\x00"


class Client(Connection):
    def __init__(
        self,
        socket: web.WebSocketResponse,
        transport: asyncio.Transport,
        most_unsent: int,
        languages: Sequence[str],
        allowance: Allowance,
    ) -> None:
        super().__init__(languages)
        self._socket = socket
        self.allowance = allowance
        self.transport = transport
        self.most_unsent = most_unsent
        self.open = True
        self.silent = self.hung_up = False

    def send(self, data: bytes) -> None:
        if self.open:
            send((self,), data)

    def close(self, code: int) -> None:
        if self.open:
            self.open = False
            spawn(self._hang_up(code))

    async def _hang_up(self, code: int) -> None:
        """Close the socket. This runs as a task, so that the frames already queued are written first."""
        self.hung_up = True
        await self._socket.close(code=code, drain=False)

    def check_alive(self) -> None:
        """Drop a client that has not answered since the last check. Browsers answer even in a background tab."""
        if self.silent:
            self.transport.abort()
        elif self.device:
            self.silent = True
            self.send(_PING_FRAME)


_queued: list[tuple[Sequence[Client], bytes]] = []


def send(clients: Sequence[Client], data: bytes) -> None:
    """Queue `data` without waiting. All queued frames are written together in the event loop's next iteration."""
    if not _queued:
        asyncio.get_running_loop().call_soon(_flush)
    _queued.append((clients, data))


def _flush() -> None:
    """Write all queued frames. System calls cost far less back to back than with other Python code between them."""
    batch = _queued.copy()
    _queued.clear()
    for clients, data in batch:
        for client in clients:
            transport = client.transport
            if transport.get_write_buffer_size() > client.most_unsent:
                transport.abort()  # The client has stopped reading.
            elif not (transport.is_closing() or client.hung_up):
                transport.write(data)
