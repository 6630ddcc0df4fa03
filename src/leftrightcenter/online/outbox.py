"""The outputs that a room returns to its driver, and the outbox that collects them and runs the room's jobs."""

from collections import deque
from collections.abc import Generator, Sequence
from typing import Any

from msgspec import Struct

from leftrightcenter.engine.errors import GameError
from leftrightcenter.online.connection import Connection
from leftrightcenter.online.effects import Effect
from leftrightcenter.online.log.schema import not_stored
from leftrightcenter.online.protocol import Response

Job = Generator[Effect | None, Any, None]
"""A task that may also yield None, to wait until no other job is using the log."""


class Say(Struct, frozen=True, gc=False):
    """Send `message` to each connection. If `last` is set, close them afterwards."""

    connections: Sequence[Connection]
    message: Response
    last: bool = False


class Ticket(Struct, frozen=True, gc=False):
    """Perform `effect`, then pass this ticket and the result to `Room.answer`."""

    effect: Effect
    job: Job


class Presence(Struct, frozen=True):
    """Tell other nodes which devices are connected to the table on this node."""

    devices: frozenset[str]


class Wake(Struct, frozen=True):
    """Call `Room.wake` at this time. It replaces any earlier `Wake`, and infinity cancels the timer."""

    at: float


Output = Say | Ticket | Presence | Wake


class Outbox:
    def __init__(self) -> None:
        self.outputs: list[Output] = []
        self._log_busy = False  # whether a job is reading or writing the log
        self._store_failed = False  # This lasts only until the outbox is drained.
        self._waiting: deque[Job] = deque()

    def say(self, connection: Connection, message: Response, last: bool = False) -> None:
        self.outputs.append(Say([connection], message, last))

    def run(self, job: Job, result: object = None) -> None:
        """Start or resume a job, until it has to wait."""
        try:
            effect = job.throw(result) if isinstance(result, GameError) else job.send(result)
        except StopIteration:
            return
        if effect is None:
            self._waiting.append(job)
        else:
            self.outputs.append(Ticket(effect, job))

    def exclusively(self, job: Job) -> Job:
        """Jobs that read or write the log go one at a time, in the order in which they came.

        When the store fails one, all that are waiting are refused with it, also in the connections' backlogs.
        Otherwise each would wait out a silent database in its turn.
        """
        if self._log_busy or self._waiting:
            yield None
        if self._store_failed:
            raise not_stored()
        self._log_busy = True
        try:
            yield from job
        except GameError as error:
            self._store_failed = error.code == "storage"
            raise
        finally:
            self._log_busy = False

    def drain(self) -> list[Output]:
        while self._waiting and not self._log_busy:
            self.run(self._waiting.popleft())
        self._store_failed = False
        outputs, self.outputs = self.outputs, []
        return outputs
