"""Tracks who is connected to a table, and sends them its updates."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from leftrightcenter.engine.errors import GameError
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.connection import Connection
from leftrightcenter.online.log.journal import Journal, Numbered
from leftrightcenter.online.log.schema import Notice
from leftrightcenter.online.outbox import Outbox, Presence, Say
from leftrightcenter.online.timers.scheduler import Scheduler
from leftrightcenter.online.views import table_views


class Connections:
    def __init__(self, journal: Journal, scheduler: Scheduler, outbox: Outbox) -> None:
        self.local: list[Connection] = []  # the connections on this node
        self.present = frozenset[str]()  # the devices that are connected, on any node
        self._here = self._elsewhere = self.present
        # Each audience is the connections in one language, which get identical messages.
        self._audiences: list[list[Connection]] = []
        self._shown: tuple[object, object] = (None, None)  # what the last announcement's table view came from
        self._journal = journal
        self._scheduler = scheduler
        self._outbox = outbox

    def admit(self, connection: Connection, welcome: wire.Welcome, tabs: int, watchers: int) -> None:
        knows = self._journal.config.knows
        if refusal := connection.barred_by(self._journal):
            raise refusal
        if sum(other.device == connection.device for other in self.local) >= tabs:
            raise GameError("full", "This table is open in too many tabs; close some.")
        if not knows(connection.device) and sum(not knows(other.device) for other in self.local) >= watchers:
            raise GameError("full", "This table has all the watchers it can take.")
        self.local.append(connection)
        # This comes before the new connection joins an audience, so that its welcome is its first message.
        self._update_presence()
        self._outbox.say(connection, welcome)
        self.send_full_state(connection)

    def remove(self, connections: Collection[Connection]) -> None:
        self.local = [connection for connection in self.local if connection not in connections]
        self._group_audiences()
        self._update_presence()

    def dismiss(self, reason_for: Callable[[Connection], GameError | None]) -> None:
        reasons = {connection: reason for connection in self.local if (reason := reason_for(connection))}
        for connection, reason in reasons.items():
            connection.dismissed = True
            self._outbox.say(connection, connection.error(reason, final=True), last=True)
        if reasons:
            self.remove(reasons)

    def set_remote_devices(self, devices: frozenset[str]) -> None:
        """Record which devices are connected to the table on other nodes."""
        if devices != self._elsewhere:
            self._elsewhere = devices
            self._update_presence()

    def tell(self, message_for: Callable[[Connection], wire.Response]) -> None:
        for audience in self._audiences:
            self._outbox.outputs.append(Say(audience, message_for(audience[0])))

    def send_full_state(self, connection: Connection) -> None:
        """Send the full state and history to a connection that has just arrived or changed its language."""
        self._group_audiences()
        self._outbox.say(connection, self._update((), True, connection, history=True))

    def announce(self, events: list[Numbered], config_changed: bool) -> None:
        table = self._journal.table
        if events and type(notice := events[0][1]) is Notice and notice.kind == "away":
            self._scheduler.cover(notice.name)
        self._scheduler.plan(self.present, bool(self.local))
        # Most updates omit the table view. Beyond the config, it shows only the setup and the ledger of a game
        # that is under way, but all of one that is over.
        shown = (table.setup, table.ledger) if table and table.game.turn is not None else (table, None)
        with_table_view = config_changed or shown[0] is not self._shown[0] or shown[1] is not self._shown[1]
        self._shown = shown
        self.tell(partial(self._update, events, with_table_view))
        if with_table_view and self._journal.config.locked:
            self.dismiss(lambda connection: connection.barred_by(self._journal))

    def _group_audiences(self) -> None:
        alike: dict[Language, list[Connection]] = {}
        for connection in self.local:
            alike.setdefault(connection.lang, []).append(connection)
        self._audiences = list(alike.values())

    def _update_presence(self) -> None:
        here = frozenset(connection.presence for connection in self.local)
        if here != self._here:
            self._here = here
            self._outbox.outputs.append(Presence(here))
        before, self.present = self.present, here | self._elsewhere
        self._scheduler.plan(self.present, bool(self.local))
        config, moved = self._journal.config, before ^ self.present
        if any(map(config.knows, moved)) or any(map(moved.intersection, config.holders.values())):
            self.tell(partial(self._update, (), True))

    def _update(
        self, events: Sequence[Numbered], with_table: bool, connection: Connection, history: bool = False
    ) -> wire.Update:
        journal, table, lang, present = self._journal, self._journal.table, connection.lang, self.present
        game = table_views.game_view(journal.config, table, present, self._scheduler, lang) if table else None
        view = table_views.table_view(journal, present, self._scheduler, lang) if with_table else None
        if history:
            return wire.Update(journal.moment, table_views.history(journal, connection), game, view, history)
        return wire.Update(journal.moment, table_views.lines(events, journal, lang), game, view)
