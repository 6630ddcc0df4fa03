"""A table with the people at it. Every change goes one way: decide, store, announce.

A driver calls `arrive`, `receive`, `leave`, `hear`, `wake` and `answer` as things happen, with the time in
seconds. Each returns what the driver must now do.
"""

import contextlib
import math
from collections.abc import Callable
from functools import partial
from typing import Protocol, cast, get_args

from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.prospects import unavailable
from leftrightcenter.narration import answers
from leftrightcenter.narration.i18n.language import choose
from leftrightcenter.narration.i18n.regions import local_currency
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.commands import (
    change_notices,
    chat,
    claims,
    debts,
    nudges,
    odds_questions,
    play,
    seats,
    settings,
)
from leftrightcenter.online.connection import Guest
from leftrightcenter.online.connections import Company
from leftrightcenter.online.decoding import malformed, subject_of
from leftrightcenter.online.effects import Erase, Read
from leftrightcenter.online.log.journal import Journal, Numbered
from leftrightcenter.online.log.load import REPLAY_AT_ONCE
from leftrightcenter.online.log.schema import Change, Cheer, new_secret, no_such_table
from leftrightcenter.online.outbox import Job, Outbox, Output, Ticket
from leftrightcenter.online.timers.actions import Chore
from leftrightcenter.online.timers.scheduler import Autopilot
from leftrightcenter.online.views import notice_text
from leftrightcenter.table.rows import Head
from leftrightcenter.table.table import begun

MOST_OPEN_QUESTIONS = 4
_FINISHING = (
    wire.Roll,
    wire.Take,
    wire.Answer,
    wire.RollFor,
)  # even a table that is full can finish its game


class Bounds(Protocol):
    @property
    def grace_seconds(self) -> float: ...
    @property
    def entries_a_table(self) -> int: ...
    @property
    def tabs(self) -> int: ...
    @property
    def watchers(self) -> int: ...


