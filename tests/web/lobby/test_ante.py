"""Agreeing to a stake and sitting out, on a phone and on the television."""

from playwright.async_api import expect

from tests.support.bridge import at_table, hold_clock, let_banners_pass, sees
from tests.support.pages import axe_findings
from tests.support.programs import until
from tests.support.television import MISFITS
from tests.support.world import World, throw


def parts(phone):
    return {seat["name"]: seat["next_game"] for seat in phone.table["seats"]}


async def test_one_tap_agrees_for_a_shared_phone_and_only_to_terms_that_could_be_read(serve, device):
    world = World()
    ann, bob = world.seat("Bob", start=False, real_dice=True, rules={"chips": 1})
    bob.do("join", name="Kid")
    phone = await at_table(device, serve(), bob)
    card, agree = phone.page.locator("#ante"), phone.person.button("I'm in")
    await expect(card).to_be_hidden()
    await expect(phone.page.locator("#lineup")).to_be_empty()

    ann.do("configure", stake="$1")
    for part in ("Bob, Kid: are you in?", "The buy-in is $1.00", agree, phone.person.button("Sit out")):
        await sees(phone, part)
    assert "The buy-in is $1.00" in await phone.person.told()
    assert await axe_findings(phone.person) == []

    await hold_clock(phone)
    await agree.focus()
    ann.do("configure", stake="$50")
    await expect(card).to_contain_text("The buy-in is $50.00")
    await expect(agree).not_to_be_focused()
    await agree.click(force=True)
    await phone.page.clock.resume()
    await expect(agree).to_be_enabled()
    assert [message for message in phone.sent if message["type"] == "ante"] == []
    await agree.click()
    await expect(card).to_be_hidden()
    assert parts(ann) == {"Ann": "in", "Bob": "in", "Kid": "in"}

    await phone.person.share_with("Gran")
    assert parts(ann)["Gran"] == "in"
    ann.do("start")
    throw(ann, "C", "C", "C")
    await expect(phone.page.locator("#result")).to_be_visible()
    await expect(card).to_be_hidden()
    ann.do("configure", stake="$60")
    await sees(phone, agree)
    await phone.person.press("Sit out")
    await sees(phone, "Sitting out: Bob, Kid, Gran.")
    assert set(parts(ann).values()) == {"in", "out"}


async def test_joining_agrees_only_to_the_terms_that_were_on_the_screen(serve, device):
    world, server = World(), serve()
    (ann,) = world.seat(start=False, stake="$1")
    bob, cy = [await at_table(device, server, world.phone(name)) for name in ("Bob", "Cy")]
    await sees(bob, "The buy-in is $3.00")
    await bob.person.type("Your name", "Bob")
    await until(lambda: parts(ann).get("Bob") == "in")

    await hold_clock(cy)
    ann.do("configure", stake="$50")
    await expect(cy.page.locator("#door-stake")).to_contain_text("The buy-in is $150.00")
    await cy.person.type("Your name", "Cy")
    await expect(cy.page.locator("#ante")).to_contain_text("Are you in?")
    assert parts(ann)["Cy"] == "undecided"


async def test_the_host_sees_who_is_in_and_is_asked_before_anybody_is_left_out(serve, device):
    world, server = World(), serve()
    ann, bob, cy, di = world.seat("Bob", "Cy", "Di", start=False)
    host = await at_table(device, server, ann)
    television = await at_table(device, server, world.phone("TV"), True)
    ann.do("configure", stake="$1")
    await host.person.press("Start")
    await expect(host.page.get_by_role("alert")).to_contain_text("Bob")

    bob.agree()
    await let_banners_pass(host, television)
    for screen in (host, television):
        await sees(screen, "In the next game: Ann, Bob.")
        await sees(screen, "Not in yet: Cy and Di.")
    assert await television.page.evaluate(MISFITS) == []
    await host.person.confirm("Start", "Wait")
    await host.person.press("Start")
    cy.agree()
    await expect(host.person.dialog).to_contain_text("Not in yet: Di.")
    assert ann.game is None
    await host.person.press("Start without them")
    await until(lambda: ann.game)
    assert ann.table["setup"]["names"] == ["Ann", "Bob", "Cy"]

    late = await at_table(device, server, di)
    await sees(late, "Are you in?")
    await expect(late.page.locator("#prompt")).not_to_contain_text("You are in the next game.")
    await late.person.press("I'm in")
    await sees(late, "You are in the next game.")


