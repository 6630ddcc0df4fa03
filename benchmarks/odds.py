"""Measures the odds: `python benchmarks/odds.py [simulator] [solver] [errors] [seats] [nine]`.

Without arguments it runs the first two, for docs/performance.md. The others are for docs/odds.md, and `nine`
checks its largest exact answer. Solving nine players takes 3 GB.
Times are CPU time, so they are those of one core.
"""

import platform
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from unittest import mock

from leftrightcenter import Game, Rules
from leftrightcenter.odds import MAX_TURNS, Odds, endgame, plain, simulate, solve
from leftrightcenter.odds.fast import kernels
from leftrightcenter.odds.live.outlook import outlook
from leftrightcenter.odds.live.requests import OUTLOOK_GAMES, OUTLOOK_SECONDS
from leftrightcenter.odds.moves import random_move

PLAYERS = 8
REPEATS = 5
SEAT_GAMES = TRUE_GAMES = 20_000_000


def plain_python(games: int) -> list[int]:
    """The classic game as anyone would first write it, one die at a time."""
    wins = [0] * PLAYERS
    for _ in range(games):
        chips, seat = [3] * PLAYERS, 0
        while chips.count(0) < PLAYERS - 1:
            for _ in range(min(chips[seat], 3)):
                face = random.choice("...LCR")
                if face != ".":
                    chips[seat] -= 1
                if face == "L":
                    chips[(seat + 1) % PLAYERS] += 1
                elif face == "R":
                    chips[seat - 1] += 1
            seat = (seat + 1) % PLAYERS
        wins[chips.index(max(chips))] += 1
    return wins


def simulator() -> None:
    def kernel(rules: Rules) -> Callable[[int], object]:
        return lambda games: simulate(Game.start(PLAYERS, rules), games, seed=1, jobs=1)

    def engine(games: int) -> object:
        return plain.simulator.simulate(Game.start(PLAYERS), games, 1, MAX_TURNS, None)

    contenders = {
        "the engine, classic": (engine, 500),
        "plain Python, classic": (plain_python, 3000),
        "lane kernel, classic": (kernel(Rules()), 2_000_000),
        "game kernel, wild die": (kernel(Rules(die="wild")), 200_000),
    }
    # The contenders alternate and each one's best run counts, so neither a busy spell nor compiling skews the
    # comparison.
    rates = dict.fromkeys(contenders, 0.0)
    for _ in range(REPEATS):
        for name, (play, games) in contenders.items():
            began = time.process_time()
            play(games)
            rates[name] = max(rates[name], games / (time.process_time() - began))
    print(f"Simulator, {PLAYERS} players, one core")
    for name, rate in rates.items():
        print(f"  {name:24}{rate:12,.0f} games/s{rate / rates['plain Python, classic']:8.2f} x")


def solver() -> None:
    print("Solver, classic game, each in a process of its own")
    solve(Game.start(2))  # fills the cache of compiled kernels
    for players in (8, 9):
        seconds, peak = _in_subprocess("solve(Game.start(2))", f"solve(Game.start({players}))")
        print(f"  {players} players{seconds:8.2f} s   peak memory {peak}")


def errors() -> None:
    """Compare a table's estimates with the truth, at the start of a game and after one and two rounds.

    The truth is exact up to 8 players. Beyond that it is a long simulation that plays every game to its end,
    and its own variance is subtracted.
    """
    print("Root mean square error of a payout, in % of a buy-in: measured (stated at most), and seconds")
    print("| players | without numba | with numba |\n|---|---|---|")
    endgame.outlook(Game.start(9), 0.01, 1)  # compiles the kernel
    for players in (8, 20, 40):
        games, dice = [Game.start(players)], random.Random(players)
        for _ in range(2 * players):
            games.append(random_move(games[-1], dice))
        games = games[::players]
        truths = [solve(game) if players <= 8 else simulate(game, TRUE_GAMES, seed=2) for game in games]
        endgame.outlook(games[0], 0.01, 1)  # solves the endgames
        cells = [_error(games, truths, compiled) for compiled in (False, True)]
        print(f"| {players} | {' | '.join(cells)} |", flush=True)


