"""Marking debts as paid, and taking that back."""

import hashlib
import itertools
from collections.abc import Callable, Sequence

from leftrightcenter.engine.errors import GameError
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.commands.takeovers import takeovers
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
    ledger, key = journal.table.ledger if journal.table else Ledger(), _keys(journal)
    listed = [(mark, True) for mark in ledger.marks] + [(mark, False) for mark in _open(ledger)]
    listed.sort(key=lambda item: (-item[0].games, item[0].debt.payee, item[0].debt.payer))
    return [
        wire.DebtView(
            key(mark),
            mark.debt.payer,
            mark.debt.payee,
            lang.amount(mark.debt.amount, mark.debt.unit),
            paid,
            earlier=mark.games < ledger.games,
        )
        for mark, paid in listed
    ]


def decide(command: wire.Mark, device: str, journal: Journal) -> Change | None:
    """Debts that are already in the requested state are skipped, so the command is safe to send again."""
    config, ledger, key_of = journal.config, begun(journal.table).ledger, _keys(journal)
    unpaid, paid = ({key_of(mark): mark for mark in marks} for marks in (_open(ledger), ledger.marks))
    if any(key not in unpaid and key not in paid for key in command.keys):
        raise GameError("debt", "What is owed has changed since then; look at it again.")
    marks = tuple(mark for key, mark in (unpaid if command.paid else paid).items() if key in command.keys)
    if not marks:
        return None
    debts = tuple(mark.debt for mark in marks)
    if device != config.host:
        _require_owed(debts, device, journal)
    by = _marked_by(debts, device, journal)
    notice = Notice("paid" if command.paid else "unpaid", by, debts=debts)
    return Change(steps=(steps.Mark(marks, command.paid, by),), notices=(notice,))


def _require_owed(debts: Sequence[Debt], device: str, journal: Journal) -> None:
    """Anybody can join under the name of a player who has left, so having the seat is not enough."""
    config = journal.config
    for debt in debts:
        name = debt.payee
        seated = name in config.names_of(device)
        if not seated or (_has_held(debt.payer, device, config) and takeovers(name, device, journal.news)):
            raise GameError("debt", "Only whoever is owed, or the host, can mark a debt.")
        if name not in config.holders or _is_borrowed(name, device, journal):
            raise GameError(
                "debt", "This device has not played as {name} yet; ask the host to mark it.", name=name
            )


def _marked_by(debts: Sequence[Debt], device: str, journal: Journal) -> str:
    """Return the name of one of the device's own seats, or "" for "the host".

    A device that has held a payer's seat goes by its usual name, and never by a payee's that it took over.
    """
    config = journal.config
    own = [name for name in config.names_of(device) if not _is_borrowed(name, device, journal)]
    preferred = [debts[0].payee, config.display_name(device)]
    if any(_has_held(debt.payer, device, config) for debt in debts):
        payees = {debt.payee for debt in debts}
        own = [name for name in own if not (name in payees and takeovers(name, device, journal.news))]
        preferred = preferred[1:]
    return next((name for name in (*preferred, *own) if name in own), "")


def _has_held(name: str, device: str, config: TableConfig) -> bool:
    return name in config.names_of(device) or device in config.holders.get(name, ())


def _is_borrowed(name: str, device: str, journal: Journal) -> bool:
    """Whether the device has merely taken up somebody else's name, and finished no game under it."""
    return device not in journal.config.holders.get(name, (device,)) or not all(
        takeover.accepted for takeover in takeovers(name, device, journal.news)
    )


def _open(ledger: Ledger) -> list[Paid]:
    twins = ((Paid(debt, ledger.games, twin) for twin in itertools.count()) for debt in open_debts(ledger))
    return [next(mark for mark in each if mark not in ledger.marks) for each in twins]


def _keys(journal: Journal) -> Callable[[Paid], str]:
    """Return the function that gives a debt its key.

    The same debt can arise again after the standings are cleared, so the key also covers the last clearing.
    """
    clearings = [b"%d" % number for number, notice in journal.news if notice.kind == "cleared"]
    return lambda mark: hashlib.sha256(b"".join([encode(mark), *clearings[-1:]])).hexdigest()[:12]
