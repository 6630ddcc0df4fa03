"""Effects: the I/O and slow work that a table asks its driver to perform.

Work that has to wait is a `Task`: a generator that yields an `Effect`, and is then sent the result, or thrown
a GameError if the effect failed. So it reads like async code, but needs no event loop.
"""

from collections.abc import Awaitable, Callable, Generator
from typing import Any, TypeVar

from msgspec import Struct

from leftrightcenter.engine.prospects import OddsQuestion
from leftrightcenter.table.rows import Write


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


async def run_task(task: Task[T], perform: Callable[[Effect], Awaitable[object]]) -> T:
    """Run a read-only task to its end, outside any room. The first effect that fails ends it with that error."""
    answer = None
    while True:
        try:
            effect = task.send(answer)
        except StopIteration as end:
            result: T = end.value
            return result
        answer = await perform(effect)
