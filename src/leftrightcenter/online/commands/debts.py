"""Marking debts as paid, and taking that back."""

import hashlib
import itertools

from leftrightcenter.engine.errors import GameError
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.log.journal import encode
from leftrightcenter.online.log.schema import Change, Notice, TableConfig
from leftrightcenter.table import steps
from leftrightcenter.table.debts import open_debts
from leftrightcenter.table.ledger import Ledger, Paid
from leftrightcenter.table.table import Table


def debt_views(ledger: Ledger, lang: Language) -> list[wire.DebtView]:
    """List paid and open debts, the latest game's first.

    Marking a debt does not change the order, so the list does not move under a player's finger.
    """
    listed = [(mark, True) for mark in ledger.marks] + [(mark, False) for mark in _open(ledger)]
    listed.sort(key=lambda item: (-item[0].games, item[0].debt.payee, item[0].debt.payer))
    return [
        wire.DebtView(
            _key(mark),
            mark.debt.payer,
            mark.debt.payee,
            lang.amount(mark.debt.amount, mark.debt.unit),
            paid,
            earlier=mark.games < ledger.games,
        )
        for mark, paid in listed
    ]


def decide(command: wire.Mark, device: str, config: TableConfig, table: Table) -> Change | None:
    """Debts that are already in the requested state are skipped, so the command is safe to send again."""
    unpaid, paid = (
        {_key(mark): mark for mark in marks} for marks in (_open(table.ledger), table.ledger.marks)
    )
    if any(key not in unpaid and key not in paid for key in command.keys):
        raise GameError("debt", "What is owed has changed since then; look at it again.")
    marks = tuple(mark for key, mark in (unpaid if command.paid else paid).items() if key in command.keys)
    if device != config.host and any(mark.debt.payee not in config.names_of(device) for mark in marks):
        raise GameError("debt", "Only whoever is owed, or the host, can mark a debt.")
    if not marks:
        return None
    payee = marks[0].debt.payee
    by = payee if payee in config.names_of(device) else config.display_name(device)
    notice = Notice("paid" if command.paid else "unpaid", by, debts=tuple(mark.debt for mark in marks))
    return Change(steps=(steps.Mark(marks, command.paid, by),), notices=(notice,))


def _open(ledger: Ledger) -> list[Paid]:
    twins = ((Paid(debt, ledger.games, twin) for twin in itertools.count()) for debt in open_debts(ledger))
    return [next(mark for mark in each if mark not in ledger.marks) for each in twins]


def _key(mark: Paid) -> str:
    return hashlib.sha256(encode(mark)).hexdigest()[:12]
