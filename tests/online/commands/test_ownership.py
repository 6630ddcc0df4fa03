"""Running a table is not owning it, and a lock keeps out all but its players."""

import json

import pytest

from leftrightcenter.online.log.load import load
from tests.online.commands.test_change_notices import QUICK, play
from tests.online.commands.test_seats import newcomer
from tests.support.world import CODE, GRACE, World

DESTRUCTIVE = [
    ("delete", {}),
    ("clear", {}),
    ("remove", {"name": "Ann"}),
    ("rename", {"name": "Ann", "to": "Zed"}),
    ("configure", {"match": None}),
]


def in_debt(**settings):
    """Bob and Cy each owe Ann $1, after the first game of a match."""
    world = World()
    people = world.seat("Bob", "Cy", start=False, stake="$1", match=3, first="named", starter="Bob", **QUICK)
    play(people[0], "C", "C")
    assert people[0].do("configure", **settings) is None
    return world, *people


def leave(world, *phones):
    for phone in phones:
        phone.disconnect()
    world.wait(GRACE)


def owed_by(payer, phone):
    (debt,) = (debt for debt in phone.table["debts"] if debt["payer"] == payer)
    return debt


def mark(phone, payer, paid=True):
    return phone.do("mark", keys=[owed_by(payer, phone)["key"]], paid=paid)


def assert_destroys_nothing(phone):
    assert [phone.do(kind, **fields) for kind, fields in DESTRUCTIVE] == ["host"] * len(DESTRUCTIVE)


def news(phone):
    lines = next(message for message in reversed(phone.heard) if message.get("history"))["lines"]
    return [line["phrases"][0]["text"] for line in lines if line.get("news")]


@pytest.mark.parametrize("locked", [False, True])
def test_a_debtor_who_stands_in_destroys_nothing_and_keeps_the_evening_going(locked):
    world, ann, bob, cy = in_debt(locked=locked)
    leave(world, ann, cy)
    assert (bob.table["host"], bob.table["owner"]) == (bob.device, ann.device)
    assert_destroys_nothing(bob)
    assert [mark(bob, "Bob"), bob.do("undo"), bob.do("make_owner", name="Bob")] == ["debt", "turn", "host"]
    assert [
        bob.do("add_bot"),
        bob.do("remove", name="Cy"),
        bob.do("configure", stake=""),
        bob.do("start"),
    ] == [None] * 4


def test_a_result_can_be_taken_back_in_front_of_its_winner_or_by_the_owner():
    _, ann, _, cy = in_debt()
    assert [cy.do("undo"), cy.do("roll", faces="."), ann.do("roll", faces="C")] == [None] * 3
    cy.disconnect()
    assert (ann.payments[0], ann.do("undo")) == ("Ann pays Cy $1.00.", None)


@pytest.mark.parametrize("terms", [{"stake": "$1"}, {"prize": "cake"}])
def test_taking_the_winners_seat_does_not_let_a_stand_in_take_back_the_result(terms):
    world = World()
    ann, bob = world.seat("Bob", start=False, first="named", starter="Bob", **terms, **QUICK)
    play(ann, "C")
    leave(world, ann)
    assert bob.do("undo") == "turn"
    assert [bob.do("claim", name="Ann"), bob.do("hand_over", device=bob.device, allow=True)] == [None] * 2
    assert (bob.names, bob.do("undo")) == (["Ann", "Bob"], "turn")


def test_an_owner_who_takes_a_seat_again_beside_a_childs_has_their_own():
    _, ann, *_ = in_debt()
    assert [ann.do("join", name="Kid"), ann.do("remove", name="Ann"), ann.do("join", name="Ann")] == [
        None
    ] * 3
    assert ann.table["owner_seat"] == "Ann"


def test_a_game_is_final_once_the_next_begins_with_one_of_its_seats_on_another_device():
    _, ann, bob, cy = in_debt()
    assert [cy.do("remove", name="Cy"), bob.do("join", name="Cy"), ann.do("start")] == [None] * 3
    assert ann.do("undo") == "undo"


