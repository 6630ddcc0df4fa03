"""Claims the server's ports. Callers wait in a socket's backlog until the server begins to accept them."""

import contextlib
import socket

from leftrightcenter.engine.errors import GameError

BACKLOG = 1024


def listen(host: str, port: int, opened: contextlib.AsyncExitStack) -> list[socket.socket]:
    """Return a listening socket for each of the host's addresses. `opened` closes them."""
    try:
        found = socket.getaddrinfo(host or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
        return [
            opened.enter_context(socket.create_server(address, family=family, backlog=BACKLOG))
            for family, _, _, _, address in dict.fromkeys(found)
        ]
    except (OSError, UnicodeError) as error:
        raise GameError(
            "port",
            "Cannot listen on {host}, port {port}: {cause}; choose another --port or --host.",
            host=host,
            port=port,
            cause=str(getattr(error, "strerror", error)).partition(" (")[0],
        ) from None


def port_of(sockets: list[socket.socket]) -> int:
    return int(sockets[0].getsockname()[1])
