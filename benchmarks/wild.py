"""Finds best play with the Wild die, for one player whose opponents take from the richest, as bots do.

It uses value iteration: each position's value is recomputed from its successors until no value changes.
"""

import functools
import itertools
import sys
from collections import Counter
from collections.abc import Callable

import numpy as np
from msgspec.structs import replace

from leftrightcenter import Game, Rules

RULES = Rules(die="wild")
Habit = Callable[[Game], int]  # returns an index into `Game.targets`


class Table:
    """All the positions of a game, with the probability of each transition that a roll can make."""

    def __init__(self, players: int) -> None:
        self.games: list[Game] = []
        self._numbers: dict[Game, int] = {}
        self.choices: dict[int, list[int]] = {}  # in the order of `Game.targets`
        ways = []
        self._number(Game.start(players, RULES))
        for number, game in enumerate(self.games):
            if game.phase == "wild":
                self.choices[number] = [self._number(game.take(seat)[0]) for seat in game.targets]
            elif not game.over:
                ways += [
                    (number, self._number(game.roll(faces)[0]), chance) for faces, chance in rolls(game.dice)
                ]
        self._sources, self._targets, self._chances = map(np.array, zip(*ways, strict=True))
        self._won = np.array(
            [[seat in game.winners for seat in range(players)] for game in self.games], float
        )
        self._deciding = np.array(list(self.choices))
        self._movers = np.array([self.games[number].turn for number in self.choices])
        self._options = np.array([(each * players)[: players - 1] for each in self.choices.values()])

    def _number(self, game: Game) -> int:
        position = replace(game, turns=0, rolls=0)
        if position not in self._numbers:
            self._numbers[position] = len(self.games)
            self.games.append(position)
        return self._numbers[position]

    def solve(self, seat: int = 0, habit: Habit | None = None) -> np.ndarray:
        """Return the chance that `seat` wins from each position.

        It chooses by `habit`, or optimally if that is None.
        """
        own = self._movers == seat
        by_habit = [
            habit(self.games[number]) if habit and mine else 0
            for number, mine in zip(self.choices, own, strict=True)
        ]
        values, picked = self._won[:, seat], np.array(by_habit)
        while True:
            flows = np.bincount(self._sources, self._chances * values[self._targets], len(self.games))
            after = self._won[:, seat] + flows
            for _ in ("the second W", "the first"):
                options = after[self._options]
                taken = options[np.arange(len(picked)), picked]
                after[self._deciding] = taken if habit else np.where(own, options.max(axis=1), taken)
            values, change = after, np.abs(after - values).max()
            if change < 1e-11:
                return values


def preferring(key: Callable[[Game, int], object]) -> Habit:
    return lambda game: game.targets.index(min(game.targets, key=lambda seat: key(game, seat)))


def wait(game: Game, seat: int) -> int:
    return (seat - game.turn) % len(game.chips)


HABITS: dict[str, Habit | None] = {
    "the richest": lambda _: 0,
    "the poorest": preferring(lambda game, seat: (game.chips[seat], wait(game, seat))),
    "the next to roll": preferring(wait),
    "the last to roll": preferring(lambda game, seat: -wait(game, seat)),
    "the poorest, the last to roll among equals": preferring(
        lambda game, seat: (game.chips[seat], -wait(game, seat))
    ),
    "best play": None,
}


@functools.cache
def rolls(dice: int) -> list[tuple[str, float]]:
    ways = Counter("".join(sorted(roll)) for roll in itertools.product(RULES.die, repeat=dice))
    return [(faces, count / 6**dice) for faces, count in ways.items()]


if __name__ == "__main__":
    for players in map(int, sys.argv[1:] or ("3", "4", "5")):
        table = Table(players)
        print(f"{players} players, {len(table.games):,} positions; the chance of one who takes from")
        for name, habit in HABITS.items():
            chances = [table.solve(seat, habit)[0] for seat in range(players)]
            print(
                f"  {name}: {sum(chances) / players:.1%} (by seat: {' '.join(f'{chance:.1%}' for chance in chances)})"
            )
