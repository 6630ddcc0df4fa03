"""Who still has to pay whom, once some have paid in cash."""

from collections.abc import Iterable

from leftrightcenter.table.ledger import Debt, Ledger, settled
from leftrightcenter.table.money import payments


def open_debts(ledger: Ledger) -> list[Debt]:
    """Return the unpaid debts. Paying one does not rearrange the others until the next game is over."""
    fresh = [mark.debt for mark in ledger.marks if mark.games >= ledger.games]
    listed = _debts(ledger, (mark.debt for mark in ledger.marks if mark.games < ledger.games))
    rest = [debt for debt in listed if debt not in fresh]
    # If a fresh payment matches no listed debt, a game or an earlier mark has been taken back since it was
    # made. The debts are then worked out anew from all payments.
    return (
        rest
        if len(rest) + len(fresh) == len(listed)
        else _debts(ledger, (mark.debt for mark in ledger.marks))
    )


def _debts(ledger: Ledger, paid: Iterable[Debt]) -> list[Debt]:
    return [
        Debt(payment.payer, payment.payee, payment.amount, account.unit)
        for account in settled((*ledger.accounts, *ledger.paid), paid)
        for payment in payments(account.net)
    ]
