"""Answers stay long enough to be read, and shown chances are there and add up."""

import re

from playwright.async_api import expect


async def test_an_answer_outlasts_the_next_roll_but_not_for_ever(serve, device):
    server = serve()
    ann = await (await device(server)).host("Ann")
    bob = await device(server)
    await bob.page.clock.install()
    await bob.join(ann, "Bob")
    await ann.press("Start")
    await expect(bob.page.locator("#log .began")).to_have_count(1)
    await bob.page.keyboard.press("c")
    answer = bob.page.locator("#answer")
    await expect(answer).to_have_text("The pot is empty.")
    await ann.roll.click()
    await expect(bob.page.locator("#log")).to_contain_text("Ann rolls")
    await expect(answer).to_have_text("The pot is empty.")
    await bob.page.clock.fast_forward(10_000)
    await expect(answer).to_be_empty()


async def test_shown_chances_are_back_after_a_reload(serve, device):
    ann = await (await device(serve())).host("Ann", bots=1)
    await ann.unfold("More rules")
    await ann.control("Show chances all the time").check()
    await ann.shut()
    await ann.press("Start")
    for _ in range(2):
        await expect(ann.page.locator("#seats")).to_contain_text(
            re.compile("38.*%.*6[12].*%"), timeout=90_000
        )
        await ann.page.reload()


async def test_a_team_has_its_chance_once(serve, device):
    ann = await (await device(serve())).host("Ann", bots=5)
    await ann.unfold("More rules")
    await ann.type("Chips each", "1")
    await ann.control("Teams").check()
    await ann.control("Show chances all the time").press("Space")  # it scrolls to under the last tap
    await ann.shut()
    await ann.press("Start")
    notes = ann.page.locator("#seats small", has_text="%")
    await expect(notes).to_have_text([re.compile(rf"team {n} \(.*%\)") for n in (1, 2)], timeout=90_000)


async def test_an_arabic_keyboard_rolls_and_names_a_game(serve, device):
    ann = await (await device(serve())).host("Ann", bots=1)
    await ann.press("Start")
    await expect(ann.roll).to_be_enabled()
    await ann.roll.dispatch_event("keydown", {"key": "ق", "code": "KeyR"})
    await expect(ann.log).to_contain_text("You roll")
    await ann.unfold("Are the dice fair?")
    async with ann.page.expect_request(re.compile(r"/games/12\.jsonl")):
        await ann.type("Game number", "١٢")
