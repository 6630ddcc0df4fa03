"""The plain exact solver.

It advances the probability of every position through the engine's moves, until the outcome is known.
"""

import contextlib
import math
from collections import defaultdict
from collections.abc import Iterator

from leftrightcenter.engine.game import Game
from leftrightcenter.odds import cost
from leftrightcenter.odds.plain.endings import Totals
from leftrightcenter.odds.plain.graph import NEGLIGIBLE, Chances, Graph
from leftrightcenter.odds.result import TOLERANCE, Odds, Progress, length_bin

MOST_LOST = 1e-9  # If more probability than this was dropped, the answer does not count as exact.
# Maps the turns from now and a position's number to a normalised probability.
Shape = dict[tuple[int, int], float]


def solve(game: Game, budget: cost.Budget, progress: Progress | None = None) -> Odds:
    """Solve a game that is waiting for a roll or a throw, or refuse it as too large for the budget."""
    cost.check_worth_trying(game, budget.seconds)
    # Sealing a counter merges the positions that differ only in it, so try to seal as many as possible. If a
    # rule reads a sealed counter, it raises TypeError. A TypeError with any other cause is raised again by
    # the last attempt, which seals nothing.
    for sealed in (("turns", "rolls"), ("rolls",), ("turns",)):
        with contextlib.suppress(TypeError):
            return Flow(game, Graph(game, sealed, budget), budget).run(progress)
    return Flow(game, Graph(game, (), budget), budget).run(progress)


class Results:
    """The totals over some rounds: the games that ended, the rolls made and the probability that was dropped."""

    def __init__(self) -> None:
        self.endings: Chances = defaultdict(float)
        self.lengths: defaultdict[int, float] = defaultdict(float)
        self.turns = self.rolls = self.lost = 0.0

    def add(self, other: "Results", weight: float = 1.0) -> None:
        for number, chance in other.endings.items():
            self.endings[number] += weight * chance
        self.turns += weight * other.turns
        self.rolls += weight * other.rolls
        self.lost += weight * other.lost


class Flow:
    """The probability of every position after some rounds, and the results of the games that have ended."""

    def __init__(self, game: Game, graph: Graph, budget: cost.Budget) -> None:
        self.game, self.graph, self.budget, self.now = game, graph, budget, game.turns
        # The probabilities are grouped by the turn at which they are due, since one move may skip several
        # turns.
        self.waiting: defaultdict[int, Chances] = defaultdict(lambda: defaultdict(float))
        self.waiting[self.now][0] = self.going = 1.0
        self.total, self.round = Results(), Results()
        self.ended_by: dict[int, float] = {}
        self.ended = self.rate = 0.0
        self.shape: Shape = {}

    def run(self, progress: Progress | None) -> Odds:
        while self.going > TOLERANCE:
            self._play_round()
            if progress:
                progress(min(max(math.log(max(self.going, TOLERANCE), TOLERANCE), self._share_spent()), 1.0))
            if self.going > TOLERANCE and self._is_steady():
                self._sum_the_rest()
        if self.total.lost > MOST_LOST:
            raise cost.never_ends()
        return self._odds()

    def _share_spent(self) -> float:
        return self.budget.spent / (self.budget.spent + cost.plain_seconds(self.game) / 2)

    def _play_round(self) -> None:
        self.round = Results()
        for _ in self.game.chips:
            while self.now in self.waiting:  # A move can end the game without using up a turn.
                self._play(self.waiting.pop(self.now))
            if self.now in self.round.lengths:
                self.ended += self.round.lengths[self.now]
                self.ended_by[length_bin(self.now)] = self.ended
            self.now += 1
        self.total.add(self.round)
        self.going = sum(sum(chances.values()) for chances in self.waiting.values())

    def _play(self, due: Chances) -> None:
        results, endings, work = self.round, self.graph.endings, cost.VISIT
        for number, chance in due.items():
            if endings.get(number):
                results.endings[number] += chance
                results.lengths[self.now] += chance
                results.turns += chance * self.now
            elif chance < NEGLIGIBLE or number in endings:
                results.lost += chance
            else:
                rolls, size, branches = self.graph.turn(number)
                results.rolls += chance * rolls
                work += cost.WAY * size
                for turns, targets, shares in branches:
                    later = self.waiting[self.now + turns]
                    # Passing `strict` to zip would cost a third more time.
                    for target, share in zip(targets, shares):  # noqa: B905
                        later[target] += chance * share
        self.budget.spend(work + cost.VISIT * len(due))

    def _is_steady(self) -> bool:
        """Whether this round's probabilities were the last round's, scaled down by one factor.

        If so, the same holds for every later round.
        """
        ended = sum(self.round.endings.values())
        before, self.rate = self.rate, ended / self.going
        # Compare the rates of ending first, which is far cheaper than comparing every position.
        if not math.isclose(before, self.rate, rel_tol=1000 * TOLERANCE):
            self.shape = {}
            return False
        last, self.shape = self.shape, dict(self._shape(ended))
        self.budget.spend(cost.VISIT * len(self.shape))
        return _distance(last, self.shape) < TOLERANCE

    def _shape(self, ended: float) -> Iterator[tuple[tuple[int, int], float]]:
        for turn, chances in self.waiting.items():
            for number, chance in chances.items():
                yield (turn - self.now, number), chance / self.going
        # The probabilities of endings are tiny beside those of the positions, so they are normalised
        # separately.
        for number, chance in self.round.endings.items():
            yield (-1, number), chance / ended

    def _sum_the_rest(self) -> None:
        """Add the rounds to come, which are a geometric series."""
        last, players = self.round, len(self.game.chips)
        ended = sum(last.endings.values())
        if not ended:
            raise cost.never_ends()
        # The ratio is so near 1 that 1 - ratio would lose precision, so the sum is computed from the
        # probability that ended or was dropped in the last round.
        rest = self.going / (ended + last.lost)
        self.total.add(last, rest)
        self.total.turns += ended * players * rest * (1 + rest)
        turn, decay, total = self.now - 1, math.log1p(1 / rest), self.ended + rest * ended
        while self.going > TOLERANCE:
            turn = length_bin(turn + 1)
            self.going = rest * sum(
                chance * math.exp(-decay * ((turn - then) // players))
                for then, chance in last.lengths.items()
            )
            self.ended_by[turn] = total - self.going

    def _odds(self) -> Odds:
        totals, endings = Totals(len(self.game.chips)), self.total.endings
        for number, shares in self.graph.endings.items():
            if shares:
                totals.add(shares, endings[number])
        ended = sum(endings.values())
        return Odds(
            method="exact",
            **totals.over(ended)._asdict(),
            turns=self.total.turns / ended,
            rolls=self.game.rolls + self.total.rolls,
            pot=sum(chance * self.graph.games[number].pot for number, chance in endings.items()) / ended,
            ended_by=tuple((turn, min(share / ended, 1.0)) for turn, share in self.ended_by.items()),
        )


def _distance(one: Shape, other: Shape) -> float:
    return sum(abs(one.get(key, 0.0) - other.get(key, 0.0)) for key in {*one, *other})
