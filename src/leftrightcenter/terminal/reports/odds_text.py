"""Odds as text for people, in their language, and as JSON and CSV for programs."""

import math

import msgspec

from leftrightcenter.engine.game import Game
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.odds.result import Odds
from leftrightcenter.terminal.io.screen import width

PERCENTILES = (10, 50, 90, 99)
CSV_HEADINGS = "players,seat,chips,win,win_error,pot_win,method,games,unfinished,turns,rolls,pot"
Figures = tuple[float, ...]  # one for each seat


def as_json(odds: Odds) -> str:
    fields: dict[str, object] = {
        name: getattr(odds, name) for name in ("method", "win", "turns", "rolls", "pot", "pot_win")
    }
    fields["turns_percentiles"] = {str(percent): odds.percentile(percent) for percent in PERCENTILES}
    if odds.errors:
        fields |= {f"{name}_error": error for name, error in msgspec.structs.asdict(odds.errors).items()}
        fields |= {name: getattr(odds, name) for name in ("games", "unfinished", "seed", "seconds")}
    return msgspec.json.format(msgspec.json.encode(fields | {"players": len(odds.win)}), indent=0).decode()


def as_csv(game: Game, odds: Odds, headings: bool) -> str:
    """Return the odds as CSV, with a row for each seat. No cell needs quoting."""
    players = len(game.chips)
    errors = odds.errors.win if odds.errors else [0] * players
    seats = zip(game.chips, odds.win, errors, odds.pot_win, strict=True)
    shared = odds.method, odds.games, odds.unfinished, odds.turns, odds.rolls, odds.pot
    rows = [",".join(map(str, (players, seat, *own, *shared))) for seat, own in enumerate(seats, 1)]
    return "\n".join([CSV_HEADINGS, *rows] if headings else rows)


def as_text(game: Game, odds: Odds, lang: Language) -> str:
    if odds.games and odds.unfinished == odds.games:
        return f"{method(odds, lang)}\n{lang.gettext('No game finished, so the chances are unknown.')}"
    conclusions = [_verdict(game, odds, lang), *_length(game, odds, lang)]
    return "\n".join([method(odds, lang), "", *_table(game, odds, lang), "", *conclusions])


def players(game: Game, lang: Language) -> str:
    return lang.plural("{n} player", "{n} players", len(game.chips))


def method(odds: Odds, lang: Language) -> str:
    _ = lang.gettext
    if odds.method == "exact":
        return _("Exact odds.")
    games = lang.ngettext("{n} game", "{n} games", odds.games).format(n=lang.number(odds.games))
    if odds.unfinished:
        games = _("{games} ({n} unfinished)").format(games=games, n=lang.number(odds.unfinished))
    return _("Simulated odds from {games}, seed {seed}; ± is one standard error.").format(
        games=games, seed=odds.seed
    )


def warning(odds: Odds, max_turns: int, lang: Language) -> str:
    return lang.gettext(
        "Warning: {n} of {games} games were cut off unfinished after {turns} turns. They count as won by nobody, "
        "so the chances and lengths are lower bounds. Add --round-limit N for games that end."
    ).format(n=lang.number(odds.unfinished), games=lang.number(odds.games), turns=lang.number(max_turns))


def figure(value: float, error: float | None, lang: Language, unit: str = "", coarsest: float = 0.0) -> str:
    """Format a value with its standard error, both rounded to the error's first significant digit.

    `coarsest` is the largest error in the same column. If it is larger, it sets the rounding instead.
    """

    def rounded(number: float, places: int) -> str:
        return lang.number(round(number, places), max(places, 0))

    if error is None:
        # An exact value is known to seven significant digits.
        return rounded(value, min(2, 6 - math.floor(math.log10(max(value, 1))))) + unit
    places = -math.floor(math.log10(float(f"{max(error, coarsest) or 1:.0e}")))
    return f"{rounded(value, places)}{unit} ± {rounded(max(error, 10**-places), places)}"


