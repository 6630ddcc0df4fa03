"""A picture of seat advantage and game length. Importing this needs matplotlib, the `plot` extra."""

import math
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from leftrightcenter.engine.game import Game
from leftrightcenter.narration.i18n.language import Language, choose
from leftrightcenter.odds.result import Odds
from leftrightcenter.terminal.reports.odds_text import chance_series, method, players

MOST_LABELS = 10
BLUE, ORANGE, GREY = "#0072b2", "#e69f00", "#555555"  # These can be told apart with any colour vision.


def save(answers: Sequence[tuple[Game, Odds]], path: Path, lang: Language) -> None:
    """Save the plot of one game, or of a comparison between several numbers of players."""
    # matplotlib's built-in font covers few scripts other than Latin, so those languages get English labels.
    if not all("LATIN" in unicodedata.name(char) for char in lang.gettext("Seat") if char.isalpha()):
        lang = choose(())
    figure = Figure(figsize=(11, 4.5), layout="constrained")
    seats, length = figure.subplots(1, 2)
    if len(answers) > 1:
        _draw_sizes(seats, length, answers, lang)
    else:
        ((game, odds),) = answers
        _draw_seats(seats, game, odds, lang)
        _draw_length(length, odds, lang)
        figure.suptitle(f"{players(game, lang)}. {method(odds, lang)}")
    for axes in (seats, length):
        axes.spines[["top", "right"]].set_visible(False)
        if axes.get_legend_handles_labels()[0]:
            axes.legend()
    figure.savefig(path, dpi=150)


def _draw_sizes(seats: Axes, length: Axes, answers: Sequence[tuple[Game, Odds]], lang: Language) -> None:
    _, step = lang.gettext, math.ceil(len(answers) / MOST_LABELS)
    for place, (game, odds) in enumerate(answers):
        fair = _fair_share(game) / 100
        seats.errorbar(
            range(1, len(odds.win) + 1),
            [chance / fair for chance in odds.win],
            [error / fair for error in odds.errors.win] if odds.errors else None,
            marker="o",
            markersize=4,
            color=colormaps["viridis"](0.9 * place / (len(answers) - 1)),
            label=None if place % step else players(game, lang),
        )
    seats.axhline(1, color=GREY, linewidth=1)
    seats.set(title=_("Seat advantage"), xlabel=_("Seat"), ylabel=_("Chance, against a fair share"))
    sizes = [len(game.chips) for game, _odds in answers]
    length.plot(sizes, [odds.turns for _game, odds in answers], "o-", color=BLUE)
    length.set(title=_("Game length"), xlabel=_("Players"), ylabel=_("Mean turns"), ylim=(0, None))
    for axes in (seats, length):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))


def _fair_share(game: Game) -> float:
    return 50 if game.rules.teams else 100 / len(game.chips)


def _draw_seats(axes: Axes, game: Game, odds: Odds, lang: Language) -> None:
    _, seats = lang.gettext, range(1, len(game.chips) + 1)
    fair, series = _fair_share(game), chance_series(game, odds, lang)
    width = 0.8 / len(series)
    for place, (label, chances, errors) in enumerate(series):
        # The bars start at the fair share. If they started at zero, the seats would all look alike.
        axes.bar(
            [seat - 0.4 + width * (place + 0.5) for seat in seats],
            [100 * chance - fair for chance in chances],
            width,
            bottom=fair,
            yerr=[100 * error for error in errors] or None,
            color=(BLUE, ORANGE)[place],
            label=label,
        )
    axes.use_sticky_edges = False
    axes.axhline(fair, color=GREY, linewidth=1, label=_("Fair share"))
    axes.set(
        title=_("Seat advantage"),
        xlabel=_("Seat"),
        ylabel=_("Chance (%)"),
        xticks=seats[:: len(seats) // 21 + 1],
    )
    axes.ticklabel_format(axis="y", useOffset=False)


def _draw_length(axes: Axes, odds: Odds, lang: Language) -> None:
    _ = lang.gettext
    axes.set(title=_("Game length"), xlabel=_("Turns"), ylabel=_("Games that end on a turn (%)"))
    if not odds.ended_by:
        return
    turns, ended = np.array([(-1, 0.0), *odds.ended_by]).T
    last = odds.percentile(99.9) or int(turns[-1])
    # A small sample needs wide bins, or the histogram is all noise.
    bins = min(int(2 * odds.games ** (1 / 3)), 200) if odds.games else 200
    step = last // bins + 1
    edges = np.arange(-1, last + step, step)
    # Beyond about a thousand turns, `ended_by` groups lengths into bins. Exact odds are then interpolated,
    # because the edges of those bins would show as ripples.
    known = ended[np.searchsorted(turns, edges, side="right") - 1]
    shares = np.interp(edges, turns, ended) if last > 1000 and not odds.games else known
    axes.stairs(100 * np.diff(shares) / step, edges + 0.5, fill=True, color=BLUE)
    mean = _("{heading}, at least").format(heading=_("Mean turns")) if odds.unfinished else _("Mean turns")
    axes.axvline(odds.turns, color=ORANGE, label=f"{mean}: {lang.number(odds.turns)}")
