"""Plays many games on all cores. They are batched so that the answer depends on the seed, not on the cores."""

import os
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait

import numpy as np
from msgspec.structs import replace

from leftrightcenter.engine.game import Game
from leftrightcenter.odds.contest import openings
from leftrightcenter.odds.fast import game_kernel, lane_kernel
from leftrightcenter.odds.fast.kernels import LANE
from leftrightcenter.odds.fast.scoring import TURNS, Setup, Tally
from leftrightcenter.odds.fast.summary import summarise
from leftrightcenter.odds.result import Odds, Progress

LARGEST_BATCH = 2**16
PILOT_GAMES = 16
# These are rough seconds for a turn on one core. They decide how many games to play, and are constants
# because measuring the time would make the answer depend on the machine.
LANE_TURN, GAME_TURN = 2e-9, 16e-9


def simulate(
    game: Game, games: int, seed: int, jobs: int | None, max_turns: int, progress: Progress | None
) -> Odds:
    """Play `games` games from a position that is waiting for a roll or for its starter."""
    _run(game, 1, seed, 1, 1, None)  # This compiles the kernel before the timing starts.
    began = time.perf_counter()
    tally = _run(game, games, seed, jobs or cores(), max_turns, progress)
    seconds = time.perf_counter() - began
    return replace(summarise(game, tally, games), seed=seed, seconds=seconds)


def affordable_games(game: Game, seconds: float, most: int, max_turns: int) -> int:
    """Estimate how many games, up to `most`, one core plays in `seconds`.

    The result is rounded down to one digit.
    """
    budget, pilot = seconds / (LANE_TURN if LANE.covers(game.rules) else GAME_TURN), PILOT_GAMES
    while True:
        # The pilot run grows, since a small sample may miss rare long games. Its games are not part of the
        # answer: they decided when to stop, so keeping them would bias it.
        spent = _run(game, pilot, 0, 1, max_turns, None).moments[0, TURNS] - pilot * game.turns
        if spent * 64 > budget or pilot * 64 > most:
            break
        pilot *= 8
    games = max(1, min(most, int(budget * pilot / spent)))
    unit: int = 10 ** (len(str(games)) - 1)
    return games // unit * unit


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _run(game: Game, games: int, seed: int, jobs: int, max_turns: int, progress: Progress | None) -> Tally:
    play = lane_kernel.play if LANE.covers(game.rules) else game_kernel.play
    chips, last_turn = np.array(game.chips, np.int64), game.turns + max_turns
    total, stop, done = Tally.empty(len(chips)), np.zeros(1, np.bool_), 0
    running: deque[tuple[Future[Tally], int]] = deque()

    def collect() -> None:
        # Adding in a fixed order keeps even the rounding the same for any number of jobs.
        nonlocal done
        batch, size = running.popleft()
        while not wait([batch], timeout=0.1).done:  # an endless wait would ignore Ctrl-C on Windows
            if progress:
                progress(done / games)
        total.add(batch.result())
        done += size
        if progress:
            progress(done / games)

    with ThreadPoolExecutor(jobs) as pool:
        try:
            for setup, size, rng in _batches(game, games, seed):
                batch = pool.submit(play, setup, chips, game.rules.die, size, last_turn, rng, stop)
                running.append((batch, size))
                if len(running) > 2 * jobs:
                    collect()
            while running:
                collect()
        finally:
            stop[0] = True
    return total


def _batches(game: Game, games: int, seed: int) -> Iterator[tuple[Setup, int, np.random.Generator]]:
    rng = np.random.default_rng([abs(seed), int(seed < 0)])
    smallest = 256 if LANE.covers(game.rules) else 8  # fewer would leave lanes idle
    size = min(max(games // 64, smallest), LARGEST_BATCH)
    positions, chances = zip(*openings(game), strict=True)
    counts = rng.multinomial(games, np.array(chances) / sum(chances)).tolist()
    for position, count in zip(positions, counts, strict=True):
        for first in range(0, count, size):
            yield Setup.of(position), min(size, count - first), rng.spawn(1)[0]
