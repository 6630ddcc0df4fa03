"""The graph of a game's positions and the transitions between them, built lazily by asking the engine."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from leftrightcenter.engine.game import Game
from leftrightcenter.odds import cost
from leftrightcenter.odds.moves import every_move
from leftrightcenter.odds.plain.counter import WriteOnlyCounter, added
from leftrightcenter.odds.plain.endings import Shares, is_void

# A lower probability than this is dropped. That keeps the graph finite even when the pot or the count of
# turns can grow for ever.
NEGLIGIBLE = 1e-17

Chances = defaultdict[int, float]  # maps a position's number to its probability


class Transitions(NamedTuple):
    """The transitions out of one position."""

    rolls: float  # the mean number of rolls that a transition takes
    size: int
    # Each branch has a number of turns, the positions reached after that many, and their probabilities.
    branches: list[tuple[int, tuple[int, ...], tuple[float, ...]]]


class Graph:
    """Numbers the positions, and caches the transitions out of each.

    A position is a whole `Game`, except for the counters named in `sealed`. If a rule reads one of those,
    TypeError is raised.
    """

    def __init__(self, start: Game, sealed: Collection[str], budget: cost.Budget) -> None:
        self._start, self._budget = start, budget
        self._zeros, self._seals = dict.fromkeys(sealed, 0), dict.fromkeys(sealed, WriteOnlyCounter())
        self._numbers: dict[Game, int] = {}
        self._moves: dict[int, Transitions] = {}
        self._turns: dict[int, Transitions] = {}
        self.games: list[Game] = []
        self.endings: dict[int, Shares | None] = {}  # None for a void game
        self._number(start)

    def turn(self, number: int) -> Transitions:
        """Return the transitions from a position up to the end of the turn, or of the game."""
        if number not in self._turns:
            ways = self._move(number)
            self._turns[number] = ways if all(branch[0] for branch in ways.branches) else self._follow(number)
        return self._turns[number]

    def _follow(self, number: int) -> Transitions:
        """Merge a chain of moves that take no turn, such as throws, so that the solver need not repeat them."""
        rolls, waiting = 0.0, {number: 1.0}
        reached: defaultdict[int, Chances] = defaultdict(lambda: defaultdict(float))
        while waiting:
            following: Chances = defaultdict(float)
            for source, chance in waiting.items():
                ways = self._move(source)
                self._budget.spend(2 * cost.WAY * ways.size)
                rolls += chance * ways.rolls
                for turns, targets, shares in ways.branches:
                    for target, share in zip(targets, shares, strict=True):
                        due = reached[turns] if turns or target in self.endings else following
                        due[target] += chance * share
            waiting = {source: chance for source, chance in following.items() if chance > NEGLIGIBLE}
        return _ways(rolls, reached)

    def _move(self, number: int) -> Transitions:
        if number not in self._moves:
            game, rolls = replace(self.games[number], **self._seals), 0.0
            reached: defaultdict[int, Chances] = defaultdict(lambda: defaultdict(float))
            moves = every_move(game)
            self._budget.spend(cost.MOVE * len(moves))
            for after, chance in moves:
                rolls += chance * self._gain("rolls", game, after)
                reached[self._gain("turns", game, after)][self._number(after)] += chance
            self._moves[number] = _ways(rolls, reached)
        return self._moves[number]

    def _gain(self, count: str, before: Game, after: Game) -> int:
        now = getattr(after, count)
        return added(now) if count in self._seals else int(now - getattr(before, count))

    def _number(self, game: Game) -> int:
        position = replace(game, **self._zeros)
        number = self._numbers.setdefault(position, len(self.games))
        if number == len(self.games):
            if number >= cost.MAX_PLAIN_POSITIONS:
                raise cost.too_many(number)
            self.games.append(position)
            if game.over:
                self._budget.spend(cost.MOVE * len(game.chips))
                self.endings[number] = None if is_void(game) else Shares.of(game, self._start)
        return number


def _ways(rolls: float, reached: dict[int, Chances]) -> Transitions:
    branches = [(turns, tuple(chances), tuple(chances.values())) for turns, chances in reached.items()]
    return Transitions(rolls, sum(map(len, reached.values())), branches)
