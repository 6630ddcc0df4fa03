"""Performs a table's effects in the browser, with its storage and a second worker for the odds."""

import asyncio
from functools import partial
from typing import TypeVar, assert_never

import msgspec

from leftrightcenter.app.rpc import Channel, Failed
from leftrightcenter.app.store import BrowserStore
from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.prospects import OddsQuestion
from leftrightcenter.online import effects
from leftrightcenter.table.rows import Write

T = TypeVar("T")


class Services:
    def __init__(self, page: Channel) -> None:
        self.store = BrowserStore(page)
        self._page = page

    async def perform(self, code: str, effect: effects.Effect) -> object:
        match effect:
            case Write():
                return await self.store.append(effect)
            case effects.Read(after, most):
                return await self.store.read(code, after, most)
            case effects.ReadArchive(after, most):
                return await self.store.games(code, after, most)
            case effects.Erase():
                await self.store.delete(code)
            case effects.GiveWay():
                await asyncio.sleep(0)
            case OddsQuestion():
                return await self._odds(effect)
            case _:
                assert_never(effect)
        return None

    async def run(self, code: str, task: effects.Task[T]) -> T:
        return await effects.run_task(task, partial(self.perform, code))

    async def _odds(self, question: OddsQuestion[T]) -> T | None:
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
