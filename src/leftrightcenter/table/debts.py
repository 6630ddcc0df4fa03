"""Who still has to pay whom, once some have paid in cash or offered to pay for others."""

from collections import Counter
from collections.abc import Iterable

from leftrightcenter.table.ledger import Account, Ledger, Paid, settled
from leftrightcenter.table.money import Debt, Unit, payments


def open_debts(ledger: Ledger) -> list[Debt]:
    """Return the unpaid debts.

    Paying one, or taking it over, does not rearrange the others until the next game is over, since somebody may
    be handing over their cash just then.
    """
    if ledger.banker:
        return _through(ledger.banker, _balances(ledger, ledger.marks))
    debts = _fewest(_balances(ledger, (mark for mark in ledger.marks if mark.games < ledger.games)))
    for mark in (mark for mark in ledger.marks if mark.games >= ledger.games):
        if mark.cover and owed_by(mark.debt.payer, debts).get(mark.debt.unit) == mark.debt.amount:
            debts = _taken_over(debts, mark.debt)
        elif not mark.cover and mark.debt in debts:
            debts.remove(mark.debt)
        else:
            # A game or an earlier mark has been taken back since this one was made, or it was made while there
            # was a banker. The debts are then worked out anew from all payments.
            return _fewest(_balances(ledger, ledger.marks))
    return debts


def owed_by(name: str, debts: Iterable[Debt]) -> dict[Unit, int]:
    owed = Counter[Unit]()
    for debt in (debt for debt in debts if debt.payer == name):
        owed[debt.unit] += debt.amount
    return owed


def has_carried_debts(ledger: Ledger) -> bool:
    """Whether anything was still owed when the latest evening began."""
    before = ledger.games - ledger.tonight.games
    balances = _balances(ledger, (mark for mark in ledger.marks if mark.games <= before))
    return before > 0 and any(
        net != ledger.tonight.net(account.unit).get(name, 0)
        for account in balances
        for name, net in account.net.items()
    )


def _balances(ledger: Ledger, marks: Iterable[Paid]) -> tuple[Account, ...]:
    return settled((*ledger.accounts, *ledger.paid), (mark.debt for mark in marks))


def _fewest(balances: Iterable[Account]) -> list[Debt]:
    return [debt for account in balances for debt in payments(account.net, account.unit)]


def _through(banker: str, balances: Iterable[Account]) -> list[Debt]:
    return [
        Debt(name, banker, -net, account.unit) if net < 0 else Debt(banker, name, net, account.unit)
        for account in balances
        for name, net in account.net.items()
        if net and name != banker
    ]


def _taken_over(debts: Iterable[Debt], cover: Debt) -> list[Debt]:
    """Make the cover's payee the payer of its payer's debts. Those to the same person become one."""
    amounts = Counter[tuple[str, str, Unit]]()
    for debt in debts:
        covered = (debt.payer, debt.unit) == (cover.payer, cover.unit)
        amounts[cover.payee if covered else debt.payer, debt.payee, debt.unit] += debt.amount
    return [Debt(payer, payee, n, unit) for (payer, payee, unit), n in amounts.items() if payer != payee]
