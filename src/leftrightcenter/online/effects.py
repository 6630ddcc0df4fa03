"""Effects: the I/O and slow work that a table asks its driver to perform.

Work that has to wait is a `Task`: a generator that yields an `Effect`, and is then sent the result, or thrown
a GameError if the effect failed. So it reads like async code, but needs no event loop.
"""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Generator
from typing import Any, Protocol, TypeVar, assert_never

from msgspec import Struct

from leftrightcenter.engine.prospects import OddsQuestion
from leftrightcenter.table.rows import Archive, Stored, Write


class Read(Struct, frozen=True):
    """Read the table. The result is a `Stored`, or None if the table is gone.

    It holds up to `most` entries, beginning after entry `after`, or by default at the stored `since`.
    """

    after: int | None = None
    most: int | None = None


class ReadArchive(Struct, frozen=True):
    """Read the `Archive` of up to `most` past games after game number `after`, in order."""

    after: int
    most: int


class Erase(Struct, frozen=True):
    """Delete the table."""


class GiveWay(Struct, frozen=True):
    """Pause, so that other tables get a turn."""


Effect = Write | Read | ReadArchive | Erase | GiveWay | OddsQuestion[Any]
"""The result of a `Write` is True if it was stored, and False if its entry number is taken or the table is gone."""

T = TypeVar("T")
Task = Generator[Effect, Any, T]


class Storage(Protocol):
    def append(self, write: Write) -> Awaitable[bool]: ...
    async def read(self, code: str, after: int | None, most: int | None) -> Stored | None: ...
    async def games(self, code: str, after: int, most: int) -> list[Archive]: ...
    async def delete(self, code: str) -> None: ...
    async def give_way(self) -> None: ...


class Performer(ABC):
    """Performs effects for the server or the app, each of which has its own store and its own way to the odds."""

    store: Storage

    @abstractmethod
    def _ask(self, question: OddsQuestion[T]) -> Awaitable[T | None]: ...

    def perform(self, code: str, effect: Effect) -> Awaitable[object]:
        match effect:
            case Write():
                return self.store.append(effect)
            case Read(after, most):
                return self.store.read(code, after, most)
            case ReadArchive(after, most):
                return self.store.games(code, after, most)
            case Erase():
                return self.store.delete(code)
            case GiveWay():
                return self.store.give_way()
            case OddsQuestion():
                return self._ask(effect)
        assert_never(effect)

    async def run(self, code: str, task: Task[T]) -> T:
        """Run a read-only task to its end, outside any room. The first effect that fails ends it with that error."""
        answer = None
        while True:
            try:
                effect = task.send(answer)
            except StopIteration as end:
                result: T = end.value
                return result
            answer = await self.perform(code, effect)
