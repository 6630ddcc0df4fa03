"""Who is at a table, and telling them how it stands."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from leftrightcenter.engine.errors import GameError
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.connection import Guest
from leftrightcenter.online.log.journal import Journal, Numbered
from leftrightcenter.online.log.schema import Notice
from leftrightcenter.online.outbox import Here, Outbox, Say
from leftrightcenter.online.timers.scheduler import Autopilot
from leftrightcenter.online.views import table_views
from leftrightcenter.table.ledger import Ledger
from leftrightcenter.table.steps import Begin


class Company:
    def __init__(self, journal: Journal, autopilot: Autopilot, outbox: Outbox) -> None:
        self.guests: list[Guest] = []  # on this node
        self.present = frozenset[str]()  # devices, on any node
        self._here = self._elsewhere = self.present
        self._audiences: list[list[Guest]] = []  # those who are told in the very same words
        self._playing: Begin | None = None  # the game that was under way at the last announcement
        self._ledger: Ledger | None = None  # and its standings
        self._journal = journal
        self._autopilot = autopilot
        self._outbox = outbox

    def let_in(self, guest: Guest, welcome: wire.Welcome, tabs: int, watchers: int) -> None:
        knows = self._journal.house.knows
        if refusal := guest.barred_by(self._journal):
            raise refusal
        if sum(other.device == guest.device for other in self.guests) >= tabs:
            raise GameError("full", "This table is open in too many tabs; close some.")
        if not knows(guest.device) and sum(not knows(other.device) for other in self.guests) >= watchers:
            raise GameError("full", "This table has all the watchers it can take.")
        self.guests.append(guest)
        self._count_heads()  # before the newcomer is in an audience, so that it hears nothing before its welcome
        self._outbox.say(guest, welcome)
        self.retell(guest)

    def see_out(self, guests: Collection[Guest]) -> None:
        self.guests = [guest for guest in self.guests if guest not in guests]
        self._group()
        self._count_heads()

    def dismiss(self, reason_for: Callable[[Guest], GameError | None]) -> None:
        reasons = {guest: reason for guest in self.guests if (reason := reason_for(guest))}
        for guest, reason in reasons.items():
            guest.dismissed = True
            self._outbox.say(guest, guest.error(reason, final=True), last=True)
        if reasons:
            self.see_out(reasons)

    def hear_of(self, devices: frozenset[str]) -> None:
        """These are at the table on other nodes."""
        if devices != self._elsewhere:
            self._elsewhere = devices
            self._count_heads()

    def tell(self, message_for: Callable[[Guest], wire.Response]) -> None:
        for audience in self._audiences:
            self._outbox.outputs.append(Say(audience, message_for(audience[0])))

    def retell(self, guest: Guest) -> None:
        """Show the whole table to one who has just come, or has changed language."""
        self._group()
        self._outbox.say(guest, self._update(self._journal.past(), True, guest, history=True))

    def announce(self, events: list[Numbered], house_changed: bool) -> None:
        table = self._journal.table
        if events and type(notice := events[0][1]) is Notice and notice.kind == "away":
            self._autopilot.cover(notice.name)
        self._autopilot.plan(self.present, bool(self.guests))
        # The seats in play and the rules in force change only as a game begins or ends.
        playing, ledger = (
            (table.setup, table.ledger) if table and table.game.turn is not None else (None, None)
        )
        whole = house_changed or playing is None or playing is not self._playing or ledger is not self._ledger
        self._playing, self._ledger = playing, ledger
        self.tell(partial(self._update, events, whole))
        if whole:
            self.dismiss(lambda guest: guest.barred_by(self._journal))

    def _group(self) -> None:
        alike: dict[tuple[Language, bool], list[Guest]] = {}
        for guest in self.guests:
            alike.setdefault((guest.lang, guest.tolerant), []).append(guest)
        self._audiences = list(alike.values())

    def _count_heads(self) -> None:
        here = frozenset(guest.presence for guest in self.guests)
        if here != self._here:
            self._here = here
            self._outbox.outputs.append(Here(here))
        before, self.present = self.present, here | self._elsewhere
        self._autopilot.plan(self.present, bool(self.guests))
        house, moved = self._journal.house, before ^ self.present
        if any(
            house.knows(device) or any(device in held for held in house.holders.values()) for device in moved
        ):
            self.tell(partial(self._update, (), True))

    def _update(
        self, events: Sequence[Numbered], whole: bool, guest: Guest, history: bool = False
    ) -> wire.Update:
        journal, table, lang = self._journal, self._journal.table, guest.lang
        return wire.Update(
            journal.moment,
            table_views.lines(events, journal, lang, history, guest.tolerant),
            table_views.game_view(journal.house, table, self.present, self._autopilot, lang)
            if table
            else None,
            table_views.table_view(journal, self.present, self._autopilot.grace, lang, guest.tolerant)
            if whole
            else None,
            history,
        )
