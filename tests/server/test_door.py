"""Where the QR code in the terminal leads."""

import pytest

from leftrightcenter.server.addresses import Site
from leftrightcenter.server.door import Door, Opener
from leftrightcenter.server.node import Config, running

PHONE = {"Host": "192.168.1.5"}


@pytest.fixture
def serving(tmp_path):
    return lambda: running(Config(port=0, db=str(tmp_path / "db"), site=Site()))


async def leads_to(node, devices):
    async with devices(node).session.get(node.url + node.hub.door.path, allow_redirects=False) as response:
        return response.headers["Location"].removeprefix("/t/")


async def test_it_stays_with_the_first_table_of_the_servers_computer(serving, devices):
    async with serving() as node:
        assert await leads_to(node, devices) == "/"
        guest, ann, private = (devices(node) for _ in range(3))
        await guest.connect(name="Gus", headers=PHONE)
        await ann.connect(name="Ann")
        await private.connect(name="Ann")
        assert await leads_to(node, devices) == ann.code
        await ann.do("delete")
        await devices(node).connect(name="Ann")
        assert await leads_to(node, devices) == ann.code


async def test_it_leads_to_a_stored_table_that_its_owner_opens_again(serving, devices):
    async with serving() as node:
        (ann,), (bob,) = [await devices.seated(node, start=False) for _ in range(2)]
    async with serving() as node:
        await devices(node).connect(ann.code)  # a watcher
        assert await leads_to(node, devices) == "/"
        bob.url = node.url
        await bob.connect()
        await devices(node).connect(name="Bob")
        assert await leads_to(node, devices) == bob.code


async def test_a_host_on_a_phone_has_it_and_keeps_it_once_a_guest_has_used_it(serving, devices):
    async with serving() as node:
        await (ann := devices(node)).connect(name="Ann", headers=PHONE)
        assert await leads_to(node, devices) == ann.code
        await devices(node).connect(name="Ann")
        assert await leads_to(node, devices) == ann.code


def test_a_tab_from_an_earlier_evening_gives_way_to_the_page_that_the_program_opened():
    door = Door()
    door.offer("old", Opener.OWN_MACHINE)
    assert door.follow("a guess") == "/"
    door.offer("tonight", Opener.OPERATOR)
    door.offer("private", Opener.OPERATOR)
    assert door.follow(door.path.removeprefix("/go/")) == "/t/tonight"