def _at_least(text: str, odds: Odds, lang: Language) -> str:
    return lang.gettext("at least {figure}").format(figure=text) if odds.unfinished else text


def chance_series(game: Game, odds: Odds, lang: Language) -> list[tuple[str, Figures, Figures]]:
    """Return each kind of chance that the seats have, with its heading and, unless it is exact, its errors."""
    errors = odds.errors
    series = [(lang.pgettext("a chance", "Wins"), odds.win, errors.win if errors else ())]
    if game.rules.rolloff:
        series.append((lang.gettext("Takes the pot"), odds.pot_win, errors.pot_win if errors else ()))
    return series


def _table(game: Game, odds: Odds, lang: Language) -> list[str]:
    _, seats = lang.gettext, range(len(game.chips))
    bound = _("{heading}, at least") if odds.unfinished else "{heading}"
    columns = [(_("Seat"), [str(seat + 1) for seat in seats])]
    if game.rules.teams:
        columns.append((_("Team"), ["AB"[seat % 2] for seat in seats]))
    columns.append((_("Chips"), [str(count) for count in game.chips]))
    for heading, chances, errors in chance_series(game, odds, lang):
        columns.append((bound.format(heading=heading), _percentages(chances, errors, odds.games, lang)))
    cells = [[title, *rest] for title, rest in columns]
    padded = [[" " * (max(map(width, column)) - width(cell)) + cell for cell in column] for column in cells]
    return ["   ".join(row) for row in zip(*padded, strict=True)]


def _percentages(chances: Figures, errors: Figures, games: int, lang: Language) -> list[str]:
    if not errors:
        return [figure(100 * chance, None, lang, "%") for chance in chances]
    # A seat that won no game, or all of them, has a measured error of 0, so one game's share is used instead.
    points = [100 * (error or 1 / games) for error in errors]
    return [
        figure(100 * chance, error, lang, "%", max(points))
        for chance, error in zip(chances, points, strict=True)
    ]


def _verdict(game: Game, odds: Odds, lang: Language) -> str:
    _, seats = lang.gettext, range(len(game.chips))
    best = max(seats, key=odds.win.__getitem__)
    rival = max((seat for seat in seats if seat not in game.side(best)), key=odds.win.__getitem__)
    doubt = 3 * math.sqrt((odds.win[best] + odds.win[rival]) / odds.games) if odds.games else 1e-9
    if odds.win[best] - odds.win[rival] <= doubt + odds.unfinished / max(odds.games, 1):
        verdict = _("The best chances are too close to call.")
    elif game.rules.teams:
        verdict = _("Team {letter} has the best chance.").format(letter="AB"[best % 2])
    else:
        verdict = _("Seat {number} has the best chance.").format(number=best + 1)
    if game.phase != "roll" or game.turn is None:
        return verdict
    return f"{_('Seat {number} rolls first.').format(number=game.turn + 1)} {verdict}"


def _length(game: Game, odds: Odds, lang: Language) -> list[str]:
    _ = lang.gettext
    turns, rolls, pot = (
        figure(getattr(odds, name), getattr(odds.errors, name, None), lang)
        for name in ("turns", "rolls", "pot")
    )
    mean = _("Mean length: {turns} turns, {rolls} of them with dice.")
    lines = [mean.format(turns=_at_least(turns, odds, lang), rolls=_at_least(rolls, odds, lang))]
    known = [
        _("{percent} by turn {number}").format(percent=lang.percent(percent / 100), number=lang.number(turn))
        for percent in PERCENTILES
        if (turn := _percentile(odds, percent)) is not None
    ]
    if known:
        lines.append(_("Games end: {list}.").format(list=lang.series(known)))
    if game.rules.has_pot:
        lines.append(_("Mean final pot: {figure} chips.").format(figure=pot))
    return lines


def _percentile(odds: Odds, percent: int) -> int | None:
    """Return the percentile to three significant digits, or to two if it comes from under a million games."""
    turns = odds.percentile(percent)
    digits = 2 if 0 < odds.games < 10**6 else 3
    return turns and round(turns, digits - len(str(turns)))
