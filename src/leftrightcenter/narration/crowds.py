"""Words what happens to many players as one sentence, so that a large table is bearable to listen to."""

from collections.abc import Iterator, Sequence

from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.narration.i18n.phrases import Phrase
from leftrightcenter.table.money import Unit

LARGE_TABLE = 8  # A table with at least this many players counts as large.
MOST_NAMED = 4  # A larger group is given as a number instead of by name.


def skipped_together(names: Sequence[str], lang: Language) -> Phrase:
    n = len(names)
    if n <= MOST_NAMED:
        text = lang.gettext("{names} have no chips and are skipped.").format(names=lang.join(names))
    else:
        text = lang.plural(
            "{n} player has no chips and is skipped.", "{n} players have no chips and are skipped.", n
        )
    yours = lang.plural("You are skipped, and {n} other.", "You are skipped, and {n} others.", n - 1)
    return Phrase(text, dict.fromkeys(names, yours))


def gains(names: Sequence[str], net: Sequence[int], unit: Unit | None, lang: Language) -> Iterator[Phrase]:
    """Word the amounts from the greatest gain down, with equal ones in one sentence."""
    _ = lang.gettext
    for amount in sorted(set(net), reverse=True):
        alike = [name for other, name in zip(net, names, strict=True) if other == amount]
        n, shown = len(alike), lang.amount(abs(amount), unit)
        if amount > 0:
            one, many, yours = (
                _("{name} wins {amount}."),
                _("{names} each win {amount}."),
                _("You win {amount}."),
            )
        elif not amount:
            one, many, yours = _("{name} breaks even."), _("{names} break even."), _("You break even.")
        else:
            one, yours = _("{name} loses {amount}."), _("You lose {amount}.")
            if n <= MOST_NAMED:
                many = _("{names} each lose {amount}.")
            elif amount == min(net):
                many = _("Everybody else loses {amount}.")
            else:
                many = lang.ngettext("{n} player loses {amount}.", "{n} players each lose {amount}.", n)
        text = (many if n > 1 else one).format(name=alike[0], names=lang.join(alike), n=n, amount=shown)
        yield Phrase(text, dict.fromkeys(alike, yours.format(amount=shown)), detail=amount <= 0)
