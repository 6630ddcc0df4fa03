"""How the tunnel is doing, for the terminal, the invitations and the connected devices."""

import asyncio
from collections.abc import AsyncIterator
from typing import Literal

from msgspec import Struct

from leftrightcenter.engine.errors import GameError

Phase = Literal["starting", "checking", "open", "silent", "failed"]


class Report(Struct, frozen=True):
    """One step in a tunnel's life.

    While it is `checking`, it has printed an address that has not worked yet. A `silent` tunnel does not
    answer, and is given time to recover with the same address. A `failed` one has been ended, and starts
    again after `retry_seconds`. `last_words` are those of its program.
    """

    phase: Phase
    cause: GameError | None = None
    retry_seconds: float = 0
    last_words: str = ""


class TunnelStatus:
    def __init__(self) -> None:
        self.report = Report("starting")
        self.last_url: str | None = None
        self.has_failed = False
        self._followers: set[asyncio.Queue[Report]] = set()

    @property
    def url(self) -> str | None:
        """The tunnel's origin, while it is known to work."""
        return self.last_url if self.report.phase == "open" else None

    def publish(self, report: Report, url: str | None = None) -> None:
        self.report, self.last_url = report, url or self.last_url
        self.has_failed |= report.phase in ("silent", "failed")
        for follower in self._followers:
            follower.put_nowait(report)

    async def reports(self) -> AsyncIterator[Report]:
        """Yield the present report, and then each new one."""
        follower: asyncio.Queue[Report] = asyncio.Queue()
        follower.put_nowait(self.report)
        self._followers.add(follower)
        try:
            while True:
                yield await follower.get()
        finally:
            self._followers.discard(follower)
