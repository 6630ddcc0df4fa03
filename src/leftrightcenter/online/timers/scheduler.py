"""Times the actions that a table takes without a request, such as a bot's move or a roll for an absent player.

The `_pending_` methods list the actions that the table's state calls for, each with its delay. `plan` keeps a timer
for each, and `decide` turns one that is due into a `Change`.
"""

import math
from collections.abc import Callable, Collection, Iterator
from typing import Literal

from msgspec import Struct

from leftrightcenter.online.commands import ante, claims, split_votes
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.schema import Change, Notice, TableConfig
from leftrightcenter.online.outbox import Outbox, Wake
from leftrightcenter.table.dealer import auto_move
from leftrightcenter.table.dice import Dice
from leftrightcenter.table.pace import PAUSES, tempo
from leftrightcenter.table.steps import Answer, Lapse
from leftrightcenter.table.table import Table, begun

RETRY_SECONDS = 2.0
UNDER_WAY = math.inf
# A connected host has this many grace periods to refuse a claim that nobody else can decide.
UNOPPOSED_GRACES = 5


class TimedAction(Struct, frozen=True, gc=False):
    """An action to take after a delay. Its timer keeps running for as long as an equal action is called for."""

    kind: Literal[
        "move", "cover", "timeout", "lapse", "excuse", "host", "overdue", "unopposed", "idle", "recount"
    ]
    moment: int = 0
    whose: str = ""


Timed = tuple[TimedAction, float]  # with the seconds until it is due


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
        self._covered: set[str] = set()  # absent devices that have been rolled for, and get no more grace
        # When this node first saw each device absent that has a seat, or had one earlier in the game.
        self._gone_since: dict[str, float] = {}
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
            seats, holders = journal.config.seats, journal.config.holders
            devices = {device for seat in seats for device in (seat.device, *holders.get(seat.name, ()))}
            self._gone_since = {gone: self._gone_since.get(gone, now) for gone in devices.difference(present)}
            self._config_actions = list(self._pending_for_config())
        timed = self._config_actions
        if table and table.offer:
            timed = [*timed, *self._pending_for_offer(table, fair=table.offer.kind == "fair")]
        elif table and (move := self._pending_move(table)):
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
        journal, config = self._journal, self._journal.config
        match action.kind:
            case "recount":  # The load has counted the standings again.
                changed = journal.with_snapshot_remade(config)
                corrected = changed.ledger.totals != config.ledger.totals
                return Change(changed, notices=(Notice("recounted"),) if corrected else ())
            case "idle":
                return ante.lapse(config, self.wall_clock())
            case "host":
                return claims.settle_host(journal, self._present)
            case "overdue":
                return claims.mark_overdue(action.whose.partition(" ")[0], config)
            case "unopposed":
                return claims.grant_unopposed(action.whose, journal)
            case "lapse":
                return Change(steps=(Lapse(),))
            case "excuse":
                return Change(
                    steps=(Answer(begun(journal.table).names.index(action.whose), True, gone=True),)
                )
            case "move" | "cover" | "timeout":
                table = begun(journal.table)
                move = auto_move(table, journal.dice(dice))
                if action.kind == "move":
                    return Change(None, (move,))
                notice = Notice("away" if action.kind == "cover" else "timed_out", table.names[move.seat])
                return Change(None, (move,), (notice,))

    def retry(self, action: TimedAction) -> None:
        """Try an action again later if it is still pending, which means that its change could not be stored."""
        if self._due.get(action) == UNDER_WAY:
            self._due[action] = self.now + RETRY_SECONDS
            self._set_alarm()

    def _pending_for_config(self) -> Iterator[Timed]:
        config, present = self._journal.config, self._present
        if not config.counted:
            yield TimedAction("recount"), 0
        if (until := config.agreed_until) < math.inf:
            yield TimedAction("idle", whose=str(until)), max(until - self.wall_clock(), 0)
        if claims.is_owner_waiting(config, present):
            yield TimedAction("host", whose=config.owner), 0
        elif claims.successor(config, present):
            yield TimedAction("host", whose=config.host), self.grace
        for device, name in config.claims.items():
            if device not in config.overdue:
                yield TimedAction("overdue", whose=f"{device} {name}"), self.grace
            elif claims.is_unopposed(device, config, present):
                yield TimedAction("unopposed", whose=device), UNOPPOSED_GRACES * self.grace

    def _pending_move(self, table: Table) -> Timed | None:
        """Return the timed action for the move that is due, or None if the table just waits for a person."""
        if table.game.turn is None:
            return None
        config, present = self._journal.config, self._present
        seat, real = config.seat(table.names[table.game.turn]), table.setup.plan.real_dice
        if seat and seat.device in present:
            if not seat.auto or real or table.game.phase == "wild":
                if not config.timer or seat.untimed or real:
                    return None
                return TimedAction("timeout", self._moment, str(config.timer)), config.timer
        elif table.people and not any(other.device in present for other in config.seats):
            return None  # No player is connected. A television left on must not play out everybody's money.
        elif real and not table.draws and seat and seat.device:
            return None  # The game may be going on at the real table, for the host to name its winner.
        # A player with real dice may just have put their phone down, so they get the grace period on every turn.
        elif seat and seat.device and (real or not (seat.auto or seat.device in self._covered)):
            return TimedAction("cover", self._moment), self.grace
        return TimedAction("move", self._moment), PAUSES[config.pace] * tempo(table)

    def _pending_for_offer(self, table: Table, fair: bool) -> Iterator[Timed]:
        config, present = self._journal.config, self._present
        voices = split_votes.voices(config, table, present)
        for name, voice in ((table.names[seat], voices[seat]) for seat in table.waiting):
            seat = config.seat(name)
            if fair and not (seat and voice in present):
                absence = self.now - self._gone_since.get(voice, self.now)
                yield TimedAction("excuse", self._moment, name), max(self.grace - absence, 0) if seat else 0
            elif not (seat and voice == seat.device and voice in present):
                yield TimedAction("lapse", self._moment), self.grace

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
            if stopped and not (attended and self._is_mover_present()):
                self._interrupted = {action: (self.now if due == UNDER_WAY else due, self.now + self.grace)}

    def _is_mover_present(self) -> bool:
        table = self._journal.running
        seat = self._journal.config.seat(table.names[table.seat_to_move()]) if table else None
        return seat is not None and seat.device in self._present

    def _set_alarm(self) -> None:
        at = min(self._due.values(), default=math.inf)
        if at != self._wake_at:
            self._wake_at = at
            self._outbox.outputs.append(Wake(at))
