"""The line of everybody's chips that follows a roll on a terminal."""

from collections.abc import Callable, Sequence

from leftrightcenter.narration.i18n.language import Language

GAP = "  "


def chips_line(
    names: Sequence[str],
    chips: Sequence[int],
    pot: int,
    reserve: int,
    lang: Language,
    fits: Callable[[str], bool],
) -> str:
    """List the seats in order. If they do not all fit, list the richest, and say how many are left out."""
    seats = list(zip(names, chips, strict=True))
    middle = [f"{lang.gettext('Pot')}:{pot}", *([f"{lang.gettext('Reserve')}:{reserve}"] if reserve else [])]

    def line(shown: Sequence[tuple[str, int]]) -> str:
        rest = [f"(+{len(seats) - len(shown)})"] if len(shown) < len(seats) else []
        return GAP.join(["|", *(f"{name}:{count}" for name, count in shown), *rest, "|", *middle])

    richest = sorted(seats, key=lambda seat: -seat[1])
    lines = map(line, [seats, *(richest[:count] for count in range(len(seats) - 1, 0, -1))])
    return next(filter(fits, lines), line(richest[:1]))