def _error(games: list[Game], truths: list[Odds], compiled: bool) -> str:
    players, began = len(games[0].chips), time.process_time()
    with (
        mock.patch.object(kernels, "installed", return_value=compiled),
        mock.patch.object(kernels, "can_solve", return_value=False),
    ):
        answers = [outlook(game, OUTLOOK_SECONDS, OUTLOOK_GAMES) for game in games]
    seconds = (time.process_time() - began) / len(games)
    variance = statistics.mean(
        (answer.win[seat] - truth.win[seat]) ** 2 - (truth.errors.win[seat] ** 2 if truth.errors else 0)
        for answer, truth in zip(answers, truths, strict=True)
        for seat in range(players)
    )
    stated = max(answer.error for answer in answers)
    return f"{100 * players * max(variance, 0) ** 0.5:.2f} ({100 * players * stated:.2f}), {seconds:.1f} s"


def seats() -> None:
    print("| players | chance of each seat (%) | best | worst | turns | rolls | pot |")
    print("|---|---|---|---|---|---|---|")
    for players in range(2, 21):
        game = Game.start(players)
        odds = solve(game) if players <= 9 else simulate(game, SEAT_GAMES, seed=1)
        # Two seats cannot be told apart if their difference is within three of its standard errors.
        doubt = 3 * 2**0.5 * max(odds.errors.win) if odds.errors else 0
        best, worst = (
            ", ".join(str(seat) for seat, chance in enumerate(odds.win, 1) if abs(chance - edge) <= doubt)
            for edge in (max(odds.win), min(odds.win))
        )
        chances = " ".join(f"{100 * chance:.2f}" for chance in odds.win)
        means = f"{odds.turns:.1f} | {odds.rolls:.1f} | {odds.pot:.1f}"
        print(f"| {players} | {chances} | {best} | {worst} | {means} |", flush=True)


def nine() -> None:
    """Check the largest exact answer against a simulation, which shares no kernel with it."""
    exact, played = solve(9), simulate(9, 10 * SEAT_GAMES, seed=1)
    print("exact:    ", " ".join(f"{100 * chance:.4f}" for chance in exact.win), f"{exact.turns:.3f} turns")
    print("simulated:", " ".join(f"{100 * chance:.4f}" for chance in played.win), f"{played.turns:.3f} turns")
    gaps = [abs(a - b) / error for a, b, error in zip(exact.win, played.win, played.errors.win, strict=True)]
    print(
        f"largest gap of a seat: {max(gaps):.1f} standard errors, of {100 * max(played.errors.win):.4f} points"
    )


def _in_subprocess(warm_up: str, call: str) -> tuple[float, str]:
    """The CPU seconds of a call in a new process, and that process's peak memory."""
    script = f"""
import sys, time
from leftrightcenter import Game, Rules
from leftrightcenter.odds import simulate, solve
{warm_up}
began = time.process_time()
{call}
print(time.process_time() - began)
if sys.platform == "win32":
    print("not measured")
else:
    import resource
    unit = 1 if sys.platform == "darwin" else 1024
    print(f"{{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6:.0f}} MB")
"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    seconds, peak = output.splitlines()
    return float(seconds), peak


if __name__ == "__main__":
    parts = {
        "simulator": simulator,
        "solver": solver,
        "errors": errors,
        "seats": seats,
        "nine": nine,
    }
    chosen = sys.argv[1:] or list(parts)[:2]
    if not set(chosen) <= set(parts):
        sys.exit(__doc__)
    print(f"Python {platform.python_version()} on {platform.machine()}", file=sys.stderr)
    for part in chosen:
        parts[part]()
