"""True odds for any position under any rules: solved exactly, or simulated.

Each function takes a `Game`, or a number of players for a new classic one. A game is handled by a compiled
kernel in `fast` if one supports its rules and numba is installed, and otherwise by `plain`. A kernel is
imported only when needed, so importing this package is quick.
"""

import math
import operator
import random
from typing import SupportsIndex

from leftrightcenter.engine import rules
from leftrightcenter.engine.declaration import whole
from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.engine.game import Game
from leftrightcenter.engine.prospects import Target
from leftrightcenter.odds import cost, plain
from leftrightcenter.odds.contest import is_settled, settled_odds
from leftrightcenter.odds.fast import kernels
from leftrightcenter.odds.moves import after_wilds
from leftrightcenter.odds.result import Errors, Odds, Progress
from leftrightcenter.odds.targets import ranked

__all__ = ["Errors", "Odds", "Target", "chances", "rank_targets", "simulate", "solve"]

MAX_TURNS = 10_000_000
MOST_JOBS = 1024
TARGET_GAMES = 400_000
# These limit the work of `chances` and `simulate` when the caller gives no number of games.
SECONDS = 4.0
FEWEST_GAMES, MOST_GAMES = 20, 10_000_000


def chances(
    game: Game | SupportsIndex,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Odds:
    """The best answer that takes a few seconds: exact if possible, else simulated."""
    game = _position(game)
    if cost.is_quick_to_solve(game, SECONDS):
        return solve(game, progress=progress)
    if kernels.can_simulate(game.rules):
        return simulate(game, seed=seed, jobs=jobs, progress=progress)
    _count("jobs", jobs, MOST_JOBS)
    return plain.chances(game, SECONDS, MOST_GAMES, _seed(seed), MAX_TURNS, progress)


def solve(game: Game | SupportsIndex, *, progress: Progress | None = None) -> Odds:
    """The exact odds. A game that is too large is refused."""
    game = _position(game)
    if is_settled(game):
        return settled_odds(game)
    if kernels.SOLVER.covers(game.rules):
        # A game that is too large for the kernel is too large for the plain solver too.
        cost.check_solvable(game)
    if not kernels.can_solve(game.rules):
        return plain.solver.solve(game, cost.Budget(cost.MAX_SECONDS), progress)
    from leftrightcenter.odds.fast import solver

    return solver.solve(game, progress)


def simulate(
    game: Game | SupportsIndex,
    games: int | None = None,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    max_turns: int = MAX_TURNS,
    progress: Progress | None = None,
) -> Odds:
    """The odds from `games` games, by default a few seconds' worth, each cut off after `max_turns`.

    `jobs` is the number of threads that a kernel uses, by default one for each core. It never changes the
    answer for a `seed`.
    """
    games, jobs = _count("games", games), _count("jobs", jobs, MOST_JOBS)
    max_turns = _count("turns", max_turns) or MAX_TURNS
    game = _position(game)
    if is_settled(game):
        return settled_odds(game)
    if not kernels.can_simulate(game.rules):
        seconds = math.inf if games else SECONDS
        return plain.simulator.simulate(game, games or MOST_GAMES, _seed(seed), max_turns, progress, seconds)
    from leftrightcenter.odds.fast import simulator

    games = games or max(simulator.affordable_games(game, SECONDS, MOST_GAMES, max_turns), FEWEST_GAMES)
    return simulator.simulate(game, games, _seed(seed), jobs, max_turns, progress)


def rank_targets(game: Game, games: int | None = None, *, seed: int | None = None) -> list[Target]:
    """Rank the targets of the pending W by the roller's chance of winning, the best first.

    Each target is simulated for `games` games. By default, all of them together get a few seconds. After this
    choice, everybody is assumed to play as bots do.
    """
    from leftrightcenter.odds.live.outlook import rank

    if games is None:
        return rank(game, SECONDS, TARGET_GAMES, _seed(seed))
    return ranked(game, lambda after: simulate(after, games, seed=seed))


def cut_off(game: Game) -> int:
    """Return the number of turns after which `simulate` abandons a game by default.

    Without a kernel it is lower, because the engine voids a game at its own limit.
    """
    return MAX_TURNS if kernels.can_simulate(game.rules) else rules.MAX_TURNS - game.turns


def _position(game: Game | SupportsIndex) -> Game:
    """A number of players stands for the start of a classic game."""
    return after_wilds(game) if isinstance(game, Game) else Game.start(game)


def _count(name: str, value: int | None, most: int = 10**12) -> int | None:
    if value is not None and whole(value, 1, most) is None:
        raise GameError(
            "usage",
            "A simulation takes 1 to {most:,} {name}, not {n}.",
            most=most,
            name=name,
            n=excerpt(value),
        )
    return None if value is None else operator.index(value)


def _seed(seed: int | None) -> int:
    return random.SystemRandom().randrange(2**32) if seed is None else operator.index(seed)
