"""Performs the effects of all tables on this node, with the store and the odds worker."""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, assert_never

from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.prospects import OddsQuestion
from leftrightcenter.odds.live.client import OddsClient
from leftrightcenter.online import effects
from leftrightcenter.online.log.schema import not_stored
from leftrightcenter.server.logs import note
from leftrightcenter.storage.store import Store, StoreError
from leftrightcenter.table.rows import Write

QUIET_SECONDS = 10  # the shortest time between two log lines about one kind of failure

T = TypeVar("T")


class Services:
    def __init__(self, store: Store, odds_client: OddsClient) -> None:
        self.store = store
        self._odds_client = odds_client
        self._logged_at: dict[type, float] = {}
        self._shared: dict[Hashable, asyncio.Task[Any]] = {}

    async def close(self) -> None:
        for task in self._shared.values():
            task.cancel()
        self._odds_client.close()
        await self.store.close()

    def perform(self, code: str, effect: effects.Effect, done: Callable[[object], None]) -> None:
        """Start an effect. `done` is called with its result, or with the exception if it fails."""
        if isinstance(effect, Write):
            self.store.submit(effect, done)
        else:
            self._start(code, effect).add_done_callback(
                lambda future: None if future.cancelled() else done(future.exception() or future.result())
            )

    def _start(self, code: str, effect: effects.Effect) -> asyncio.Future[Any]:
        match effect:
            case Write():
                return self.store.append(effect)
            case effects.Read(after, most):
                return asyncio.create_task(self.store.read(code, after, most))
            case effects.ReadArchive(after, most):
                return asyncio.create_task(self.store.games(code, after, most))
            case effects.Erase():
                return asyncio.create_task(self.store.delete(code))
            case effects.GiveWay():
                return asyncio.create_task(self.store.give_way())
            case OddsQuestion():
                return asyncio.wrap_future(self._odds_client.ask(effect))
        assert_never(effect)

    def refusal(self, effect: effects.Effect, error: Exception) -> GameError:
        """Convert an effect's failure into the GameError that the room gets.

        An unexpected exception is re-raised.
        """
        if isinstance(error, GameError):
            return error
        if not isinstance(error, StoreError):
            raise error
        now = time.monotonic()
        if now - self._logged_at.get(type(effect), -math.inf) > QUIET_SECONDS:
            self._logged_at[type(effect)] = now
            note(f"{type(effect).__name__.lower()} failed", logging.ERROR, cause=str(error))
        return not_stored()

    async def share(self, code: str, purpose: Hashable, task: effects.Task[T]) -> T:
        """Run a read-only task.

        If one with the same code and purpose is already running, share its result instead.
        """
        key = code, purpose
        if key not in self._shared:
            self._shared[key] = asyncio.create_task(self.run(code, task))
            self._shared[key].add_done_callback(lambda _: self._shared.pop(key))
        result: T = await asyncio.shield(self._shared[key])
        return result

    async def run(self, code: str, task: effects.Task[T]) -> T:
        async def perform(effect: effects.Effect) -> object:
            try:
                return await self._start(code, effect)
            except StoreError as error:
                self.refusal(effect, error)  # This call logs the failure.
                raise

        return await effects.run_task(task, perform)
