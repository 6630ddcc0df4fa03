from leftrightcenter.online.log.schema import not_stored
from tests.support.world import World


def test_one_failure_of_the_store_refuses_every_waiting_command():
    world = World()
    ann, bob = world.seat("Bob")
    stored, node = len(world.disk.log), ann.node
    for phone in (ann, bob, bob):
        phone.send("chat", text="Hello")
    node.feed(node.room.answer, node.tickets.pop(), not_stored())
    refused = [
        [message["code"] for message in phone.heard if message.get("request") == "chat"]
        for phone in (ann, bob)
    ]
    assert (refused, node.tickets, len(world.disk.log)) == ([["storage"], ["storage"] * 2], [], stored)
    assert bob.do("chat", text="Again") is None
