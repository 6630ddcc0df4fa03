"""Numbers the positions of the Markov chain, so that a roll maps long contiguous runs of them to other runs.

Positions are seen from the roller's seat, so one numbering serves every turn. The roller and the two
neighbours are the *near* seats, and the seats that a roll cannot touch are *far*. Positions are sorted by the
chips in play (each total is a *layer*), then by how many of those chips are far, then by how the near chips
are distributed. The positions that agree in all three form a *run*, and differ only in the far seats.
"""

import math
from collections import Counter
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from leftrightcenter.engine.game import Game
from leftrightcenter.engine.rules import MAX_DICE
from leftrightcenter.odds import cost
from leftrightcenter.odds.fast.scoring import Floats, Ints, compiled
from leftrightcenter.odds.moves import face_counts


class Chain(NamedTuple):
    starts: Ints  # indexed by chips in play and far chips: the number of the first such position
    runs: Ints  # indexed by far chips: the length of a run
    ranks: Ints  # binomial coefficients, which number the positions in a run
    chips: NDArray[np.signedinteger[Any]]  # each seat's chips; this and the next two are indexed by position
    holders: NDArray[np.signedinteger[Any]]  # a bit for each seat that holds chips
    turned: NDArray[np.int32]  # the same position as the next roller sees it

    @classmethod
    def of(cls, game: Game) -> Self:
        players, layers, size = len(game.chips), cost.layers(game), cost.positions(game)
        near, far = min(players, 3), max(players - 3, 0)
        fars = range(layers.stop if far else 1)
        runs = np.array([_ways(chips, far) for chips in fars])
        sizes = np.zeros((layers.stop + 1, len(fars)), np.int64)
        for total in layers:
            sizes[total] = runs * [_ways(total - chips, near) for chips in fars]
        chip_bytes, holder_bytes = cost.item_sizes(game)
        chain = cls(
            starts=sizes.cumsum().reshape(sizes.shape) - sizes,
            runs=runs,
            ranks=np.array([[_ways(chips - 1, seats + 1) for chips in fars] for seats in range(far + 1)]),
            chips=np.zeros((size, players), f"i{chip_bytes}"),
            holders=np.zeros(size, f"i{holder_bytes}"),
            turned=np.zeros(size, np.int32),
        )
        for total in layers:
            _fill(chain, total, np.zeros(players + 1, np.int64))
        return chain

    def find(self, game: Game) -> int:
        """The number of a game's position."""
        total = sum(game.chips)
        first, end = self.starts[total : total + 2, 0]
        matches = (self.chips[first:end] == np.roll(game.chips, -(game.turn or 0))).all(axis=1)
        return int(first + matches.argmax())


class Rolls(NamedTuple):
    """For each number of dice, the rolls that differ in their effect."""

    counts: Ints
    moves: Ints  # how many Ls, Rs and Cs each roll has
    chances: Floats

    @classmethod
    def of(cls, die: str) -> Self:
        shape = (MAX_DICE + 1, _ways(MAX_DICE, len("LRC.")))
        rolls = cls(np.zeros(shape[0], np.int64), np.zeros((*shape, 3), np.int64), np.zeros(shape))
        for dice in range(MAX_DICE + 1):
            ways = Counter(face_counts(die, dice))
            rolls.counts[dice] = len(ways)
            rolls.moves[dice, : len(ways)] = list(ways)
            rolls.chances[dice, : len(ways)] = [count / ways.total() for count in ways.values()]
        return rolls


def _ways(chips: int, seats: int) -> int:
    """In how many ways the seats can hold the chips."""
    return math.comb(chips + seats - 1, chips) if chips > 0 else int(chips == 0)


@compiled
def near_number(own: int, pair: int, players: int) -> int:
    """Return the index of a run among those with the same layer and far chips.

    The roller holds `own` chips, and the roller and the seat on the left together hold `pair`.
    """
    return own + (pair * (pair + 1) >> 1 if players > 2 else 0)


@compiled
def _fill(chain: Chain, total: int, seats: Ints) -> None:
    """Fill in the chain's arrays for the layer with `total` chips.

    `seats` is scratch space. Its extra last element repeats seat 0, so that a position can also be read from
    the next roller's seat.
    """
    starts, runs, ranks, chips, holders, turned = chain
    players = len(seats) - 1
    seats[0] = total
    while True:
        seats[players] = seats[0]
        number = 0
        for roller in range(2):
            far = rank = 0
            for seat in range(2, players - 1):
                rank += ranks[seat - 2, far] if seat > 2 else 0
                far += seats[roller + seat]
            run = near_number(seats[roller], seats[roller] + seats[roller + 1], players)
            if roller:
                turned[number] = starts[total, far] + run * runs[far] + rank
            else:
                number = starts[total, far] + run * runs[far] + rank
        for seat in range(players):
            chips[number, seat] = seats[seat]
            holders[number] |= (seats[seat] > 0) << seat

        # Step to the next distribution of the chips: the first seat that has any passes one to the next seat,
        # and its other chips go to seat 0.
        first = 0
        while first < players - 1 and not seats[first]:
            first += 1
        if first == players - 1:
            return
        rest, seats[first] = seats[first] - 1, 0
        seats[0] = rest
        seats[first + 1] += 1
