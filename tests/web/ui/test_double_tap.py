"""A control that comes under the finger does not take the second tap of a double tap."""

import pytest
from playwright.async_api import expect

from tests.support.bridge import Bridge, table_of
from tests.support.pages import FIRST_BOT, play_out
from tests.support.programs import until
from tests.support.taps import check_taps


@pytest.fixture(
    params=[(0.56, "reduce"), pytest.param((0.27, "no-preference"), marks=pytest.mark.full)],
    ids=["slow", "quick"],
)
async def tapping(request, serve, device):
    gap, motion = request.param
    ann = await device(serve(), reduced_motion=motion)
    return ann, lambda name, sends: check_taps(ann, ann.button(name), gap, sends)


async def test_from_the_front_to_a_second_game(tapping):
    ann, twice = tapping
    await ann.page.goto(ann.origin)
    await ann.control("Your name").fill("Ann")
    await twice("New table", sends=["hello"])
    await twice("Add bot", sends=["add_bot"])
    await ann.share_with("Kid")
    await ann.customize()
    await ann.type("Chips each", "2")  # The game is short, but outlasts its first roll.
    await ann.shut()
    await twice("Players", sends=[])
    await expect(ann.button("Players")).to_have_attribute("aria-expanded", "true")
    await twice(f"Remove {FIRST_BOT}", sends=["remove"])
    await twice("Close", sends=[])
    await twice("Start", sends=["start"])
    await twice("Roll for Ann", sends=["roll"])
    await play_out(ann, move=lambda person: person.page.keyboard.press("r"))
    await twice("Play again", sends=["start"])


async def test_real_dice_a_wild_an_offer_and_the_last_roll(tapping):
    ann, twice = tapping
    (phone,) = table_of(start=False, real_dice=True, rules={"die": "wild", "chips": 1})
    assert [phone.do("join", name=name) for name in ("Bob", "Cy")] == [None, None]
    await Bridge(ann, phone).open()
    await twice("Start", sends=["start"])
    await twice("wild", sends=["roll"])
    await twice("Take from Bob (1)", sends=["take"])
    await ann.unfold("End the game early")
    await twice("Offer the equal split", sends=["propose"])
    await twice("No, play on", sends=["answer"])
    await twice("center", sends=["roll"])
    await expect(ann.page.locator("#headline")).to_contain_text("Ann wins")
    await twice("Undo", sends=["undo"])
    await ann.press("center")
    await twice("Play again", sends=["start"])
    await ann.press("Undo")
    await expect(ann.page.locator("#prompt")).to_contain_text("Cy")
    assert ann.game["chips"] == [2, 0, 1]


async def test_play_now_and_join(tapping):
    ann, twice = tapping
    await ann.page.goto(ann.origin)
    await twice("Play now", sends=["hello", "add_bot", "add_bot", "add_bot", "start"])
    await ann.page.evaluate("localStorage.clear()")
    await ann.page.reload()
    await ann.control("Your name").fill("Bob")
    await twice("Join", sends=["join"])
    await expect(ann.page.locator(".sheet.open")).to_have_count(0)


async def test_the_keypad_the_keyboard_and_a_tap_elsewhere_are_not_held_up(serve, device):
    ann = await (await device(serve())).host("Ann")
    await ann.share_with("Bob")
    await ann.unfold("More rules")
    await ann.control("Real dice").check()
    await ann.press("Start")
    await check_taps(ann, ann.button("dot"), 0.1, ["roll"], times=3)
    for name in ("left", "center", "center", "Players", "Rules"):
        await ann.button(name).click(force=True)  # which does not wait for a held control
    await until(lambda: [event["faces"] for event in ann.events("rolled")] == ["...", "LCC"])
    await expect(ann.button("Rules")).to_have_attribute("aria-expanded", "true")
    await ann.page.keyboard.press("Escape")
    await ann.page.keyboard.press("Enter")  # on the tab that was just tapped
    await expect(ann.button("Rules")).to_have_attribute("aria-expanded", "true")


async def test_a_script_that_waits_for_a_held_control_loses_no_press(serve, device):
    ann = await (await device(serve())).host("Ann")
    for name in ("Add bot", "Add bot", "Add bot", "Start", "Roll"):
        await ann.press(name)
    await expect(ann.log).to_contain_text("You roll")
    assert len(ann.game["chips"]) == 4


async def test_a_tap_after_scrolling_a_sheet_is_a_new_one(serve, device):
    ann = await (await device(serve())).host("Ann")
    await ann.unfold("More rules", "Manage the table")
    labels = ("Take turns at going first", "Real dice", "Show chances all the time")
    for label in labels:
        await ann.control(label).evaluate("box => box.scrollIntoView({ block: 'end' })")
        await ann.control(label).click(force=True)  # which does not wait for a held control
    await until(lambda: sum(message["type"] == "configure" for message in ann.sent) == len(labels))


async def test_on_a_shared_phone_a_slow_second_tap_does_not_roll_for_the_next_person(serve, device):
    (phone,) = table_of(start=False, rules={"chips": 9})
    assert [phone.do("join", name="Kid"), phone.do("start")] == [None, None]
    ann = (await Bridge(await device(serve()), phone).open()).person
    await check_taps(ann, ann.roll, 0.9, ["roll"])
    await ann.press("Roll for Kid")
    await until(lambda: len(ann.events("rolled")) == 2)
