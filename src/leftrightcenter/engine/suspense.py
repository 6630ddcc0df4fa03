"""Whether the roll that is due can decide the game. The engine tries the rolls, so this holds under any rule."""

import functools
import itertools

from msgspec.structs import replace

from leftrightcenter.engine.game import Game

# The shortcuts below hold for these rules and faces. Under any other, every roll is tried.
_KNOWN_RULES = frozenset(
    {"chips", "die", "teams", "reserve", "rolloff", "dot_out", "round_limit", "knockout"}
)
_KNOWN_FACES = "LCRW."


def can_end(game: Game) -> bool:
    rules, chips = game.rules, game.chips
    if game.phase != "roll":
        return False
    if not rules.changed <= _KNOWN_RULES or rules.die.strip(_KNOWN_FACES):
        return _can_end(game)
    # Unless a team or a round limit can win, all holders but one must go: the roller, and one for each W.
    holders = len(chips) - chips.count(0)
    if holders > 2 + game.dice * ("W" in rules.die) and not (rules.teams or rules.round_limit):
        return False
    # Without the counters that these rules never read, the same few endgames hit the cache again and again.
    return _can_end(replace(game, turns=game.turns if rules.round_limit else 0, rolls=0, first=0))


@functools.lru_cache(8192)
def _can_end(game: Game) -> bool:
    rolls = itertools.combinations_with_replacement(sorted(set(game.rules.die)), game.dice)
    return any(_ends(game.roll("".join(faces))[0]) for faces in rolls)


def _ends(game: Game) -> bool:
    if game.phase == "wild":
        return any(_ends(game.take(source)[0]) for source in game.targets)
    return game.phase != "roll"
