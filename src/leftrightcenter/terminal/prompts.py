"""The prompts that local and online tables show to the people at the keyboard."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec import Struct

from leftrightcenter.engine.errors import GameError
from leftrightcenter.narration.i18n.phrases import Phrase
from leftrightcenter.narration.sentences import holds
from leftrightcenter.table.steps import SplitKind
from leftrightcenter.terminal.client import TurnState
from leftrightcenter.terminal.io.keyboard import Keyboard
from leftrightcenter.terminal.io.screen import Screen

SPLIT_KINDS: dict[str, SplitKind] = {"f": "fair", "fair": "fair", "e": "equal", "equal": "equal"}


class Choice(Struct, frozen=True):
    """An open question, with the action for each answer. Whatever is typed next closes it."""

    answers: Mapping[str, Callable[[], object]]
    otherwise: Callable[[], object] = lambda: None


class Prompts:
    def __init__(self, screen: Screen, keyboard: Keyboard) -> None:
        self.screen, self.keyboard = screen, keyboard
        self.choice: Choice | None = None

    def line(self, question: str) -> str:
        self.screen.chatter(question, bold=True)
        return self.keyboard.line()

    def refuse(self, error: GameError, line_number: int | None = None) -> None:
        """Tell a person why their line was refused. A pipe is stopped instead.

        Its writer cannot correct the line, so each later line would go to the wrong player or question. An
        undo with nothing to take back leaves the turn where it was, and so does no such harm.

        `line_number` is that of the last line that was acted on, if the input is read ahead. It is 0 before the first.
        """
        cause = self.screen.lang.refusal(error)
        n = self.keyboard.lines_read if line_number is None else line_number
        if n and not (self.keyboard.live or error.code == "undo"):
            raise GameError("input", "Stopped at line {n} of the input. {cause}", n=n, cause=cause)
        self.screen.warn(cause)

    def secret(self, question: str) -> str:
        """Ask for a password, which a terminal does not show. Return "" at the end of input."""
        self.screen.chatter(question, bold=True)
        try:
            return self.keyboard.secret()
        except EOFError:
            return ""

    def choose(self, question: str, choice: Choice) -> None:
        self.screen.chatter(question, bold=True)
        self.choice = choice

    def move(self, state: TurnState, due: str) -> None:
        """Prompt for the move or the answer that `due` describes, if somebody at this keyboard owes it."""
        screen, lang, _ = self.screen, self.screen.lang, self.screen.lang.gettext
        if screen.bell and (state.asked or state.may_move):
            screen.ring()
        if state.asked:
            self.choice = None  # Close any older question, so that Y and N answer this one.
            by_name = _("{name}, do you agree to the split? Type Y or N.")
            shared, name = len(state.own) > 1, state.names[state.asked[0]]
            screen.chatter(by_name.format(name=name) if shared else f"{due} {_('Type Y or N.')}", bold=True)
        elif state.may_move and state.targets:
            screen.chatter(due, bold=True)
            for n, seat in enumerate(state.targets, 1):
                line = holds(state.names[seat], state.chips[seat], lang).text
                screen.chatter(line if state.typed_dice else f"{n}. {line}")
            screen.chatter(_("Type the name.") if state.typed_dice else _("Type the number."))
        elif state.may_move:
            how = _("Type the roll.") if state.typed_dice and not self.keyboard.by_key else _("Press R.")
            line = due if screen.brief else f"{due} {how}"
            screen.chatter(line + screen.chips_picture(state.chips[state.mover]), bold=True)

    def which_split(self, amounts: list[Phrase], propose: Callable[[SplitKind], object]) -> None:
        _ = self.screen.lang.gettext
        self.screen.say(*(phrase.text for phrase in amounts))
        self.screen.just_told = amounts
        answers = {text: partial(propose, kind) for text, kind in SPLIT_KINDS.items()}
        question = _("Type F for the fair split, E for the equal one, or N to play on.")
        self.choose(question, Choice({**answers, "no": self.play_on}, self.play_on))

    def play_on(self) -> None:
        self.screen.say(self.screen.lang.gettext("Play goes on."))

    def first_keys(self) -> str:
        return self.screen.lang.gettext("Keys: R rolls, O tells the odds, Q quits, and ? lists the others.")

    def keys(self, more: str) -> str:
        shared = self.screen.lang.gettext(
            "Keys: R rolls, C tells the pot, S everyone's chips, T whose turn it is, L the last roll, "
            "O the odds, W the standings, E offers to end early, ? helps, and Q quits."
        )
        return f"{shared} {more}"
