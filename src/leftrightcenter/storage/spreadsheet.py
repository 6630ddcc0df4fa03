"""A table's results as CSV for a spreadsheet: a row for each player in each game."""

import csv
import io
import re
from collections.abc import Callable, Iterable

from leftrightcenter.table.ledger import Result
from leftrightcenter.table.money import Unit
from leftrightcenter.table.steps import Mark

_VALUE = re.compile(r"true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d[\d\W]*", re.I)
# A file that is opened with the other delimiter is cut into cells there, whatever the quotes say. This finds
# the formulas that would then begin a cell, also with the full-width signs that Japanese Excel accepts.
_INNER_FORMULA = re.compile(r'[,;][\s"]*(?=[-=+@\uff0d\uff1d\uff0b\uff20])')

Separators = tuple[str, str]
"""The cell delimiter and the decimal separator."""


class Sheet:
    """Builds the CSV, row by row.

    With `ever_cleared`, a column marks the rows that no longer count because the standings were cleared.
    With `ever_paid`, there are extra columns for paid debts. With `dated`, the last two columns have each
    evening's date and number.
    """

    def __init__(
        self,
        separators: Separators,
        ever_cleared: bool = False,
        ever_paid: bool = False,
        dated: bool = False,
        gettext: Callable[[str], str] = str,
    ) -> None:
        """`gettext` translates the headings, which are otherwise in English."""
        self.gettext = _ = gettext
        self._out = io.StringIO()
        delimiter, self._point = separators
        self._writer = csv.writer(self._out, delimiter=delimiter)
        self._ever_cleared = ever_cleared
        self._mark = [_("cleared")] if ever_cleared else []
        self._evenings = 0
        self._evening: list[object] = [_("date"), _("evening")] if dated else []
        heads = [_("game"), _("player"), _("won"), _("net"), _("unit"), _("total wins"), _("total net")]
        heads += [_("paid"), _("paid to"), _("marked by")] if ever_paid else []
        self._columns = len(heads)
        self._write(*heads)
        self.start_afresh(cleared=False)

    def start_afresh(self, cleared: bool) -> None:
        """Reset the running totals. `cleared` says whether the games that follow have since been cleared."""
        self._wins: dict[str, int] = {}
        self._totals: dict[object, int] = {}
        self._mark = [str(int(cleared))] if self._ever_cleared else []

    def start_evening(self, date: str) -> None:
        self._evenings += 1
        self._evening = [date, self._evenings]

    def add(self, result: Result) -> None:
        """Add a row for each player of a game."""
        wins, totals = self._wins, self._totals
        for seat, name in enumerate(result.names):
            won = int(name in result.winners)
            wins[name] = wins.get(name, 0) + won
            net = unit = total = ""
            if result.unit:
                totals[name, result.unit] = totals.get((name, result.unit), 0) + result.net[seat]
                net = self._number(result.net[seat], result.unit)
                total = self._number(totals[name, result.unit], result.unit)
                unit = _as_text(result.unit.name)
            self._write(result.number, _as_text(name), won, net, unit, wins[name], total)

    def add_mark(self, number: int, mark: Mark) -> None:
        """Add a row for each debt marked during or after game `number`. An unmarked debt has a negative amount.

        A debt that another player has taken over is written as paid to that player, so the sums come out right.
        """
        for debt in (paid.debt for paid in mark.debts):
            payer, payee, by = (name and _as_text(name) for name in (debt.payer, debt.payee, mark.name))
            amount = self._number(debt.amount if mark.paid else -debt.amount, debt.unit)
            self._write(number, payer, "", "", _as_text(debt.unit.name), "", "", amount, payee, by)

    def add_lost(self, number: int) -> None:
        """Add a row to show that the totals lack a game.

        It cannot be mistaken for a player's row, since `_as_text` would put an apostrophe before such a name.
        """
        self._write(number, self.gettext("(unreadable)"))

    def encode(self) -> bytes:
        """Excel needs the byte-order mark to see UTF-8."""
        return self._out.getvalue().encode("utf-8-sig")

    def _write(self, *cells: object) -> None:
        self._writer.writerow([*cells, *[""] * (self._columns - len(cells)), *self._mark, *self._evening])

    def _number(self, amount: int, unit: Unit) -> str:
        return str(unit.decimal(amount)).replace(".", self._point)


def evening_csv(results: Iterable[Result], separators: Separators = (",", ".")) -> bytes:
    sheet = Sheet(separators)
    for result in results:
        sheet.add(result)
    return sheet.encode()


def _as_text(name: str) -> str:
    """Keep a spreadsheet from reading a name as a formula, a number, a date or a truth value."""
    name = _INNER_FORMULA.sub(r"\g<0>'", name)
    return name if name[0].isalpha() and not _VALUE.fullmatch(name) else f"'{name}"
