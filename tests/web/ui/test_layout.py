"""What stays still, what stays in view, and what nothing may cover."""

import pytest
from playwright.async_api import expect

from tests.support.bridge import at_table, is_in_view, sees, settle
from tests.support.programs import until
from tests.support.world import World, throw


async def board(screen):
    await settle(screen.page)
    return await screen.page.locator("#board").bounding_box()


async def enlarge(screen, size):
    await screen.page.evaluate("(size) => { document.documentElement.style.fontSize = size }", size)


@pytest.mark.parametrize("seats", [pytest.param(4, marks=pytest.mark.full), 9])
async def test_the_board_does_not_move_between_turns(serve, device, seats):
    world = World(2)
    names = ["Great-grandmother Wilhelmina", *(f"Guest {n}" for n in range(seats - 2))]
    ann, *others = world.seat(*names, pace="instant", timer=600, stake="$1")
    screen = await at_table(device, serve(), ann)
    first = await board(screen)
    for turn in range(25):
        if turn == 5:
            others[1].do("chat", text="Good luck, everybody!")
        if turn % 4 == 1 and not ann.may_move:
            await screen.page.clock.fast_forward(21_000)
            await sees(screen, screen.page.locator("#nudge"))
            assert await is_in_view(screen.page.locator("#reactions button"))
            assert await board(screen) == first
        next(phone for phone in world.phones if phone.may_move).do("roll")
        if ann.game["phase"] == "over":
            break
        await expect(screen.page.locator("#log .rolled")).to_have_count(turn + 1)
        assert await board(screen) == first, turn


async def test_chat_and_answers_cover_no_seat_and_back_closes_an_answer(serve, device):
    ann, bob, *_ = World().seat("Bob", "Cy", "Di")
    screen = await at_table(device, serve(), ann)
    page = screen.page
    bob.do("chat", text="word " * 39)
    await sees(screen, page.locator("#banner span").first)
    for key in "s?":
        await page.keyboard.press(key)
        await expect(page.locator("#answer")).to_contain_text("3 chips")
        await board(screen)
        for part in await page.locator(".place .count, #roll, #reactions button, #tabs button").all():
            assert await is_in_view(part)
        await page.go_back()
        await expect(page.locator("#answer")).to_be_empty()
    assert (page.url.endswith("/t/12345678"), screen.person.loads) == (True, 1)


async def test_after_a_reload_no_roll_appears_and_the_first_tap_agrees(serve, device):
    ann, bob = World().seat("Bob")
    ann.do("propose", kind="equal")
    screen = await at_table(device, serve(), bob)
    await expect(screen.person.roll).to_be_focused()
    assert (await screen.person.roll.bounding_box())["width"] <= 1
    box = await screen.person.button("Agree as Bob").bounding_box()
    await screen.page.mouse.click(box["x"] + 20, box["y"] + 5, delay=100)
    await until(lambda: ann.game["phase"] == "over")


async def test_large_text_never_shrinks_the_board_or_hides_the_balance(serve, device):
    ann, _ = World().seat("Maximiliane", real_dice=True, stake="$12.25", match=3, rules={"chips": 1})
    throw(ann, "C")
    assert [ann.do("configure", real_dice=False), ann.do("start")] == [None, None]
    screen = await at_table(device, serve(), ann)
    sizes = []
    for size in ("100%", "125%", "150%", "200%"):
        await enlarge(screen, size)
        await board(screen)
        sizes.append(
            await screen.page.locator(".count").first.evaluate(
                "(n) => parseFloat(getComputedStyle(n).fontSize)"
            )
        )
        assert await is_in_view(screen.person.roll), size
    assert sizes == sorted(sizes)
    await enlarge(screen, "150%")
    await screen.person.open("score")
    await sees(screen, screen.page.locator("#standings-table").get_by_text("up $12.25"))


async def test_a_large_teams_result_leaves_room_for_what_one_pays(serve, device):
    world = World()
    ann, *_ = world.seat(
        *(f"Guest number {n}" for n in range(39)),
        real_dice=True,
        stake="$1",
        rules={"chips": 1, "teams": True},
    )
    throw(ann, *"C." * 19, "C")
    await sees(await at_table(device, serve(), ann), "You pay")


async def test_the_result_differs_for_the_winner_tells_of_a_streak_and_leads_to_the_table(serve, device):
    ann, bob = World().seat("Bob", real_dice=True, rotate=False, stake="$1", rules={"chips": 1})
    throw(ann, "C")
    ann.do("start")
    throw(ann, "C")
    loser, winner = [await at_table(device, serve(), phone) for phone in (ann, bob)]
    for text in (
        "Bob has won 2 games in a row.",
        "Next game:",
        "This game",
        "Tonight",
        "down $2.00",
    ):
        await sees(loser, text)
    await sees(winner, "You have won 2 games in a row.")
    await expect(winner.page.locator("#result")).to_have_css("border-color", "rgb(255, 201, 51)")
    await expect(loser.page.locator("#result")).not_to_have_css("border-color", "rgb(255, 201, 51)")
    await loser.person.press("See the table")
    await sees(loser, "👑")
    await loser.person.press("See the result")
    await sees(loser, "Bob wins the game")
    await loser.person.press("See the table")
    await loser.page.go_back()
    await sees(loser, "Bob wins the game")


async def test_the_result_tells_of_a_comeback(serve, device):
    ann, *_ = World().seat("Bob", "Cy", real_dice=True)
    throw(ann, "LLR", "...", "L..", ".", "CCC", "CCC", ".", "CC")
    screen = await at_table(device, serve(), ann)
    for text in ("You came back from no chips.", "The biggest comeback: Ann"):
        await sees(screen, text)
    await expect(screen.page.locator("#comeback")).to_contain_text("The biggest comeback: Ann")


async def test_the_board_stays_still_for_a_long_name_on_a_shared_phone(serve, device):
    (ann,) = World().seat(start=False, pace="instant", rules={"chips": 9})
    assert [ann.do("join", name="Great-grandmother Wilhelmina"), ann.do("start")] == [None, None]
    screen = await at_table(device, serve(), ann)
    first = await board(screen)
    ann.do("roll")
    await expect(screen.person.roll).to_contain_text("Wilhelmina")
    assert await board(screen) == first


async def test_a_tap_on_ones_own_picture_changes_it(serve, device):
    ann, _ = World().seat("Bob")
    screen = await at_table(device, serve(), ann)
    await screen.page.locator(".place.own").click()
    await screen.person.press("🍉")
    await expect(screen.page.locator(".place.own .avatar")).to_have_text("🍉")
    assert ann.events("rolled") == []


async def test_start_keeps_a_half_made_order_and_a_shuffle_can_be_undone(serve, device):
    ann, *_ = World().seat("Bob", "Cy", "Di", "Ed", start=False)
    person = (await at_table(device, serve(), ann)).person
    seats = person.page.locator("#seats b")
    await person.open("players")
    for _ in range(2):
        await person.press("Shuffle the seats")
    await expect(seats).not_to_have_text(["Ann", "Bob", "Cy", "Di", "Ed"])
    await person.press("Undo the shuffle")
    await expect(seats).to_have_text(["Ann", "Bob", "Cy", "Di", "Ed"])
    await person.press("Seat as in the room")
    for name in ("Ed", "Cy"):
        await person.page.locator("#order button", has_text=name).press("Enter")
    await person.press("Start")
    await until(lambda: ann.game)
    assert ann.table["setup"]["names"] == ["Ed", "Cy", "Ann", "Bob", "Di"]
