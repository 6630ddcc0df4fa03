"""Marking debts as paid, and taking that back."""

import hashlib
import itertools
from collections.abc import Callable

from leftrightcenter.engine.errors import GameError
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.log.journal import Journal, encode
from leftrightcenter.online.log.schema import Change, Notice, TableConfig
from leftrightcenter.table import steps
from leftrightcenter.table.debts import open_debts
from leftrightcenter.table.ledger import Debt, Ledger, Paid
from leftrightcenter.table.table import begun


def debt_views(journal: Journal, lang: Language) -> list[wire.DebtView]:
    """List paid and open debts, the latest game's first.

    Marking a debt does not change the order, so the list does not move under a player's finger.
    """
    ledger = journal.table.ledger if journal.table else Ledger()
    if not (ledger.accounts or ledger.marks):
        return []
    key = _keys(journal)
    listed = [(mark, True) for mark in ledger.marks] + [(mark, False) for mark in _open(ledger)]
    listed.sort(key=lambda item: (-item[0].games, item[0].debt.payee, item[0].debt.payer))
    return [
        wire.DebtView(
            key(mark.unsigned),
            mark.debt.payer,
            mark.debt.payee,
            lang.amount(mark.debt.amount, mark.debt.unit),
            paid,
            earlier=mark.games < ledger.games,
            by=mark.by,
            markers=markers(mark.debt, journal.config),
        )
        for mark, paid in listed
    ]


def markers(debt: Debt, config: TableConfig) -> tuple[str, ...]:
    """The devices that may mark a debt."""
    return tuple(device for device in dict.fromkeys((config.owner, _creditor(debt, config))) if device)


def meant(command: wire.Mark, journal: Journal) -> tuple[Paid, ...]:
    """The debts to mark. Those that are already in the requested state are skipped, so a repeat does nothing."""
    ledger, key_of = begun(journal.table).ledger, _keys(journal)
    unpaid, paid = ({key_of(mark): mark for mark in marks} for marks in (_open(ledger), _paid(ledger)))
    if any(key not in unpaid and key not in paid for key in command.keys):
        raise GameError("debt", "What is owed has changed since then; look at it again.")
    return tuple(mark for key, mark in (unpaid if command.paid else paid).items() if key in command.keys)


def decide(command: wire.Mark, device: str, journal: Journal) -> Change | None:
    if not (marks := meant(command, journal)):
        return None
    config, debts = journal.config, tuple(mark.debt for mark in marks)
    # The owner signs as the creditor only where anybody else with that seat could.
    by = debts[0].payee if all(_creditor(debt, config) == device for debt in debts) else config.owner_seat
    notice = Notice("paid" if command.paid else "unpaid", by, debts=debts)
    return Change(steps=(steps.Mark(marks, command.paid, by),), notices=(notice,))


def _creditor(debt: Debt, config: TableConfig) -> str:
    """The device of the seat that is owed, or "" if there is none or it has ever had the payer's seat."""
    device = seat.device if (seat := config.seat(debt.payee)) else ""
    paying = debt.payer in config.names_of(device) or device in config.former.get(debt.payer, ())
    return "" if paying else device


def _paid(ledger: Ledger) -> list[Paid]:
    return [mark.unsigned for mark in ledger.marks]


def _open(ledger: Ledger) -> list[Paid]:
    paid = set(_paid(ledger))
    twins = ((Paid(debt, ledger.games, twin) for twin in itertools.count()) for debt in open_debts(ledger))
    return [next(mark for mark in each if mark not in paid) for each in twins]


def _keys(journal: Journal) -> Callable[[Paid], str]:
    """Return the function that gives a debt its key.

    The same debt can arise again after the standings are cleared, so the key also covers the last clearing.
    """
    clearings = [b"%d" % number for number, notice in journal.news if notice.kind == "cleared"]
    return lambda mark: hashlib.sha256(b"".join([encode(mark), *clearings[-1:]])).hexdigest()[:12]