def test_a_stranger_who_is_given_the_owners_seat_destroys_nothing_and_loses_it_when_the_owner_arrives():
    world, ann, bob, cy = in_debt()
    ann.do("join", name="Kid")
    leave(world, ann, bob, cy)
    stranger = newcomer(world, "Ann", "Ann")
    world.wait(GRACE)
    assert (stranger.names, stranger.table["host"]) == (["Ann", "Kid"], stranger.device)
    assert_destroys_nothing(stranger)
    assert [
        mark(stranger, "Bob"),
        stranger.do("remove", name="Cy"),
        stranger.do("configure", locked=True),
    ] == [None] * 3
    world.television(of=ann)
    assert stranger.names == ["Ann", "Kid"]
    ann.connect(node=1)
    assert news(ann)[-6:] == [
        "A new device now plays the seat of Ann.",
        "Ann is now the host.",
        "The device of Ann now plays the seat of Kid.",
        "Ann marks as paid: $1.00 from Bob to Ann.",
        "The host takes Cy off the table.",
        "The table is locked.",
    ]
    world.settle()
    assert (ann.names, ann.table["host"], ann.table["owner_seat"]) == (["Ann", "Kid"], ann.device, "Ann")
    assert (stranger.connection, mark(ann, "Bob", paid=False)) == (None, None)
    bob.connect()
    assert "The table is locked." not in news(bob)


def test_the_owner_is_told_who_stood_in_only_if_they_did_something():
    world = World()
    ann, bob = world.seat("Bob", start=False)
    leave(world, ann)
    assert (ann.connect(), news(ann)) == (None, [])
    world.wait(0)
    leave(world, ann)
    assert [bob.do("configure", locked=True), ann.connect()] == [None, None]
    assert news(ann)[-2:] == ["Bob is now the host.", "The table is locked."]


def test_an_owner_whose_seat_went_while_they_were_connected_gets_it_back_by_asking():
    world, ann, bob, _ = in_debt()
    spare = newcomer(world, "Ann", "Ann")
    world.wait(GRACE)
    assert bob.do("hand_over", device=spare.device, allow=True) is None
    world.wait(GRACE)
    assert (spare.names, spare.table["host"]) == (["Ann"], spare.device)
    assert (ann.do("claim", name="Ann"), ann.names, ann.table["host"]) == (None, ["Ann"], ann.device)


@pytest.mark.parametrize("how", ["hands it over", "grants their seat", "the operator"])
def test_ownership_moves_only_with_consent_and_a_former_owner_keeps_no_rights(how):
    world, ann, heir, _ = in_debt()
    if how == "hands it over":
        assert ann.do("make_host", name="Bob") is None
    elif how == "grants their seat":
        heir = newcomer(world, "Ann", "Ann")
        assert ann.do("hand_over", device=heir.device, allow=True) is None
    else:
        ann.do("configure", locked=True)
        operator = world.phone("Computer", operator=True)
        assert [operator.connect(), operator.do("delete"), operator.do("make_owner", name="Bob")] == [
            None,
            "host",
            None,
        ]
    assert "You now own the table." in heir.said()
    world.nodes[0].crash()
    assert [heir.connect(), ann.connect(), world.wait(GRACE)] == [None] * 3
    assert (ann.table["host"], ann.table["owner"]) == (heir.device, heir.device)
    assert [ann.do(kind) for kind in ("delete", "clear", "start")] == ["host"] * 3
    assert heir.do("clear") is None


def test_granting_a_childs_seat_gives_away_nothing_else():
    world, ann, *_ = in_debt()
    assert [ann.do("join", name="Kid"), ann.do("remove", name="Ann")] == [None, None]
    tablet = newcomer(world, "Kid", "Kid")
    assert ann.do("hand_over", device=tablet.device, allow=True) is None
    world.wait(0)
    assert (tablet.names, ann.table["owner"], ann.table["host"]) == (["Kid"], ann.device, ann.device)


def test_a_stand_in_who_leaves_their_seat_no_longer_runs_or_sees_a_locked_table():
    world, ann, bob, cy = in_debt(locked=True)
    leave(world, ann, cy)
    assert (bob.do("remove", name="Bob"), bob.connect()) == ("locked", "locked")


def test_with_a_new_token_on_every_phone_the_family_still_plays_and_settles():
    world, *old = in_debt()
    leave(world, *old)
    world.wait(365 * 86400)
    ann, bob = newcomer(world, "Ann", "Ann"), newcomer(world, "Bob", "Bob")
    world.wait(GRACE)
    assert [ann.do("hand_over", device=bob.device, allow=True), mark(ann, "Bob"), mark(ann, "Cy")] == [
        None
    ] * 3
    assert [ann.agree(), bob.agree(), ann.do("start"), world.play_out(ann)] == [None, None, None, True]
    assert ann.table["setup"]["names"] == ["Ann", "Bob"]


