"""The client of the odds worker, through which a table gets odds without blocking its game.

They are computed in a subprocess, because compiling a kernel holds the GIL for seconds.
"""

import contextlib
import os
import subprocess
import sys
import threading
from collections import OrderedDict
from collections.abc import Sequence
from concurrent.futures import Future, InvalidStateError
from typing import Any

import msgspec

from leftrightcenter.engine.game import Game
from leftrightcenter.engine.prospects import Length, Outlook, Purpose, Target, unavailable
from leftrightcenter.engine.rules import Rules

MAX_CHART = 100
CACHE_SIZE = 256
# -P keeps files in the current folder from shadowing our modules.
WORKER = (sys.executable, "-P", "-m", "leftrightcenter.odds.live.worker")


class Job(msgspec.Struct):
    """One caller's question that has no answer yet. Jobs with the same question are answered together."""

    question: bytes
    answer_type: Any
    future: Future[Any]


class OddsClient:
    """Sends questions to the worker and returns futures. Any thread may call it.

    A question that cannot be answered fails with `GameError("odds")`. At most `queue` questions wait or run
    at once, and each may run for `timeout` seconds, which must allow for compiling the kernels on a busy
    machine. A worker that has had no question for `idle` seconds is ended, to give its memory back.
    """

    def __init__(self, queue: int = 16, timeout: float = 180.0, idle: float = 60.0) -> None:
        self._queue, self._timeout, self._idle = queue, timeout, idle
        self._changed = threading.Condition()
        self._jobs: list[Job] = []  # oldest first
        self._cache: OrderedDict[bytes, object] = OrderedDict()
        self._thread: threading.Thread | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False

    def length(self, rules: Rules, players: int) -> Future[Length]:
        """How long a game takes."""
        return self._ask("length", (rules, players), Length)

    def outlook(self, game: Game, purpose: Purpose = "outlook") -> Future[Outlook]:
        """Each seat's chance and fair share, in any phase of a game."""
        return self._ask(purpose, game, Outlook)

    def targets(self, game: Game) -> Future[tuple[Target, ...]]:
        """The targets of the W that is due, the best first."""
        return self._ask("targets", game, tuple[Target, ...])

    def chart(self, games: Sequence[Game]) -> Future[tuple[Outlook, ...]]:
        """A rougher outlook for each of up to `MAX_CHART` positions."""
        if len(games) > MAX_CHART:
            return _settle(Future(), None)
        return self._ask("chart", list(games), tuple[Outlook, ...])

    def close(self) -> None:
        """End the worker, and fail every open question and any later one."""
        with self._changed:
            self._closed = True
            jobs, self._jobs = self._jobs, []
            if self._process:
                self._process.kill()
            self._changed.notify()
        for job in jobs:
            _settle(job.future, None)

    def _ask(self, kind: str, subject: object, answer_type: object) -> Future[Any]:
        question = msgspec.json.encode((kind, subject))
        future: Future[Any] = Future()
        with self._changed:
            if self._closed:
                return _settle(future, None)
            if question in self._cache:
                self._cache.move_to_end(question)
                return _settle(future, self._cache[question])
            self._forget_cancelled()
            if len({question, *(job.question for job in self._jobs)}) > self._queue:
                return _settle(future, None)
            self._jobs.append(Job(question, answer_type, future))
            if self._thread is None:
                self._thread = threading.Thread(target=self._serve, name="odds", daemon=True)
                self._thread.start()
            self._changed.notify()
        return future

    def _forget_cancelled(self) -> None:
        self._jobs = [job for job in self._jobs if not job.future.cancelled()]

    def _next(self) -> Job | None:
        with self._changed:
            while not self._closed:
                self._forget_cancelled()
                if self._jobs:
                    return self._jobs[0]
                if not self._changed.wait(self._idle if self._process else None):
                    self._stop_worker()
        return None

    def _serve(self) -> None:
        while job := self._next():
            try:
                answer = msgspec.json.decode(self._ask_worker(job.question), type=job.answer_type | None)
            except (OSError, msgspec.DecodeError):
                # The worker died or timed out. A new worker may succeed, so this failure is not cached.
                answer = None
                self._stop_worker()
            else:
                self._remember(job.question, answer)
            with self._changed:
                answered = [other.future for other in self._jobs if other.question == job.question]
                self._jobs = [other for other in self._jobs if other.question != job.question]
            # Callbacks run outside the lock, so that a slow one blocks nobody who is asking.
            for future in answered:
                _settle(future, answer)
        self._stop_worker()

    def _remember(self, question: bytes, answer: object) -> None:
        with self._changed:
            self._cache[question] = answer
            if len(self._cache) > CACHE_SIZE:
                self._cache.popitem(last=False)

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


def _settle(future: Future[Any], answer: object) -> Future[Any]:
    """Resolve a future with `answer`, or fail it if `answer` is None. A cancelled future is left alone."""
    with contextlib.suppress(InvalidStateError):
        if answer is None:
            future.set_exception(unavailable())
        else:
            future.set_result(answer)
    return future
