"""The interface through which the interpreter and the prompts use a table, local or online."""

from collections.abc import Callable
from typing import Literal, Protocol

from msgspec import Struct

from leftrightcenter.engine.errors import game_over
from leftrightcenter.narration.answers import Question
from leftrightcenter.table.steps import Answer, Declare, Move, SplitKind, Undo

MOST_BY_KEY = 9  # With more targets than this, a choice is a number followed by Enter.

Topic = Question | Literal["odds", "chart"]
# Maps each command word to its handler, which is given the rest of the line.
Commands = dict[str, Callable[[str], object]]


class TurnState(Struct, frozen=True):
    """The state of the game, as the people at this keyboard see it.

    The defaults describe a table before its first game.
    """

    names: tuple[str, ...] = ()
    chips: tuple[int, ...] = ()
    turn: int | None = None
    die: str = ""
    dice: int = 0
    targets: tuple[int, ...] = ()
    waiting: tuple[int, ...] = ()  # the seats that have yet to answer an offer
    own: tuple[int, ...] = ()  # the seats of the people at this keyboard
    may_move: bool = False
    # With real dice a typed line is a roll or a name, so its letters and digits are not shortcut keys.
    typed_dice: bool = False

    @property
    def mover(self) -> int:
        if self.turn is None:
            raise game_over()
        return self.turn

    @property
    def asked(self) -> list[int]:
        return [seat for seat in self.waiting if seat in self.own]

    @property
    def long_choice(self) -> bool:
        return self.may_move and len(self.targets) > MOST_BY_KEY


class TableClient(Protocol):
    """A table that the interpreter can command.

    It prints its answers on the screen, at once or later, and may refuse by raising GameError.
    """

    def turn_state(self) -> TurnState: ...

    def ask(self, topic: Topic) -> None: ...

    def do(self, step: Move | Answer | Undo | Declare) -> None: ...

    def roll(self) -> None:
        """Have the table throw its own dice, or at a Wild choice take from the richest."""

    def split(self, kind: SplitKind | None) -> None:
        """Offer a split. With no `kind`, show what each kind would pay and ask which to offer."""

    def commands(self) -> Commands:
        """Return the commands that only this kind of table has, or that override the interpreter's."""
