"""Solves the endgames: each seat's chance of winning from every position with few chips in play.

A position is seen from the roller's seat, and only those in which the roller holds chips are kept. Its chances
are the weighted mean of those of the positions that a roll leads to. Chips never return from the pot, so the
positions are solved in order of their chips, each total by repeating that step until nothing changes.

All seats' chances are packed into one integer, as fixed-point numbers of `BITS` bits each. One multiplication
then weighs them all, which makes plain Python fast enough. The chances are right to about 1e-8.
"""

import functools
import itertools
import math
import struct
from collections import Counter
from collections.abc import Iterator, Sequence

from leftrightcenter.engine.rules import MAX_DICE
from leftrightcenter.odds.moves import face_counts

MOST_POSITIONS = 2000  # Solving this many takes about a fifth of a second.
BITS = 64
# A chance of 1 is 2**CHANCE_BITS, and a weight of 1 is 2**WEIGHT_BITS, so that their product fits in BITS.
CHANCE_BITS, WEIGHT_BITS = 32, 31

Chips = tuple[int, ...]
Move = tuple[int, ...]  # the chips that go left, right, and to the pot


@functools.lru_cache(16)
def _weights(die: str, dice: int) -> list[tuple[Move, int]]:
    """Return each distinct move with its weight. They are rounded down, so no chance can grow beyond 1."""
    rolls = face_counts(die, dice)
    return [(move, (count << WEIGHT_BITS) // len(rolls)) for move, count in Counter(rolls).items()]


class Endgames:
    """The endgames of one size of table and one die. Each total of chips is solved when it is first needed."""

    def __init__(self, players: int, die: str) -> None:
        self._players, self._die = players, die
        self.most_chips = next(
            chips for chips in itertools.count(1) if math.comb(chips + players, players) > MOST_POSITIONS
        )
        self._solved_chips = 1
        # Each value is stored twice over, end to end, so that a shift is enough to rotate it to another seat.
        self._values: dict[Chips, int] = {}
        self._unpack = struct.Struct(f"<{players}Q").unpack_from

    def chances(self, chips: Sequence[int], seat: int) -> list[float]:
        """Return each seat's chance, if `seat` is next. The game must be won, or have `most_chips` at most."""
        roller, position = _from_roller(tuple(chips), seat)
        total, players = sum(position), self._players
        if position[0] == total:
            return [float(other == roller) for other in range(players)]
        while self._solved_chips < total:
            self._solve(self._solved_chips + 1)
        packed = self._values[position].to_bytes(2 * players * BITS // 8, "little")
        values = self._unpack(packed, (players - roller) * BITS // 8)
        whole = sum(values)
        return [value / whole for value in values]

    def _solve(self, total: int) -> None:
        values, width = self._values, self._players * BITS
        # This keeps one copy of the chances, and drops the bits that a shift brings in from the next seat's.
        mask = sum((2 << CHANCE_BITS) - 1 << start for start in range(0, width, BITS))
        equations = [(position, *self._equation(position)) for position in self._positions(total)]
        values.update((position, 0) for position, _, _ in equations)
        # The values start at 0 and can only grow, so they must come to rest.
        changed = True
        while changed:
            changed = False
            for position, known, terms in equations:
                weighted = known
                for weight, following, shift in terms:
                    weighted += weight * (values[following] >> shift)
                value = weighted >> WEIGHT_BITS & mask
                value |= value << width
                changed = changed or value != values[position]
                values[position] = value
        self._solved_chips = total

    def _positions(self, total: int) -> Iterator[Chips]:
        for others in itertools.combinations_with_replacement(range(self._players), total - 1):
            if any(others):
                chips = [1] + [0] * (self._players - 1)
                for seat in others:
                    chips[seat] += 1
                yield tuple(chips)

    def _equation(self, position: Chips) -> tuple[int, list[tuple[int, Chips, int]]]:
        """Split a position's value into the part that is known, and the terms that have as many chips in play.

        A term is a weight, the position that follows, and the shift that rotates its value to this roller.
        """
        known, terms = 0, []
        for (left, right, lost), weight in _weights(self._die, min(position[0], MAX_DICE)):
            chips = list(position)
            chips[0] -= left + right + lost
            chips[1] += left
            chips[-1] += right
            roller, following = _from_roller(tuple(chips), 1)
            shift = (self._players - roller) * BITS
            if following[0] == sum(following):
                known += weight << CHANCE_BITS + roller * BITS
            elif lost:
                known += weight * (self._values[following] >> shift)
            else:
                terms.append((weight, following, shift))
        return known, terms


def _from_roller(chips: Chips, seat: int) -> tuple[int, Chips]:
    """Return the first seat from `seat` on that holds chips, and the position as seen from there."""
    while not chips[seat]:
        seat = (seat + 1) % len(chips)
    return seat, chips[seat:] + chips[:seat]


endgames = functools.lru_cache(4)(Endgames)
