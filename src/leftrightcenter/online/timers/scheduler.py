"""Keeps the timers for a table's timed actions."""

import math
from collections.abc import Callable, Collection
from typing import Literal

from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.schema import Change, TableConfig
from leftrightcenter.online.outbox import Outbox, Wake
from leftrightcenter.online.timers import actions
from leftrightcenter.online.timers.actions import Timed, TimedAction
from leftrightcenter.table.dice import Dice

RETRY_SECONDS = 2.0
UNDER_WAY = math.inf


class Scheduler:
    """Every node with a connection to the table runs the same timers. The store takes only one node's write."""

    def __init__(
        self, journal: Journal, grace: float, outbox: Outbox, wall_clock: Callable[[], float]
    ) -> None:
        self.wall_clock = wall_clock
        self._outbox = outbox
        self._wake_at = math.inf
        self.now = 0.0
        self._journal = journal
        self.grace = grace
        self.nudged_at = -math.inf
        self._moment, self._moment_at = -1, 0.0
        self._due: dict[TimedAction, float] = {}
        # A turn timer that its player's absence has interrupted: when it is due, and until when it is kept.
        self._interrupted: dict[TimedAction, tuple[float, float]] = {}
        self._covered: set[str] = set()  # absent devices whose grace has run out
        self._gone_since: dict[str, float] = {}  # when this node first saw each player's device absent
        # Most changes are rolls, which leave the config alone. So the actions that follow from the config are
        # cached until it or the set of present devices changes.
        self._config: TableConfig | None = None
        self._present: Collection[str] = ()
        self._config_actions: list[Timed] = []

    @property
    def waited(self) -> float:
        """For how many seconds the move has been due, as far as this node knows."""
        return self.now - self._moment_at

    def left(self, kind: Literal["cover", "timeout"]) -> float | None:
        """The seconds until the table rolls for the current player, who is away ("cover") or slow ("timeout")."""
        for action, due in self._due.items():
            if action.kind == kind:
                return 0 if due == UNDER_WAY else round(max(due - self.now, 0), 1)
        return None

    def cover(self, name: str) -> None:
        """Note that the table has rolled for an absent player.

        They get no more grace until they have reconnected.
        """
        if (seat := self._journal.config.seat(name)) and seat.device not in self._present:
            self._covered.add(seat.device)

    def plan(self, present: Collection[str], attended: bool) -> None:
        """Update the timers to the table's current state.

        They run only while the table is `attended`, which means that it has a connection on this node.
        """
        journal, now, table = self._journal, self.now, self._journal.table
        if journal.moment != self._moment:
            self._moment, self._moment_at = journal.moment, now
        if journal.config is not self._config or present is not self._present:
            self._config, self._present = journal.config, present
            self._covered.difference_update(present)
            absent = (device for device in actions.players_devices(journal.config) if device not in present)
            self._gone_since = {device: self._gone_since.get(device, now) for device in absent}
            self._config_actions = list(
                actions.pending_for_config(journal, present, self.grace, self.wall_clock())
            )
        timed = self._config_actions
        if table and table.offer:
            timed = [*timed, *actions.pending_for_offer(journal, table, present, self._absence, self.grace)]
        elif move := actions.pending_move(journal, present, self._covered, self.grace):
            timed = [*timed, move]
        if timed or self._due:
            before = self._due
            self._due = {action: self._due_at(action, seconds) for action, seconds in timed if attended}
            self._keep_turn_timer(before, attended)
            self._set_alarm()

    def take_due(self) -> list[TimedAction]:
        taken = [action for action, due in self._due.items() if due <= self.now]
        self._due.update(dict.fromkeys(taken, UNDER_WAY))
        self._wake_at = math.inf  # The driver's timer has fired, so it must be set again.
        self._set_alarm()
        return taken

    def decide(self, action: TimedAction, dice: Dice) -> Change | None:
        """Return the change for an action from `take_due`, or None if the table has moved on since."""
        if self._due.get(action) != UNDER_WAY:
            return None
        return actions.decide(action, self._journal, self._present, dice, self.wall_clock())

    def retry(self, action: TimedAction) -> None:
        """Try an action again later if it is still pending, which means that its change could not be stored."""
        if self._due.get(action) == UNDER_WAY:
            self._due[action] = self.now + RETRY_SECONDS
            self._set_alarm()

    def _due_at(self, action: TimedAction, seconds: float) -> float:
        if action in self._due:
            return self._due[action]
        due, kept_until = self._interrupted.pop(action, (0, -math.inf))
        return due if self.now <= kept_until else self.now + seconds

    def _keep_turn_timer(self, before: dict[TimedAction, float], attended: bool) -> None:
        """Remember a turn timer that has stopped because its connection went, so that a reload gains no time.

        It is kept for the grace period. By then the table has rolled, unless it was paused with nobody
        there, and after a pause the turn starts afresh.
        """
        for action, due in before.items():
            stopped = action.kind == "timeout" and action not in self._due
            if stopped and not (attended and actions.is_mover_present(self._journal, self._present)):
                self._interrupted = {action: (self.now if due == UNDER_WAY else due, self.now + self.grace)}

    def _set_alarm(self) -> None:
        at = min(self._due.values(), default=math.inf)
        if at != self._wake_at:
            self._wake_at = at
            self._outbox.outputs.append(Wake(at))

    def _absence(self, device: str) -> float:
        return self.now - self._gone_since.get(device, self.now)
