"""The simulator's fastest kernel. It plays many games side by side, one in each SIMD lane.

The same seat is to move in every lane, so a turn is a branch-free loop over the lanes, which the compiler
vectorises. That allows only the rules in `kernels.LANE`. numba widens all arithmetic to 64 bits; the casts
narrow it to 16 again, which fits four times as many lanes in a vector. No roll's chance is off by more than
one part in a million.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from leftrightcenter.engine.game import Game
from leftrightcenter.odds.fast.scoring import Flag, Ints, Setup, Tally, compiled, leader, measure, score

Shorts = NDArray[np.int16]
i16: Any = np.int16
u32: Any = np.uint32
u64: Any = np.uint64

LANES = 512
# Where each row starts in `Lanes.state` and `Lanes.generators`. Fixed offsets prove to the
# compiler that rows never overlap. TURNS and ROLLS count within the current round,
# and DICE is a roll of three dice as a number from 0 to 215.
HOLDERS, RESERVE, TURNS, ROLLS, TO_LEFT, TO_RIGHT, DICE, NEXT_DICE = range(0, 8 * LANES, LANES)
S0, S1, S2, S3 = range(0, 4 * LANES, LANES)
# HOLDERS counts the seats with chips. With teams, a seat of the second team counts this much.
SECOND_TEAM = 32


class Lanes(NamedTuple):
    """The games being played. The last index of each array is the lane."""

    width: int  # how many lanes are in use
    generators: NDArray[np.uint32]
    held: Shorts  # each seat's chips, which `Game.at` keeps within 16 bits
    state: Shorts
    turns: Ints
    rolls: Ints


def play(
    setup: Setup, chips: Ints, die: str, games: int, last_turn: int, rng: np.random.Generator, stop: Flag
) -> Tally:
    """Play `games` games, cutting each off after the round that has `last_turn`.

    Setting `stop[0]` abandons them.
    """
    tally, lanes = Tally.empty(len(chips)), _lanes(len(chips), games, rng)
    _play(setup, chips, chips.copy(), _bounds(die), games, last_turn, lanes, stop, tally)
    return tally


def play_to_endgames(
    game: Game, most_chips: int, games: int, rng: np.random.Generator
) -> tuple[list[bytes], int]:
    """Play games without teams until a round leaves them won, or with `most_chips` in play at most.

    Returns each game's chips, a byte for each seat, and the turns that all lanes together have played.
    """
    chips, players = np.array(game.chips, np.int64), len(game.chips)
    ends, lanes = np.zeros((games, players), np.uint8), _lanes(players, games, rng)
    rounds = _play_to_endgames(Setup.of(game), chips, _bounds(game.rules.die), most_chips, lanes, ends)
    return ends.view(f"V{players}").ravel().tolist(), rounds * players * lanes.width


def _lanes(players: int, games: int, rng: np.random.Generator) -> Lanes:
    return Lanes(
        # Lanes idle while the last games end, so each should have several to play.
        width=min(LANES, 32 * (games // 256 + 1)),
        generators=rng.integers(2**32, size=4 * LANES, dtype=np.uint32),
        held=np.zeros((players, LANES), np.int16),
        state=np.zeros(8 * LANES, np.int16),
        turns=np.zeros(LANES, np.int64),
        rolls=np.zeros(LANES, np.int64),
    )


def _bounds(die: str) -> tuple[int, int, int]:
    """With the faces sorted as L, R, C, dot, a die is a number from 0 to 5, and these bounds give its face."""
    left, right, centre = map(die.count, "LRC")
    return left, left + right, left + right + centre


@compiled
def _throw(generators: NDArray[np.uint32], state: Shorts, width: int) -> None:
    """Throw for two turns, with one draw from each lane's xoshiro128++ generator."""
    for lane in range(width):
        s0, s1 = generators[S0 + lane], generators[S1 + lane]
        s2, s3 = generators[S2 + lane], generators[S3 + lane]
        bits = u32(s0 + s3)
        bits = u32(u32(bits << 7 | bits >> 25) + s0)
        s2, s3 = u32(s2 ^ s0), u32(s3 ^ s1)
        generators[S0 + lane] = s0 ^ s3
        generators[S1 + lane] = s1 ^ s2
        generators[S2 + lane] = s2 ^ s1 << 9
        generators[S3 + lane] = s3 << 11 | s3 >> 21
        # The first two digits in base 216 of the fraction bits / 2**32.
        state[DICE + lane] = u64(bits) * u64(216) >> u64(32)
        state[NEXT_DICE + lane] = u64(u32(bits * 216)) * u64(216) >> u64(32)


@compiled
def _weight(seat: int, teams: bool) -> int:
    return SECOND_TEAM if teams and seat % 2 else 1


@compiled
def _playing(holders: int, teams: bool) -> bool:
    first, second = (SECOND_TEAM - 1, -SECOND_TEAM) if teams else (-2, -2)
    return bool((i16(holders & first) != 0) & (i16(holders & second) != 0))


