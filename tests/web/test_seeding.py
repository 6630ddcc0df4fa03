"""The tests' dice repeat, so that a failure can be replayed. A real server's do not."""

from tests.support.pages import devices_in
from tests.support.programs import until
from tests.support.servers import Server


async def first_dice(person):
    """Opens a table and rolls. Returns the commitments to two games' secrets, the contribution and the faces."""
    await person.host("Ann", bots=1)
    await person.press("Start")
    await person.roll.click()
    await until(lambda: person.events("rolled"))
    setup = person.table["setup"]
    assert setup["contributions"]
    return setup["commitment"], person.table["commitment"], setup["contributions"], person.events("rolled")[0]


async def test_a_seed_repeats_the_dice(chromium, shared_server):
    games, server = [], shared_server()
    for seed in ("one", "other", "one"):
        server.reseed(seed)
        async with devices_in(chromium, iter([seed])) as device:
            games.append(await first_dice(await device(server)))
    assert games[0] == games[2] != games[1]


async def test_a_server_that_no_test_has_seeded_has_new_secrets(devices, tmp_path):
    commitments = set()
    for name in ("one", "other"):
        server = Server(tmp_path, db=str(tmp_path / name)).start()
        try:
            (ann,) = await devices.seated(server, start=False)
            commitments.add(ann.table["commitment"])
        finally:
            server.stop()
    assert len(commitments) == 2
