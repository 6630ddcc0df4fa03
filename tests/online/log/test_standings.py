"""Every node, and every load, counts each game once."""

import msgspec
import pytest

from leftrightcenter.online.log.schema import device_of
from tests.support.released import V1_0
from tests.support.world import World


def test_a_node_that_slept_through_the_first_game_counts_it_once():
    world = World()
    (ann,) = world.seat(start=False, stake="$10", real_dice=True, rules={"chips": 1})
    ann.do("join", name="Bob")
    watcher = world.phone("Tv")
    watcher.connect(node=1)
    world.nodes[1].paused = True
    assert [ann.do("start"), ann.do("roll", faces="C"), ann.do("start")] == [None] * 3
    world.nodes[1].paused = False
    world.settle()
    assert watcher.payments == ann.payments == ["Ann pays Bob $10.00."]


@pytest.fixture
def miscounted():
    """A table at which release 1.0 stored $30 after two games for $10, and its host."""
    (table,), world = V1_0.captured("miscounted-table"), World()
    world.disk.config, world.disk.since = msgspec.json.encode(table["lobby"]), table["since"]
    world.disk.log = list(map(msgspec.json.encode, table["log"]))
    world.phones[0].device = device_of(table["code"], "a1" * 16)
    return world, world.phones[0]


def test_a_total_that_was_stored_wrong_is_put_right_once_and_that_is_said(miscounted):
    world, ann = miscounted
    for node in (0, 1):
        ann.connect(node)
        assert ann.payments == ["Ann pays Bob $20.00."]
        assert [(row["played"], row["match_wins"]) for row in ann.table["standings"]] == [(2, 2), (2, 0)]
        world.wait(1)
    assert len(ann.events("recounted")) == 1
    world.disk.log[3] = b"no longer read"
    world.nodes[0].crash()
    ann.connect()
    assert ann.payments == ["Ann pays Bob $20.00."]


def test_a_total_that_was_stored_right_is_not_spoken_of(miscounted):
    world, ann = miscounted
    ann.connect()
    world.wait(1)
    world.disk.config = world.disk.config.replace(b'"checksum"', b'"unknown"')
    world.nodes[0].crash()
    ann.connect()
    world.wait(1)
    assert (len(ann.events("recounted")), b'"checksum"' in world.disk.config) == (1, True)


def test_damage_to_an_old_game_does_not_close_the_table(miscounted):
    world, ann = miscounted
    world.disk.log[3] = b"damaged"
    assert (ann.connect(), ann.do("roll", faces=".")) == (None, None)
