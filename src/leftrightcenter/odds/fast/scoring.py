"""What the kernels share: their input, their output, and how a game is decided and scored."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Self, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from leftrightcenter.engine.game import Game
from leftrightcenter.odds.result import STEPS

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flag = NDArray[np.bool_]  # one element, which another thread may set while a kernel runs
Function = TypeVar("Function", bound=Callable[..., object])

NOBODY = -1
EVEN_SEATS = 0x55555555_55555555  # a set of seats is an integer with a bit for each

# Rows of `Tally.seats`. A team's wins and prizes go to its first seat.
WINS, WINS_WITH_POT, PRIZE, KEPT = range(4)
# Columns of `Tally.moments`, whose rows are the sums and the sums of squares.
TURNS, ROLLS, POT = range(3)

# The longest game in each bin of lengths, in order. These are all the values of `length_bin`.
BIN_LIMITS = np.concatenate(
    [np.arange(2 * STEPS), *((np.arange(STEPS, 2 * STEPS) + 1 << shift) - 1 for shift in range(1, 31))]
)

# numba recompiles a cached kernel only when the kernel's own file changes. So this hash of the files that
# kernels share is added to each kernel's name. Add any new shared file to it.
SHARED = hashlib.sha256(
    b"".join(Path(__file__).with_name(name).read_bytes() for name in ("scoring.py", "chain.py"))
).hexdigest()[:8]


def compiled(function: Function) -> Function:
    """Compile on first use, release the GIL, and keep the result on disk if any folder allows."""
    function.__qualname__ += f"_{SHARED}"
    try:
        return cast(Function, numba.njit(nogil=True, error_model="numpy", cache=True)(function))
    except RuntimeError:
        return cast(Function, numba.njit(nogil=True, error_model="numpy")(function))


class Setup(NamedTuple):
    """A game that is waiting for a roll, without its chips, in the types that a kernel takes."""

    seat: int
    turns: int
    rolls: int
    pot: int
    reserve: int
    paid_in: int
    stack: int
    limit: int  # the number of turns at which the round limit is reached, or 0 with no limit
    uses_reserve: bool
    teams: bool
    dot_out: bool

    @classmethod
    def of(cls, game: Game) -> Self:
        rules = game.rules
        return cls(
            seat=game.turn or 0,
            turns=game.turns,
            rolls=game.rolls,
            pot=game.pot,
            reserve=game.reserve,
            paid_in=game.paid_in,
            stack=rules.chips,
            limit=(rules.round_limit or 0) * len(game.chips),
            uses_reserve=rules.reserve is not None,
            teams=bool(rules.teams),
            dot_out=bool(rules.dot_out),
        )


class Tally(NamedTuple):
    """Running totals over many games. Its size does not depend on how many there are."""

    seats: Floats
    moments: Floats
    lengths: Floats  # the finished games in each bin of lengths; `BIN_LIMITS` has each bin's upper bound

    @classmethod
    def empty(cls, players: int) -> Self:
        return cls(np.zeros((4, players)), np.zeros((2, 3)), np.zeros(len(BIN_LIMITS)))

    def add(self, other: "Tally", weight: float = 1.0) -> None:
        for mine, theirs in zip(self, other, strict=True):
            mine += weight * theirs  # noqa: PLW2901


@compiled
def contested(holders: int, teams: bool) -> bool:
    """Whether the set of seats that hold chips has more than one side in it."""
    if teams:
        return (holders & EVEN_SEATS != 0) & (holders & ~EVEN_SEATS != 0)
    return holders & (holders - 1) != 0


@compiled
def leader(chips: Ints, teams: bool) -> int:
    """The first seat of the side with strictly the most chips, or NOBODY."""
    sides = 2 if teams else len(chips)
    best, most = NOBODY, -1
    for side in range(sides):
        total, seat = 0, side
        while seat < len(chips):
            total += chips[seat]
            seat += sides
        if total >= most:
            best, most = (side if total > most else NOBODY), total
    return best


@compiled
def score(seats: Floats, chips: Ints, winner: int, pot: int, paid_in: int, weight: float) -> None:
    """Add a finished game to `Tally.seats`. Any roll-off is left to `summarise`, which computes it exactly."""
    total = pot
    for seat in range(len(chips)):
        total += chips[seat]
    worth = weight * paid_in / total
    for seat in range(len(chips)):
        seats[KEPT, seat] += worth * chips[seat]
    seats[WINS, winner] += weight
    seats[WINS_WITH_POT, winner] += weight * (pot > 0)
    seats[PRIZE, winner] += worth * pot


@compiled
def measure(moments: Floats, lengths: Floats, turns: int, rolls: int, pot: int, finished: bool) -> None:
    """Add one simulated game's length and pot to a tally."""
    for column, value in ((TURNS, float(turns)), (ROLLS, float(rolls)), (POT, float(pot))):
        moments[0, column] += value
        moments[1, column] += value * value
    offset = 0
    while turns >= 2 * STEPS:
        turns >>= 1
        offset += STEPS
    lengths[offset + turns] += finished
