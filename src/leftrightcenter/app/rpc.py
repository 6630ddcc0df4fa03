"""Remote calls in both directions between a worker and its page. web/python/client.js is the other end."""

import asyncio
import itertools
import traceback
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from typing import Any

import msgspec

Handlers = Mapping[str, Callable[..., Awaitable[object]]]


class Failed(Exception):
    """The page could not do what was asked. The text is the name of the browser's error."""


class Channel:
    """The worker's end of the connection to the page.

    Each message is a JSON array that begins with the call's number. In a call, a name and its arguments
    follow. In a reply, "done" and the result follow, or "failed" and the error's name.
    """

    def __init__(self, post: Callable[[str], object]) -> None:
        self.handlers: Handlers = {}
        self._post = post
        self._numbers = itertools.count(1)
        self._waiting: dict[int, asyncio.Future[Any]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def tell(self, name: str, *arguments: object) -> None:
        """Call the page without waiting. The number 0 tells it not to reply."""
        self._send(0, name, *arguments)

    async def ask(self, name: str, *arguments: object) -> object:
        number = next(self._numbers)
        self._waiting[number] = answer = asyncio.get_running_loop().create_future()
        self._send(number, name, *arguments)
        return await answer

    def report(self, error: Exception) -> None:
        """Tell the page of a fault that the worker has survived."""
        self.tell("fault", "".join(traceback.format_exception(error)))

    def receive(self, text: str) -> None:
        number, name, *values = msgspec.json.decode(text)
        if name == "done":
            self._waiting.pop(number).set_result(values[0])
        elif name == "failed":
            self._waiting.pop(number).set_exception(Failed(values[0]))
        else:
            self.spawn(self._handle(number, name, values))

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Run `work` as a task.

        An uncaught exception stops the worker, since the page might otherwise wait for ever.
        """

        def end(task: asyncio.Task[None]) -> None:
            self._tasks.remove(task)
            if error := task.exception():
                self.tell("broken", "".join(traceback.format_exception(error)))

        self._tasks.add(task := asyncio.ensure_future(work))
        task.add_done_callback(end)

    async def _handle(self, number: int, name: str, values: list[object]) -> None:
        try:
            result = await self.handlers[name](*values)
            if number:
                self._send(number, "done", result)
        except Exception as error:
            self.report(error)
            if number:
                self._send(number, "failed", type(error).__name__)

    def _send(self, *parts: object) -> None:
        self._post(msgspec.json.encode(parts).decode())
