"""Plays games through the engine, one after another."""

import itertools
import math
import random
import time
from collections import Counter
from collections.abc import Iterator

from leftrightcenter.engine.game import Game
from leftrightcenter.odds.moves import random_move
from leftrightcenter.odds.plain.endings import Shares, Totals, is_void
from leftrightcenter.odds.result import Errors, Odds, Progress, length_bin

# Rough seconds for a move, for a turn even if it is skipped, and for scoring a seat.
MOVE, TURN, SEAT = 10e-6, 0.5e-6, 10e-6
MEANS = ("turns", "rolls", "pot")


def simulate(
    game: Game, games: int, seed: int, max_turns: int, progress: Progress | None, seconds: float = math.inf
) -> Odds:
    """Play `games` games, or as many as fit in `seconds`, and at least one."""
    began, played = time.perf_counter(), 0
    totals, lengths = Totals(len(game.chips)), Counter[int]()
    sums, squares = Counter[str](), Counter[str]()
    dice = random.Random(str(seed))  # A numeric seed would lose its sign.
    for end, spent in _games(game, dice, game.turns + max_turns, seconds):
        played += 1
        if end.over and not is_void(end):
            totals.add(Shares.of(end, game))
            lengths[length_bin(end.turns)] += 1
        for name in MEANS:
            sums[name] += getattr(end, name)
            squares[name] += getattr(end, name) ** 2
        if progress:
            progress(min(max(played / games, spent / seconds), 1.0))
        if played == games:
            break

    def error(mean: float, square: float) -> float:
        return math.sqrt(max(square - mean**2, 0) / max(played - 1, 1))

    shares, bins = totals.over(played), sorted(lengths)
    ended = itertools.accumulate(lengths[turns] for turns in bins)
    return Odds(
        method="simulation",
        **shares._asdict(),
        turns=sums["turns"] / played,
        rolls=sums["rolls"] / played,
        pot=sums["pot"] / played,
        ended_by=tuple((turns, count / played) for turns, count in zip(bins, ended, strict=True)),
        errors=Errors(
            win=tuple(error(chance, chance) for chance in shares.win),
            pot_win=tuple(error(chance, chance) for chance in shares.pot_win),
            **{name: error(sums[name] / played, squares[name] / played) for name in MEANS},
        ),
        games=played,
        unfinished=played - lengths.total(),
        seed=seed,
        seconds=time.perf_counter() - began,
    )


def _games(start: Game, dice: random.Random, last_turn: int, seconds: float) -> Iterator[tuple[Game, float]]:
    """Yield each game when it ends or is cut off, with the estimated seconds spent so far.

    The game under way when time runs out is dropped, unless it is the first. That does not bias the means:
    the games that fit would have fitted in any order, so their mean is as unbiased as the first game alone.
    """
    spent, deadline = 0.0, math.inf
    while True:
        game = start
        spent += SEAT * len(start.chips)
        while not game.over and game.turns < last_turn:
            before, game = game.turns, random_move(game, dice)
            spent += MOVE + TURN * (game.turns - before)
            if spent > deadline:
                return
        yield game, spent
        deadline = seconds
