"""The words with which `lrc join` does all that a host can do in the page. The table judges each of them."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.engine.rules import MAX_PLAYERS, VARIATIONS
from leftrightcenter.online import protocol as wire
from leftrightcenter.table import settings
from leftrightcenter.table.names import find_name
from leftrightcenter.table.settings import SETTINGS, Count, Setting, Switch, Text
from leftrightcenter.table.steps import First
from leftrightcenter.terminal.client import Commands
from leftrightcenter.terminal.local.setup_questions import loosely, split_names, whole_number
from leftrightcenter.terminal.prompts import Choice
from leftrightcenter.terminal.remote.evening import debt_line
from leftrightcenter.terminal.remote.place import Place
from leftrightcenter.terminal.rule_options import read_rules

_SWITCHES = {"on": True, "yes": True, "": True, "off": False, "no": False}
_ARGUMENTS: dict[type, str] = {Count: " N", Text: " TEXT"}
_NOTHING = ("", "none", "off", "0")


class HostCommands:
    def __init__(self, at: Place, send_change: Callable[[wire.Request], None]) -> None:
        self._at, self._screen, self._send_change = at, at.screen, send_change
        self._claims: dict[str, str] = {}  # the question about each device's claim
        self._last_change: dict[str, Any] = {}

    def commands(self) -> Commands:
        at, _ = self._at, self._screen.lang.gettext
        clear = _(
            "Clear the standings, with any match’s score and all that is owed? "
            "Past games can still be downloaded."
        )
        delete = _("Delete this table, with its games and standings, for everybody?")
        return {
            "bot": self._add_bots,
            "remove": lambda name: at.send(wire.Remove(at.seated(name))),
            "host": self._make_host,
            "seats": self._order,
            "shuffle": lambda _: at.send(wire.Arrange()),
            "start": self.start,
            "roll-for": lambda _: at.send(wire.RollFor(at.moment)),
            "rules": self._rules,
            "first": self._first,
            **{_word(setting): partial(self._change, setting) for setting in SETTINGS.values()},
            "unlock": lambda _: self._set(locked=False),
            "call-off": lambda _text: self._if_sure(
                wire.CallOff(at.moment), lambda: [_("Call off this game? Nobody wins it.")]
            ),
            "clear": lambda _text: self._destroy(wire.Clear(at.moment), clear),
            "delete": lambda _text: self._destroy(wire.Delete(), delete),
        }

    def help(self) -> list[str]:
        _ = self._screen.lang.gettext
        usages = [
            _word(setting) + _ARGUMENTS.get(type(setting.kind), "")
            for name, setting in SETTINGS.items()
            if name not in ("stake", "locked")  # The first line has these.
        ]
        usages.sort(key=lambda usage: " " not in usage)  # Those that take a value come first.
        return [
            _("As the host, type a line: {words}.").format(
                words="bot, remove NAME, rules OPTIONS, stake TEXT, lock, unlock, invite, start"
            ),
            _(
                "Also: {words}. During a game, press / first. "
                "Between games, a key that begins one of these needs Enter."
            ).format(
                words=f"seats NAMES, shuffle, first NAME, {', '.join(usages)}, "
                "roll-for, winner NAME, finish, reopen, host NAME, download, call-off"
                + (", clear, delete" if self._is_owner else "")
            ),
        ]

    def confirm_change(self, question: str) -> None:
        """The table asks before it drops a match's score. A yes sends the last change again."""
        self._if_sure(wire.Configure(**self._last_change), lambda: [question])

    def ask_about_claims(self) -> None:
        at, asked = self._at, self._claims
        ours = [device for device in at.table.claims if at.device in at.table.deciders[device]]
        self._claims = {device: self._claim_question(at.table.claims[device]) for device in ours}
        for device, question in self._claims.items() - asked.items():
            yes, no = (partial(at.send, wire.HandOver(device, allow)) for allow in (True, False))
            self._yes_or_no(question, yes, no)

    def _claim_question(self, name: str) -> str:
        _ = self._screen.lang.gettext
        question = _("Hand over the seat of {name}").format(name=name) + "?"
        ours = self._is_owner and name == self._at.table.owner_seat
        return f"{question} {self._ownership_warning()}" if ours else question

    @property
    def _is_owner(self) -> bool:
        return self._at.table.owner == self._at.device

    def _ownership_warning(self) -> str:
        return self._screen.lang.gettext(
            "The table’s ownership goes with it: only the owner can delete the table or clear its standings."
        )

    def _make_host(self, text: str) -> None:
        name = self._at.seated(text)
        device = next(seat.device for seat in self._at.table.seats if seat.name == name)
        question = self._screen.lang.gettext("Make {name} the host?").format(name=name)
        gives_away = self._is_owner and device not in ("", self._at.device)
        self._if_sure(wire.MakeHost(name), lambda: [f"{question} {self._ownership_warning()}"] * gives_away)

    def start(self, _text: str) -> None:
        at, _ = self._at, self._screen.lang.gettext

        def question() -> list[str]:
            """A start that the table will refuse needs no question."""
            table = at.table
            enough = sum(seat.next_game == "in" for seat in table.seats) >= table.fewest_players
            possible = enough and at.is_host and at.between_games
            return [table.left_out, _("Start without them?")] if table.left_out and possible else []

        self._if_sure(wire.Start(at.moment), question)

    def _destroy(self, request: wire.Request, question: str) -> None:
        if not self._is_owner:
            raise GameError("host", "Only the table’s owner can do that.")

        def with_debts() -> list[str]:
            lang = self._screen.lang
            owed = [debt_line(debt, lang) for debt in self._at.table.debts if not debt.paid]
            return [lang.gettext("Not paid yet:"), *owed, question] if owed else [question]

        self._if_sure(request, with_debts)

    def _add_bots(self, text: str) -> None:
        for _ in range(min(whole_number(text), MAX_PLAYERS) if text else 1):
            self._at.send(wire.AddBot())

    def _change(self, setting: Setting, text: str) -> None:
        if isinstance(setting.kind, Text) and not text:
            self._screen.say(*self._at.table.terms or [self._screen.lang.gettext("There is no stake.")])
            return
        self._last_change = {setting.name: _read_value(setting, text)}
        self._set(**self._last_change, ask_first=True)

    def _set(self, **changes: Any) -> None:  # noqa: ANN401
        self._send_change(wire.Configure(**changes))

    def _order(self, text: str) -> None:
        at = self._at
        at.send(wire.Arrange(tuple(at.names.index(at.seated(name)) for name in split_names(text))))

    def _rules(self, text: str) -> None:
        """As on the command line, what is not named is classic."""
        if not text:
            self._screen.say(*self._at.table.how_to_play)
        elif variation := next((name for name in VARIATIONS if loosely(name) == loosely(text)), None):
            self._set(variation=variation)
        else:
            self._set(variation="classic", rules=read_rules(text))

    def _first(self, text: str) -> None:
        """A player's name comes before a word."""
        if not find_name(text, self._at.names) and text.lower() in set(get_args(First)) - {"named"}:
            self._set(first=text.lower())
        else:
            self._set(first="named", starter=self._at.seated(text))

    def _if_sure(
        self, request: wire.Request, question: Callable[[], list[str]], granted: list[str] | None = None
    ) -> None:
        """Send `request` after a yes to the lines of `question`, if any. If they change meanwhile, ask again."""
        lines = question()
        if lines in ([], granted):
            self._at.send(request)
            return
        self._screen.say(*lines[:-1])
        self._yes_or_no(lines[-1], partial(self._if_sure, request, question, lines), lambda: None)

    def _yes_or_no(self, question: str, yes: Callable[[], None], no: Callable[[], None]) -> None:
        _ = self._screen.lang.gettext
        self._at.prompts.choose(f"{question} {_('Type Y or N.')}", Choice({"yes": yes, "no": no}))


def _word(setting: Setting) -> str:
    return setting.word or setting.name.replace("_", "-")


def _read_value(setting: Setting, text: str) -> object:
    word = text.lower()
    match setting.kind:
        case Switch():
            if word not in _SWITCHES:
                raise _not_one_of(text, ("on", "off"))
            return _SWITCHES[word]
        case settings.Choice(labels):
            if word not in labels:
                raise _not_one_of(text, tuple(labels))
            return word
        case Count(off):
            return off if text and word in _NOTHING else whole_number(text)
        case Text():
            # The table reads a stake, with its own words for none.
            return "" if word in _NOTHING and setting.name != "stake" else text


def _not_one_of(text: str, words: tuple[str, ...]) -> GameError:
    return GameError(
        "usage", '"{text}" is not one of these: {words}.', text=excerpt(text), words=", ".join(words)
    )
