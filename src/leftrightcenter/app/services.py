"""Performs a table's effects in the browser, with its storage and a second worker for the odds."""

from typing import TypeVar

import msgspec

from leftrightcenter.app.rpc import Channel, Failed
from leftrightcenter.app.store import BrowserStore
from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.prospects import OddsQuestion
from leftrightcenter.online.effects import Performer

T = TypeVar("T")


class Services(Performer):
    store: BrowserStore

    def __init__(self, page: Channel) -> None:
        self.store = BrowserStore(page)
        self._page = page

    async def _ask(self, question: OddsQuestion[T]) -> T | None:
        try:
            answer = await self._page.ask("odds", msgspec.json.encode(question).decode())
        except Failed as failure:
            raise _odds_off(failure) from None
        return msgspec.convert(answer, question.answer_type)


def _odds_off(failure: Failed) -> GameError:
    """The worker has failed, which says nothing about the position. web/python/crash_guard.js has the minute."""
    if str(failure) == "Killed":
        return GameError(
            "odds-off",
            "The odds are off, because the page closed while they were starting, perhaps for lack of memory. "
            "Close other tabs and apps, and ask again in a minute.",
        )
    return GameError("odds-off", "The odds are not available right now.")
