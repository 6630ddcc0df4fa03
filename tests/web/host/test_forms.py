"""Refused values, and the list of players."""

import pytest
from playwright.async_api import expect

from tests.support.bridge import at_table, person_at
from tests.support.pages import FIRST_BOT
from tests.support.programs import until
from tests.support.world import World


@pytest.mark.parametrize("way_out", ["untick", "variation"])
async def test_a_refused_value_that_no_longer_applies_does_not_block_start(serve, device, way_out):
    phone, _ = World().seat("Bob", start=False)
    ann = await person_at(device, serve(), phone)
    await ann.customize()
    await ann.control("Reserve").check()
    box = "Chips in the reserve" if way_out == "untick" else "Chips each"
    await ann.type(box, "5000")
    await expect(ann.control(box)).to_have_attribute("aria-invalid", "true")
    if way_out == "untick":
        await ann.control("Reserve").uncheck()
    else:
        await ann.control("Variation").select_option("classic")
    await expect(ann.page.locator("[aria-invalid=true]")).to_have_count(0)
    await ann.shut()
    await ann.press("Start")
    await until(lambda: phone.game)


async def test_a_number_may_be_typed_in_arabic_digits(serve, device):
    (phone,) = World().seat(start=False)
    ann = await person_at(device, serve(), phone)
    await ann.customize()
    await ann.type("Chips each", "٥")
    await expect(ann.control("Chips each")).to_have_value("5")


async def test_removing_a_person_asks_first_and_tells_them_once(serve, device):
    server = serve()
    host, guest = [await at_table(device, server, phone) for phone in World().seat("Bob", start=False)]
    ann, bob = host.person, guest.person
    await ann.unfold("Players")
    for leave in (lambda: ann.press("Cancel"), ann.shut, ann.page.go_back):
        await ann.open("players")
        await ann.button("Remove Bob").press("Enter")
        await expect(ann.dialog).to_have_accessible_name("Take Bob off the table?")
        for name in ("Cancel", "Remove", "Cancel"):
            await expect(ann.button(name)).to_be_focused()
            await ann.page.keyboard.press("Tab")
        await leave()
        await expect(ann.dialog).to_be_hidden()
    assert ("remove" in [message["type"] for message in host.sent], ann.loads) == (False, 1)
    await ann.open("players")
    await ann.confirm("Remove Bob", "Remove")
    await expect(bob.page.locator("#alert")).to_have_text("The host takes Bob off the table.")
    await expect(ann.page.locator("#alert")).to_be_empty()
    await bob.page.reload()
    await expect(bob.page.locator("#log")).to_contain_text("takes Bob off")
    await expect(bob.page.locator("#alert")).to_be_empty()


async def test_one_seat_is_labelled_host_and_a_bot_has_a_name(serve, device):
    (phone,) = World().seat(start=False)
    ann = await person_at(device, serve(), phone)
    await ann.press("Add bot")
    await expect(ann.page.locator("#seats li")).to_have_count(2)
    phone.do("join", name="Bob")
    await expect(ann.page.locator("#seats small")).to_have_text(["you, host", "", "you"])
    await expect(ann.page.locator("#seats")).not_to_contain_text("Bot 1")


async def test_no_choice_is_dropped_in_silence_while_the_connection_is_down(serve, device):
    ann, line = await device(serve()), {"up": True, "ends": []}

    def relay(page_end):
        server_end = page_end.connect_to_server()
        page_end.on_message(lambda text: line["up"] and server_end.send(text))
        line["ends"].append(page_end)

    async def hang_up():
        await line["ends"][-1].close()

    await ann.page.route_web_socket("**/ws", relay)
    await ann.host("Ann", bots=1)
    alert, doubt = ann.page.get_by_role("alert"), "may not have been done"
    line["up"] = False
    await ann.button("Add bot").press("Enter")  # The page cannot know yet that this goes nowhere.
    await hang_up()
    await expect(alert).to_contain_text(doubt)

    await ann.open("rules")
    await ann.type("A chip is worth", "$2")
    await ann.open("players")
    await ann.page.locator(".picker summary").press("Enter")
    await ann.page.locator(".picker button").nth(7).press("Enter")
    await expect(alert).to_be_empty()
    await ann.button(f"Remove {FIRST_BOT}").press("Enter")
    line["up"] = True
    await hang_up()
    await expect(ann.page.locator("#terms")).to_contain_text("$2.00")
    await expect(ann.page.locator(".picker button").nth(7)).to_have_attribute("aria-pressed", "true")
    await expect(alert).to_contain_text(doubt)
    await expect(ann.page.locator("#seats li")).to_have_count(2)