class Room:
    def __init__(self, journal: Journal, bounds: Bounds, seed: bytes) -> None:
        """The secrets behind the dice come from `seed`, which must be random."""
        self._outbox = Outbox()
        self._autopilot = Autopilot(journal, bounds.grace_seconds, self._outbox)
        self.journal = journal
        self.company = Company(journal, self._autopilot, self._outbox)
        self.gone = self.erased = self.catching_up = False  # `erased` is gone by a request on this node
        self._bounds = bounds
        self._seed = seed
        self._heard: float = 0  # the last entry that another node is known to have stored
        self._failing = self._showing_chances = False

    # Inputs

    def arrive(self, guest: Guest, welcome: wire.Welcome, now: float) -> list[Output]:
        self._autopilot.now = now
        self._outbox.run(self._admit(guest, welcome))
        return self._outbox.empty()

    def receive(self, guest: Guest, request: wire.Request, now: float) -> list[Output]:
        self._autopilot.now = now
        guest.backlog.append(request)
        if len(guest.backlog) == 1:
            self._outbox.run(self._serve(guest))
        return self._outbox.empty()

    def leave(self, guest: Guest, now: float) -> list[Output]:
        self._autopilot.now = now
        self.company.see_out([guest])
        return self._outbox.empty()

    def hear(self, head: Head | None, now: float) -> list[Output]:
        """Take in what other nodes have done. None means that the table is gone."""
        self._autopilot.now = now
        if head:
            self.company.hear_of(head.devices)
        self._heard = max(self._heard, head.seq if head else math.inf)
        if not self.catching_up:
            self._outbox.run(self._refresh())
        return self._outbox.empty()

    def wake(self, now: float) -> list[Output]:
        self._autopilot.now = now
        for chore in self._autopilot.take_due():
            self._outbox.run(self._do(chore))
        return self._outbox.empty()

    def answer(self, ticket: Ticket, result: object, now: float) -> list[Output]:
        """`result` is what the ticket needed, or a GameError."""
        self._autopilot.now = now
        self._outbox.run(ticket.job, result)
        return self._outbox.empty()

    # Requests

    def _serve(self, guest: Guest) -> Job:
        while guest.backlog and not guest.dismissed:
            request = guest.backlog[0]
            try:
                if job := self._obey(guest, request):
                    yield from job
            except GameError as error:
                self._outbox.say(guest, guest.error(error, subject_of(request)))
            del guest.backlog[0]
        guest.backlog.clear()

    def _obey(self, guest: Guest, request: wire.Request) -> Job | None:
        """Returns what must be finished before this guest's next request."""
        if isinstance(request, wire.Decided):
            return self._submit(partial(self._decide, guest, request))
        journal, device = self.journal, guest.device
        match request:
            case wire.Delete():
                return self._outbox.alone(self._delete(device))
            case wire.Ping():
                self._outbox.say(guest, wire.Pong())
            case wire.Hello():
                raise malformed("hello comes only once")
            case wire.Speak(languages):
                guest.lang = choose(languages)
                self.company.retell(guest)
                self._outbox.run(self._show_chances())
            case wire.Ask(question) if question in get_args(answers.Question):
                phrases = answers.answer(cast(answers.Question, question), begun(journal.table), guest.lang)
                self._outbox.say(guest, wire.Reply(question, journal.moment, phrases))
            case wire.Ask() | wire.Propose():
                if guest.questions >= MOST_OPEN_QUESTIONS:
                    raise unavailable()
                self._outbox.run(self._consult(guest, request))
        return None

    def _decide(self, guest: Guest, request: wire.Decided) -> Change | None:
        journal, device, present = self.journal, guest.device, self.company.present
        if type(request) not in _FINISHING:
            self._require_room()
        if isinstance(request, wire.PlayCommand):
            return play.decide(request, device, journal, present, self._seed)
        match request:
            case wire.Contribute():
                return play.contribute(request, device, journal)
            case wire.Configure():
                return settings.configure(request, device, journal, present, local_currency(guest.locale))
            case wire.Nudge() | wire.RollFor():
                return nudges.decide(request, device, journal, self._autopilot)
            case wire.Mark():
                return debts.decide(request, device, journal.house, begun(journal.table))
            case wire.Arrange(order):
                return seats.arrange(order, device, journal.house, new_secret(self._seed, -journal.seq - 1))
            case wire.Chat() | wire.React():
                return chat.decide(request, device, journal)
            case wire.Claim() | wire.HandOver():
                return claims.decide(request, device, journal.house, journal.table, present)
        return seats.decide(request, device, journal.house, journal.table)

    def _require_room(self) -> None:
        if self.journal.seq >= self._bounds.entries_a_table:
            raise GameError(
                "full", "This table has stored all that it can; download its results, and open a new one."
            )

    def _admit(self, guest: Guest, welcome: wire.Welcome) -> Job:
        journal = self.journal
        try:
            if self.gone:
                raise no_such_table()
            if guest.claim and not journal.admits(guest.device):  # it stays outside, and is to try again
                guest.dismissed = True
                self._require_room()
                yield from self._submit(
                    lambda: claims.knock(guest.claim, guest.device, journal.house, journal.table)
                )
                raise claims.answer_knock(guest.device, journal, guest.claim)
            self.company.let_in(guest, welcome, self._bounds.tabs, self._bounds.watchers)
            self._outbox.run(self._show_chances())
        except GameError as error:
            guest.dismissed = True
            self._outbox.say(guest, guest.error(error, "hello", error.code not in wire.PASSING), last=True)

    def _consult(self, guest: Guest, request: wire.Ask | wire.Propose) -> Job:
        """What needs the odds runs apart, so that this guest's rolls do not wait for it."""
        journal = self.journal
        guest.questions += 1
        try:
            if isinstance(request, wire.Propose):
                play.require_moment(request.moment, journal.moment)
                self._require_room()
                outlook = yield from odds_questions.outlook_if_known(begun(journal.table).game, "split")
                yield from self._submit(
                    lambda: play.propose(request, outlook, guest.device, journal, self.company.present)
                )
            else:
                reply = yield from odds_questions.answer(
                    request.question, guest, journal, self.company.present
                )
                self._outbox.say(guest, reply)
        except GameError as error:
            self._outbox.say(guest, guest.error(error, subject_of(request)))
        guest.questions -= 1

    def _show_chances(self) -> Job:
        """A table has one such question under way at most, and skips those that it outruns."""
        if self._showing_chances or not self.journal.house.show_odds:
            return
        journal, told, self._showing_chances = self.journal, None, True
        while (table := journal.table) and not table.over and journal.moment != told and self.company.guests:
            told = journal.moment
            outlook = yield from odds_questions.outlook_if_known(table.game)
            if outlook is None:
                break
            if journal.moment == told:
                self.company.tell(partial(odds_questions.chances, "chances", told, table, outlook))
        self._showing_chances = False

    # The log

    def _submit(self, decide: Callable[[], Change | None]) -> Job:
        return self._outbox.alone(self._change(decide))

    def _change(self, decide: Callable[[], Change | None]) -> Job:
        """Carry out what `decide` makes of the table, deciding again if another node got there first."""
        while not self.gone and (change := decide()):
            draft = self.journal.draft(
                change_notices.told(change, self.journal, self.company.present) if change.house else change
            )
            try:
                taken = yield draft.write
            except GameError as error:
                if not self._failing:  # the whole table is told, but only once while the trouble lasts
                    self.company.tell(partial(Guest.error, error=error))
                self._failing = True
                raise
            if taken:
                self._failing = False
                events = self.journal.accept(draft)
                if not change.contribution:  # the one change that shows nowhere
                    self._announce(events, change.house is not None)
                return
            yield from self._catch_up()

    def _do(self, chore: Chore) -> Job:
        with contextlib.suppress(GameError):
            yield from self._submit(partial(self._autopilot.decide, chore))
        self._autopilot.retry(chore)

    def _refresh(self) -> Job:
        self.catching_up = True
        with contextlib.suppress(GameError):  # the driver will hear of the table again
            while self._heard > self.journal.seq and not self.gone:
                self._heard = 0
                yield from self._outbox.alone(self._catch_up())
        self.catching_up = False

    def _catch_up(self) -> Job:
        journal = self.journal
        while stored := (yield Read(journal.seq, REPLAY_AT_ONCE)):
            house = journal.house
            journal.follow_house(stored.house)
            for seq, entry in stored.entries:
                self._announce(journal.follow(seq, entry), journal.house != house)
                house = journal.house
            if len(stored.entries) < REPLAY_AT_ONCE:
                return
        self._close()

    def _delete(self, device: str) -> Job:
        self.journal.house.require_host(device)
        yield Erase()
        self.erased = True
        self._close()

    def _close(self) -> None:
        self.gone = True
        self.company.dismiss(
            lambda _: GameError("deleted", "This table has been deleted, with all its data.")
        )

    def _announce(self, events: list[Numbered], house_changed: bool) -> None:
        gesture = self.journal.gesture
        if isinstance(gesture, Cheer):
            self.company.tell(lambda _: wire.Reaction(gesture.name, gesture.emoji))
        elif gesture:
            self._autopilot.nudged_at = self._autopilot.now
            self.company.tell(
                lambda guest: wire.Nudged(gesture.name, [notice_text.nudge(gesture, guest.lang)])
            )
        if house_changed or not gesture:
            self.company.announce(events, house_changed)
            if self.journal.house.show_odds:
                self._outbox.run(self._show_chances())
