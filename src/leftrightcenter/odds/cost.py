"""Estimates what the exact solvers would cost, instantly and without numpy.

For the kernel, `layers` and `positions` are exact. For the plain solver they only help to guess whether a
game is worth trying, and no answer depends on them.
"""

import math

from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.game import Game
from leftrightcenter.odds.contest import is_settled, openings
from leftrightcenter.odds.fast.kernels import SOLVER, can_solve

MAX_POSITIONS = 100_000_000  # This is enough for nine players, if the machine has the memory.
MAX_SECONDS = 300
# The kernel's rough cost of one turn, in seconds on one core: a fixed part, a part for each run of positions
# (see fast/chain.py), and a part for each position.
TURN, RUN, POSITION = 20e-6, 90e-9, 8e-9

MAX_PLAIN_POSITIONS = 200_000
# The plain solver's rough costs in seconds: to ask the engine for a move, to visit a position, and to follow
# one transition (a "way") out of it.
MOVE, VISIT, WAY = 12e-6, 1e-6, 0.16e-6
WAYS = 8  # a low estimate of the transitions out of one position


def layers(game: Game) -> range:
    """Return the totals that the players' chips can add up to from now on. Each total is a layer of the chain."""
    chips = sum(game.chips)
    if game.rules.has_pot:
        return range(chips + 1)
    return range(chips, chips + 1 + (game.reserve if "C" in game.rules.die else 0))


def positions(game: Game) -> int:
    """Return the number of positions in the Markov chain."""
    return _distributions(layers(game), len(game.chips))


def turns_to_solve(game: Game) -> float:
    """Estimate how many turns the solver must compute. The factors are fitted to timings."""
    rules, players, chips = game.rules, len(game.chips), layers(game)[-1]
    to_limit = max((rules.round_limit or math.inf) * players - game.turns, 0) + 20 * players
    if rules.has_pot:
        return min(to_limit, (70 + 2 * chips) * max(players / chips, 1) / rules.die.count("C"))
    if rules.round_limit:
        return to_limit
    return 3 * players * (chips + players) ** 2 / (2 if sum(map(rules.die.count, "LR")) > 1 else 1)


def seconds_to_solve(game: Game) -> float:
    """Roughly how long the kernel takes, or infinity if it does not cover the game."""
    if not SOLVER.covers(game.rules) or _is_stuck(game) or positions(game) > MAX_POSITIONS:
        return math.inf
    # The seats that a roll cannot touch count as one.
    runs = _distributions(layers(game), min(len(game.chips), 4))
    return len(openings(game)) * turns_to_solve(game) * (TURN + RUN * runs + POSITION * positions(game))


def is_quick_to_solve(game: Game, seconds: float) -> bool:
    """Whether a formula or the kernel gives the exact odds within `seconds`."""
    return is_settled(game) or (seconds_to_solve(game) <= seconds and can_solve(game.rules))


def item_sizes(game: Game) -> tuple[int, int]:
    """Return the bytes in which the kernel keeps one seat's chips, and the bits that say who holds any."""
    players = len(game.chips)
    return 1 if layers(game).stop <= 128 else 2, 2 if players < 16 else 4 if players < 32 else 8


def bytes_to_solve(game: Game) -> int:
    """Return the size of the kernel's arrays.

    Each position also has the number of another, and two probabilities. To find the steady state of a game that
    has no end in sight takes four more.
    """
    chips, holders = item_sizes(game)
    return positions(game) * (len(game.chips) * chips + holders + 4 + 8 * (6 if game.rules.endless else 2))


def check_solvable(game: Game) -> None:
    """Refuse a game that the kernel cannot solve in time. Call this only for rules that the kernel supports."""
    if _is_stuck(game):
        raise never_ends()
    if (count := positions(game)) > MAX_POSITIONS:
        raise GameError(
            "too-large",
            "This game is too large for exact odds, with {n:,} positions; simulate it with --games N.",
            n=count,
        )
    if seconds_to_solve(game) > MAX_SECONDS:
        raise _too_slow(MAX_SECONDS)


def plain_positions(game: Game) -> int:
    """Return a low estimate of the positions that the plain solver visits.

    It assumes that empty seats stay empty.
    """
    rules, players, totals = game.rules, len(game.chips), layers(game)
    holders = players - game.chips.count(0)
    count = holders * _distributions(range(max(totals.start - 1, 0), totals.stop - 1), holders)
    if rules.round_limit:  # The same chips are a different position in each round.
        count *= math.ceil(turns_to_solve(game) / players / 4)
    if rules.dot_out and rules.has_pot:  # They are also different each time that everybody buys a new stack.
        count *= 40
    contests = holders * sum(game.chips) if rules.rolloff and not game.throwers else 0
    throws: int = contests * 6**players + 6 ** (len(game.throwers) - len(game.thrown))
    return count + throws // 6


def plain_seconds(game: Game) -> float:
    """A low guess at how long the plain solver takes."""
    visits = 1 if game.rules.round_limit else turns_to_solve(game) / len(game.chips) / 2
    return plain_positions(game) * (WAYS * MOVE + visits * (VISIT + WAYS * WAY))


def check_worth_trying(game: Game, seconds: float) -> None:
    """Refuse at once a game that the plain solver would almost certainly give up on."""
    if plain_positions(game) > MAX_PLAIN_POSITIONS:
        raise too_many(MAX_PLAIN_POSITIONS)
    if plain_seconds(game) > seconds:
        raise _too_slow(seconds)


class Budget:
    """How much work the plain solver may still do."""

    def __init__(self, seconds: float) -> None:
        self.seconds, self.spent = seconds, 0.0

    def spend(self, seconds: float) -> None:
        self.spent += seconds
        if self.spent > self.seconds:
            raise _too_slow(self.seconds)


def never_ends() -> GameError:
    return GameError(
        "usage", "Exact odds do not cover a game that may never end; simulate it with --games N."
    )


def too_many(positions: int) -> GameError:
    return GameError(
        "too-large",
        "This game is too large for exact odds, with more than {n:,} positions; simulate it with --games N.",
        n=positions,
    )


def _too_slow(seconds: float) -> GameError:
    return GameError(
        "too-large",
        "This game is too large for exact odds, with more than {n:g} seconds of work; simulate it with --games N.",
        n=seconds,
    )


def _distributions(totals: range, seats: int) -> int:
    """In how many ways the seats can hold any of these numbers of chips."""
    return math.comb(totals.stop + seats - 1, seats) - math.comb(totals.start + seats - 1, seats)


def _is_stuck(game: Game) -> bool:
    return not game.rules.has_pot and not set(game.rules.die) & set("LR")
