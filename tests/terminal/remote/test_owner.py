"""What `lrc join` asks the owner, and what it keeps from a stand-in."""

import pytest

from leftrightcenter.online import protocol as wire
from tests.terminal.messages import MOMENT, update
from tests.terminal.test_interpreter import Sitting

DEBTS = [
    {"key": "1", "payer": "Bob", "payee": "Ann", "amount": "$3.00", "markers": ["ann"]},
    {"key": "2", "payer": "Ann", "payee": "Cy", "amount": "$2.00", "markers": ["cy"]},
    {"key": "3", "payer": "Bob", "payee": "Cy", "amount": "$1.00", "paid": True, "by": "Cy"},
]
OWNERSHIP = "The table’s ownership goes with it"


def between_games(**table):
    view = update(actor=None, movers=[])
    view["table"] |= table
    return view


def at(**table):
    sitting = Sitting()
    sitting.hear(between_games(**table))
    return sitting


@pytest.mark.parametrize(("word", "message"), [("delete", wire.Delete()), ("clear", wire.Clear(MOMENT))])
def test_the_unpaid_debts_are_named_before_they_are_destroyed(word, message, capsys):
    sitting = at(debts=DEBTS[1:])
    capsys.readouterr()
    assert sitting.type(word) == []
    assert capsys.readouterr().out.splitlines()[:-1] == ["Not paid yet:", "Ann pays Cy $2.00."]
    sitting.hear(between_games(debts=DEBTS))
    assert sitting.type("y") == []
    assert "Bob pays Ann $3.00." in capsys.readouterr().out
    assert sitting.type("y") == [message]


@pytest.mark.parametrize("owner", ["ann", "bob"])
def test_only_the_owner_is_offered_clearing_and_deleting(owner, capsys):
    sitting = at(owner=owner)
    sitting.type("help")
    assert ("call-off, clear, delete" in capsys.readouterr().out) == (owner == "ann")
    assert sitting.type("delete", "y") == [wire.Delete()] * (owner == "ann")
    assert ("Only the table’s owner" in capsys.readouterr().err) == (owner == "bob")


def test_the_owner_is_asked_before_the_table_goes_with_the_hosts_role(capsys):
    assert at(owner="cy").type("host bob") == [wire.MakeHost("Bob")]
    assert OWNERSHIP not in capsys.readouterr().out
    assert at().type("host bob", "n") == []
    assert f"Make Bob the host? {OWNERSHIP}" in capsys.readouterr().out
    assert at().type("host bob", "y") == [wire.MakeHost("Bob")]


@pytest.mark.parametrize(
    ("owner", "seat", "warned"), [("ann", "Ann", True), ("ann", "Bob", False), ("cy", "Ann", False)]
)
def test_granting_the_owners_own_seat_says_that_the_table_goes_with_it(owner, seat, warned, capsys):
    assert at(owner=owner, claims={"new": seat}, deciders={"new": ["ann"]}).type("y") == [
        wire.HandOver("new", True)
    ]
    assert (OWNERSHIP in capsys.readouterr().out) == warned


def test_a_stand_in_marks_only_the_debts_that_the_table_allows(capsys):
    sitting = at(owner="cy", debts=DEBTS)
    assert sitting.type("paid") == [wire.Mark(("1",))]
    assert sitting.type("paid Ann", "unpaid") == []
    assert capsys.readouterr().err.count("can mark a debt,") == 2


def test_a_paid_debt_is_shown_with_who_marked_it(capsys):
    Sitting().hear(between_games(debts=DEBTS) | {"turn": MOMENT + 1})
    assert "Cy marks as paid: $1.00 from Bob to Cy.\n" in capsys.readouterr().out
