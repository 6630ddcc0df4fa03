"""What a table does by itself, and when."""

from leftrightcenter.online.log.schema import not_stored
from tests.support.world import GRACE, World

LONG = {"chips": 10}


def test_a_table_pauses_with_nobody_there_and_a_watcher_alone_plays_nobodys_chips():
    world = World()
    (ann,) = world.seat(start=False, rules=LONG)
    ann.do("add_bot")
    ann.do("start")
    ann.disconnect()
    world.wait(3600)
    watcher = world.phone("Bob")
    watcher.connect()
    world.wait(3600)
    assert (watcher.events("rolled"), watcher.table["host"]) == ([], ann.device)
    watcher.do("join", name="Bob")
    world.wait(3600)
    assert (len(watcher.events("won")), watcher.table["host"], len(watcher.events("away"))) == (
        1,
        watcher.device,
        1,
    )


def test_the_grace_runs_on_through_other_changes_and_starts_afresh_after_a_return():
    world = World()
    ann, bob = world.seat("Bob", rules=LONG)
    ann.do("roll")
    bob.disconnect()
    world.wait(GRACE - 5)
    ann.do("chat", text="Bob?")
    assert ann.game["grace"] == 5
    bob.connect()
    bob.disconnect()
    world.wait(GRACE - 1)
    assert len(ann.events("rolled")) == 1
    world.wait(2)
    assert len(ann.events("rolled")) == 2


def test_a_roll_for_somebody_absent_that_was_not_stored_is_still_announced_as_one():
    world = World()
    ann, bob = world.seat("Bob", rules=LONG)
    ann.do("roll")
    bob.disconnect()
    node = world.nodes[0]
    world.now += GRACE
    node.ring()
    node.feed(node.room.answer, node.tickets.pop(), not_stored())
    assert (ann.heard[-1]["code"], ann.events("away")) == ("storage", [])
    world.wait(3)
    assert (len(ann.events("away")), len(ann.events("rolled"))) == (1, 2)


def test_an_offer_lapses_when_somebody_is_not_there_to_answer():
    world = World()
    ann, bob = world.seat("Bob", stake="1")
    bob.do("remove", name="Bob")
    ann.do("propose", kind="equal")
    world.wait(GRACE)
    assert (len(ann.events("lapsed")), ann.do("roll"), ann.events("split")) == (1, None, [])


def test_a_lone_host_with_a_wiped_browser_gets_the_table_back():
    world = World()
    (ann,) = world.seat(start=False)
    ann.do("join", name="Kid")
    ann.disconnect()
    wiped = world.phone("Ann")
    wiped.connect()
    wiped.do("claim", name="ann")
    world.wait(GRACE)
    assert (wiped.table["host"], wiped.names, wiped.table["claims"]) == (wiped.device, ["Ann", "Kid"], {})


def test_a_television_that_is_the_host_plays_nobodys_chips():
    world = World()
    television, *players = world.seat("Bob", "Cy", start=False, stake="1")
    television.do("remove", name="Ann")
    assert television.do("start") is None
    for player in players:
        player.disconnect()
    world.wait(3600)
    assert television.events("rolled") == []
