"""A room is one online table on one node: its journal, its connections and its timers.

The room does no I/O, and has only the clock and the randomness that it is given. A driver calls `arrive`,
`receive`, `leave`, `hear`, `wake` and `answer` as things happen, with a monotonic time in seconds. Each call
returns a list of outputs for the driver to carry out: messages to send, effects to perform, who is present, and
when to call `wake`. So the server, the offline app and the tests all run the same room.

Work that has to wait for the store or the odds is a job: a generator that yields an effect. The outbox hands
the effect to the driver in a `Ticket`, and `answer` resumes the job with the result, or throws a GameError
into it. Only one job runs at a time, but others may run at any `yield`. Whatever a job read from the journal
before a `yield` may be out of date after it.

Every change takes the same three steps, in `_commit_change`. First a function from `commands` or `timers`
decides: it returns a `Change`, returns None if there is nothing to do, or raises a GameError. Then the
journal drafts a log entry, and the driver stores it. Only after that does the journal accept the draft and
the room announce it. So nobody is ever told something that a crash could lose, and a driver can drop a room
that has raised an exception and load it again.

The difficulty is in the races. Within a node, `Outbox.exclusively` lets one job at a time write to the log or
catch up with it, and a change is decided only once its job has that turn. Between nodes there is no lock.
Several nodes may try to write the same entry number, and the store takes only the first. The loser reads and
announces the entries that it missed, and then decides again from the new state. That is why `_submit` takes a
function and not a `Change`, and why deciding must have no side effects. A command about the game names the
moment that it was meant for (see `log/journal.py`), so one that has been overtaken is refused instead of
being applied to a later turn. A node that is not writing learns of new entries through `hear`.

Each connection's requests are handled in order, through its backlog. Requests that need the odds or the past
evenings are the exception: they run as separate jobs, because they can be slow.
"""

import contextlib
import math
from collections.abc import Callable
from functools import partial
from typing import cast, get_args

from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.prospects import unavailable
from leftrightcenter.narration import answers
from leftrightcenter.narration.i18n.language import choose
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.commands import (
    ante,
    change_notices,
    chat,
    claims,
    debts,
    evenings,
    nudges,
    odds_questions,
    ownership,
    permissions,
    play,
    seats,
    settings,
    split_votes,
)
from leftrightcenter.online.connection import Connection
from leftrightcenter.online.connections import Connections
from leftrightcenter.online.decoding import malformed, subject_of
from leftrightcenter.online.effects import Erase, Read
from leftrightcenter.online.limits import TableLimits
from leftrightcenter.online.log.journal import Journal, Numbered
from leftrightcenter.online.log.load import REPLAY_AT_ONCE
from leftrightcenter.online.log.schema import Change, StoredNudge, StoredReaction, no_such_table
from leftrightcenter.online.outbox import Job, Outbox, Output, Ticket
from leftrightcenter.online.timers.scheduler import Scheduler, TimedAction
from leftrightcenter.online.views import notice_text, score
from leftrightcenter.online.views.table_views import time_left
from leftrightcenter.online.write_budget import WriteBudget
from leftrightcenter.table.dice import RandomBytes, fresh_dice
from leftrightcenter.table.rows import Head
from leftrightcenter.table.table import begun, proposal

MOST_OPEN_QUESTIONS = 4

Decider = Callable[[], Change | None]


