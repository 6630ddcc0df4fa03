"""A roll on the screen, step by step, with the page's clock held still between the steps."""

import copy
import itertools

import pytest
from playwright.async_api import expect

from leftrightcenter.table.dealer import auto_move
from leftrightcenter.table.dice import fresh_dice
from tests.support.bridge import at_table, hold_clock, is_in_view, sees
from tests.support.pages import MOVING
from tests.support.programs import until
from tests.support.world import World, throw

FRAME = """() => {
  const texts = (selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent);
  const poses = [...document.querySelectorAll("#dice .slot")].map((slot) => slot.classList[1][0]).join("");
  return [poses, texts("[data-seat] .count").join(""), texts("#pot b")[0], texts("#last")[0]];
}"""
MOVED = """() => { const animate = Element.prototype.animate; window.moved = new Set();
  Element.prototype.animate = function (...given) {
    moved.add(this.className || this.id); return animate.apply(this, given) };
}"""


def table_where_ann_rolls(faces, *others, **settings):
    for seed in itertools.count():
        world = World(seed)
        ann, *rest = world.seat(*others, **settings)
        coming = fresh_dice(copy.copy(world.dice).randbytes)
        if auto_move(world.nodes[0].room.journal.table, coming).faces == faces:
            return ann, *rest
    return None


async def frames(screen, until_text):
    """Each different state of the table, as time passes in small steps."""
    seen = []
    for _ in range(2000):
        frame = await screen.page.evaluate(FRAME)
        seen += [frame] * (seen[-1:] != [frame])
        if until_text in frame[3]:
            break
        await screen.page.clock.run_for(25)
    return seen


def rolls_sent(screen):
    return sum(message["type"] == "roll" for message in screen.sent)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
@pytest.mark.parametrize("television", [False, True])
async def test_each_die_lands_and_moves_its_chip_in_turn(serve, device, motion, television):
    ann, bob, _ = table_where_ann_rolls("L.C", "Bob", "Cy")
    watcher = ann.world.phone("TV") if television else bob
    screen = await at_table(device, serve(), watcher, television, reduced_motion=motion)
    await sees(screen, "Ann goes first.")
    await screen.page.evaluate(MOVED)
    await hold_clock(screen)
    ann.do("roll")
    await expect(screen.page.locator(".tumbling")).to_have_count(3)
    assert bool(await screen.page.evaluate("document.getAnimations().length")) == (motion != "reduce")
    assert (await frames(screen, "Ann rolls"))[:-1] == [
        ["ttt", "333", "0", "Ann: …"],
        ["ltt", "233", "0", "Ann: left…"],
        ["llt", "233", "0", "Ann: left, dot…"],
        ["llt", "243", "0", "Ann: left, dot…"],
        ["lll", "143", "0", "Ann: left, dot, center"],
        ["lll", "143", "1", "Ann: left, dot, center"],
    ]
    moved = set(await screen.page.evaluate("[...moved]"))
    assert moved >= {"dice", "chip", "chip kept", "count"} if motion != "reduce" else moved == set()


@pytest.mark.parametrize("gesture", ["button", "tap", "flick"])
async def test_the_dice_wait_on_the_felt_and_tumble_before_the_table_has_answered(serve, device, gesture):
    ann, _ = table_where_ann_rolls("...", "Bob")
    screen = await at_table(device, serve(), ann, **MOVING)
    page, screen.held = screen.page, []
    await expect(page.locator("#dice .waiting")).to_have_count(3)
    box = await page.locator("#pot").bounding_box()
    if gesture == "button":
        await screen.person.roll.click()
    else:
        await page.mouse.move(box["x"], box["y"] + 40)
        await page.mouse.down()
        await page.mouse.move(box["x"], box["y"] + (-60 if gesture == "flick" else 40))
        await page.mouse.up()
    await expect(page.locator("#dice .tumbling")).to_have_count(3)
    await expect(page.locator("#last")).to_have_text("Ann: …")
    await until(lambda: screen.held)
    screen.release()
    await page.clock.run_for(2500)
    await sees(screen, "You roll dot, dot, dot.")
    assert rolls_sent(screen) == 1


@pytest.mark.parametrize(
    ("locale", "letters"),
    [
        ("en-US", "LCR"),
        pytest.param("fr-FR", "GCD", marks=pytest.mark.full),
        pytest.param("ja-JP", "左中右", marks=pytest.mark.full),
        ("ar-EG", ["يسار", "وسط", "يمين"]),
    ],
)
async def test_the_faces_carry_their_letters_in_the_players_language(serve, device, locale, letters):
    ann, _ = World().seat("Bob", real_dice=True, rules={"chips": 4})
    throw(ann, "LCR")
    screen = await at_table(device, serve(), ann, locale=locale)
    await expect(screen.page.locator("#dice text")).to_have_text(list(letters))


