"""The client of the odds worker, through which a table gets odds without blocking its game.

They are computed in a subprocess, because compiling a kernel holds the GIL for seconds.
"""

import contextlib
import os
import subprocess
import sys
import threading
from collections import OrderedDict
from concurrent.futures import Future
from typing import Any, TypeVar

import msgspec

from leftrightcenter.engine.prospects import OddsQuestion

CACHE_SIZE = 256
# -P keeps files in the current folder from shadowing our modules.
WORKER = (sys.executable, "-P", "-m", "leftrightcenter.odds.live.worker")

T = TypeVar("T")


class OddsClient:
    """Sends questions to the worker and returns futures. Any thread may call it.

    At most `queue` questions wait or run at once, and each may run for `timeout` seconds, which must allow for
    compiling the kernels on a busy machine. Beyond either limit, the answer is None. A worker that has had no
    question for `idle` seconds is ended, to give its memory back.
    """

    def __init__(self, queue: int = 16, timeout: float = 180.0, idle: float = 60.0) -> None:
        self._queue, self._timeout, self._idle = queue, timeout, idle
        self._changed = threading.Condition()
        self._open: dict[bytes, tuple[Future[Any], Any]] = {}  # oldest first, with the answer's type
        self._cache: OrderedDict[bytes, Future[Any]] = OrderedDict()
        self._thread: threading.Thread | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False

    def ask(self, question: OddsQuestion[T]) -> Future[T | None]:
        """All who ask the same question share one future, so none of them can cancel it."""
        text = msgspec.json.encode(question)
        with self._changed:
            if text in self._cache:
                self._cache.move_to_end(text)
                return self._cache[text]
            if text in self._open:
                return self._open[text][0]
            future: Future[T | None] = Future()
            future.set_running_or_notify_cancel()
            if self._closed or len(self._open) >= self._queue:
                future.set_result(None)
                return future
            self._open[text] = future, question.answer_type
            if self._thread is None:
                self._thread = threading.Thread(target=self._serve, name="odds", daemon=True)
                self._thread.start()
            self._changed.notify()
        return future

    def close(self) -> None:
        """End the worker. Every open question, and any new one, gets None."""
        with self._changed:
            self._closed = True
            unanswered, self._open = self._open, {}
            if self._process:
                self._process.kill()
            self._changed.notify()
        for future, _ in unanswered.values():
            future.set_result(None)

    def _next(self) -> tuple[bytes, tuple[Future[Any], Any]] | None:
        with self._changed:
            while not (self._open or self._closed):
                if not self._changed.wait(self._idle if self._process else None):
                    self._stop_worker()
            return next(iter(self._open.items()), None)

    def _serve(self) -> None:
        while job := self._next():
            text, (future, answer_type) = job
            try:
                answer, lasting = msgspec.json.decode(self._ask_worker(text), type=answer_type), True
            except (OSError, msgspec.DecodeError):
                # The worker died or timed out. A new worker may succeed, so this failure is not cached.
                answer, lasting = None, False
                self._stop_worker()
            with self._changed:
                if self._closed:
                    break
                del self._open[text]
                if lasting:
                    self._cache[text] = future
                if len(self._cache) > CACHE_SIZE:
                    self._cache.popitem(last=False)
            # Callbacks run outside the lock, so that a slow one blocks nobody who is asking.
            future.set_result(answer)
        self._stop_worker()

    def _ask_worker(self, question: bytes) -> bytes:
        if self._process is None or self._process.poll() is not None:
            self._stop_worker()
            self._process = _start_worker()
        process = self._process
        if self._closed:  # `close` ran before this process was started, so it did not kill it.
            process.kill()
        assert process.stdin and process.stdout
        alarm = threading.Timer(self._timeout, process.kill)
        alarm.daemon = True
        alarm.start()
        try:
            process.stdin.write(question + b"\n")
            process.stdin.flush()
            return process.stdout.readline()
        finally:
            alarm.cancel()

    def _stop_worker(self) -> None:
        with self._changed:
            process, self._process = self._process, None
        if process:
            # Leaving a Popen's `with` block closes its pipes and reaps the process.
            with contextlib.suppress(OSError), process:
                process.kill()


def _start_worker() -> subprocess.Popen[bytes]:
    # In a process group of its own, the worker never sees the terminal's Ctrl-C.
    flags = 0
    if sys.platform == "win32":  # Windows ignores `process_group`.
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    return subprocess.Popen(
        WORKER,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # or numpy starts a thread for every core
        process_group=0,
        creationflags=flags,
    )
