"""A listener hears their turn soon, and misses no chip of their own."""

from playwright.async_api import expect

from tests.support.bridge import at_table, person_at, table_of
from tests.support.world import World, throw

LETTERS_A_SECOND = 15


async def test_between_two_turns_among_bots_there_is_little_to_hear(serve, device):
    (phone,) = table_of(bots=7, rules={"chips": 9})
    ann = await person_at(device, serve(), phone)
    for _ in range(4):
        await ann.page.keyboard.press("r")
        await expect(ann.roll).to_be_disabled()
        phone.world.wait(30)
        await expect(ann.roll).to_be_enabled()
    told, log = await ann.told(), await ann.log.inner_text()
    turns = told.split("Your turn")[1:-1]
    assert (len(turns), log.count(" rolls ")) == (4, 28)
    assert len(told) < len(log) / 2
    assert max(len(turn) for turn in turns) < 20 * LETTERS_A_SECOND
    for own in ("You roll", "You get"):
        assert told.count(own) == log.count(own) > 0


async def test_a_persons_roll_is_told_in_full_when_the_voice_is_free(serve, device):
    ann, bob = table_of("Bob", real_dice=True)
    screen = await at_table(device, serve(), bob)
    await screen.page.keyboard.press("Shift")  # A key stops a screen reader.
    throw(ann, "C..")
    assert await screen.person.log.locator(".rolled").inner_text() in await screen.person.told()


async def test_a_guest_who_joins_by_a_link_can_roll_with_space_and_hears_whom_to_pay(serve, device):
    world = World()
    (ann,) = world.seat(start=False, pace="instant", stake="$1", rules={"chips": 1})
    bob = await person_at(device, serve(), guest := world.phone("Bob"))
    await bob.page.clock.fast_forward(2000)  # He reads the terms.
    await bob.type("Your name", "Bob")
    await expect(bob.roll).to_be_focused()
    assert [ann.do("configure", first="named", starter="Bob"), ann.do("start")] == [None, None]
    await expect(bob.roll).to_be_enabled()
    await bob.page.keyboard.press("Space")
    await expect(bob.log).to_contain_text("You roll")
    await bob.page.keyboard.press("Tab")
    await expect(bob.button("Pot")).to_be_focused()
    world.play_out(ann)
    await expect(bob.page.locator("#result")).to_be_visible()
    (debt,) = guest.payments
    assert {"Bob pays Ann $1.00.": "You pay Ann", "Ann pays Bob $1.00.": "Ann pays you"}[
        debt
    ] in await bob.told()
