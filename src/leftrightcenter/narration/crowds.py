"""Words what happens to many players as one sentence, so that a large table is bearable to listen to."""

from collections.abc import Sequence

from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.narration.i18n.phrases import Phrase

LARGE_TABLE = 8  # A table with at least this many players counts as large.
MOST_NAMED = 4  # A larger group is given as a number instead of by name.


def skipped_together(names: Sequence[str], lang: Language) -> Phrase:
    n = len(names)
    if n <= MOST_NAMED:
        text = lang.gettext("{names} have no chips and are skipped.").format(names=lang.join(names))
    else:
        text = lang.ngettext(
            "{n} player has no chips and is skipped.", "{n} players have no chips and are skipped.", n
        ).format(n=n)
    yours = lang.ngettext("You are skipped, and {n} other.", "You are skipped, and {n} others.", n - 1)
    return Phrase(text, dict.fromkeys(names, yours.format(n=n - 1)))


def gains_together(names: Sequence[str], amount: int, shown: str, rest: bool, lang: Language) -> Phrase:
    """Word one sentence for players who all gain `amount`, which may be 0 or negative.

    `rest` means that all the other players have already been mentioned.
    """
    _, n = lang.gettext, len(names)
    if amount > 0:
        text, yours = _("{names} each win {amount}."), _("You win {amount}.")
    elif not amount:
        text, yours = _("{names} break even."), _("You break even.")
    else:
        yours = _("You lose {amount}.")
        if n <= MOST_NAMED:
            text = _("{names} each lose {amount}.")
        elif rest:
            text = _("Everybody else loses {amount}.")
        else:
            text = lang.ngettext("{n} player loses {amount}.", "{n} players each lose {amount}.", n)
    said = text.format(names=lang.join(names), n=n, amount=shown)
    return Phrase(said, dict.fromkeys(names, yours.format(amount=shown)), detail=amount <= 0)