@compiled
def _round(setup: Setup, bounds: tuple[int, int, int], lanes: Lanes) -> None:
    """Play a turn for every seat, in every lane whose game is still on."""
    width, generators, held, state, turns, rolls = lanes
    lefts, passes, moves = i16(bounds[0]), i16(bounds[1]), i16(bounds[2])
    players, seat = len(held), setup.seat
    for step in range(players):
        if step % 2 == 0:
            _throw(generators, state, width)
        weight = _weight(seat, setup.teams)
        for lane in range(width):
            holders, reserve, before = state[HOLDERS + lane], state[RESERVE + lane], held[seat, lane]
            playing = _playing(holders, setup.teams)
            count = before if playing else i16(0)
            # Split the roll into its three digits in base six. In this range, multiplying and shifting
            # divides exactly by 36 and by 6.
            first = i16(i16(state[DICE + lane] * 57) >> 11)
            rest = i16(state[DICE + lane] - first * 36)
            second = i16(i16(rest * 43) >> 8)
            third = i16(rest - second * 6)
            # A die that is not thrown becomes a dot.
            first = i16(first + 6 * (count < i16(1)))
            second = i16(second + 6 * (count < i16(2)))
            third = i16(third + 6 * (count < i16(3)))
            to_left = i16((first < lefts) + (second < lefts) + (third < lefts))
            passed = i16((first < passes) + (second < passes) + (third < passes))
            moved = i16((first < moves) + (second < moves) + (third < moves))

            drawn = min(i16(moved - passed), reserve)
            after = i16(before + drawn - (passed if setup.uses_reserve else moved))
            held[seat, lane] = after
            state[HOLDERS + lane] = holders - weight * ((count != 0) & (after == 0))
            state[RESERVE + lane] = reserve - drawn
            state[TURNS + lane] += playing
            state[ROLLS + lane] += count != 0
            state[TO_LEFT + lane] = to_left
            state[TO_RIGHT + lane] = passed - to_left
            state[DICE + lane] = state[NEXT_DICE + lane]
        left, right = seat + 1 if seat + 1 < players else 0, (seat or players) - 1
        _receive(state, TO_LEFT, held, left, _weight(left, setup.teams), width)
        _receive(state, TO_RIGHT, held, right, _weight(right, setup.teams), width)
        seat = left
    for lane in range(width):
        turns[lane] += state[TURNS + lane]
        rolls[lane] += state[ROLLS + lane]
        state[TURNS + lane] = state[ROLLS + lane] = 0


@compiled
def _receive(state: Shorts, row: int, held: Shorts, seat: int, weight: int, width: int) -> None:
    for lane in range(width):
        before, passed = held[seat, lane], state[u64(row + lane)]
        held[seat, lane] = before + passed
        state[HOLDERS + lane] += weight * ((before == 0) & (passed != 0))


@compiled
def _play(
    setup: Setup,
    start: Ints,
    chips: Ints,
    bounds: tuple[int, int, int],
    games: int,
    last_turn: int,
    lanes: Lanes,
    stop: Flag,
    tally: Tally,
) -> None:
    width, _, held, state, turns, rolls = lanes
    seats, moments, lengths = tally
    players, holders, all_chips = len(start), 0, setup.pot + setup.reserve
    for seat in range(players):
        holders += _weight(seat, setup.teams) * (start[seat] > 0)
        all_chips += start[seat]
    waiting, unscored = games, games
    while unscored and not stop[0]:
        # Between rounds, score the games that have ended and start new ones in their lanes.
        for lane in range(width):
            finished = not _playing(state[HOLDERS + lane], setup.teams)
            if not finished and turns[lane] < last_turn:
                continue
            if state[HOLDERS + lane]:
                pot = all_chips - state[RESERVE + lane]
                for seat in range(players):
                    chips[seat] = held[seat, lane]
                    pot -= chips[seat]
                measure(moments, lengths, turns[lane], rolls[lane], pot, finished)
                if finished:
                    score(seats, chips, leader(chips, setup.teams), pot, setup.paid_in, 1.0)
                state[HOLDERS + lane] = 0
                unscored -= 1
            if waiting:
                waiting -= 1
                for seat in range(players):
                    held[seat, lane] = start[seat]
                state[HOLDERS + lane], state[RESERVE + lane] = holders, setup.reserve
                turns[lane], rolls[lane] = setup.turns, setup.rolls
        _round(setup, bounds, lanes)


@compiled
def _play_to_endgames(
    setup: Setup,
    start: Ints,
    bounds: tuple[int, int, int],
    most_chips: int,
    lanes: Lanes,
    ends: NDArray[np.uint8],
) -> int:
    """Fill each row of `ends`, and return the number of rounds that took."""
    width, _, held, state, _, _ = lanes
    players, holders, in_play = len(start), np.count_nonzero(start), np.zeros(width, np.int32)
    waiting, done, rounds = len(ends), 0, 0
    while done < len(ends):
        for lane in range(width):
            if state[HOLDERS + lane] > 1 and in_play[lane] > most_chips:
                continue
            if state[HOLDERS + lane]:
                for seat in range(players):
                    ends[done, seat] = min(held[seat, lane], most_chips)  # Only a winner can have more.
                state[HOLDERS + lane] = 0
                done += 1
            if waiting:
                waiting -= 1
                for seat in range(players):
                    held[seat, lane] = start[seat]
                state[HOLDERS + lane] = holders
        _round(setup, bounds, lanes)
        rounds += 1
        in_play[:] = 0
        for seat in range(players):
            for lane in range(width):
                in_play[lane] += held[seat, lane]
    return rounds
