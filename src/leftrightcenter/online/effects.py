"""What a table cannot do for itself.

Work that has to wait is a `Task`: a generator that yields a `Effect` and is sent the answer, or thrown a
GameError if there is none. So it reads like any other code, yet runs on no event loop.
"""

from collections.abc import Awaitable, Callable, Generator
from typing import Any, TypeVar

from msgspec import Struct

from leftrightcenter.engine.game import Game
from leftrightcenter.engine.prospects import Purpose
from leftrightcenter.engine.rules import Rules
from leftrightcenter.table.rows import Write


class Read(Struct, frozen=True):
    """The table as `Stored`, with its entries beyond `after` or else those of its current game; None if it is gone."""

    after: int | None = None
    most: int | None = None


class Games(Struct, frozen=True):
    """The `Archive` of the past games beyond number `after`, in order."""

    after: int
    most: int


class Erase(Struct, frozen=True):
    """Delete the table."""


class Rest(Struct, frozen=True):
    """Nothing, except to let other tables go first."""


class OutlookOf(Struct, frozen=True):
    """For a "split" it may take longer, since money follows from it."""

    game: Game
    purpose: Purpose = "outlook"


class ChartOf(Struct, frozen=True):
    """An `Outlook` for each."""

    games: list[Game]


class TargetsOf(Struct, frozen=True):
    game: Game


class LengthOf(Struct, frozen=True):
    rules: Rules
    players: int


Effect = Write | Read | Games | Erase | Rest | OutlookOf | ChartOf | TargetsOf | LengthOf
"""The answer to a `Write` is whether it was taken."""

T = TypeVar("T")
Task = Generator[Effect, Any, T]


async def run_task(task: Task[T], perform: Callable[[Effect], Awaitable[object]]) -> T:
    """For a task that changes no table. The first need that fails ends it."""
    answer = None
    while True:
        try:
            effect = task.send(answer)
        except StopIteration as end:
            result: T = end.value
            return result
        answer = await perform(effect)
