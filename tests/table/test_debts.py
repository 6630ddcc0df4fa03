from collections import Counter

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from leftrightcenter.table.debts import open_debts, owed_by
from leftrightcenter.table.ledger import Ledger, Paid, Result
from leftrightcenter.table.money import Debt, Unit

NAMES = tuple("ABCDEF")
games = st.tuples(
    st.sampled_from([Unit("USD", 2, True), Unit("sweets")]),
    st.lists(st.integers(-9, 9), min_size=5, max_size=5),
)


@given(st.lists(games | st.integers(-99, 99), max_size=40))
def test_what_is_paid_and_what_is_owed_add_up_to_the_net(happenings):
    """A number pays a debt, or if it is negative takes a mark back."""
    ledger = Ledger()
    for happening in happenings:
        before = open_debts(ledger)
        if isinstance(happening, tuple):
            ledger = ledger.add(Result(1, NAMES, (), happening[0], (*happening[1], -sum(happening[1]))))
        elif happening >= 0 and before:
            debt = before.pop(happening % len(before))
            ledger = ledger.marked([Paid(debt, ledger.games)])
            if all(isinstance(other, tuple) or other >= 0 for other in happenings):
                assert open_debts(ledger) == before  # nobody is sent to another payee meanwhile
        elif happening < 0 and ledger.marks:
            ledger = ledger.unmarked([ledger.marks[happening % len(ledger.marks)]])
        moved = Counter()
        for debt in (*open_debts(ledger), *(mark.debt for mark in ledger.marks)):
            moved.update({(debt.unit, debt.payer): -debt.amount, (debt.unit, debt.payee): debt.amount})
        nets = {(account.unit, name): net for account in ledger.accounts for name, net in account.net.items()}
        assert moved == Counter(nets)


@given(games, st.lists(st.tuples(st.sampled_from(NAMES), st.integers(0, 99)), max_size=4))
def test_paying_for_another_changes_no_result_and_nobody_elses_payment(game, offers):
    ledger = start = Ledger().add(Result(1, NAMES, (), game[0], (*game[1], -sum(game[1]))))
    for parent, pick in offers:
        before = open_debts(ledger)
        children = sorted({debt.payer for debt in before} - {debt.payee for debt in before} - {parent})
        if not children:
            break
        child = children[pick % len(children)]
        ledger = ledger.marked(
            [Paid(Debt(child, parent, owed_by(child, before)[game[0]], game[0]), 1, cover=True)]
        )
        after = open_debts(ledger)
        untouched = [
            [debt for debt in debts if debt.payer not in (child, parent)] for debts in (before, after)
        ]
        assert untouched[0] == untouched[1]
        expected = due(before)
        expected[parent] += expected.pop(child)
        assert (due(after), ledger.accounts) == (expected, start.accounts)


@given(games, st.sampled_from(NAMES))
def test_with_a_banker_everybody_else_has_one_payment_at_most_and_ends_the_same(game, banker):
    ledger = Ledger().add(Result(1, NAMES, (), game[0], (*game[1], -sum(game[1]))))
    debts = open_debts(replace(ledger, banker=banker))
    others = [name for debt in debts for name in (debt.payer, debt.payee) if name != banker]
    assert len(others) == len(set(others)) == len(debts)
    assert due(debts) == due(open_debts(ledger))


def due(debts):
    """What each player will have gained once these are paid."""
    gains = Counter()
    for debt in debts:
        gains.update({debt.payer: -debt.amount, debt.payee: debt.amount})
    return gains
