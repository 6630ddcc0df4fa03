"""The words with which `lrc join` does all that a host can do in the page. The table judges each of them."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, get_args

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.engine.rules import MAX_PLAYERS, VARIATIONS
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.online import protocol as wire
from leftrightcenter.table import settings
from leftrightcenter.table.names import find_name, nobody_called
from leftrightcenter.table.settings import SETTINGS, Count, Setting, Switch, Text
from leftrightcenter.table.steps import First
from leftrightcenter.terminal.client import Commands, TurnState
from leftrightcenter.terminal.local.setup_questions import loosely, split_names, whole_number
from leftrightcenter.terminal.prompts import Choice, Prompts

ReadRules = Callable[[str], dict[str, Any]]
"""From options such as "--chips 5 --rolloff" to the fields of `Rules`."""

_SWITCHES = {"on": True, "yes": True, "": True, "off": False, "no": False}
_ARGUMENTS: dict[type, str] = {Count: " N", Text: " TEXT"}
_NOTHING = ("", "none", "off", "0")


class HostedTable(Protocol):
    table: wire.TableView
    moment: int
    device: str

    @property
    def mine(self) -> list[str]: ...

    def turn_state(self) -> TurnState: ...

    def send(self, message: wire.Request) -> None: ...

    def change(self, setting: wire.Request) -> None: ...


class HostCommands:
    def __init__(self, at: HostedTable, prompts: Prompts, read_rules: ReadRules) -> None:
        self._at, self._prompts, self._read_rules = at, prompts, read_rules
        self._screen = prompts.screen
        self._last_change: dict[str, Any] = {}

    def commands(self) -> Commands:
        at, _ = self._at, self._screen.lang.gettext
        return {
            "bot": self._add_bots,
            "remove": lambda name: at.send(wire.Remove(self.seated(name))),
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
            "clear": partial(
                self._destroy,
                _(
                    "Clear the standings, with any match’s score and all that is owed? "
                    "Past games can still be downloaded."
                ),
                wire.Clear,
            ),
            "delete": partial(
                self._destroy,
                _("Delete this table, with its games and standings, for everybody?"),
                lambda _: wire.Delete(),
            ),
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

    def claim_question(self, name: str) -> str:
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
        name = self.seated(text)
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
            possible = enough and table.host == at.device and at.turn_state().turn is None
            return [table.left_out, _("Start without them?")] if table.left_out and possible else []

        self._if_sure(wire.Start(at.moment), question)

    def _destroy(self, question: str, request: Callable[[int], wire.Request], _text: str) -> None:
        if not self._is_owner:
            raise GameError("host", "Only the table’s owner can do that.")

        def with_debts() -> list[str]:
            lang = self._screen.lang
            owed = [debt_line(debt, lang) for debt in self._at.table.debts if not debt.paid]
            return [lang.gettext("Not paid yet:"), *owed, question] if owed else [question]

        self._if_sure(request(self._at.moment), with_debts)

    def _add_bots(self, text: str) -> None:
        for _ in range(min(whole_number(text), MAX_PLAYERS) if text else 1):
            self._at.send(wire.AddBot())

    def _change(self, setting: Setting, text: str) -> None:
        if isinstance(setting.kind, Text) and not text:
            self._tell_terms()
            return
        self._last_change = {setting.name: _read_value(setting, text)}
        self._set(**self._last_change, ask_first=True)

    def _set(self, **changes: Any) -> None:  # noqa: ANN401
        self._at.change(wire.Configure(**changes))

    def seated(self, text: str) -> str:
        """Return the name of the seat that `text` means. Raises GameError if there is none."""
        if name := find_name(text, (seat.name for seat in self._at.table.seats)):
            return name
        raise nobody_called(text) if text else GameError("name", "A name cannot be empty.")

    def _order(self, text: str) -> None:
        names = [seat.name for seat in self._at.table.seats]
        self._at.send(wire.Arrange(tuple(names.index(self.seated(name)) for name in split_names(text))))

    def _rules(self, text: str) -> None:
        """As on the command line, what is not named is classic."""
        if not text:
            self._screen.say(*self._at.table.how_to_play)
        elif variation := next((name for name in VARIATIONS if loosely(name) == loosely(text)), None):
            self._set(variation=variation)
        else:
            self._set(variation="classic", rules=self._read_rules(text))

    def _first(self, text: str) -> None:
        """A player's name comes before a word."""
        named = find_name(text, (seat.name for seat in self._at.table.seats))
        if not named and text.lower() in set(get_args(First)) - {"named"}:
            self._set(first=text.lower())
        else:
            self._set(first="named", starter=self.seated(text))

    def _tell_terms(self) -> None:
        self._screen.say(*self._at.table.terms or [self._screen.lang.gettext("There is no stake.")])

    def _if_sure(
        self, request: wire.Request, question: Callable[[], list[str]], granted: list[str] | None = None
    ) -> None:
        """Send `request` after a yes to the lines of `question`, if any. If they change meanwhile, ask again."""
        _, lines = self._screen.lang.gettext, question()
        if lines in ([], granted):
            self._at.send(request)
            return
        self._screen.say(*lines[:-1])
        yes = partial(self._if_sure, request, question, lines)
        self._prompts.choose(f"{lines[-1]} {_('Type Y or N.')}", Choice({"yes": yes, "no": lambda: None}))


def debt_line(debt: wire.DebtView, lang: Language) -> str:
    _ = lang.gettext
    if debt.cover:
        said = _("{name} pays for {other}: {amount}.")
        return said.format(name=debt.payee, other=debt.payer, amount=debt.amount)
    if not debt.paid:
        said = _("{payer} pays {payee} {amount}.")
        return said.format(payer=debt.payer, payee=debt.payee, amount=debt.amount)
    owed = _("{amount} from {payer} to {payee}").format(
        payer=debt.payer, payee=debt.payee, amount=debt.amount
    )
    return _("{name} marks as paid: {debts}.").format(name=debt.by or _("The host"), debts=owed)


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
