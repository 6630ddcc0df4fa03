"""Money and seats, as the page shows them. tests/online has the logic."""

import contextlib
import sqlite3

from playwright.async_api import expect

from tests.support.bridge import person_at
from tests.support.handover import pages_of
from tests.support.world import World, throw


def table_of_two(**settings):
    return World().seat("Bob", start=False, real_dice=True, stake="$2", rules={"chips": 1}, **settings)


def lose_a_game(host):
    assert host.do("start") is None
    throw(host, "C")


async def test_whoever_was_away_is_told_once_what_happened_to_their_money(serve, device):
    host, guest = table_of_two()
    server = serve()
    ann, bob = [await person_at(device, server, phone) for phone in (host, guest)]
    url = bob.page.url
    await bob.page.goto("about:blank")
    guest.disconnect()
    lose_a_game(host)
    await ann.unfold("Manage the table")
    await ann.confirm("Clear the standings", "Clear")
    await ann.open("score")
    await expect(ann.log).to_contain_text("You clear the standings")
    await expect(ann.button("Download for a spreadsheet")).to_be_visible()
    assert host.do("start") is None
    await bob.page.goto(url)
    news = "You won $2.00 in game 1. Ann clears the standings, and all that was owed."
    await expect(bob.page.locator("#news p")).to_have_count(2)
    assert f"While you were away: {news}" in await bob.told()
    await bob.press("Close")
    await bob.page.reload()
    await expect(bob.log).to_contain_text("You won $2.00 in game 1.")
    await expect(bob.page.locator("#news")).to_be_hidden()


async def test_a_wiped_browser_knocks_at_a_locked_table_and_is_refused_or_let_in(serve, device, devices):
    server = serve()
    clients = await devices.seated(server, server, start=False, real_dice=True, stake="$2")
    ann, bob = await pages_of(device, server, *clients)
    await ann.unfold("Manage the table")
    await ann.control("Lock the table").check()
    await expect(bob.log).to_contain_text("The table is locked.")
    for answer in ("Refuse", "Hand over the seat of Bob"):
        await bob.page.evaluate("localStorage.clear()")
        await bob.page.reload()
        await expect(bob.page.get_by_role("alert")).to_contain_text("Ask for your seat back")
        await bob.type("Your name", "bob")
        await expect(bob.page.locator("#claimed")).to_contain_text("wait a moment")
        await ann.press(answer)
        if answer == "Refuse":
            await expect(bob.page.get_by_role("alert")).to_contain_text("has not handed over the seat of Bob")
    await expect(bob.page.locator("#seats")).to_contain_text("Bob has not agreed to the stake, you")
    assert await bob.heard("offline") == []


async def test_call_off_is_offered_only_while_it_is_allowed_and_dropping_a_score_asks_first(serve, device):
    host, _ = table_of_two(match=3)
    lose_a_game(host)
    assert host.do("start") is None
    ann = await person_at(device, serve(), host)
    await ann.unfold("More rules", "Manage the table")
    await expect(ann.button("Call off this game")).to_be_visible()
    await ann.press("dot")
    await expect(ann.button("Call off this game")).to_be_hidden()
    for answer, length in [("Cancel", "3"), ("Change it", "")]:
        await ann.type("Games in a match", "")
        await expect(ann.dialog).to_contain_text("That ends the match")
        await ann.press(answer)
        await expect(ann.control("Games in a match")).to_have_value(length)
    await expect(ann.log).to_contain_text("drop its score")


async def test_a_player_corrects_their_name(serve, device):
    host, guest = table_of_two()
    lose_a_game(host)
    server = serve()
    ann, bob = [await person_at(device, server, phone) for phone in (host, guest)]
    await bob.open("players")
    await bob.press("Rename Bob")
    await bob.page.keyboard.type("Robert\n")  # in place of the old name, which is selected
    await expect(ann.page.locator("#payments p > span")).to_have_text("You pay Robert $2.00.")
    await expect(bob.button("Rename Ann")).to_be_hidden()


async def test_the_results_of_a_damaged_table_can_be_downloaded_though_it_is_locked(serve, device, devices):
    server = serve(own=True)
    host, _ = await devices.seated(server, server, locked=True)
    assert [await host.do("call_off"), await host.do("start")] == [None, None]
    (ann,) = await pages_of(device, server, host)
    await expect(ann.log).to_contain_text("Game 2 begins.")
    server.stop()
    with contextlib.closing(sqlite3.connect(server.db)) as db, db:
        db.execute("UPDATE log SET entry = x'00' WHERE seq = (SELECT max(seq) FROM log)")
    server.start()
    await expect(ann.page.get_by_role("alert")).to_contain_text("This table is damaged (log entry")
    async with ann.page.expect_download() as download:
        await ann.press("Download for a spreadsheet")
    assert b"game,player,won" in (await (await download.value).path()).read_bytes()
