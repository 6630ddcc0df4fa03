"""Renames reach the right people, however many there are."""

from leftrightcenter.table import amendments
from leftrightcenter.table.ledger import Debt, Paid
from leftrightcenter.table.money import Unit
from leftrightcenter.table.steps import Mark, Rename


def test_a_mark_does_not_follow_a_name_that_somebody_else_passed_through():
    def mark(payer):
        return Mark((Paid(Debt(payer, "Cy", 1, Unit("sweets")), 1),), True, "Cy")

    assert amendments.marks([mark("Ed"), Rename("Ed", "Cy"), Rename("Cy", "Dee")]) == (mark("Dee"),)
