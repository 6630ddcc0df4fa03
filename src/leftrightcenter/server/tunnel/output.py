"""Reads what a tunnel prints: the addresses that may be its own, and its complaints."""

import asyncio
import re
import time
from collections import deque
from urllib.parse import urlsplit

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.server.addresses import is_loopback, origin_in
from leftrightcenter.server.tunnel.providers import Provider

MOST_ADDRESSES = 12
REMEDY_LINES = 2

_COLOURS = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_URL = re.compile(r"https?://(?:\[[0-9a-f:]+\])?[^\s\"'<>()\[\]|,;\\]*", re.IGNORECASE)
_COMPLAINT = re.compile(
    r"\berr\b|error|fail(?!=false)|denied|refused|unable|cannot|could not|not enabled", re.IGNORECASE
)


class Output:
    def __init__(self, provider: Provider, port: int) -> None:
        """`port` is the one that the tunnel forwards to."""
        self._provider, self._port = provider, port
        self._addresses: deque[str] = deque(maxlen=MOST_ADDRESSES)
        self._last_lines: deque[str] = deque(maxlen=2)
        self._complaint: list[str] = []
        self._fatal: dict[str, GameError] = {}
        self.hint: GameError | None = None
        self.printed_at = 0.0  # when the newest address was printed
        self.new_address = asyncio.Event()

    @property
    def addresses(self) -> list[str]:
        """The addresses to try: those with https first, and then the newest first."""
        return sorted(self._addresses, key=lambda url: not url.startswith("https:"))

    @property
    def last_words(self) -> str:
        """Whatever best explains a failure: the last complaint with its remedy, or else the last lines."""
        return " ".join(self._complaint or self._last_lines)

    def forget_words(self) -> None:
        """Call this when the tunnel is seen to work, since what it said until then explains no later failure."""
        self._complaint, self.hint = [], None
        self._fatal |= self._provider.fatal_once_open
        self._last_lines.clear()

    async def follow(self, stream: asyncio.StreamReader) -> GameError | None:
        """Read to the end, or to a line that says that the tunnel is beyond help. Then return its cause."""
        while not stream.at_eof():
            try:
                line = await stream.readline()
            except ValueError:  # The line was too long, and has been dropped.
                continue
            if cause := self.hear(line.decode(errors="replace")):
                return cause
        return None

    def hear(self, line: str) -> GameError | None:
        # An address is not repeated to the user before it is known to work.
        line = " ".join(_URL.sub(self._take_address, _COLOURS.sub("", line)).split())
        if any(map(str.isalnum, line)):
            self._last_lines.append(excerpt(line, 200))
        if _COMPLAINT.search(line):
            self._complaint = [excerpt(line, 300)]
            hints = (hint for pattern, hint in self._provider.hints.items() if re.search(pattern, line))
            self.hint = next(hints, self.hint)
        # A remedy begins with a word, where a log's next entry begins with a date.
        elif 0 < len(self._complaint) <= REMEDY_LINES and line[:1].isalpha():
            self._complaint.append(excerpt(line, 200))
        return next((cause for text, cause in self._fatal.items() if text in line), None)

    def _take_address(self, found: re.Match[str]) -> str:
        """Note an address, and return what stands for it in a quotation. One with a path is not the tunnel's."""
        if found[0].startswith(self._provider.own_sites):
            return "..."
        origin = origin_in(found[0].rstrip(".:!"))
        if not origin:
            return found[0]
        url = urlsplit(origin)
        is_target = is_loopback(url.hostname or "") and url.port == self._port
        if not is_target and origin not in self._addresses:
            self._addresses.appendleft(origin)
            self.printed_at = time.monotonic()
            self.new_address.set()
        return "..."
