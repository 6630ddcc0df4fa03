"""The kernels against the real engine: given the same dice, they must play the very same games."""

import heapq
import importlib
import itertools

import numpy as np
import pytest

from leftrightcenter import Game, Rules
from leftrightcenter.engine.rules import RULES, VARIATIONS
from leftrightcenter.odds.fast import game_kernel, lane_kernel, scoring
from leftrightcenter.odds.fast.kernels import CONTEST, GAME, LANE, SOLVER
from leftrightcenter.odds.fast.scoring import Setup
from leftrightcenter.odds.fast.summary import summarise
from leftrightcenter.odds.moves import after_wilds
from leftrightcenter.odds.result import length_bin
from tests.odds.positions import ending, figures, midgame, random_rules, seeded

WORD, LONG = 2**32 - 1, 2**64 - 1
GAMES, ROUNDS = 45, 40  # more games than lanes, so that lanes are used again
LANES = 32


def splitmix64(state):
    while True:
        state = state + 0x9E3779B97F4A7C15 & LONG
        bits = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & LONG
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & LONG
        yield bits ^ bits >> 31


def xoshiro128(s0, s1, s2, s3):
    def rotated(word, places):
        return (word << places | word >> 32 - places) & WORD

    while True:
        yield rotated(s0 + s3 & WORD, 7) + s0 & WORD
        shifted = s1 << 9 & WORD
        s2 ^= s0
        s3 ^= s1
        s1 ^= s2
        s0 ^= s3
        s2 ^= shifted
        s3 = rotated(s3, 11)


def roll(game, die, number):
    faces = die[number // 36] + die[number // 6 % 6] + die[number % 6]
    return after_wilds(game.roll(faces[: game.dice])[0])


def replay_games(start, last_turn, rng):
    draws = splitmix64(int(rng.integers(2**64, dtype=np.uint64)))
    for _ in range(GAMES):
        game = start
        while game.phase == "roll" and game.turns < last_turn:
            game = roll(game, start.rules.die, (next(draws) >> 8) * 216 >> 56)
        yield game


def replay_lanes(start, last_turn, rng):
    seeds = rng.integers(2**32, size=4 * lane_kernel.LANES, dtype=np.uint32).reshape(4, -1)
    draws = [xoshiro128(*seeds[:, lane].tolist()) for lane in range(LANES)]
    die, players = sorted(start.rules.die, key="LRC.".index), len(start.chips)
    free = [(0, lane) for lane in range(LANES)]  # by the round in which each lane comes free
    for _ in range(GAMES):
        game, (now, lane) = start, heapq.heappop(free)
        for played in itertools.count(start.turns, players):
            if game.phase != "roll" or played >= last_turn:
                break
            pairs = [divmod(next(draws[lane]) * 216**2 >> 32, 216) for _ in range((players + 1) // 2)]
            numbers = [*itertools.chain(*pairs)]
            while game.phase == "roll" and game.turns < played + players:
                game = roll(game, die, numbers[game.turns - played])
            now += 1
        heapq.heappush(free, (now, lane))
        yield game


def check(kernel, replay, start):
    players = len(start.chips)
    last_turn, stop = start.turns + ROUNDS * players, np.zeros(1, np.bool_)
    chips, rng = np.array(start.chips), np.random.default_rng(5)
    tally = kernel.play(Setup.of(start), chips, start.rules.die, GAMES, last_turn, rng, stop)
    odds = summarise(start, tally, GAMES)

    games = list(replay(start, last_turn, np.random.default_rng(5)))
    # The engine plays through skipped turns, and so may end a game just after the kernel cut it off.
    finished = [game for game in games if game.phase != "roll" and game.turns <= last_turn]
    expected = sum((ending(game, start) for game in finished), np.zeros(3 * players + 3))
    expected[-3:] = np.sum([(min(game.turns, last_turn), game.rolls, game.pot) for game in games], axis=0)
    assert odds.unfinished == GAMES - len(finished)
    assert figures(odds) == pytest.approx(expected / GAMES, abs=1e-9)
    lengths = sorted({length_bin(game.turns) for game in finished})
    assert odds.ended_by == tuple((n, sum(game.turns <= n for game in finished) / GAMES) for n in lengths)


def check_both(start):
    check(game_kernel, replay_games, start)
    if LANE.covers(start.rules):
        check(lane_kernel, replay_lanes, start)


@pytest.mark.parametrize("known", [LANE, SOLVER, GAME])
def test_a_kernel_names_real_rules_and_only_those_whose_contests_are_known(known):
    assert known.rules <= CONTEST.rules <= set(RULES)
    assert set(known.faces) <= set(CONTEST.faces)


def test_the_generators_give_their_published_outputs():
    assert next(splitmix64(0)) == 0xE220A8397B1DCDAF
    assert list(itertools.islice(xoshiro128(1, 2, 3, 4), 3)) == [641, 1573767, 3222811527]


@pytest.mark.parametrize(
    "name", [*(name for name in VARIATIONS if GAME.covers(VARIATIONS[name])), "round-limit"]
)
@pytest.mark.parametrize("size", ["smallest", "odd", "largest"])
def test_every_variation(name, size):
    rules = VARIATIONS.get(name, Rules(round_limit=3))
    check_both(Game.start({"smallest": 6 if rules.teams else 2, "odd": 7, "largest": 40}[size], rules))


@pytest.mark.parametrize("seed", range(80))
def test_random_rules_from_the_middle_of_a_game(seed):
    rng = seeded("game", seed)
    rules = random_rules(rng, GAME)
    check_both(midgame(rng, rules, rng.randint(6, 9) if rules.teams else rng.randint(2, 6)))


@pytest.mark.parametrize("seed", range(30))
def test_random_rules_that_fit_the_lanes(seed):
    rng = seeded("lanes", seed)
    rules = random_rules(rng, LANE)
    start = midgame(rng, rules, rng.randint(6, 9) if rules.teams else rng.randint(2, 6))
    check(lane_kernel, replay_lanes, start)


@pytest.mark.parametrize(
    "start",
    [
        Game.at([1000] * 40, Rules(reserve=1000), pot=1000),
        Game.at([0, 4, 0], Rules(die="CCCCW.", dot_out=True, rolloff=True), pot=2),
        Game.at([3, 1, 1], Rules(die="WWWWL.", reserve=2, rolloff=True), pot=5),
        Game.at([1, 1], Rules(die="C.....", reserve=2, round_limit=4)),
    ],
    ids=["most-chips", "restocking", "jackpot", "lasting-tie"],
)
def test_corners(start):
    check_both(start)


def test_a_cached_kernel_is_compiled_anew_when_a_shared_file_has_changed(tmp_path, monkeypatch):
    (tmp_path / "a_kernel.py").write_text(
        "from leftrightcenter.odds.fast.scoring import NOBODY, compiled\n@compiled\ndef nobody(): return NOBODY"
    )
    monkeypatch.syspath_prepend(tmp_path)
    module = importlib.import_module("a_kernel")
    assert module.nobody() == -1
    monkeypatch.setattr(scoring, "NOBODY", -2)
    assert importlib.reload(module).nobody() == -1  # from the cache
    monkeypatch.setattr(scoring, "SHARED", "upgraded")
    assert importlib.reload(module).nobody() == -2
