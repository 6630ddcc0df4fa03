"""Simulates games until they are won or reach an endgame, in endless batches that each come with their price."""

import itertools
import random
from collections.abc import Iterator, Sequence

from leftrightcenter.engine.game import Game
from leftrightcenter.engine.rules import MAX_DICE
from leftrightcenter.odds.moves import face_counts

End = tuple[Sequence[int], int]  # the chips, and the seat that is next
Batches = Iterator[tuple[list[End], float]]

PYTHON_BATCH, KERNEL_BATCH = 50, 2000
# These are rough seconds for a turn, and for counting a game's end.
PYTHON_TURN, KERNEL_TURN, GAME = 0.33e-6, 4e-9, 0.5e-6

_NOT_A_ROLL = bytes(range(6**MAX_DICE, 256))


def in_python(game: Game, most_chips: int, seed: int) -> Batches:
    players, first, all_chips = len(game.chips), game.turn or 0, sum(game.chips)
    seats = [
        (seat % players, (seat + 1) % players, seat % players - 1) for seat in range(first, first + players)
    ]
    moves_of = [face_counts(game.rules.die, min(held, MAX_DICE)) for held in range(all_chips + 1)]
    rolls = itertools.chain.from_iterable(_rolls(random.Random(seed)))

    def play() -> tuple[End, int]:
        chips, in_play, turns = list(game.chips), all_chips, 0
        while True:
            turns += players
            for seat, left, right in seats:
                if held := chips[seat]:
                    to_left, to_right, lost = moves_of[held][next(rolls)]
                    if moved := to_left + to_right + lost:
                        chips[seat] = held - moved
                        chips[left] += to_left
                        chips[right] += to_right
                        in_play -= lost
                        # A roller who is left with no chips may have left somebody alone with them.
                        if in_play <= most_chips or (held == moved and in_play in chips):
                            return (tuple(chips), left), turns

    while True:
        ends, turns = zip(*(play() for _ in range(PYTHON_BATCH)), strict=True)
        yield list(ends), PYTHON_TURN * sum(turns) + GAME * PYTHON_BATCH


def _rolls(dice: random.Random) -> Iterator[bytes]:
    while True:
        yield dice.randbytes(4096).translate(None, _NOT_A_ROLL)


def by_kernel(game: Game, most_chips: int, seed: int) -> Batches:
    """The kernel stops a game only between rounds, so the same seat is always next."""
    import numpy as np

    from leftrightcenter.odds.fast import lane_kernel

    rng, seat = np.random.default_rng(seed), game.turn or 0
    while True:
        ends, turns = lane_kernel.play_to_endgames(game, most_chips, KERNEL_BATCH, rng)
        yield [(chips, seat) for chips in ends], KERNEL_TURN * turns + GAME * KERNEL_BATCH
