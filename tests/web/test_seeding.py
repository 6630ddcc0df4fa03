"""The tests' dice repeat, so that a failure can be replayed. A real server's do not."""

from tests.support.pages import devices_in, play_out
from tests.support.servers import Server


async def dice_of_a_game(person):
    await person.host("Ann", bots=5)
    await person.press("Start")
    await play_out(person, stop=lambda: len(person.events("rolled")) >= 8)
    return [event["faces"] for event in person.events("rolled")[:8]]


async def test_a_seed_repeats_the_dice(chromium, shared_server):
    games, server = [], shared_server()
    for seed in ("one", "other", "one"):
        server.reseed(seed)
        async with devices_in(chromium, iter([seed])) as device:
            games.append(await dice_of_a_game(await device(server)))
    assert games[0] == games[2] != games[1]


async def test_a_server_that_no_test_has_seeded_rolls_new_dice(chromium, tmp_path):
    games = []
    for name in ("one", "other"):
        server = Server(tmp_path, db=str(tmp_path / name)).start()
        try:
            async with devices_in(chromium, iter(["same"])) as device:
                games.append(await dice_of_a_game(await device(server)))
        finally:
            server.stop()
    assert games[0] != games[1]
