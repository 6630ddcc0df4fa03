"""All that the interpreter and the prompts know of a table, whether it is local or online."""

from collections.abc import Callable
from typing import Literal, Protocol

from msgspec import Struct

from leftrightcenter.engine.errors import game_over
from leftrightcenter.narration.answers import Question
from leftrightcenter.table.steps import Answer, Move, SplitKind, Undo

MOST_BY_KEY = 9  # with more to choose from, a number needs Enter

Topic = Question | Literal["odds", "chart"]
Commands = dict[str, Callable[[str], object]]  # by word; each is given the rest of its line


class TurnState(Struct, frozen=True):
    """The game as it stands for this keyboard. The defaults are a table before its first game."""

    names: tuple[str, ...] = ()
    chips: tuple[int, ...] = ()
    turn: int | None = None
    die: str = ""
    dice: int = 0
    targets: tuple[int, ...] = ()
    waiting: tuple[int, ...] = ()  # the seats that have yet to answer an offer
    own: tuple[int, ...] = ()  # the seats of the people at this keyboard
    may_move: bool = False
    typed_dice: bool = False  # a line is then a roll or a name, so its letters and digits are no keys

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
    """A table answers on the screen, at once or later. It may refuse by raising GameError."""

    def turn_state(self) -> TurnState: ...

    def ask(self, topic: Topic) -> None: ...

    def do(self, step: Move | Answer | Undo) -> None: ...

    def roll(self) -> None:
        """Have the table throw its own dice, or at a Wild choice take from the richest."""

    def split(self, kind: SplitKind | None) -> None:
        """Offer a split; with no `kind`, tell what each would pay and ask which."""

    def commands(self) -> Commands:
        """The commands that only this kind of table has, or that mean something else here."""
