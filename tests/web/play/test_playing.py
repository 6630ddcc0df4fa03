"""Whole games in the page."""

import re

import pytest
from playwright.async_api import expect

from leftrightcenter.engine.rules import VARIATIONS
from tests.support.bridge import person_at, table_of
from tests.support.pages import DESKTOP, FIRST_BOT, MOVING, PHONE, SECOND_BOT, SIDEWAYS, Person, play_out
from tests.support.programs import until


async def test_three_devices_play_a_game_and_then_another(serve, device):
    server = serve()
    ann = await (await device(server, DESKTOP)).host("Ann")
    bob = await (await device(server, **MOVING)).join(ann, "<b>Bob</b>")
    cy = await device(server)
    await cy.page.goto(cy.origin)
    await cy.control("Your name").fill("奶奶")
    await cy.type("Or type a table’s code", await ann.page.locator("#table-code").inner_text())
    await expect(ann.page.locator("#seats li")).to_have_count(3)
    assert await bob.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    await ann.press("Copy the link")
    await expect(ann.button("Copied")).to_be_visible()
    await ann.customize()
    await ann.type("Chips each", "2")  # Each tap holds the button for a moment, so the game is a short one.
    await ann.press("Start")
    await play_out(ann, bob, cy, move=Person.tap)
    winner = ann.game["winners"][0]
    for seat, person in enumerate((ann, bob, cy)):
        await expect(person.log.locator("p").last).to_contain_text("You win" if seat == winner else "wins")
    await expect(ann.log).to_contain_text("<b>Bob</b> rolls")
    await expect(bob.page.locator("#chart-text")).to_contain_text("100% at the end", timeout=90_000)
    await ann.press("Play again")
    await expect(bob.log).to_contain_text("You go first.")


@pytest.mark.parametrize(
    "variation",
    [
        pytest.param(name, marks=() if name in ("wild", "roll-off") else pytest.mark.full)
        for name in VARIATIONS
    ],
)
async def test_each_variation_is_played_to_its_end(serve, device, variation):
    ann = await (await device(serve())).host("Ann", bots=5 if variation == "teams" else 2)
    await ann.open("rules")
    await ann.control("Variation").select_option(variation)
    await ann.control("Who goes first").select_option("roll")
    if VARIATIONS[variation].endless:
        await expect(ann.control("Round limit")).to_have_value("15")
        await expect(ann.control("Round limit")).to_be_visible()
        await expect(ann.page.locator("#terms")).to_contain_text("Without it: A game takes about")
    await ann.open("players")
    await ann.control("Auto-roll").check()
    await ann.press("Start")
    await play_out(ann)
    await expect(ann.log.locator("p").last).to_contain_text(re.compile("wins|You win"))
    setup = next(message["table"]["setup"] for message in reversed(ann.received) if "table" in message)
    assert (setup["rules"]["die"], setup["rules"]["chips"]) == (
        VARIATIONS[variation].die,
        VARIATIONS[variation].chips,
    )
    assert all(
        setup["rules"][rule] == getattr(VARIATIONS[variation], rule)
        for rule in ("teams", "reserve", "rolloff", "dot_out")
    )


