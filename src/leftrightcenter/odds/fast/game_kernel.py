"""The simulator's kernel for the rules in `kernels.GAME`: one game at a time, one random draw a roll."""

import functools

import numpy as np
from numpy.typing import NDArray

from leftrightcenter.engine.rules import MAX_DICE
from leftrightcenter.odds.fast.scoring import (
    EVEN_SEATS,
    NOBODY,
    Flag,
    Ints,
    Setup,
    Tally,
    compiled,
    contested,
    leader,
    measure,
    score,
)
from leftrightcenter.odds.moves import face_counts

ROLLS = 6**MAX_DICE
Bytes = NDArray[np.int8]


def play(
    setup: Setup, chips: Ints, die: str, games: int, last_turn: int, rng: np.random.Generator, stop: Flag
) -> Tally:
    """Play `games` games, each until `last_turn` at most. Setting `stop[0]` abandons them."""
    tally = Tally.empty(len(chips))
    state = rng.integers(2**64, dtype=np.uint64)
    _play(setup, chips, chips.copy(), _outcomes(die), games, last_turn, state, stop, tally)
    return tally


@functools.lru_cache(maxsize=16)
def _outcomes(die: str) -> Bytes:
    """For each number of dice and each roll of three, how many of those dice show L, R, C and W."""
    return np.array([face_counts(die, dice, "LRCW") for dice in range(MAX_DICE + 1)], dtype=np.int8)


@compiled
def _draw(state: np.uint64) -> tuple[np.uint64, int]:
    """One step of the SplitMix64 generator: its next state, and one of the rolls."""
    state += np.uint64(0x9E3779B97F4A7C15)
    bits = (state ^ state >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    bits ^= bits >> np.uint64(31)
    return state, int((bits >> np.uint64(8)) * np.uint64(ROLLS) >> np.uint64(56))


@compiled
def _richest(chips: Ints, roller: int, rivals: int) -> int:
    """Return the richest seat in the bit set `rivals`. A tie goes to the next in turn order."""
    best, most, seat = NOBODY, 0, roller
    for _ in range(len(chips) - 1):
        seat = seat + 1 if seat + 1 < len(chips) else 0
        held = chips[seat] * (rivals >> seat & 1)
        best = seat if held > most else best
        most = max(held, most)
    return best


@compiled
def _play(
    setup: Setup,
    start: Ints,
    chips: Ints,
    outcomes: Bytes,
    games: int,
    last_turn: int,
    state: np.uint64,
    stop: Flag,
    tally: Tally,
) -> None:
    players = len(start)
    # This is the first turn from now on that ends a round at or after the round limit, or -1 with no limit.
    first_check = max(setup.limit, (setup.turns // players + 1) * players) if setup.limit else -1
    for _ in range(games):
        holders = 0
        for seat in range(players):
            chips[seat] = start[seat]
            holders |= (start[seat] > 0) << seat
        seat, turns, rolls, pot, reserve = setup.seat, setup.turns, setup.rolls, setup.pot, setup.reserve
        paid_in, check, winner = setup.paid_in, first_check, NOBODY

        while winner == NOBODY and turns < last_turn:
            if stop[0]:
                return
            left = seat + 1 if seat + 1 < players else 0
            turns += 1
            if chips[seat]:
                rolls += 1
                right = (seat or players) - 1
                state, roll = _draw(state)
                dice = min(chips[seat], MAX_DICE)
                to_left, to_right = outcomes[dice, roll, 0], outcomes[dice, roll, 1]
                centres, wilds = outcomes[dice, roll, 2], outcomes[dice, roll, 3]
                if setup.dot_out and holders == 1 << seat and to_left + to_right + centres + wilds == 0:
                    winner = seat
                    break

                drawn = min(centres, reserve)
                lost = 0 if setup.uses_reserve else centres
                reserve -= drawn
                pot += lost
                chips[seat] += drawn - lost - to_left - to_right
                chips[left] += to_left
                chips[right] += to_right
                holders |= (to_left > 0) << left | (to_right > 0) << right

                if wilds == MAX_DICE:
                    chips[seat] += pot
                    pot = 0
                elif wilds:
                    side = EVEN_SEATS << (seat & 1) if setup.teams else 1 << seat
                    while wilds and holders & ~side:
                        source = _richest(chips, seat, ~side)
                        chips[source] -= 1
                        chips[seat] += 1
                        holders ^= (chips[source] == 0) << source
                        wilds -= 1
                holders ^= (chips[seat] == 0) << seat

                if not setup.dot_out and not contested(holders, setup.teams):
                    winner = leader(chips, setup.teams)
                    break
                if not holders:
                    for buyer in range(players):
                        chips[buyer] = setup.stack
                    paid_in += setup.stack * players
                    holders = (1 << players) - 1
            if turns == check:
                winner = leader(chips, setup.teams)
                check += players
            seat = left

        measure(tally.moments, tally.lengths, turns, rolls, pot, winner != NOBODY)
        if winner != NOBODY:
            score(tally.seats, chips, winner, pot, paid_in, 1.0)
