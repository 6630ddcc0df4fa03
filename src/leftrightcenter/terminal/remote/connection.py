"""Gets `lrc join` to its table and keeps it there: the password, a claim at a locked table, and outages."""

from collections.abc import Callable

from leftrightcenter.engine.errors import GameError
from leftrightcenter.online import protocol as wire
from leftrightcenter.terminal.remote.invitation import Invitation
from leftrightcenter.terminal.remote.place import Place
from leftrightcenter.terminal.remote.socket import Lost

LONG_OUTAGE = 7  # This many failed tries at reconnecting take about a quarter of a minute.


class Connection:
    """Reads the link's inbox. It deals with news of the connection, and passes the rest to `hear`."""

    def __init__(self, at: Place, invitation: Invitation, hear: Callable[[wire.Response], None]) -> None:
        self._at, self._link, self._screen = at, at.link, at.screen
        self._invitation, self._hear = invitation, hear
        self.online = self._claim_pending = False
        self._failed_tries = 0

    def open(self, name: str, given: str) -> None:
        """The `given` password is sent only to a server that asks for one, since it may be meant for another."""
        self._link.connect(name)
        password, prompts = "", self._at.prompts
        while not self.online:
            message = self._link.inbox.get()
            question = message.text if isinstance(message, wire.Error) and message.code == "password" else ""
            # A pipe has one try, since its further lines are commands and not guesses.
            if question and (prompts.keyboard.live or not password):
                password, given = given or prompts.secret(question), ""
                if password:
                    self._link.connect(name, password)
                    continue
            self._handle(message)
        self.catch_up()  # News of a tunnel follows the first update.

    def receive(self) -> wire.Response | Lost:
        """Wait for the next message, handle it, and return it."""
        message = self._link.inbox.get()
        self._handle(message)
        return message

    def catch_up(self) -> bool:
        """Handle the server's messages until it has answered everything sent so far.

        Return False if one of them is an error, or if the connection is lost.
        """
        if not self._link.send(wire.Ping()):
            return False
        refused = False
        while not isinstance(message := self.receive(), wire.Pong | Lost):
            refused |= isinstance(message, wire.Error)
        return isinstance(message, wire.Pong) and not refused

    def _handle(self, message: wire.Response | Lost) -> None:
        match message:
            case wire.Error(code="claimed", text=text) if not self._claim_pending:
                self._claim_pending = True
                self._screen.say(text)
            case Lost() | wire.Error(code="claimed") if self._claim_pending:
                pass  # A locked table closes each connection until the claim has been decided.
            case Lost():
                self._lose(message)
            case _:
                if isinstance(message, wire.Welcome):
                    self._claim_pending = False
                self.online |= isinstance(message, wire.Update)
                self._hear(message)

    def _lose(self, lost: Lost) -> None:
        _ = self._screen.lang.gettext
        if not self._at.device:
            if lost.is_blocked:
                raise GameError(
                    "link",
                    "A proxy in front of this server blocks the game’s connection. "
                    "Whoever runs the server will find the remedy in its log.",
                )
            url = self._link.origin
            raise GameError(
                "link", "Cannot reach {url}: {cause}; check the address.", url=url, cause=lost.cause
            )
        self._failed_tries += 1
        if self.online:
            self.online, self._failed_tries = False, 0
            self._screen.warn(_("The connection is lost. Reconnecting."))
        elif self._failed_tries == LONG_OUTAGE and self._invitation.joined_through_tunnel:
            self._screen.warn(
                _(
                    "The connection is still lost. If the address has changed, the server’s computer has the new link."
                )
                if self._at.is_host
                else _(
                    "The connection is still lost. The address may have changed: ask the host for a new link."
                )
            )
