"""The tests seed their servers' dice. A real server's never repeat."""

from tests.support.servers import Server


async def test_a_server_that_no_test_has_seeded_rolls_new_dice(devices, tmp_path):
    games = []
    for name in ("one", "other"):
        server = Server(tmp_path, db=str(tmp_path / name)).start()
        try:
            ann, bob = await devices.seated(server, server, rules={"chips": 10, "die": "no-center"})
            while len(ann.events("rolled")) < 8:
                await (ann if ann.my_turn else bob).do("roll")
                await ann.outcome()
            games.append([event["faces"] for event in ann.events("rolled")])
        finally:
            server.stop()
    assert games[0] != games[1]