async def test_real_dice_never_wait_for_the_picture(serve, device):
    ann, _ = World().seat("Bob", real_dice=True, pace="relaxed", rules={"chips": 1})
    screen = await at_table(device, serve(), ann, **MOVING)
    await hold_clock(screen)
    throw(ann, ".", "C")
    await expect(screen.page.locator("#headline")).to_contain_text("You win")


async def test_the_result_comes_with_play_again_which_takes_no_tap_at_first(serve, device):
    ann, _ = table_where_ann_rolls("C", "Bob", rules={"chips": 1})
    screen = await at_table(device, serve(), ann)
    page, again = screen.page, screen.person.button("Play again")
    await sees(screen, "This roll can end it!")
    await hold_clock(screen)
    ann.do("roll")
    await expect(page.locator(".tumbling")).to_have_count(1)
    await page.clock.run_for(1000)  # An ordinary roll of one die is over by now.
    await expect(page.locator(".tumbling")).to_have_count(1)
    await page.clock.run_for(1000)
    for text in ("👑", "Bob wins the game!"):
        await sees(screen, text)
    assert not await is_in_view(page.get_by_text("Your turn"))
    await expect(again).to_be_hidden()
    await page.clock.run_for(1400)
    await sees(screen, "Bob wins the game and the pot")
    await expect(again).to_be_disabled()
    await page.clock.run_for(1300)
    await expect(again).to_be_enabled()


async def test_a_player_without_chips_sees_who_can_bring_them_back_and_then_a_moment(serve, device):
    ann, *_ = World().seat("Bob", "Cy", "Di", real_dice=True)
    screen = await at_table(device, serve(), ann)
    throw(ann, "CCC")
    await sees(screen, "Still in! Bob or Di can bring you back.")
    await expect(screen.page.locator(".lifeline")).to_have_count(2)
    await expect(screen.page.locator(".own .avatar")).to_have_css("filter", "none")
    throw(ann, "CCC", "...")
    await sees(screen, "Still in! Di can bring you back.")
    await hold_clock(screen)
    throw(ann, "L..")
    await sees(screen, screen.page.locator("#moment").get_by_text("You are back in the game."))
    await screen.page.clock.run_for(2000)
    assert not await is_in_view(screen.page.locator("#moment p, .lifeline"))


async def test_bots_react_now_and_then_and_every_screen_sees_the_same(serve, device):
    world, server = World(4), serve()
    (ann,) = world.seat(start=False, real_dice=True)
    for _ in range(3):
        ann.do("add_bot", named=True)
    screens = [await at_table(device, server, ann), await at_table(device, server, world.phone("TV"), True)]
    for screen in screens:
        await screen.page.evaluate(
            """() => { window.risen = []; new MutationObserver((changes) => {
              for (const { addedNodes: [node] } of changes)
                if (node?.matches(".reaction")) risen.push(node.textContent);
            }).observe(document.querySelector("#flights"), { childList: true }) }"""
        )
    ann.do("start")
    while ann.game["phase"] != "over":
        ann.move() if ann.may_move else world.wait(world.nodes[0].wake_at - world.now)
        world.settle()
        for screen in screens:
            await expect(screen.page.locator("#pot b")).to_have_text(str(ann.game["pot"]))
    for screen in screens:
        await expect(screen.page.locator("body")).to_have_attribute("data-screen", "result")
    on_phone, on_television = [await screen.page.evaluate("risen") for screen in screens]
    assert on_phone == on_television
    assert 0 < len(on_phone) < len(ann.events("rolled")) / 2


async def test_the_chances_do_not_give_a_roll_away(serve, device):
    ann, bob = table_where_ann_rolls("CC.", "Bob", show_odds=True)
    screen = await at_table(device, serve(), bob)
    chances = screen.page.locator(".chance")
    await expect(chances).to_have_text(["50%", "50%"])
    await hold_clock(screen)
    ann.do("roll")
    assert bob.heard[-1]["labels"] == ["33%", "67%"]
    await frames(screen, "center, center…")
    await expect(chances).to_have_text(["50%", "50%"])
    await frames(screen, "Ann rolls")
    await expect(chances).to_have_text(["33%", "67%"])
