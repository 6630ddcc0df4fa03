"""The programs that can make a tunnel: cloudflared, whose habits are known, and any other command."""

import shlex
import shutil
import sys
from collections.abc import Mapping
from pathlib import PurePath

from msgspec import Struct

from leftrightcenter.engine.errors import GameError, excerpt

PORT = "{port}"
CLOUDFLARED_DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases"
INSTALL_COMMANDS = {
    "darwin": "brew install cloudflared",
    "win32": "winget install --id Cloudflare.cloudflared",
}
# Cloudflare's DNS has an address 3 to 6 seconds after it is printed, and resolvers cache a look-up that fails.
DNS_SECONDS = 8.0


class Provider(Struct, frozen=True):
    """A tunnel command, and what is known about it.

    `operator` is the company whose servers carry the traffic. `settle_seconds` pass between the printing of an
    address and the first request to it. `hints` maps a pattern in a complaint to the likely reason why the tunnel
    does not work. `fatal_once_open` maps a text that says that a tunnel has stopped working for good to the cause.
    """

    words: tuple[str, ...]
    operator: str = ""
    sets_forwarded_for: bool = False
    settle_seconds: float = 0.3
    own_sites: tuple[str, ...] = ()
    fatal_once_open: Mapping[str, GameError] = {}
    hints: Mapping[str, GameError] = {}

    @property
    def name(self) -> str:
        return excerpt(PurePath(self.words[0]).stem)

    def command(self, port: int) -> list[str]:
        return [word.replace(PORT, str(port)) for word in self.words]


def cloudflared() -> Provider:
    program = shutil.which("cloudflared")
    if not program:
        raise GameError(
            "tunnel",
            "A tunnel needs cloudflared, which is free and needs no account; to install it, use: {way}",
            way=INSTALL_COMMANDS.get(sys.platform, CLOUDFLARED_DOWNLOADS),
        )
    return Provider(
        (
            program,
            "tunnel",
            "--config=",  # The user's own config.yaml would send the requests elsewhere.
            "--no-autoupdate",
            *("--protocol", "http2"),  # The default is QUIC, which many networks block.
            *("--url", f"http://127.0.0.1:{PORT}"),
        ),
        operator="Cloudflare",
        sets_forwarded_for=True,
        settle_seconds=DNS_SECONDS,
        own_sites=("https://api.trycloudflare.com",),
        # A new tunnel's first connection may get this answer too, and cloudflared then tries again by itself.
        fatal_once_open={
            "Unauthorized: Tunnel not found": GameError(
                "tunnel", "Cloudflare has dropped the tunnel, as it does when a computer sleeps."
            ),
        },
        hints={
            "429 Too Many": GameError("tunnel", "Cloudflare says that too many tunnels were asked for."),
            r"(?i)^(?!.*(quic|udp)).*\b7844\b": GameError(
                "tunnel",
                "This network blocks port 7844, which cloudflared needs; try another, such as a phone's hotspot.",
            ),
        },
    )


def from_command(text: str) -> Provider:
    """Split a command into words as a shell would. No shell runs it."""
    try:
        words = shlex.split(text.replace("\\", "\\\\") if sys.platform == "win32" else text)
    except ValueError:
        words = []
    if not any(PORT in word for word in words[1:]):
        raise GameError(
            "usage",
            '--share-command takes a command with {port} in it and with its quotes closed, not "{text}".',
            port=PORT,
            text=excerpt(text),
        )
    program = shutil.which(words[0])
    if not program:
        raise GameError(
            "tunnel",
            'There is no program called "{name}"; install it, or correct --share-command.',
            name=excerpt(words[0], 120),
        )
    return Provider((program, *words[1:]))
