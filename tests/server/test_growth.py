"""The limits on what a table does by itself, and on what it stores."""

import time

from tests.support.bots import endless_bots
from tests.support.devices import play_out
from tests.support.programs import until


async def test_the_tables_of_one_address_share_its_bot_moves_and_then_wait(serve, devices):
    server, began = serve("--trusted-proxy=127.0.0.1", bot_moves_a_minute=60), time.monotonic()
    hosts = [await endless_bots(server, devices) for _ in range(2)]

    def rolls():
        return sum(len(ann.events("rolled")) for ann in hosts)

    await until(lambda: rolls() >= 63)
    assert rolls() <= 60 + (time.monotonic() - began)  # one comes back each second, however slow the machine
    assert await hosts[0].do("chat", text="still here") is None
    await devices(server).connect(hosts[1].code, headers={"X-Forwarded-For": "127.0.0.2"})
    await until(lambda: rolls() >= 120, 30)  # on the newcomer's allowance: the hosts' would take a minute


async def test_a_full_table_can_finish_its_game_and_be_downloaded_and_deleted(serve, devices):
    server = serve(entries_a_table=8)
    ann, bob = await devices.seated(server, server, rules={"chips": 10})
    assert [await ann.do("chat", text="hello") for _ in range(8)][::7] == [None, "full"]
    await play_out(ann, bob)
    refused = [
        ann.do("start"),
        ann.do("add_bot"),
        ann.do("configure", locked=True),
        bob.do("claim", name="Ann"),
    ]
    assert [await request for request in refused] == ["full"] * 4
    for name in ("games/1.jsonl", "evening.csv"):
        status, body = await bob.get(f"/t/{ann.code}/{name}")
        assert (status, b"Bob" in body) == (200, True)
    await ann.send("delete")
    await bob.listening
    assert bob.received[-1]["code"] == "deleted"
