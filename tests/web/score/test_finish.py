"""The end of an evening and the return to it, as a family sees them."""

import re

from playwright.async_api import expect

from tests.online.commands.test_evenings import FAMILY, YEAR, family, win
from tests.support.bridge import at_table, sees
from tests.support.pages import axe_findings
from tests.support.world import World, throw

COPIED = "document.addEventListener('copy', () => { window.copied = String(getSelection()) })"


async def test_thirteen_finish_settle_and_come_back_a_year_later(serve, device):
    ann, *_, mia = phones = family(*FAMILY)
    win(phones, "Ben", "Cy")
    assert ann.do("start") is None
    server = serve()
    host, child = [await at_table(device, server, phone) for phone in (ann, mia)]
    television = await at_table(device, server, ann.world.phone("TV"), television=True)
    await host.person.press("Name the winner")
    await host.person.button("Ben has won the game.").press("Enter")
    for screen in (child, television):
        for text in ("$39.00", "up $69.00", "11 players", "down $9.00"):
            await sees(screen, text)
    own = ["You pay Ben $6.00.", "You pay Cy $3.00."]
    await sees(child, " ".join(own))

    await host.person.button("Finish the evening").press("Enter")
    for screen in (child, television):
        await sees(screen, screen.page.locator(".place-1").get_by_text("up $69.00"))
    podium = (
        "The evening is finished. First place: Ben (2 wins, up $69.00). Second place: Cy (1 win, up $30.00)."
    )
    await expect(child.page.locator("#ante")).to_be_hidden()
    await expect(child.page.locator("#own-debts .debt")).to_have_text(
        [re.compile(re.escape(one)) for one in own]
    )
    await host.page.locator("#evening .offers summary").press("Enter")
    await host.person.button("Pay for Mia ($9.00)").press("Enter")
    await sees(child, child.page.locator("#evening").get_by_text("pays for"))
    told = await child.person.told()
    assert (told.count("First place"), podium in told) == (1, True)
    await host.page.locator("#own-debts").get_by_label(re.compile("^Paid: Di pays")).press("Space")
    await expect(host.page.locator("#unsettled")).to_contain_text("Payments still to make: 10 of 11.")
    await host.page.clock.fast_forward(2000)
    await host.page.clock.fast_forward(2000)
    await expect(host.page.locator("#own-debts .debt:not(.cover)").last).to_contain_text("Di pays")
    assert await axe_findings(host.person, sheets=False) == await axe_findings(television.person) == []

    await child.page.evaluate(COPIED)
    await child.person.press("Copy as text")
    await expect(child.person.button("Copied")).to_be_visible()
    assert (await child.page.evaluate("window.copied")).splitlines()[:4] == [
        "🎲 Left Right Center · December 25, 2026 · 3 games",
        "🥇 Ben: 2 wins, up $69.00",
        "🥈 Cy: 1 win, up $30.00",
        f"{', '.join(['Ann', *FAMILY[2:]])}: down $9.00 each",
    ]

    ann.world.slept += YEAR
    for screen in (host, child, television):
        await screen.page.reload()
        await sees(screen, "You last played on December 25, 2026")
    await expect(host.person.control("A chip is worth")).to_have_value("$1.00")
    await expect(host.person.button("Start")).to_be_visible()
    win(phones, "Mia")
    await child.person.open("score")
    await expect(child.page.locator("#standings h3:visible")).to_have_text(
        ["Tonight", "Settle up", "Past evenings", "All time"]
    )
    await expect(child.page.locator("#evenings summary")).to_have_text(["December 25, 2026 · 3 games 🏆 Ben"])
    await expect(child.page.locator("#all-time tbody tr").first).to_contain_text("2up $66.00")
    await child.page.goto(child.person.origin)
    await expect(child.page.locator("#tables small")).to_have_text(
        "$1.00 a chip · Last played on Dec 25, 2027"
    )


async def test_an_offer_to_pay_or_to_bank_can_be_taken_back(serve, device):
    ann, *_ = phones = family(*FAMILY)
    win(phones, "Ben", "Cy")
    assert ann.do("finish") is None
    host = await at_table(device, serve(), ann)
    evening = host.page.locator("#evening")
    await evening.locator(".offers summary").press("Enter")
    for offer, made in [("Pay for Mia", "Ann pays for Mia"), ("Let everybody", "Everybody settles with Ann")]:
        await evening.get_by_role("button", name=offer).press("Enter")
        await evening.get_by_role("button", name=f"Cancel: {made}").press("Enter")
        await expect(evening.locator(".cover")).to_have_count(0)


async def test_the_host_sees_the_warnings_beside_play_again_and_can_reopen_the_evening(serve, device):
    ann, _, cy, _ = World().seat("Ben", "Cy", "Di", real_dice=True, rules={"chips": 1})
    throw(ann, "C", "C", "C")
    assert cy.do("ante", name="Cy", on=False) is None
    assert ann.do("configure", rules={"die": "....LR", "chips": 10, "round_limit": None}) is None
    host = await at_table(device, serve(), ann)
    for text in ("a game takes very long", "Sitting out:"):
        await sees(host, text)
    for label in ("Finish the evening", "Reopen"):
        await host.person.button(label).press("Enter")
    await sees(host, "Di wins the game")


async def test_the_lobby_of_pass_and_play_has_the_stake_and_real_dice(serve, device):
    ann = await device(serve())
    await ann.page.goto(ann.origin)
    await ann.control("Your name").fill("Ann")
    await ann.press("Pass and play")
    await ann.type("A chip is worth", "$1")
    await expect(ann.control("A chip is worth")).to_have_value("$1.00")
    await expect(ann.control("Real dice")).to_be_in_viewport()
    await ann.control("Real dice").check()
    await ann.open("rules")
    await expect(ann.page.locator("#rules-sheet #stake")).to_have_value("$1.00")
    assert ann.table["plan"]["real_dice"]
