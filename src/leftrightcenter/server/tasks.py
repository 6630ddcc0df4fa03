"""Background tasks, whose failures are logged."""

import asyncio
import contextlib
from collections.abc import Coroutine
from typing import Any

from leftrightcenter.server.logs import log

_running: set[asyncio.Task[Any]] = set()  # The event loop keeps only weak references to tasks.


def spawn(work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
    task = asyncio.create_task(work)
    _running.add(task)
    task.add_done_callback(_finished)
    return task


def run_within(stack: contextlib.AsyncExitStack, work: Coroutine[Any, Any, object]) -> None:
    task = spawn(work)
    stack.push_async_callback(asyncio.wait, [task])
    stack.callback(task.cancel)


def _finished(task: asyncio.Task[Any]) -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()):
        log.error("task failed", exc_info=error)
