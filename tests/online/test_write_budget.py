"""No guest can use up a table's log."""

import itertools

import pytest

from tests.support.world import GRACE, World

FLOODS = {
    "auto_roll": lambda n: ("auto_roll", {"name": "Bob", "on": n % 2 == 0}),
    "untimed": lambda n: ("untimed", {"name": "Bob", "on": n % 2 == 0}),
    "dress": lambda n: ("dress", {"name": "Bob", "look": 10 + n % 2}),
    "ante": lambda n: ("ante", {"name": "Bob", "on": n % 2 == 1}),
    "react": lambda n: ("react", {"name": "Bob", "emoji": "👏"}),
    "seats": lambda n: ("remove" if n % 2 else "join", {"name": "Zed"}),
}


@pytest.mark.parametrize("flood", FLOODS)
def test_one_device_gets_only_so_many_changes_a_minute_however_often_it_reconnects(flood):
    world = World(changes_a_minute=10)
    ann, bob, cy = world.seat("Bob", "Cy", start=False)
    world.wait(60)
    before, answers = len(world.disk.log), []
    for kind, fields in map(FLOODS[flood], range(11)):
        bob.connect()
        answers.append(bob.do(kind, **fields))
    assert (answers, len(world.disk.log) - before) == ([None] * 10 + ["rate"], 10)
    assert [cy.do("chat", text="Hello"), ann.do("start")] == [None, None]


def test_guests_with_ever_new_devices_leave_the_owner_room_to_play():
    world = World(entries_a_table=200)
    ann, _ = world.seat("Bob", start=False, rules={"chips": 1})
    for number in itertools.count():
        guest = world.phone("Guest")
        guest.connect()
        if refusal := guest.do("claim", name="Bob"):
            break
        guest.disconnect()
        assert number < 200
    assert (refusal, len(world.disk.log)) == ("full", 100)
    assert [ann.do("configure", locked=True), ann.do("start"), world.play_out(ann)] == [None, None, True]


def test_when_the_guests_have_used_up_their_changes_they_can_still_answer_for_their_money():
    world = World(changes_a_game=20)
    ann, bob, cy, di = world.seat("Bob", "Cy", "Di", start=False)
    while cy.do("chat", text="Hello") != "full":
        world.wait(60)
    assert ann.do("configure", stake="$5") is None
    assert [bob.agree(), cy.do("ante", name="Cy", on=False), di.do("remove", name="Di")] == [None] * 3
    assert (cy.do("ante", name="Cy", on=True), ann.do("start")) == ("full", None)


def test_a_stand_in_cannot_play_the_log_full():
    world = World(entries_a_table=100)
    ann, bob = world.seat("Bob", start=False, real_dice=True, rules={"chips": 1})
    ann.disconnect()
    world.wait(GRACE)
    assert bob.do("start") is None
    for faces in "." * 50 + "C":
        assert bob.do("roll", faces=faces) is None
    assert [bob.do("start"), ann.connect(), ann.do("configure", locked=True), ann.do("start")] == [
        "full",
        None,
        None,
        None,
    ]


def test_a_command_that_changes_nothing_writes_nothing():
    world = World()
    ann, bob = world.seat("Bob", start=False)
    before = len(world.disk.log)
    assert [
        bob.do("auto_roll", name="Bob", on=False),
        ann.do("move", name="Ann", to=0),
        ann.do("make_host", name="Ann"),
    ] == [None] * 3
    assert len(world.disk.log) == before


def test_a_table_that_has_stored_all_it_can_still_finishes_its_game_and_then_writes_nothing():
    world = World(entries_a_table=12)
    ann, bob = world.seat("Bob", stake="$1")
    while len(world.disk.log) < 12:
        ann.do("chat", text="hello")
    assert [ann.do("chat", text="hello"), ann.do("propose", kind="equal")] == ["full", "full"]
    world.slept = 24 * 3600
    assert (world.play_out(ann), ann.do("start")) == (True, "full")
    entries = len(world.disk.log)
    ann.disconnect()
    world.wait(2 * GRACE)
    assert (len(world.disk.log), bob.table["host"]) == (entries, ann.device)
