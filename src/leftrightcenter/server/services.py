"""Performs the effects of all tables on this node, with the store and the odds worker."""

import asyncio
import logging
from collections.abc import Hashable
from functools import partial
from typing import Any, TypeVar

from leftrightcenter.engine.prospects import OddsQuestion
from leftrightcenter.odds.live.client import OddsClient
from leftrightcenter.online.effects import Effect, Performer, Task
from leftrightcenter.server.logs import SparingLog
from leftrightcenter.storage.store import Store, StoreError
from leftrightcenter.table.rows import Write

T = TypeVar("T")


class Services(Performer):
    store: Store

    def __init__(self, store: Store, odds_client: OddsClient) -> None:
        self.store = store
        self._odds_client = odds_client
        self._log = SparingLog()
        self._shared: dict[Hashable, asyncio.Task[Any]] = {}

    async def close(self) -> None:
        for task in self._shared.values():
            task.cancel()
        self._odds_client.close()
        await self.store.close()

    def perform(self, code: str, effect: Effect) -> asyncio.Future[Any]:
        if type(effect) is Write:  # The driver notes its failure, which saves every roll a callback.
            return self.store.append(effect)
        work = asyncio.ensure_future(super().perform(code, effect))
        work.add_done_callback(partial(self.note_failure, effect))
        return work

    def _ask(self, question: OddsQuestion[T]) -> asyncio.Future[T | None]:
        return asyncio.wrap_future(self._odds_client.ask(question))

    def note_failure(self, effect: Effect, work: asyncio.Future[Any]) -> None:
        if not work.cancelled() and isinstance(error := work.exception(), StoreError):
            self._log.note(f"{type(effect).__name__.lower()} failed", logging.ERROR, cause=str(error))

    async def share(self, code: str, purpose: Hashable, task: Task[T]) -> T:
        """Run a read-only task.

        If one with the same code and purpose is already running, share its result instead.
        """
        key = code, purpose
        if key not in self._shared:
            self._shared[key] = asyncio.create_task(self.run(code, task))
            self._shared[key].add_done_callback(lambda _: self._shared.pop(key))
        result: T = await asyncio.shield(self._shared[key])
        return result