async def test_a_seat_sits_out_a_game_for_nothing_and_comes_back(serve, device):
    world = World()
    ann, bob, _ = world.seat("Bob", "Cy", start=False)
    phone = await at_table(device, serve(), bob)
    await phone.person.open("players")
    await phone.person.press("Sit out: Bob")
    await phone.person.shut()
    await sees(phone, "You are sitting out.")
    ann.do("start")
    assert ann.table["setup"]["names"] == ["Ann", "Cy"]
    await expect(phone.page.locator("#prompt")).to_have_text("Ann to roll 3 dice.")
    await expect(phone.page.locator("#bench")).to_be_empty()
    await phone.person.press("I'm in")
    await sees(phone, "You are in the next game.")

    bob.do("ante", name="Bob", on=False)
    ann.do("configure", stake="$1")
    await phone.person.open("players")
    await expect(phone.page.locator("#ante")).to_contain_text("The buy-in is $3.00")
    await phone.person.press("I'm in: Bob")
    await expect(phone.person.dialog).to_contain_text("The buy-in is $3.00")
    await phone.person.dialog.get_by_role("button", name="I'm in").click()
    await until(lambda: parts(ann)["Bob"] == "in")


async def test_a_newer_notice_replaces_its_kind_of_banner_but_never_chat(serve, device):
    world = World()
    ann, bob, cy = world.seat("Bob", "Cy", start=False)
    phone = await at_table(device, serve(), bob)
    banner = phone.page.locator("#banner")
    await hold_clock(phone)
    for stake in ("$1", "$50"):
        ann.do("configure", stake=stake)
    await expect(banner).to_contain_text("$50.00 (before: $1.00)")
    await let_banners_pass(phone)
    ann.do("ante", name="Ann", on=False)
    cy.do("ante", name="Cy", on=False)
    await expect(banner).to_have_text("Ann sits out. Cy sits out.")
    cy.do("ante", name="Cy", on=True, key=cy.table["ante_key"])
    await expect(banner).to_have_text("Ann sits out.")
    await let_banners_pass(phone)
    ann.do("make_host", name="Bob")
    for text in ("One", "Two"):
        cy.do("chat", text=text)
    bob.do("make_host", name="Ann")
    await expect(banner).to_have_text("Cy says: One Cy says: Two")
    await phone.page.clock.run_for(2500)
    await expect(banner).to_have_text("Ann now owns the table.")
    await expect(phone.page.locator("#log")).to_contain_text("You now own the table.")


async def test_start_asks_the_host_herself_first_and_names_who_sits_out(serve, device):
    world = World()
    ann, bob, cy = world.seat("Bob", "Cy", start=False)
    assert [ann.do("configure", stake="$1"), ann.do("make_host", name="Bob")] == [None, None]
    host = await at_table(device, serve(), bob)
    await host.person.press("Start")
    await expect(host.person.dialog).to_contain_text("Bob: are you in? Each chip is worth $1.00.")
    await host.person.dialog.get_by_role("button", name="I'm in").click()
    await sees(host, host.page.locator("#terms").get_by_text("The buy-in is $3.00"))
    await host.person.press("Start")
    await expect(host.page.locator("#dialog-text")).to_have_text("Not in yet: Cy.")
    cy.do("ante", name="Cy", on=False)
    await expect(host.page.locator("#dialog-text")).to_have_text("Sitting out: Cy.")
    await host.person.press("Wait")
    await host.person.open("rules")
    await expect(host.page.locator("#stake-hint")).to_contain_text("The buy-in is $3.00")