class Room:
    def __init__(
        self,
        journal: Journal,
        limits: TableLimits,
        random_bytes: RandomBytes,
        wall_clock: Callable[[], float],
    ) -> None:
        """Each roll is drawn from `random_bytes`. `wall_clock` gives the Unix time, for what outlasts the process."""
        self._outbox = Outbox()
        self._scheduler = Scheduler(journal, limits.grace_seconds, self._outbox, wall_clock)
        self.journal = journal
        self.connections = Connections(journal, self._scheduler, self._outbox)
        # `gone` means that the table no longer exists, and `erased` that a request on this node deleted it.
        self.gone = self.erased = self.catching_up = False
        self._limits = limits
        self._budget = WriteBudget(journal, limits)
        self._wall_clock = wall_clock
        self._dice = fresh_dice(random_bytes)
        self._remote_seq: float = 0  # the last entry that another node is known to have stored
        self._failing = self._showing_chances = False

    # Inputs

    def arrive(self, connection: Connection, welcome: wire.Welcome, now: float) -> list[Output]:
        self._scheduler.now = now
        self._outbox.run(self._admit(connection, welcome))
        return self._outbox.drain()

    def receive(self, connection: Connection, request: wire.Request, now: float) -> list[Output]:
        self._scheduler.now = now
        connection.backlog.append(request)
        if len(connection.backlog) == 1:
            self._outbox.run(self._serve_backlog(connection))
        return self._outbox.drain()

    def leave(self, connection: Connection, now: float) -> list[Output]:
        self._scheduler.now = now
        self.connections.remove([connection])
        return self._outbox.drain()

    def hear(self, head: Head | None, now: float) -> list[Output]:
        """Catch up with the entries and the presence of other nodes. None means that the table is gone."""
        self._scheduler.now = now
        if head:
            self.connections.set_remote_devices(head.devices)
        self._remote_seq = max(self._remote_seq, head.seq if head else math.inf)
        if not self.catching_up:
            self._outbox.run(self._refresh())
        return self._outbox.drain()

    def wake(self, now: float) -> list[Output]:
        self._scheduler.now = now
        for action in self._scheduler.take_due():
            self._outbox.run(self._run_timed_action(action))
        return self._outbox.drain()

    def answer(self, ticket: Ticket, result: object, now: float) -> list[Output]:
        """Resume the ticket's job. `result` is the result of its effect, or a GameError if that failed."""
        self._scheduler.now = now
        self._outbox.run(ticket.job, result)
        return self._outbox.drain()

    # Requests

    def _serve_backlog(self, connection: Connection) -> Job:
        while connection.backlog and not connection.dismissed:
            request = connection.backlog[0]
            try:
                if job := self._handle(connection, request):
                    yield from job
            except GameError as error:
                self._outbox.say(connection, connection.error(error, subject_of(request)))
            del connection.backlog[0]
        connection.backlog.clear()

    def _handle(self, connection: Connection, request: wire.Request) -> Job | None:
        """Handle a request. Returns the job, if any, that must finish before this connection's next request."""
        if isinstance(request, wire.PlayCommand):
            decide = partial(play.decide, request, connection.device, self.journal, self._dice)
            return self._submit_for(connection, request, decide)
        if isinstance(request, wire.Decided):
            return self._serve_command(connection, request)
        journal = self.journal
        permissions.require(request, connection, journal, self.connections.present)
        match request:
            case wire.Delete():
                return self._outbox.exclusively(self._delete(connection, request))
            case wire.Finish():
                return self._finish(connection, request)
            case wire.Ping():
                self._outbox.say(connection, wire.Pong())
            case wire.Hello():
                raise malformed("hello comes only once")
            case wire.Speak(languages):
                connection.lang = choose(languages)
                self.connections.send_full_state(connection)
                self._outbox.run(self._show_chances())
            case wire.Ask(question) if question in get_args(answers.Question):
                table, lang = begun(journal.table), connection.lang
                phrases = answers.answer(cast(answers.Question, question), table, lang)
                if question == "turn":
                    phrases = [*phrases, *time_left(table, self._scheduler, lang)]
                self._outbox.say(connection, wire.Reply(question, journal.moment, phrases))
            case wire.Ask() | wire.Propose() | wire.Recall():
                if connection.questions >= MOST_OPEN_QUESTIONS:
                    raise unavailable()
                self._outbox.run(self._handle_slow_request(connection, request))
        return None

    def _serve_command(self, connection: Connection, request: wire.Decided) -> Job:
        # A timer drops lapsed agreements too, but it stands still while the computer sleeps.
        if self.journal.config.agreed_until <= self._wall_clock():
            yield from self._submit(lambda: ante.lapse(self.journal.config, self._wall_clock()))
        yield from self._submit_for(connection, request, partial(self._decide, connection, request))

    def _finish(self, connection: Connection, request: wire.Finish) -> Job:
        feats = (yield from evenings.count_feats(self.journal)) if request.on else {}
        decide = partial(evenings.finish, request.on, feats, self.journal)
        yield from self._submit_for(connection, request, decide)

    def _decide(self, connection: Connection, request: wire.Decided) -> Change | None:
        journal, device, present = self.journal, connection.device, self.connections.present
        config, now = journal.config, self._wall_clock()
        match request:
            case wire.Start():
                return play.start(journal, present, self._dice, now, connection.utc_offset)
            case wire.Ante():
                return ante.decide(request, config, now)
            case wire.Configure():
                return settings.configure(request, connection, journal, present, now)
            case wire.Nudge() | wire.RollFor():
                return nudges.decide(request, device, journal, self._scheduler, self._dice)
            case wire.Mark():
                return debts.decide(request, device, journal)
            case wire.Cover():
                return debts.cover(request, device, journal)
            case wire.Bank():
                return debts.bank(request, journal)
            case wire.Arrange(order):
                return seats.arrange(order, config, self._dice)
            case wire.Chat() | wire.React():
                return chat.decide(request, device, journal)
            case wire.Claim(name):
                return claims.claim(name, device, journal)
            case wire.HandOver():
                return claims.answer(request, device, journal, present)
            case wire.MakeHost() | wire.MakeOwner():
                return ownership.decide(request, device, config)
        return seats.decide(request, device, journal, now)

    def _admit(self, connection: Connection, welcome: wire.Welcome) -> Job:
        journal, device = self.journal, connection.device
        try:
            if self.gone:
                raise no_such_table()
            # A claim from outside a locked table is stored, but the connection is refused. The client retries
            # until the claim has been decided.
            if connection.claim and not connection.may_see(journal):
                connection.dismissed = True
                decide = partial(claims.claim_from_outside, connection.claim, device, journal)
                yield from self._submit(decide, device)
                raise claims.outside_claim_error(connection.claim, device, journal)
            self.connections.admit(connection, welcome, self._limits.tabs, self._limits.watchers)
            self._outbox.run(self._show_chances())
            if connection.presence == journal.config.owner and journal.config.lent:
                self._outbox.run(self._welcome_owner(device))
        except GameError as error:
            connection.dismissed = True
            final = error.code not in wire.PASSING
            self._outbox.say(connection, connection.error(error, "hello", final), last=True)

    def _welcome_owner(self, device: str) -> Job:
        def decide() -> Change | None:
            config = self.journal.config
            return ownership.return_to_owner(config) if config.owner == device else None

        with contextlib.suppress(GameError):  # The owner can also claim the seat, or arrive again.
            yield from self._submit(decide)

    def _handle_slow_request(
        self, connection: Connection, request: wire.Ask | wire.Propose | wire.Recall
    ) -> Job:
        """Handle a request as a separate job, so that the connection's rolls do not wait."""
        journal, say = self.journal, partial(self._outbox.say, connection)
        connection.questions += 1
        try:
            match request:
                case wire.Recall(skip):
                    say((yield from score.recall(skip, journal, connection.lang)))
                case wire.Ask(question):
                    present = self.connections.present
                    say((yield from odds_questions.answer(question, connection, journal, present)))
                case wire.Propose():
                    yield from self._propose(connection, request)
        except GameError as error:
            say(connection.error(error, subject_of(request)))
        connection.questions -= 1

    def _propose(self, connection: Connection, request: wire.Propose) -> Job:
        journal, kind = self.journal, request.kind
        outlook = yield from odds_questions.outlook_if_known(begun(journal.table), needed=kind == "fair")

        def decide() -> Change:
            table = begun(journal.table)
            seat = split_votes.seat_of(connection.device, journal.config, table, self.connections.present)
            return Change(steps=(proposal(table, seat, kind, outlook),))

        yield from self._submit_for(connection, request, decide)

    def _show_chances(self) -> Job:
        """Send everybody the chances of winning, if the table shows them.

        Only one such job runs at a time. If play moves on while it waits for the odds, it drops the stale
        result and asks about the latest position.
        """
        if self._showing_chances or not self.journal.config.show_odds:
            return
        journal, asked_at, self._showing_chances = self.journal, None, True
        while (table := journal.running) and journal.moment != asked_at and self.connections.local:
            asked_at = journal.moment
            outlook = yield from odds_questions.outlook_if_known(table)
            if outlook is None:
                break
            if journal.moment == asked_at:
                self.connections.tell(partial(odds_questions.chances, "chances", asked_at, table, outlook))
        self._showing_chances = False

    # The log

    def _submit_for(self, connection: Connection, request: wire.Request, decide: Decider) -> Job:
        """Submit the change for a request. The sender's role is checked each time that it is decided."""

        def checked() -> Change | None:
            permissions.require(request, connection, self.journal, self.connections.present)
            return decide()

        return self._submit(checked, connection.device)

    def _submit(self, decide: Decider, device: str = "") -> Job:
        """`device` has asked for the change, unless the table makes it by itself."""
        return self._outbox.exclusively(self._commit_change(decide, device))

    def _commit_change(self, decide: Decider, device: str) -> Job:
        """Decide, store and announce one change. If another node wrote first, catch up and decide again."""
        while not self.gone and (change := decide()):
            if not (change.steps or change.notices) and change.config == self.journal.config:
                return
            self._budget.spend(change, device, self._scheduler.now)
            draft = self.journal.draft(change_notices.add_notices(change, self.journal), self._wall_clock())
            try:
                taken = yield draft.write
            except GameError as error:
                if not self._failing:  # Everybody is told, but only once until a write succeeds again.
                    self.connections.tell(partial(Connection.error, error=error))
                self._failing = True
                raise
            if taken:
                self._failing = False
                self._announce(self.journal.accept(draft), change.config is not None)
                return
            yield from self._catch_up()

    def _run_timed_action(self, action: TimedAction) -> Job:
        with contextlib.suppress(GameError):
            yield from self._submit(partial(self._scheduler.decide, action, self._dice))
        self._scheduler.retry(action)

    def _refresh(self) -> Job:
        self.catching_up = True
        with contextlib.suppress(GameError):  # After a failed read, a later call to `hear` tries again.
            while self._remote_seq > self.journal.seq and not self.gone:
                self._remote_seq = 0
                yield from self._outbox.exclusively(self._catch_up())
        self.catching_up = False

    def _catch_up(self) -> Job:
        journal = self.journal
        while stored := (yield Read(journal.seq, REPLAY_AT_ONCE)):
            config = journal.config
            journal.follow_config(stored.config)
            for seq, entry in stored.entries:
                self._announce(journal.follow(seq, entry), journal.config != config)
                config = journal.config
            if len(stored.entries) < REPLAY_AT_ONCE:
                return
        self._close()

    def _delete(self, connection: Connection, request: wire.Delete) -> Job:
        yield from self._catch_up()  # The table may have a new owner, and a deletion loses no race.
        permissions.require(request, connection, self.journal, self.connections.present)
        if not self.gone:
            yield Erase()
            self.erased = True
            self._close()

    def _close(self) -> None:
        self.gone = True
        deleted = GameError("deleted", "This table has been deleted, with all its data.")
        self.connections.dismiss(lambda _: deleted)

    def _announce(self, events: list[Numbered], config_changed: bool) -> None:
        if gesture := self.journal.reaction_or_nudge:
            self._show_gesture(gesture)
        if config_changed or not gesture:
            self.connections.announce(events, config_changed)
            if self.journal.config.show_odds:
                self._outbox.run(self._show_chances())

    def _show_gesture(self, gesture: StoredReaction | StoredNudge) -> None:
        if isinstance(gesture, StoredReaction):
            self.connections.tell(lambda _: wire.Reaction(gesture.name, gesture.emoji))
        else:
            self._scheduler.nudged_at = self._scheduler.now
            self.connections.tell(
                lambda connection: wire.Nudged(gesture.name, [notice_text.nudged(gesture, connection.lang)])
            )
