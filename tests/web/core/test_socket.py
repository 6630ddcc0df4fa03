"""No crash, dead connection or double tap loses or doubles a roll."""

import contextlib
import re
import signal
import sqlite3

import pytest
from playwright.async_api import expect

from tests.support.handover import pages_of
from tests.support.pages import play_out
from tests.support.programs import until
from tests.support.servers import Relay
from tests.support.taps import check_taps


@pytest.fixture
def started(device, devices):
    async def started(server, guest_via=None):
        """Bob is to roll. Ten chips each, so that no game ends within a few rolls."""
        host, guest = await devices.seated(server, server, rules={"chips": 10}, first="named", starter="Bob")
        (ann,) = await pages_of(device, server, host)
        (bob,) = await pages_of(device, guest_via or server, guest)
        await expect(bob.roll).to_be_enabled()
        return ann, bob

    return started


async def expect_rolls(count, *people):
    for person in people:
        await expect(person.log.locator(".rolled")).to_have_count(count)


@pytest.mark.parametrize("how", [signal.SIGKILL, pytest.param(signal.SIGTERM, marks=pytest.mark.full)])
async def test_pages_return_to_the_same_game_after_a_restart(serve, started, how):
    server = serve(own=True)
    ann, bob = await started(server)
    await bob.roll.click()
    await expect(ann.roll).to_be_enabled()
    before = ann.game
    server.stop(how)
    await expect(ann.page.locator("#offline")).to_contain_text("Reconnecting")
    await ann.roll.click()  # kept until the server is back
    server.start()
    await expect_rolls(2, ann, bob)
    assert (
        next(message for message in reversed(ann.received) if message.get("history"))["game"]["chips"]
        == before["chips"]
    )
    await expect(ann.page.locator("#offline")).to_be_empty()
    assert len(re.findall("You roll|Ann rolls|Ann:", await bob.told())) == 2


async def test_a_roll_that_cannot_be_stored_is_not_announced(serve, started):
    server = serve(own=True)
    ann, bob = await started(server)
    with contextlib.closing(sqlite3.connect(server.db)) as other:
        other.execute("BEGIN IMMEDIATE")
        await bob.roll.click()
        for person in (ann, bob):
            await expect(person.page.get_by_role("alert")).to_contain_text("could not save")
            assert person.events("rolled") == []
    await bob.roll.click()
    await expect_rolls(1, ann, bob)


@pytest.mark.parametrize("gesture", ["double tap", "held R", "held Enter"])
async def test_one_gesture_is_one_roll_on_a_shared_device(serve, device, devices, gesture):
    (host,) = await devices.seated(server := serve(), start=False)
    for name in ("Kid", "Gran"):
        assert await host.do("join", name=name) is None
    assert await host.do("start") is None
    (ann,) = await pages_of(device, server, host)
    await expect(ann.roll).to_be_enabled()
    if gesture == "double tap":
        await check_taps(ann, ann.roll, 0.1, ["roll"])
    else:
        key = "r" if gesture == "held R" else "Enter"
        await ann.page.keyboard.down(key)
        await expect(ann.button("Roll for Kid")).to_be_enabled()
        for _ in range(5):
            await ann.page.keyboard.down(key)  # These are repeats, since the key has not come up.
        await ann.page.keyboard.press("c")  # Its answer comes after that of any second roll.
        await expect(ann.page.locator("#answer")).to_contain_text("pot")
    await expect(ann.button("Roll for Kid")).to_be_enabled()
    assert len(ann.events("rolled")) == 1


async def test_taps_racing_the_auto_roll_in_two_tabs_give_one_game_and_one_win(serve, device):
    server = serve()
    ann = await (await device(server)).host("Ann", bots=1)
    tab = await device(server, tab_of=ann)
    await tab.page.goto(ann.page.url)
    await expect(tab.page.locator("#seats")).to_contain_text("you, host")
    await ann.open("rules")
    await ann.control("Pace").select_option("quick")
    await ann.open("players")
    await ann.control("Auto-roll").check()
    for person in (ann, tab):  # each tap reaches the server just as the auto-roll falls due
        await person.roll.evaluate(
            """(roll) => {
              const send = WebSocket.prototype.send;
              WebSocket.prototype.send = function (text) {
                setTimeout(() => send.call(this, text), text.includes('"roll"') ? 780 : 0);
              };
              setInterval(() => roll.click(), 5);
            }"""
        )
    await ann.press("Start")
    await until(lambda: tab.events("won") and ann.events("won"), 120)
    seats = [event["seat"] for event in ann.events("rolled")]
    assert seats == [turn % 2 for turn in range(len(seats))]
    await until(lambda: any(message.get("code") == "stale" for message in ann.received + tab.received))
    await expect(ann.page.locator("#standings td:last-child")).to_have_text(["1", "0"])
    await expect(ann.page.get_by_role("alert")).to_be_empty()


@pytest.mark.parametrize("arrives", [False, True])
async def test_a_roll_sent_down_a_silently_dead_connection_happens_once(serve, started, arrives):
    server = serve()
    async with Relay(server.port) as relay:
        ann, bob = await started(server, relay)
        relay.go_silent(upstream=not arrives)
        await bob.roll.click()
        await expect_rolls(1, ann, bob)
        await ann.roll.click()
        await expect_rolls(2, ann, bob)
        assert [message["type"] for message in bob.sent].count("roll") == 2
        assert (await bob.told()).count("You roll") == 1


@pytest.mark.full
async def test_a_phone_that_slept_and_a_reload_return_to_the_seat(serve, started):
    server = serve()
    async with Relay(server.port) as relay:
        ann, bob = await started(server, relay)
        await bob.roll.click()
        await expect_rolls(1, bob)
        session = await bob.page.context.new_cdp_session(bob.page)
        await session.send("Page.setWebLifecycleState", {"state": "frozen"})
        relay.go_silent()
        await ann.roll.click()
        await session.send("Page.setWebLifecycleState", {"state": "active"})
        await expect(bob.roll).to_be_enabled()
        await bob.page.reload()
        await bob.roll.click()
        await expect_rolls(3, ann, bob)


@pytest.mark.full
async def test_the_host_hands_a_seat_back_to_a_wiped_browser(serve, started):
    ann, bob = await started(serve())
    await bob.page.evaluate("localStorage.clear()")
    await bob.page.reload()
    await bob.type("Your name", "bob")
    await bob.press("That is me: ask for my seat back")
    await expect(bob.roll).to_be_hidden()
    await ann.press("Hand over the seat of Bob")
    await bob.roll.click()
    await expect_rolls(1, ann, bob)


async def test_an_absent_host_is_replaced_and_rolled_for_after_a_visible_grace(serve, started):
    server = serve(grace_seconds=2)
    ann, bob = await started(server)
    url = ann.page.url
    await ann.page.goto("about:blank")
    await bob.roll.click()
    await expect(bob.page.locator("#grace")).to_contain_text("Ann is away")
    await expect(bob.log).to_contain_text("so the table rolls for them")
    await expect(bob.log).to_contain_text("You are now the host.")
    await ann.page.goto(url)
    await expect(ann.roll).to_be_visible()
    await play_out(ann, bob, stop=lambda: any(message["type"] == "roll" for message in ann.sent))


async def test_a_browser_that_blocks_storage_can_still_play(serve, device):
    ann = await device(serve())
    await ann.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no') } })"
    )
    await ann.host("Ann", bots=1)
    await ann.press("Start")
    await ann.roll.click()
    await expect(ann.log).to_contain_text("You roll")
