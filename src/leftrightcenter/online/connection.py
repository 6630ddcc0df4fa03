"""One connection to a table. A device may have several."""

from collections.abc import Sequence

from leftrightcenter.engine.errors import GameError
from leftrightcenter.narration.i18n.language import choose
from leftrightcenter.narration.i18n.regions import home_locale
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.schema import locked_out

_SCREEN = "tv-"


class Connection:
    __slots__ = (
        "backlog",
        "claim",
        "device",
        "dismissed",
        "lang",
        "locale",
        "questions",
        "screen",
        "tolerant",
    )

    def __init__(self, languages: Sequence[str] = ()) -> None:
        self.device = ""
        self.lang = choose(languages)
        self.locale = ""  # its region picks the currency
        self.tolerant = self.screen = False
        self.claim = ""  # the seat to ask for, if the table is locked
        self.backlog: list[wire.Request] = []  # the first is being dealt with
        self.questions = 0  # that are waiting for the odds
        self.dismissed = False

    def greet(self, hello: wire.Hello) -> None:
        self.lang, self.locale = choose(hello.languages), home_locale(hello.languages)
        self.tolerant, self.screen, self.claim = hello.tolerant, hello.screen, hello.name
        if hello.version != wire.VERSION:
            raise GameError(
                "version",
                "This server speaks version {n} of the protocol; reload, or upgrade.",
                n=wire.VERSION,
            )

    @property
    def presence(self) -> str:
        """A television on a player's device must not keep the table waiting for that player."""
        return _SCREEN + self.device if self.screen else self.device

    def error(self, error: GameError, subject: str = "", final: bool = False) -> wire.Error:
        return wire.Error(error.code, self.lang.refusal(error), subject, final)

    def barred_by(self, journal: Journal) -> GameError | None:
        if not journal.admits(self.device):
            return locked_out()
        if not self.tolerant and journal.plan_in_force.rules.newer:
            return GameError(
                "version", "This table plays by a rule that is newer than your program; reload, or upgrade."
            )
        return None


def device_in(presence: str) -> str:
    return presence.removeprefix(_SCREEN)
