"""Answers stay long enough to be read, and shown chances are there and add up."""

import re

from playwright.async_api import expect

from tests.support.bridge import person_at, table_of


async def test_an_answer_outlasts_the_next_roll_but_not_for_ever(serve, device):
    ann, phone = table_of("Bob")
    bob = await person_at(device, serve(), phone)
    await expect(bob.page.locator("#log .began")).to_have_count(1)
    await bob.page.keyboard.press("c")
    answer = bob.page.locator("#answer")
    await expect(answer).to_have_text("The pot is empty.")
    ann.do("roll")
    await expect(bob.page.locator("#log")).to_contain_text("Ann rolls")
    await expect(answer).to_have_text("The pot is empty.")
    await bob.page.clock.fast_forward(10_000)
    await expect(answer).to_be_empty()


async def test_shown_chances_are_back_after_a_reload(serve, device, devices):
    server = serve()
    (host,) = await devices.seated(server, start=False, show_odds=True)
    assert [await host.do("add_bot"), await host.do("start")] == [None, None]
    ann = await (await device(server)).resume(host.code, host.token)
    for _ in range(2):
        await expect(ann.page.locator("#seats")).to_contain_text(
            re.compile("38.*%.*6[12].*%"), timeout=90_000
        )
        await ann.page.reload()


async def test_a_team_has_its_chance_once(serve, device):
    (phone,) = table_of(bots=5, start=False, show_odds=True)
    assert phone.do("configure", rules={"chips": 1, "teams": True}) is None
    ann = await person_at(device, serve(), phone)
    await ann.press("Start")
    notes = ann.page.locator("#seats small", has_text="%")
    await expect(notes).to_have_text([re.compile(rf"team {n} \(.*%\)") for n in (1, 2)])


async def test_an_arabic_keyboard_rolls_and_names_a_game(serve, device):
    ann = await person_at(device, serve(), *table_of(bots=1))
    await expect(ann.roll).to_be_enabled()
    await ann.roll.dispatch_event("keydown", {"key": "ق", "code": "KeyR"})
    await expect(ann.log).to_contain_text("You roll")
    await ann.unfold("Are the dice fair?")
    async with ann.page.expect_request(re.compile(r"/games/12\.jsonl")):
        await ann.type("Game number", "١٢")
