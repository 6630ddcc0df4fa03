"""One connection to a table. A device may have several."""

from collections.abc import Collection, Sequence

from leftrightcenter.engine.errors import GameError
from leftrightcenter.narration.i18n.language import choose
from leftrightcenter.narration.i18n.regions import home_locale
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.schema import locked_out

_SCREEN = "tv-"


class Connection:
    def __init__(self, languages: Sequence[str] = ()) -> None:
        self.device = ""
        self.lang = choose(languages)
        self.locale = ""  # The locale's region decides the default currency.
        self.utc_offset = 0  # in minutes
        self.heard: int | None = None  # the id of the last line that its device has had, if it has said
        self.screen = False
        self.operator = False  # whether it has shown that it belongs to whoever runs the server
        self.claim = ""  # the seat to ask for, if the table is locked
        self.backlog: list[wire.Request] = []  # The first of these requests is being handled.
        self.questions = 0  # how many of its requests are waiting for the odds or the past evenings
        self.dismissed = False

    def greet(self, hello: wire.Hello) -> None:
        self.lang, self.locale = choose(hello.languages), home_locale(hello.languages)
        self.screen, self.claim = hello.screen, hello.name
        self.utc_offset, self.heard = hello.utc_offset, hello.heard
        if hello.version != wire.VERSION:
            raise GameError(
                "version",
                "This server speaks version {n} of the protocol; reload, or upgrade.",
                n=wire.VERSION,
            )

    @property
    def presence(self) -> str:
        """The id under which this connection counts as present.

        A television gets its own id, so that one left open on a player's device does not keep the table
        waiting for that player.
        """
        return _SCREEN + self.device if self.screen else self.device

    def error(self, error: GameError, subject: str = "", final: bool = False) -> wire.Error:
        return wire.Error(error.code, self.lang.refusal(error), subject, final)

    def may_see(self, journal: Journal) -> bool:
        return self.operator or journal.admits(self.device, self.screen)

    def barred_by(self, journal: Journal) -> GameError | None:
        return None if self.may_see(journal) else locked_out(removed=self.device in journal.config.removed)


def only_screens(present: Collection[str]) -> set[str]:
    """The devices that are connected as a television, and in no other way."""
    return {name.removeprefix(_SCREEN) for name in present if name.startswith(_SCREEN)} - set(present)
