"""Stakes, matches, real dice and languages in the page."""

import collections
import csv
import json
import re
from decimal import Decimal

from playwright.async_api import expect

from tests.support.bridge import person_at, table_of
from tests.support.pages import DESKTOP, downloaded, play_out
from tests.support.programs import ROOT, lrc, state, until


async def test_a_three_game_evening_for_stakes(serve, device, tmp_path):
    server, net = serve(own=True), collections.Counter()
    ann = await (await device(server, DESKTOP)).host("Ann")
    bob = await (await device(server)).join(ann, "Bob")
    await ann.unfold("More rules")
    await ann.type("Games in a match", "3")
    await ann.control("A chip is worth").fill("1,000")
    await ann.press("Start")
    await expect(ann.page.get_by_role("alert")).to_contain_text("could be thousands")
    await expect(ann.control("A chip is worth")).to_be_focused()
    await ann.control("A chip is worth").fill("0,25")
    await ann.press("Start")
    await expect(ann.page.get_by_role("alert")).to_contain_text("Bob")  # who has yet to agree to that
    await bob.agree()
    await ann.press("Start")

    # Game 1 ends in a fair split of its opening position, whose chances are a published figure.
    cy = await (await device(server)).join(ann, "=Cy")
    await bob.unfold("End the game early")
    await expect(bob.page.locator("#split-amounts")).to_contain_text("Equal split: Ann even", timeout=90_000)
    await bob.button("Offer the fair split").press("Enter")
    await ann.press("Agree as Ann")
    chance = json.loads((ROOT / "tests" / "exact-odds.json").read_text())["cases"][0]["win"][0]
    net.update(Ann=round(150 * chance) - 75, Bob=75 - round(150 * chance))

    await ann.customize()
    await ann.type("Chips each", "1")  # so that the other games are short
    await until(lambda: ann.table["plan"]["rules"]["chips"] == 1)
    await ann.open("players")
    await ann.press("Seat as in the room")
    for name in ("Ann", "=Cy"):
        await ann.page.locator("#order button", has_text=name).press("Enter")
    await ann.press("Done")
    await expect(bob.page.locator("#seats li").nth(1)).to_contain_text("=Cy")
    for number, starter in ((2, "=Cy"), (3, "Bob")):
        await ann.press("Play again")
        await expect(ann.log).to_contain_text(f"Game {number} of 3 begins.{starter} goes first.")
        await until(lambda: all(person.game["phase"] != "over" for person in (ann, bob, cy)))
        if number == 2:
            await cy.roll.click()
            await until(lambda: ann.events("rolled"))
            server.stop()
            server.start()
        await play_out(ann, bob, cy)
        net.subtract(dict.fromkeys(("Ann", "=Cy", "Bob"), 25))
        net[("Ann", "=Cy", "Bob")[ann.game["chips"].index(max(ann.game["chips"]))]] += 75

    await expect(ann.log.locator("p").last).to_contain_text("the match")
    server.stop()
    server.start()
    await bob.page.reload()
    await bob.open("score")
    await expect(bob.page.locator("#payments p").first).to_be_visible()
    paid, payments = collections.Counter(), await bob.page.locator("#payments p > span").all_inner_texts()
    for payer, _, payee, amount in (re.sub("[Yy]ou", "Bob", line).split() for line in payments):
        paid.update({payer: -Decimal(amount[1:-1]) * 100, payee: Decimal(amount[1:-1]) * 100})
    assert (paid, len(payments) < 3) == (net, True)

    sheet = await downloaded(bob, "Download for a spreadsheet", tmp_path / "evening.csv")
    rows = list(csv.DictReader(sheet.read_text("utf-8-sig").splitlines()))
    assert len(rows) == 8
    assert {row["player"]: Decimal(row["total net"]) * 100 for row in rows} == {
        "Ann": net["Ann"],
        "Bob": net["Bob"],
        "'=Cy": net["=Cy"],
    }

    await bob.unfold("Are the dice fair?")
    record = await downloaded(bob, "Download the record", tmp_path / "3.jsonl")
    assert state(lrc("replay", record, "--json"))["chips"] == bob.game["chips"]
    assert bob.table["setup"]["fingerprint"] in lrc("verify", record).stdout
    await bob.control("Game number").fill("2")
    assert lrc("verify", await downloaded(bob, "Download the record", tmp_path / "2.jsonl")).returncode == 0


async def test_one_phone_keeps_score_for_real_dice(serve, device):
    (phone,) = table_of(start=False)
    assert phone.do("join", name="Bob") is None
    ann = await person_at(device, serve(), phone)
    await ann.unfold("More rules")
    await ann.control("Real dice").check()
    await ann.press("Start")
    counts = ann.page.locator(".count")
    await expect(ann.button("left")).to_be_in_viewport()
    # Two rolls, tapped faster than the server can answer.
    await ann.page.evaluate(
        "[0, 1, 3, 1, 1, 3].forEach((key) => document.querySelector('#keys').children[key].click())"
    )
    await expect(counts).to_have_text(["1", "2"])
    await ann.button("center").press("Enter")
    await expect(ann.log).to_contain_text("Bob wins")
    await ann.button("Undo").press("Enter")
    await expect(counts).to_have_text(["1", "2"])
    await ann.open("score")
    await expect(ann.page.locator("#standings")).to_be_hidden()
    await ann.control("Ordinary dice").check()
    for key in ("1", "5", "Undo", "4", "2"):
        await ann.press(key)
    await expect(counts).to_have_text(["2", "1"])
    await ann.unfold("Are the dice fair?")
    await expect(ann.page.locator("#verdict")).to_contain_text("cannot be verified")
    await expect(ann.page.locator("#face-counts td")).to_have_text(
        ["2", "1.5", "3", "1.5", "0", "1.5", "4", "4.5"]
    )


async def test_each_player_has_their_own_language(serve, device):
    server = serve()
    ann = await (await device(server, locale="en-GB")).host("Ann")
    await ann.open("rules")
    await ann.type("A chip is worth", "0.50")
    bob = await device(server, locale="de-AT")
    await bob.page.goto(ann.page.url)
    await bob.page.locator("#name").fill("Bob")
    await bob.page.keyboard.press("Enter")
    await expect(bob.page.locator("html")).to_have_attribute("lang", "de")
    await expect(bob.page.locator("#terms")).to_contain_text("0,50\u00a0£")
    await expect(ann.page.locator("#terms")).to_contain_text("£0.50")
    await expect(ann.page.locator("#legend")).to_contain_text("centre")
    await expect(bob.page.locator("#legend")).to_contain_text("links")
    await bob.open("device")
    await bob.page.locator("#pref-language").select_option("en-US")
    await expect(bob.log).to_have_text(
        "The rules change from the next game. A chip is worth: £0.50 (before: nothing).You take a seat."
    )
    await bob.page.reload()
    await expect(bob.page.locator("html")).to_have_attribute("lang", "en-US")
