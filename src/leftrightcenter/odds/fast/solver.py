"""The fast exact solver.

It advances the probability of every position turn by turn, until the outcome is known. All the games in its array
are on the same turn, so a position need not record the roller, the teams or the round limit.

Games without a pot can last millions of turns. But the proportions between the probabilities settle within
some hundreds of rounds, and the rest is then summed as a geometric series. Solving the equations directly would
need a dense matrix of 9 GB for six players.
"""

import math

import numpy as np

from leftrightcenter.engine.game import Game
from leftrightcenter.odds import cost
from leftrightcenter.odds.contest import openings
from leftrightcenter.odds.fast.chain import Chain, Rolls
from leftrightcenter.odds.fast.scoring import BIN_LIMITS, WINS, Floats, Setup, Tally
from leftrightcenter.odds.fast.solver_kernel import pass_dice, roll
from leftrightcenter.odds.fast.summary import summarise
from leftrightcenter.odds.memory import require_free
from leftrightcenter.odds.result import TOLERANCE, Odds, Progress


def solve(game: Game, progress: Progress | None = None) -> Odds:
    """Solve a game that is waiting for a roll or for its starter."""
    require_free(cost.bytes_to_solve(game))
    chain, total, starts = Chain.of(game), Tally.empty(len(game.chips)), openings(game)
    for number, (start, chance) in enumerate(starts):
        flow = Flow(start, chain)
        while not flow.play_round():
            if progress:
                progress((number + flow.progress()) / len(starts))
        total.add(flow.tally(), chance)
    return summarise(game, total)


class Flow:
    """The probability of every position after some rounds, and the totals of the games that have ended."""

    def __init__(self, game: Game, chain: Chain) -> None:
        self.game, self.chain, self.setup, self.rolls = game, chain, Setup.of(game), Rolls.of(game.rules.die)
        self.waiting, self.rolled = np.zeros(len(chain.turned)), np.zeros(len(chain.turned))
        self.layers = np.zeros(cost.layers(game).stop)
        self.waiting[chain.find(game)] = self.layers[sum(game.chips)] = 1.0
        self.going = [1.0]  # after each number of turns, the chance that the game goes on
        # `means` holds the mean turns, rolls and pot. The roll that is due is certain to happen, so it is
        # counted from the start.
        self.means = np.array([game.turns + 1.0, game.rolls + 1, 0])
        self.seats = np.zeros((4, len(game.chips)))
        self.round_seats, self.round_means = np.zeros_like(self.seats), np.zeros(3)
        self.shape: Floats | None = None
        self.steady = False

    def play_round(self) -> bool:
        """Play a turn for every seat. Returns whether the rest of the game is now known."""
        setup, chain, layers, players = self.setup, self.chain, self.layers, len(self.game.chips)
        seats, means, chips = np.zeros_like(self.seats), np.zeros(3), np.zeros(players, np.int64)
        for step in range(players):
            turns, roller = setup.turns + len(self.going), (setup.seat + step) % players
            at_limit = 0 < setup.limit <= turns and turns % players == 0
            roll(setup, chain, self.rolls, layers, self.waiting, self.rolled)
            sums = pass_dice(setup, chain, roller, at_limit, layers, self.rolled, self.waiting, chips, seats)
            self.going.append(sums[0])
            means += sums
        self.round_seats, self.round_means = seats, means
        self.seats += seats
        self.means += means
        if self.going[-1] < TOLERANCE:
            return True
        self.steady = self.game.rules.endless and self._is_steady()
        return self.steady

    def _is_steady(self) -> bool:
        """Whether this round's probabilities were the last round's, scaled down by one factor.

        If so, the same holds for every later round.
        """
        wins, going = self.round_seats[WINS], self.going[-1]
        if not wins.any():
            return False
        # The probabilities of winning are tiny beside those of the positions, so they are normalised
        # separately. Only the layer with the most chips is compared, since the others empty as the reserve is
        # drawn.
        lasting = self.waiting[self.chain.starts[-2, 0] :]
        shape = np.concatenate([lasting / going, wins / wins.sum(), [math.log(wins.sum() / going)]])
        before, self.shape = self.shape, shape
        if before is None or self.layers[:-1].sum() > TOLERANCE * going:
            return False
        return bool(np.abs(shape - before).sum() < TOLERANCE)

    def progress(self) -> float:
        """A guess at the share of the work that is done."""
        if not self.game.rules.has_pot:
            return min(len(self.going) / cost.turns_to_solve(self.game), 1.0)
        # Most of the work is in the layers with the most chips. A layer is done when its probability is down
        # to TOLERANCE.
        sizes = np.diff(self.chain.starts[:, 0])
        left = np.clip(self.layers[::-1].cumsum()[::-1], TOLERANCE, 1.0)
        return float(sizes @ np.log(left) / math.log(TOLERANCE) / sizes.sum())

    def tally(self) -> Tally:
        players, played = len(self.game.chips), len(self.going)
        seats, means = self.seats, self.means
        waits = BIN_LIMITS - self.game.turns
        going = np.array(self.going)[np.clip(waits, 0, played - 1)]
        if self.steady:
            # The remaining rounds form a geometric series. Its ratio is so near 1 that 1 - ratio would lose
            # precision, so the sum is computed from the probability that the game ended in the last round.
            rest, later = self.going[-1] / self.round_seats[WINS].sum(), waits >= played
            seats, means = seats + rest * self.round_seats, means + rest * self.round_means
            rounds, step = np.divmod(waits[later] - played + players, players)
            going[later] = np.array(self.going[-players:])[step] * np.exp(-rounds * math.log1p(1 / rest))
        tally = Tally.empty(players)
        tally.seats[:] = seats / seats[WINS].sum()
        tally.moments[0] = means
        # Ignore differences under TOLERANCE, or rounding errors would show games ending sooner than is
        # possible.
        ended = np.maximum.accumulate(np.where(going < 1 - TOLERANCE, 1 - going, 0.0))
        tally.lengths[:] = np.diff(ended, prepend=0.0)
        return tally
