"""`lrc odds`: each seat's chance, and how long a game takes."""

import contextlib
import os
import re
import signal
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.engine.game import Game
from leftrightcenter.engine.rules import Rules
from leftrightcenter.narration.i18n.language import Language, from_environment
from leftrightcenter.odds import chances, cost, cut_off, simulate, solve
from leftrightcenter.odds.fast import kernels
from leftrightcenter.odds.memory import SOLVER_BYTES, fit_libraries, require_free
from leftrightcenter.odds.result import Odds, Progress
from leftrightcenter.terminal.reports import odds_text as report
from leftrightcenter.terminal.rule_options import rule_options

QUIET_SECONDS = 0.5  # work that is over sooner needs no progress bar
BAR_STEPS = 1000
LARGE_BYTES = 10**9
PLOT_FORMATS = (".png", ".svg", ".pdf", ".jpg", ".jpeg")


@click.command()
@click.option(
    "--players", metavar="N|A-B", help="A new game for 2 to 40 players, or for each number in a range."
)
@click.option("--position", metavar="3,0,2", help="Each seat's chips, from the one about to roll.")
@rule_options
@click.option("--exact", is_flag=True, help="Solve the game exactly.")
@click.option("--games", type=click.IntRange(min=1), metavar="N", help="Simulate N games.")
@click.option("--seed", type=int, metavar="N", help="Make a simulation repeatable.")
@click.option("--jobs", type=click.IntRange(min=1), metavar="N", help="Cores to simulate on.  [default: all]")
@click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON object, or a line for each number of players."
)
@click.option("--csv", "as_csv", is_flag=True, help="Print a row for each seat.")
@click.option(
    "--plot",
    "picture",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    metavar="FILE",
    help="Draw seat advantage and game length (.png, .svg, .pdf, .jpg).",
)
def odds(
    players: str | None,
    position: str | None,
    rules: dict[str, Any],
    exact: bool,
    games: int | None,
    seed: int | None,
    jobs: int | None,
    as_json: bool,
    as_csv: bool,
    picture: Path | None,
) -> None:
    """Tell each seat's chance, and how long a game takes.

    With neither --exact nor --games, it uses whichever answers in a few seconds.
    """
    lang, positions = from_environment(), _games(players, position, Rules(**rules))
    if exact and games:
        raise GameError("usage", "Give either --exact or --games, not both.")
    if as_json and as_csv:
        raise GameError("usage", "Give either --json or --csv, not both.")
    fit_libraries(needed=bool(picture))
    if picture:
        _check_plot(picture)
    answers: list[tuple[Game, Odds]] = []
    for game in positions:
        if exact:
            _tell_cost(game, lang)
        with _working(lang) as progress:
            if exact:
                answer = solve(game, progress=progress)
            elif games:
                answer = simulate(game, games, seed=seed, jobs=jobs, progress=progress)
            else:
                answer = chances(game, seed=seed, jobs=jobs, progress=progress)
        if as_json:
            click.echo(report.as_json(answer))
        elif as_csv:
            click.echo(report.as_csv(game, answer, headings=not answers))
        else:
            title = f"{report.players(game, lang)}\n" if positions[1:] else ""
            click.echo("\n" * bool(answers) + title + report.as_text(game, answer, lang))
        if answer.unfinished:
            click.echo(report.warning(answer, cut_off(game), lang), err=True)
        answers.append((game, answer))
    if picture:
        from leftrightcenter.terminal.reports import odds_plot

        odds_plot.save(answers, picture, lang)


def _check_plot(path: Path) -> None:
    """Refuse a plot that could not be saved, before any work is done for it."""
    if path.suffix.lower() not in PLOT_FORMATS:
        raise GameError("usage", "The name of a plot must end in .png, .svg, .pdf or .jpg.")
    if not path.parent.is_dir():
        raise GameError(
            "plot",
            'There is no folder "{folder}" for the plot; create it first.',
            folder=excerpt(path.parent, 200),
        )
    try:
        import matplotlib.figure  # noqa: F401
    except ImportError:
        raise GameError(
            "plot", "Plots need matplotlib; install left-right-center[plot], which includes it."
        ) from None


def _tell_cost(game: Game, lang: Language) -> None:
    """Before a solve that is large, say what it needs."""
    seconds, size = cost.seconds_to_solve(game), cost.bytes_to_solve(game)
    if size > LARGE_BYTES and seconds <= cost.MAX_SECONDS and kernels.can_solve(game.rules):
        require_free(size)
        said = lang.gettext(
            "Solving {positions} positions takes about {size} MB of memory and {seconds} seconds."
        )
        figures = cost.positions(game), round((size + SOLVER_BYTES) / 1e6, -2), round(seconds, -1)
        positions, megabytes, wait = (lang.number(int(figure)) for figure in figures)
        click.echo(said.format(positions=positions, size=megabytes, seconds=wait), err=True)


def _games(players: str | None, position: str | None, rules: Rules) -> list[Game]:
    if position is not None and players is None:
        return [_at(position, rules)]
    if position is not None or players is None:
        raise GameError("usage", "Give either --players N or --position, such as --position 3,0,2.")
    found = re.fullmatch(r"\s*([+-]?\d{1,30})(?:\s*[-–]\s*(\d{1,30}))?\s*", players)
    if not found or int(found[1]) > int(found[2] or found[1]):
        raise GameError(
            "usage", '"{text}" is neither a number of players nor a range such as 2-8.', text=excerpt(players)
        )
    fewest, most = (rules.check_players(int(count)) for count in (found[1], found[2] or found[1]))
    return [Game.start(count, rules) for count in range(fewest, most + 1)]


def _at(position: str, rules: Rules) -> Game:
    counts = [count.strip() for count in position.split(",")]
    if not all(re.fullmatch("[0-9]{1,9}", count) for count in counts):
        raise GameError(
            "position",
            'The position "{text}" is not each seat\'s chips between commas, such as 3,0,2.',
            text=excerpt(position),
        )
    return Game.at([int(count) for count in counts], rules)


@contextlib.contextmanager
def _working(lang: Language) -> Iterator[Progress]:
    """Show the progress of long work on a terminal, and let Ctrl-C end it at once."""
    # Without `update_min_steps=0`, very long work would show no bar until it had advanced by one step.
    bar = click.progressbar(
        length=BAR_STEPS, label=lang.gettext("Working"), file=sys.stderr, show_eta=False, update_min_steps=0
    )
    bar.hidden = True
    began = None

    def show(share: float) -> None:
        nonlocal began
        began = began or time.monotonic()
        bar.hidden = not (sys.stderr.isatty() and time.monotonic() - began > QUIET_SECONDS)
        bar.update(max(int(share * BAR_STEPS) - bar.pos, 0))

    def interrupt(*_: object) -> None:
        # A KeyboardInterrupt would wait for numba's compiler, or be swallowed by it with a
        # traceback. Nothing here needs saving, so leave without unwinding.
        with contextlib.suppress(RuntimeError):  # raised if the signal came in the middle of a write
            bar.render_finish()
            click.echo(lang.gettext("Stopped by Ctrl-C."), err=True)
        os._exit(1)

    before = signal.getsignal(signal.SIGINT)
    if before is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    try:
        yield show
        bar.update(BAR_STEPS - bar.pos)
    finally:
        signal.signal(signal.SIGINT, before)
        bar.render_finish()
