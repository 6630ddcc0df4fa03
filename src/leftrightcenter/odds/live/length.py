"""A quick estimate of how long a game lasts. It plays games through the engine, and needs no numba."""

import math
import random

from leftrightcenter.engine.game import Game
from leftrightcenter.engine.prospects import Length
from leftrightcenter.engine.rules import Rules
from leftrightcenter.odds.moves import random_move

MIN_GAMES = 10
MIN_TURNS = 1500  # Short games are cheap, so more of them are played for a better estimate.
RELATIVE_ERROR = 0.1


def typical_length(rules: Rules, players: int, budget: int = 40_000) -> Length:
    """Play games until their mean is known to about 10%, or `budget` turns are spent."""
    start, dice = Game.start(players, rules), random.Random(0)
    finished = rolls = turns = squares = 0
    while turns < budget:
        game = _play(start, dice, budget - turns)
        rolls += game.rolls
        turns += game.turns
        squares += game.turns**2
        finished += bool(game.winners) or game.phase == "rolloff"
        if finished >= MIN_GAMES and turns >= MIN_TURNS:
            mean = turns / finished
            if (squares / finished - mean**2) / (finished - 1) <= (RELATIVE_ERROR * mean) ** 2:
                break
    if finished >= MIN_GAMES:
        return Length(rolls / finished, turns / finished, at_least=False)
    # So few games finished that the mean is unreliable, so return a lower bound. Divide by the most games
    # that could be expected to finish in this many turns: the 95% upper limit of a Poisson count.
    most = finished + 1 + 2 * math.sqrt(finished + 1)
    return Length(rolls / most, turns / most, at_least=True)


def _play(game: Game, dice: random.Random, turns: int) -> Game:
    while game.phase == "roll" and game.turns < turns:
        game = random_move(game, dice)
    return game
