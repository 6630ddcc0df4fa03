"""What happens at a table, beyond the events of the game itself."""

from leftrightcenter.engine.events import Event, GameEvent
from leftrightcenter.table.steps import SplitKind


class Began(Event, frozen=True):
    """A game began. In a match it is game `match_game` of the plan's `match`."""

    number: int
    match_game: int | None


class Declared(Event, frozen=True):
    """The winner was named, and the rolls that led there were not kept."""


class Undone(Event, frozen=True, omit_defaults=True):
    """This seat's roll was taken back or, if `declared`, the naming of a winner on its turn."""

    seat: int
    declared: bool = False


class Proposed(Event, frozen=True, omit_defaults=True):
    """The net amounts of both splits, in the stake's smallest unit or else in hundredths of a chip.

    Each of the `fair` ones may be off by up to `margin`.
    """

    seat: int
    kind: SplitKind
    equal: tuple[int, ...]
    fair: tuple[int, ...]
    estimate: bool
    margin: int = 0

    @property
    def net(self) -> tuple[int, ...]:
        """The net amounts of the kind of split that is offered."""
        return self.fair if self.kind == "fair" else self.equal

    @property
    def net_margin(self) -> int:
        return self.margin if self.kind == "fair" else 0


class Answered(Event, frozen=True):
    seat: int
    agree: bool


class Excused(Event, frozen=True):
    """This seat's player is gone, and a fair split does not wait for them."""

    seat: int


class Split(Event, frozen=True, omit_defaults=True):
    """Everybody agreed, and the game is over. Each amount that is paid may be off by up to `margin`."""

    kind: SplitKind
    margin: int = 0


class Lapsed(Event, frozen=True):
    pass


class CalledOff(Event, frozen=True):
    pass


class Settled(Event, frozen=True):
    """What each seat gained or lost in a game for stakes."""

    net: tuple[int, ...]


class MatchWon(Event, frozen=True):
    winners: tuple[str, ...]


class Awarded(Event, frozen=True):
    winners: tuple[str, ...]
    prize: str


class Cleared(Event, frozen=True):
    name: str


OwnEvent = (
    Began
    | Declared
    | Undone
    | Proposed
    | Answered
    | Excused
    | Split
    | Lapsed
    | CalledOff
    | Settled
    | MatchWon
    | Awarded
    | Cleared
)
TableEvent = GameEvent | OwnEvent
