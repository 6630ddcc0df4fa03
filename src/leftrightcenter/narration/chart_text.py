"""How the chances moved during a game, in words."""

from collections.abc import Sequence
from functools import partial

from leftrightcenter.engine.game import Game
from leftrightcenter.engine.prospects import Outlook
from leftrightcenter.narration.estimates import chance
from leftrightcenter.narration.i18n.language import Language

CHART_POINTS = 60


def chart_positions(games: Sequence[Game]) -> list[Game]:
    """Evenly spaced positions of one game, with its first and its last."""
    count = min(len(games), CHART_POINTS)
    return [games[i * (len(games) - 1) // max(count - 1, 1)] for i in range(count)]


def chart_text(
    names: Sequence[str], rolls: Sequence[int], outlooks: Sequence[Outlook], lang: Language
) -> list[str]:
    """Describe the biggest comeback, if there is one, then each player's chances in a sentence.

    `outlooks[i]` has everybody's chances after roll number `rolls[i]`.
    """
    _, series, at = lang.gettext, _series(outlooks), partial(_at, outlooks, lang)
    text, lines = _("{name}: {start} at first, {high} at best, {low} at worst, {end} at the end."), []
    for player, (name, chances) in enumerate(zip(names, series, strict=True)):
        high, low = at(player, chances.index(max(chances))), at(player, chances.index(min(chances)))
        lines.append(text.format(name=name, start=at(player, 0), high=high, low=low, end=at(player, -1)))
    comeback = biggest_comeback(names, rolls, outlooks, lang)
    return [comeback, *lines] if comeback else lines


def biggest_comeback(
    names: Sequence[str], rolls: Sequence[int], outlooks: Sequence[Outlook], lang: Language
) -> str:
    """Describe the biggest comeback, or return "" if there was none."""
    _, series, at = lang.gettext, _series(outlooks), partial(_at, outlooks, lang)
    seat, low, high = max(
        ((seat, *_biggest_rise(chances)) for seat, chances in enumerate(series)),
        key=lambda rise: series[rise[0]][rise[2]] - series[rise[0]][rise[1]],
    )
    # It is no comeback if the player never fell behind their start, or if rounding hides the rise.
    if series[seat][low] >= series[seat][0] or at(seat, low) == at(seat, high):
        return ""
    text = _("The biggest comeback: {name}, from {low} at roll {start} to {high} at roll {end}.")
    lowest, highest = at(seat, low), at(seat, high)
    return text.format(name=names[seat], low=lowest, start=rolls[low], high=highest, end=rolls[high])


def fell_far_behind(seat: int, outlooks: Sequence[Outlook]) -> bool:
    """Whether a player's chance was ever under half of what it was at the start."""
    chances = _series(outlooks)[seat]
    return min(chances) < chances[0] / 2


def _series(outlooks: Sequence[Outlook]) -> list[tuple[float, ...]]:
    return list(zip(*(outlook.win for outlook in outlooks), strict=True))


def _at(outlooks: Sequence[Outlook], lang: Language, seat: int, point: int) -> str:
    return chance(outlooks[point].win[seat], outlooks[point].error, lang)


def _biggest_rise(chances: Sequence[float]) -> tuple[int, int]:
    """The two points between which the chance rose most."""
    pairs = ((low, high) for high in range(len(chances)) for low in range(high + 1))
    return max(pairs, key=lambda pair: chances[pair[1]] - chances[pair[0]])
