"""Makes the engine's moves for the odds. A W always takes from the first of `Game.targets`, as a bot does."""

import functools
import itertools
import random

from leftrightcenter.engine.game import Game, distinct_rolls
from leftrightcenter.engine.rules import MAX_DICE

PIPS = range(1, 7)


def after_wilds(game: Game) -> Game:
    """The game once its pending Ws have been played."""
    while game.phase == "wild":
        game, _ = game.take(game.targets[0])
    return game


def random_move(game: Game, dice: random.Random) -> Game:
    """The game after the roll or throw that is due."""
    if game.phase == "roll":
        return after_wilds(game.roll("".join(dice.choices(game.rules.die, k=game.dice)))[0])
    return after_wilds(game.throw(dice.choice(PIPS))[0])


def every_move(game: Game) -> list[tuple[Game, float]]:
    """Return every position that the pending roll or throw can lead to, with its probability."""
    if game.phase == "roll":
        rolls, all_ways = distinct_rolls(game.rules.die, game.dice), len(game.rules.die) ** game.dice
        return [(after_wilds(game.roll(faces)[0]), ways / all_ways) for faces, ways in rolls]
    return [(after_wilds(game.throw(pips)[0]), 1 / len(PIPS)) for pips in PIPS]


@functools.lru_cache(64)
def face_counts(die: str, dice: int, faces: str = "LRC") -> list[tuple[int, ...]]:
    """Count each of `faces` in each of the 216 equally likely rolls of three dice, of which only `dice` are used."""
    return [tuple(map(roll[:dice].count, faces)) for roll in itertools.product(die, repeat=MAX_DICE)]