def test_a_mark_says_who_made_it_and_can_be_taken_back():
    world, ann, bob, cy = in_debt()
    assert ann.do("make_host", name="Cy") is None
    assert owed_by("Bob", bob)["markers"] == [cy.device, ann.device]
    assert [mark(ann, "Bob"), mark(cy, "Cy"), ann.do("rename", name="Ann", to="Anna"), cy.do("start")] == [
        None
    ] * 4
    world.nodes[0].crash()
    ann.connect()
    assert [owed_by(payer, ann)["by"] for payer in ("Bob", "Cy")] == ["Anna", "Cy"]
    assert (mark(ann, "Cy", paid=False), "by" in owed_by("Cy", ann)) == (None, False)


@pytest.mark.parametrize("then", ["stays", "leaves", "gives the seat away", "is renamed", "plays on"])
def test_a_device_that_holds_or_held_the_payers_seat_never_marks_that_debt(then):
    world = World()
    ann, bob, cy = world.seat("Bob", "Cy", start=False, stake="$1", **QUICK)
    play(ann, "C", "C")
    assert [cy.do("remove", name="Cy"), bob.do("join", name="Cy")] == [None, None]
    payer = "Bob"
    if then == "leaves":
        bob.do("remove", name="Bob")
    elif then != "stays":
        assert bob.do("hand_over", device=newcomer(world, "Bob", "Bob").device, allow=True) is None
    if then == "is renamed":
        ann.do("rename", name="Bob", to=(payer := "Rob"))
    for _ in range(2 * (then == "plays on")):
        assert [ann.do("start"), ann.do("call_off")] == [None, None]
    assert [mark(bob, payer), mark(bob, "Ann"), owed_by("Ann", bob)["by"]] == ["debt", None, "Cy"]


def test_an_owner_who_owes_never_passes_for_the_creditor():
    ann, _, cy = World().seat("Bob", "Cy", start=False, stake="$1", **QUICK)
    play(ann, "C", "C")
    assert [cy.do("remove", name="Cy"), ann.do("join", name="Cy"), mark(ann, "Ann")] == [None] * 3
    assert owed_by("Ann", ann)["by"] == "Ann"


def test_a_lock_puts_out_the_watchers_and_leaves_the_television_on():
    world, ann, *_ = in_debt()
    watcher, television = newcomer(world, "Watcher", "Ann"), world.television()
    watchers_screen = world.television(of=watcher)
    ann.do("configure", locked=True)
    assert [(each.heard[-1]["code"], each.connect()) for each in (watcher, watchers_screen)] == [
        ("locked",) * 2
    ] * 2
    assert (television.connect(), world.television().connection) == (None, None)
    assert not world.disk.run(load(CODE)).admits(television.device), "it may download nothing"


def test_somebody_who_was_removed_before_an_earlier_release_locked_the_table_is_no_television():
    world, ann, bob, _ = in_debt()
    ann.do("remove", name="Bob")
    family = world.television()
    stored = json.loads(world.disk.config) | {"admitted": [bob.device, family.device]}
    world.disk.config = json.dumps(
        {key: stored[key] for key in stored.keys() - {"checksum", "removed"}}
    ).encode()
    world.nodes[0].crash()
    assert (family.connect(), world.television(of=bob).connection) == (None, None)


def test_a_locked_table_gives_no_seat_away_by_itself():
    world, *people = in_debt()
    television = world.television()
    people[0].do("configure", locked=True)
    leave(world, *people)
    assert [television.do("join", name="Zed"), television.do("claim", name="Ann")] == ["locked", None]
    world.wait(20 * GRACE)
    assert television.names == []


@pytest.mark.parametrize("lock_first", [True, False])
@pytest.mark.parametrize("in_game", [True, False])
def test_somebody_who_is_removed_can_read_nothing_of_a_locked_table(lock_first, in_game):
    world, ann, bob, _ = in_debt()
    family, own = world.television(), world.television(of=bob)
    assert not in_game or ann.do("start") is None
    for kind, fields in [("configure", {"locked": True}), ("remove", {"name": "Bob"})][
        :: 1 if lock_first else -1
    ]:
        assert ann.do(kind, **fields) is None
    if in_game:  # The seat is in use again.
        assert [ann.do("claim", name="Bob"), ann.do("hand_over", device=ann.device, allow=True)] == [None] * 2
    assert ann.do("chat", text="Secret") is None
    assert ["Secret" in each.said() for each in (bob, own, family)] == [False, False, True]
    assert [bob.connect(), own.connect(), family.connect()] == ["locked", "locked", None]
    assert bob.heard[-1]["text"] == "The host has taken you off this table, and it is locked."
