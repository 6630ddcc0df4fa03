"""Turns a typed key or line into an action, in the same way at a local and an online table."""

import unicodedata
from functools import partial
from typing import NoReturn, get_args

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.narration.answers import Question
from leftrightcenter.table import steps
from leftrightcenter.table.names import find_name, nobody_called
from leftrightcenter.terminal.client import Commands, TableClient, TurnState
from leftrightcenter.terminal.prompts import SPLIT_KINDS, Choice, Prompts
from leftrightcenter.terminal.typed_dice import read_dice

KEYS = {
    "r": "roll",
    "c": "pot",
    "s": "chips",
    "t": "turn",
    "l": "last",
    "o": "odds",
    "w": "standings",
    "e": "split",
    "p": "players",
    "a": "again",
    "m": "say",
    "j": "join",
    "i": "rename",
    "y": "yes",
    "n": "no",
    "?": "help",
    "q": "quit",
}
# Text after one of these is refused, since it may be a roll or a count, as in "turn 1: L C R" and "undo 2".
_BARE_WORDS = frozenset(
    {"roll", "pot", "chips", "turn", "last", "odds", "standings", "undo", "again", "help", "quit"}
)


def command_of(text: str, letters: bool = True) -> tuple[str, str]:
    """Split `text` into a command word and the rest, expanding a shortcut key to its word.

    With `letters` false only "?" is a shortcut, because with real dice a letter is a face.
    """
    word, _, rest = text.partition(" ")
    word = unicodedata.normalize("NFKC", word).lower().removeprefix("/")
    if word in KEYS and not rest and (letters or word == "?"):
        return KEYS[word], ""
    return word, rest.strip()


def leave(_: str = "") -> NoReturn:
    """Quit, by raising the same error as the end of input does."""
    raise EOFError


class Interpreter:
    def __init__(self, client: TableClient, prompts: Prompts) -> None:
        self._client, self._prompts = client, prompts
        self._screen, self._keyboard = prompts.screen, prompts.keyboard
        self._commands: Commands = {
            **{topic: partial(lambda topic, _: client.ask(topic), topic) for topic in get_args(Question)},
            "odds": lambda _: client.ask("chart" if client.turn_state().turn is None else "odds"),
            "undo": lambda _: client.do(steps.Undo()),
            "winner": self._name_winner,
            "split": self._split,
            "quit": leave,
            **client.commands(),
        }

    def obey(self, text: str, line_number: int | None = None) -> None:
        """Act on what was typed, or pass the reason why not to `Prompts.refuse`."""
        try:
            if not self._answer(text):
                self._command(text, self._keyboard.by_key)
        except GameError as error:
            # Play must not go on unsaved, from a pipe that was stopped, or without its table.
            if error.code in ("record", "input", "link"):
                raise
            self._prompts.refuse(error, line_number)

    def _answer(self, text: str) -> bool:
        """Treat `text` as the answer to the open question, and return whether it was one.

        If not, it is most likely the next roll, so the caller must still run it as a command.
        """
        choice, self._prompts.choice = self._prompts.choice or self._offer_choice(), None
        action = choice.answers.get(text.lower()) or choice.answers.get(command_of(text)[0])
        (action or choice.otherwise)()
        return action is not None

    def _offer_choice(self) -> Choice:
        """Return the yes/no choice for a split that is on offer.

        It stays open for as long as the offer does, so a player who has agreed can still back out.
        """
        state, do = self._client.turn_state(), self._client.do
        if not (state.waiting and state.own):
            return Choice({})
        answer = partial(steps.Answer, (state.asked or state.own)[0])
        return Choice({"yes": lambda: do(answer(True)), "no": lambda: do(answer(False))})

    def _command(self, text: str, by_key: bool) -> None:
        state = self._client.turn_state()
        word, rest = command_of(text, letters=by_key or not state.typed_dice)
        if (source := _target(text, state, by_key)) is not None:
            self._client.do(steps.Take(state.mover, source))
        elif rest and word in _BARE_WORDS:
            raise _does_nothing(text)
        elif word == "roll" and not state.typed_dice:
            self._keyboard.rolled()
            self._client.roll()
        elif word == "roll" and by_key:
            self._command(self._prompts.line(self._screen.lang.gettext("Type the roll.")), by_key=False)
        elif word in self._commands:
            self._commands[word](rest)
        elif state.typed_dice:
            self._enter_dice(text, state)
        else:
            raise _does_nothing(text)

    def _enter_dice(self, text: str, state: TurnState) -> None:
        seat = state.mover
        if state.targets:
            raise nobody_called(text)
        thrown = read_dice(text, state.die, state.dice, self._screen)
        self._client.do(steps.Roll(seat, thrown) if isinstance(thrown, str) else steps.Throw(seat, thrown))

    def _name_winner(self, text: str) -> None:
        if not (names := self._client.turn_state().names):
            raise GameError("phase", "The game has not begun.")
        if not text:
            raise GameError("name", "To skip the rolls, type “winner” and the winner’s name.")
        if not (name := find_name(text, names)):
            raise nobody_called(text)
        self._client.do(steps.Declare(names.index(name)))

    def _split(self, kind: str) -> None:
        if command_of(kind)[0] == "no":
            self._prompts.play_on()
        elif kind and kind.lower() not in SPLIT_KINDS:
            raise _does_nothing(kind)
        else:
            self._client.split(SPLIT_KINDS.get(kind.lower()))


def _does_nothing(text: str) -> GameError:
    return GameError("key", '"{text}" does nothing here; ? lists the keys.', text=excerpt(text))


def _target(text: str, state: TurnState, by_key: bool) -> int | None:
    """Return the seat that `text` picks at a Wild choice. A player's name takes priority over a command."""
    if not (state.targets and state.may_move):
        return None
    if (state.long_choice or not by_key) and (name := find_name(text, state.names)):
        return state.names.index(name)
    numbered = text.isdecimal() and len(text) < 4 and not state.typed_dice
    return dict(enumerate(state.targets, 1)).get(int(text)) if numbered else None
