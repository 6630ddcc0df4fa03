"""What may happen next, for building suspense. The engine tries the rolls, so this holds under any rule."""

import functools
import math

from msgspec.structs import replace

from leftrightcenter.engine.events import Returned
from leftrightcenter.engine.game import Game, distinct_rolls
from leftrightcenter.engine.rules import Rules

LIKELY = 1 / 6
"""A roll is tense from this chance of deciding the game: that of one die showing one face."""

# The shortcuts below hold for these rules and faces. Under any other, every roll is tried.
_KNOWN_RULES = frozenset(
    {"chips", "die", "teams", "reserve", "rolloff", "dot_out", "round_limit", "knockout"}
)
_KNOWN_FACES = "LCRW."


def ending_chance(game: Game) -> float:
    """The chance that the roll that is due decides the game, if any Wilds are played to that end."""
    rules, chips = game.rules, game.chips
    if game.phase != "roll":
        return 0
    if rules.changed - _KNOWN_RULES or rules.die.strip(_KNOWN_FACES):
        return _ending_chance(game)
    # Unless a team or a round limit can win, all holders but one must go: the roller, and one for each W.
    holders = len(chips) - chips.count(0)
    if holders > 2 + game.dice * ("W" in rules.die) and not (rules.teams or rules.round_limit):
        return 0
    # Without the counters that these rules never read, the same few endgames hit the cache again and again.
    return _ending_chance(replace(game, turns=game.turns if rules.round_limit else 0, rolls=0, first=0))


@functools.lru_cache(256)
def rescuers(rules: Rules, players: int) -> tuple[tuple[int, ...], ...]:
    """For each seat, the seats whose roll can bring it back when it has no chips, unless it is `Game.out`."""
    game = Game.at((0, *[1] * (players - 1)), rules)
    of_first = [
        seat
        for seat in range(1, players)
        if not game.over
        and any(Returned(0) in replace(game, turn=seat).roll(face)[1] for face in set(rules.die))
    ]
    return tuple(tuple((seat + other) % players for other in of_first) for seat in range(players))


@functools.lru_cache(8192)
def _ending_chance(game: Game) -> float:
    rolls = distinct_rolls(game.rules.die, game.dice)
    ending = sum(ways for faces, ways in rolls if _ends(game.roll(faces)[0]))
    return ending / math.pow(len(game.rules.die), game.dice)


def _ends(game: Game) -> bool:
    if game.phase == "wild":
        return any(_ends(game.take(source)[0]) for source in game.targets)
    return game.phase != "roll"