@pytest.mark.parametrize(("bots", "size"), [(1, PHONE), (19, PHONE), (19, DESKTOP), (4, SIDEWAYS)])
async def test_dice_chips_and_roll_fit_the_screen_and_left_is_on_the_left(serve, device, bots, size):
    (phone,) = table_of(start=False)
    assert phone.do("join", name="Ann with a very long name here") is None
    assert phone.do("remove", name="Ann") is None
    for _ in range(bots):
        assert phone.do("add_bot", named=True) is None
    ann = await person_at(device, serve(), phone, size=size)
    await ann.press("Start")
    await expect(ann.roll).to_be_enabled()
    for part in ("#dice", ".place.own", "#roll"):
        await expect(ann.page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert await ann.page.evaluate("[scrollY, document.documentElement.scrollWidth - innerWidth]") == [0, 0]
    own, left, *others = [await place.bounding_box() for place in await ann.page.locator(".place").all()]
    assert all(own["y"] > place["y"] for place in (left, *others))
    assert bots == 1 or left["x"] < own["x"]


async def test_sounds_come_from_the_rollers_side_and_can_be_muted(serve, device):
    (phone,) = table_of(start=False, real_dice=True)
    for name in ("Bob", "Cy", "Di"):
        assert phone.do("join", name=name) is None
    ann = await person_at(device, serve(), phone)
    await ann.page.evaluate(
        """() => { const make = AudioContext.prototype.createStereoPanner; window.panners = [];
        AudioContext.prototype.createStereoPanner = function () {
          panners.push(make.call(this)); return panners.at(-1) } }"""
    )
    await ann.press("Start")
    for turn in range(5):
        if turn == 4:
            await ann.press("Sound")
        for _ in range(3):
            await ann.press("dot")
        await expect(ann.log.locator(".rolled")).to_have_count(turn + 1)
    assert await ann.page.evaluate("panners.map((node) => Math.round(node.pan.value) + 0)") == [0, -1, 0, 1]


async def test_a_latecomer_watches_chats_and_sits_in_for_the_next_game(serve, device):
    server, (phone,) = serve(), table_of(bots=1, rules={"chips": 1})
    ann = await person_at(device, server, phone)
    television = await person_at(device, server, phone.world.phone("TV"), size=DESKTOP)
    await television.press("Just watch")
    await expect(television.control("Your name")).to_be_hidden()
    bob = await person_at(device, server, phone.world.phone("Bob"))
    await bob.type("Your name", "Bob")
    await expect(bob.page.locator("#prompt")).to_contain_text("You are in the next game.")
    await bob.open("chat")
    await bob.type("Message", "<img src=x> hello")
    await expect(ann.page.locator("#chat")).to_have_text("Bob says: <img src=x> hello")
    await expect(ann.page.locator("#banner")).to_contain_text("hello")
    await ann.open("chat")
    await ann.control("Mute the chat").check()
    await bob.type("Message", "again")
    await expect(television.page.locator("#chat")).to_contain_text("again")
    assert phone.world.play_out(phone)
    assert (await ann.told()).count("Bob says") == 1
    await ann.press("Play again")
    await until(lambda: len(television.game["chips"]) == 3)


async def test_the_host_locks_removes_and_deletes(serve, device):
    server = serve()
    ann = await (await device(server)).host("Ann")
    bob = await (await device(server)).join(ann, "Bob")
    await ann.unfold("Manage the table")
    await ann.control("Lock the table").check()
    await ann.open("players")
    await ann.confirm("Remove Bob", "Remove")
    await expect(bob.page.get_by_role("alert")).to_contain_text("locked")
    await ann.open("rules")
    await ann.confirm("Delete the table", "Delete")
    await expect(ann.page.get_by_role("alert")).to_contain_text("deleted")
    await bob.page.reload()
    await expect(bob.page.get_by_role("alert")).to_contain_text("no table with that code")
    await bob.type("Your name", "Bob")
    await expect(bob.roll).to_be_enabled()


async def test_a_double_tap_removes_one_player(serve, device):
    ann = await person_at(device, serve(), *table_of(bots=3, start=False))
    await ann.open("players")
    await ann.button(f"Remove {FIRST_BOT}").dblclick(delay=150)
    await ann.press("Add bot")
    await until(lambda: [message["type"] for message in ann.sent].count("add_bot") == 1)
    await expect(ann.log.locator("p").last).to_contain_text("takes a seat")
    assert [message["name"] for message in ann.sent if message["type"] == "remove"] == [FIRST_BOT]


async def test_the_log_of_a_deleted_table_does_not_follow_to_the_next(serve, device, devices):
    server = serve()
    (other,) = await devices.seated(server, start=False)
    for _ in range(3):
        assert await other.do("add_bot", named=True) is None
    ann = await (await device(server)).host("Bob")
    await ann.share_with("Cy")
    await ann.unfold("Manage the table")
    await ann.confirm("Delete the table", "Delete")
    await ann.type("Or type a table’s code", f"/t/{other.code}")
    await expect(ann.log).to_contain_text(SECOND_BOT)
    await expect(ann.log).to_contain_text(FIRST_BOT)
    await expect(ann.log).not_to_contain_text("Cy")


async def test_an_offer_comes_into_view_on_a_phone_and_then_the_dice_do(serve, device):
    server = serve()
    ann, bob = [await person_at(device, server, phone) for phone in table_of("Bob", bots=3)]
    await ann.unfold("End the game early")
    await ann.button("Offer the equal split").click()
    for person in (ann, bob):
        await expect(person.button("No, play on")).to_be_in_viewport(ratio=0.99)
    await bob.press("No, play on")
    for person in (ann, bob):
        await expect(person.page.locator("#board")).to_be_in_viewport(ratio=0.99)


async def test_help_comes_into_view_and_stays_until_ones_own_move(serve, device):
    ann, phone = table_of("Bob", rules={"chips": 9})
    bob = await person_at(device, serve(), phone)
    await bob.ask("Help")
    ann.do("roll")
    await expect(bob.log).to_contain_text("Ann rolls")
    await expect(bob.page.locator("#answer p")).to_be_in_viewport(ratio=0.99)
    await bob.roll.click()
    await expect(bob.page.locator("#answer")).to_be_empty()


async def test_a_server_that_phones_cannot_reach_says_so(serve, device):
    server = serve()
    ann = await device(server)
    ann.origin = server.url
    await ann.host("Ann")
    await expect(ann.page.get_by_text("Phones cannot reach this server")).to_be_visible()
    await expect(ann.page.locator("#qr")).to_be_hidden()
    assert "--lan" in server.said


async def test_odds_on_request_and_all_the_time(serve, device):
    ann = await (await device(serve())).host("Ann", bots=1)
    await expect(ann.page.locator("#terms")).to_contain_text("A game takes about")
    await ann.press("Start")
    await ann.open("score")
    await ann.press("What are the odds?")
    await expect(ann.page.locator("#answer")).to_contain_text(f"Ann 38.2%; {FIRST_BOT} 61.8%", timeout=90_000)
    await expect(ann.page.locator("#seats")).not_to_contain_text("%")
    await ann.unfold("More rules")
    await ann.control("Show chances all the time").check()
    await expect(ann.page.locator(".chance")).to_have_text(["38%", "62%"])


async def test_undo_is_offered_only_to_those_whom_the_server_would_let(serve, device):
    server = serve()
    ann, bob = [await person_at(device, server, phone) for phone in table_of("Bob", real_dice=True)]
    await expect(bob.button("dot")).to_be_disabled()
    for _ in range(3):
        await ann.press("dot")
    for person in (ann, bob):
        await expect(person.button("dot")).to_be_enabled()
    await expect(ann.button("Undo")).to_be_enabled()
    await expect(bob.button("Undo")).to_be_disabled()


@pytest.mark.parametrize("system", ["light", "dark"])
async def test_colours_follow_the_device_unless_they_are_chosen(serve, device, system):
    paper = {"light": "rgb(246, 241, 231)", "dark": "rgb(20, 25, 27)"}
    ann = await device(serve(), color_scheme=system)
    await ann.page.goto(ann.origin)
    await ann.unfold("On this device")
    for choice in ("", system, "dark" if system == "light" else "light"):
        await ann.control("Colors").select_option(choice)
        await expect(ann.page.locator("body")).to_have_css("background-color", paper[choice or system])
        await expect(ann.page.locator("html")).to_have_css("color-scheme", choice or system)
    # The colours must not wait for the words.
    await ann.page.route("**/messages?*", lambda route: route.abort())
    await ann.page.reload()
    await expect(ann.page.locator("body")).to_have_css("background-color", paper[choice])
