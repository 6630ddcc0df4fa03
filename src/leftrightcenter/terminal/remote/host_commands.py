"""The words with which `lrc join` does all that a host can do in the page. The table judges each of them."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, get_args

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.engine.rules import MAX_PLAYERS, VARIATIONS
from leftrightcenter.online import protocol as wire
from leftrightcenter.table.names import find_name, nobody_called
from leftrightcenter.table.pace import Pace
from leftrightcenter.table.steps import First
from leftrightcenter.terminal.client import Commands
from leftrightcenter.terminal.local.setup_questions import loosely, split_names, whole_number
from leftrightcenter.terminal.prompts import Choice, Prompts

ReadRules = Callable[[str], dict[str, Any]]
"""From options such as "--chips 5 --rolloff" to the fields of `Rules`."""

_SWITCHES = {"on": True, "yes": True, "": True, "off": False, "no": False}
_NOTHING = ("", "none", "off", "0")


class HostedTable(Protocol):
    table: wire.TableView
    moment: int

    @property
    def mine(self) -> list[str]: ...

    def send(self, message: wire.Request) -> None: ...

    def change(self, setting: wire.Request) -> None: ...


class HostCommands:
    def __init__(self, at: HostedTable, prompts: Prompts, read_rules: ReadRules) -> None:
        self._at, self._prompts, self._read_rules = at, prompts, read_rules
        self._screen = prompts.screen
        self._match_asked: int | None = None

    def commands(self) -> Commands:
        at, _ = self._at, self._screen.lang.gettext
        return {
            "bot": self._add_bots,
            "remove": lambda name: at.send(wire.Remove(self._seated(name))),
            "host": lambda name: at.send(wire.MakeHost(self._seated(name))),
            "seats": self._order,
            "shuffle": lambda _: at.send(wire.Arrange()),
            "start": lambda _: at.send(wire.Start(at.moment)),
            "roll-for": lambda _: at.send(wire.RollFor(at.moment)),
            "rules": self._rules,
            "first": self._first,
            "pace": self._pace,
            "stake": lambda text: self._set(stake=text) if text else self._tell_terms(),
            "prize": lambda text: (
                self._set(prize="" if text.lower() in _NOTHING else text) if text else self._tell_terms()
            ),
            "match": lambda text: self._match(_count(text)),
            "timer": lambda text: self._set(timer=_count(text) or 0),
            "rotate": partial(self._switch, "rotate"),
            "real-dice": partial(self._switch, "real_dice"),
            "show-odds": partial(self._switch, "show_odds"),
            "lock": partial(self._switch, "locked"),
            "unlock": lambda _: self._set(locked=False),
            "paid": partial(self._mark, True),
            "unpaid": partial(self._mark, False),
            "call-off": partial(self._if_sure, _("Call off this game? Nobody wins it."), wire.CallOff),
            "clear": partial(
                self._if_sure,
                _(
                    "Clear the standings, with any match’s score and all that is owed? "
                    "Past games can still be downloaded."
                ),
                wire.Clear,
            ),
            "delete": partial(
                self._if_sure,
                _("Delete this table, with its games and standings, for everybody?"),
                lambda _: wire.Delete(),
            ),
        }

    def help(self) -> list[str]:
        _ = self._screen.lang.gettext
        return [
            _("As the host, type a line: {words}.").format(
                words="bot, remove NAME, rules OPTIONS, stake TEXT, lock, unlock, invite, start"
            ),
            _(
                "Also: {words}. During a game, press / first. "
                "Between games, a key that begins one of these needs Enter."
            ).format(
                words="seats NAMES, shuffle, first NAME, match N, prize TEXT, timer N, pace, rotate, real-dice, "
                "show-odds, roll-for, paid NAME, unpaid NAME, host NAME, download, call-off, clear, delete"
            ),
        ]

    def confirm_match(self, question: str) -> None:
        """The table asks before it drops a match's score."""
        self._if_sure(question, lambda _: wire.Configure(match=self._match_asked), "")

    def _add_bots(self, text: str) -> None:
        for _ in range(min(whole_number(text), MAX_PLAYERS) if text else 1):
            self._at.send(wire.AddBot())

    def _match(self, length: int | None) -> None:
        self._match_asked = length
        self._set(match=length, ask_first=True)

    def _set(self, **settings: Any) -> None:  # noqa: ANN401
        self._at.change(wire.Configure(**settings))

    def _seated(self, text: str) -> str:
        if name := find_name(text, (seat.name for seat in self._at.table.seats)):
            return name
        raise nobody_called(text) if text else GameError("name", "A name cannot be empty.")

    def _order(self, text: str) -> None:
        names = [seat.name for seat in self._at.table.seats]
        self._at.send(wire.Arrange(tuple(names.index(self._seated(name)) for name in split_names(text))))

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
            self._set(first="named", starter=self._seated(text))

    def _pace(self, text: str) -> None:
        if text.lower() not in get_args(Pace):
            raise _not_one_of(text, get_args(Pace))
        self._set(pace=text.lower())

    def _switch(self, setting: str, text: str) -> None:
        if text.lower() not in _SWITCHES:
            raise _not_one_of(text, ("on", "off"))
        self._set(**{setting: _SWITCHES[text.lower()]})

    def _tell_terms(self) -> None:
        self._screen.say(*self._at.table.terms or [self._screen.lang.gettext("There is no stake.")])

    def _mark(self, paid: bool, text: str) -> None:
        """For one payer or, with no name, for all: what they owe this player, or if this is the host, anybody."""
        table, mine = self._at.table, self._at.mine
        hosting = any(seat.host and seat.name in mine for seat in table.seats) or not mine
        debts = [debt for debt in table.debts if debt.paid != paid and (hosting or debt.payee in mine)]
        if text:
            payer = find_name(text, (debt.payer for debt in debts))
            debts = [debt for debt in debts if debt.payer == payer]
        if not paid:  # the latest only
            debts = [debt for debt in debts if not debt.earlier] or debts[:1]
        if not debts:
            raise GameError("debt", "There is no such debt to mark.")
        self._at.send(wire.Mark(tuple(debt.key for debt in debts), paid))

    def _if_sure(self, question: str, request: Callable[[int], wire.Request], _text: str) -> None:
        _, send = self._screen.lang.gettext, partial(self._at.send, request(self._at.moment))
        self._prompts.choose(f"{question} {_('Type Y or N.')}", Choice({"yes": send, "no": lambda: None}))


def _count(text: str) -> int | None:
    return None if text and text.lower() in _NOTHING else whole_number(text)


def _not_one_of(text: str, words: tuple[str, ...]) -> GameError:
    return GameError(
        "usage", '"{text}" is not one of these: {words}.', text=excerpt(text), words=", ".join(words)
    )
