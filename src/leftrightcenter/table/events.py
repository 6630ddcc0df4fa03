"""What happens at a table, beyond the events of the game itself."""

from leftrightcenter.engine.events import Event, GameEvent
from leftrightcenter.table.steps import SplitKind


class Began(Event, frozen=True):
    """A game began. In a match it is game `match_game` of the plan's `match`."""

    number: int
    match_game: int | None


class Undone(Event, frozen=True):
    """This seat's roll was taken back."""

    seat: int


class Proposed(Event, frozen=True):
    """The net amounts of both splits, in the stake's smallest unit or else in hundredths of a chip."""

    seat: int
    kind: SplitKind
    equal: tuple[int, ...]
    fair: tuple[int, ...]
    estimate: bool

    @property
    def net(self) -> tuple[int, ...]:
        """The net amounts of the kind of split that is offered."""
        return self.fair if self.kind == "fair" else self.equal


class Answered(Event, frozen=True):
    seat: int
    agree: bool


class Excused(Event, frozen=True):
    """This seat's player is gone, and a fair split does not wait for them."""

    seat: int


class Split(Event, frozen=True):
    """Everybody agreed, and the game is over."""

    kind: SplitKind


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
