"""The server reaches itself through an address, over HTTP and a WebSocket, before it gives the address out."""

import contextlib
import secrets

import aiohttp
from aiohttp import web

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.http_client import new_session

CHECK_PATH = "/tunnel-check"
SECONDS = 8.0


class SelfCheck:
    """Both ends of the check. The identity is never part of the request, so no other site can echo it."""

    def __init__(self) -> None:
        self._identity = secrets.token_hex(16)

    async def answer(self, request: web.Request) -> web.StreamResponse:
        socket = web.WebSocketResponse(compress=False, timeout=2, max_msg_size=1024)
        if not socket.can_prepare(request):
            return web.Response(text=self._identity, headers={"Cache-Control": "no-store"})
        await socket.prepare(request)
        await socket.send_str(self._identity)
        await socket.close()
        return socket

    async def fault_of(self, origin: str) -> GameError | None:
        """Return why `origin` does not lead to this very server, or None if it does."""
        # A new session has no cached look-up, and no connection that only seems to be alive.
        async with new_session(SECONDS) as session:
            try:
                async with session.get(origin + CHECK_PATH, allow_redirects=False) as response:
                    if response.status != 200:
                        return _no_answer(f"HTTP {response.status}")
                    if await response.content.readexactly(len(self._identity)) != self._identity.encode():
                        return _no_answer("HTTP 200")
            except TimeoutError:
                return GameError("tunnel", "The tunnel does not answer.")
            except (OSError, EOFError, ValueError, aiohttp.ClientError) as error:
                return _no_answer(_cause_of(error))
            with contextlib.suppress(OSError, aiohttp.ClientError):
                async with session.ws_connect(origin + CHECK_PATH) as socket:
                    if (await socket.receive(SECONDS)).data == self._identity:
                        return None
        return GameError("websockets", "The tunnel carries pages but not WebSockets, which the game needs.")


def _no_answer(cause: str) -> GameError:
    return GameError("tunnel", "The tunnel's address does not lead to this server ({cause}).", cause=cause)


def _cause_of(error: Exception) -> str:
    """Name a failure without its address, which aiohttp's own texts would quote."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return "TLS: " + excerpt(getattr(error.certificate_error, "verify_message", ""), 80)
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return "DNS"
    return type(error).__name__
