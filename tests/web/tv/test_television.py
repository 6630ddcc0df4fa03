"""The television tells the whole game by itself."""

import re

import pytest
from playwright.async_api import expect

from tests.support.bridge import at_table, hold_clock, let_banners_pass, sees
from tests.support.pages import axe_findings
from tests.support.television import MISFITS, TRAIL_ENDS
from tests.support.world import World, throw

NAMES = ["Ben", "Grandma Rose", "Cy", "Maximilian", "Di", "فاطمة", "Ed", *(f"Guest {n}" for n in range(12))]
MIDDLES = """(nodes) => nodes.map((node) => {
  const { x, y, width, height } = node.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
})"""


@pytest.fixture
def watching(serve, device):
    async def watching(seats, **settings):
        world = World()
        ann, *_ = world.seat(*NAMES[: seats - 1], real_dice=True, rotate=False, **settings)
        return ann, await at_table(device, serve(), world.phone("TV"), television=True)

    return watching


async def middles(screen, selector):
    return [complex(*point) for point in await screen.page.locator(selector).evaluate_all(MIDDLES)]


@pytest.mark.parametrize("seats", [3, 8, 9, 20, *(pytest.param(n, marks=pytest.mark.full) for n in (4, 7))])
async def test_trails_lead_to_who_gets_the_chip_and_no_seat_moves_when_one_runs_out(watching, seats):
    ann, screen = await watching(seats, stake="$1", match=3)
    before = await middles(screen, ".seat")
    throw(ann, "...", "LRC")
    await sees(screen, screen.page.locator("#roller").get_by_text("Ben"))
    assert await middles(screen, ".seat") == before
    ends = await screen.page.locator("#trails line").evaluate_all(TRAIL_ENDS)
    assert [min(range(seats), key=lambda seat: abs(before[seat] - complex(*end))) for end in ends] == [2, 0]
    assert await screen.page.evaluate(MISFITS) == []


async def test_a_roll_off_shows_each_throw_and_the_one_to_beat(watching):
    ann, screen = await watching(4, rules={"chips": 1, "rolloff": True})
    throw(ann, "C", "C", "C", 5, 2)
    await sees(screen, "The throw to beat: 5, by Ann")
    for seat, pips in enumerate([5, 2, 0]):
        await expect(screen.page.locator(f"[data-seat='{seat}'] .thrown circle")).to_have_count(pips)
    await sees(screen, screen.page.locator(".thrown .die"))


async def test_three_wilds_say_who_took_the_pot_and_teams_have_their_colours(watching):
    ann, screen = await watching(6, rules={"die": "LCRW..", "teams": True})
    await hold_clock(screen)
    throw(ann, "CC.", "WWW")
    await sees(screen, "Three wilds! Ben takes the pot of 2 chips.")
    colours = await screen.page.locator(".seat .name").evaluate_all(
        "(nodes) => nodes.map((node) => getComputedStyle(node).backgroundColor)"
    )
    assert colours == colours[:2] * 3
    assert colours[0] != colours[1]


async def test_the_result_labels_its_columns_and_shows_the_next_seats_and_terms(watching):
    ann, screen = await watching(2, stake="$3", rules={"chips": 1})
    throw(ann, ".", "C")
    assert [ann.do("configure", stake="$1"), ann.do("start")] == [None, None]
    throw(ann, "C")
    assert [ann.do("join", name="Flo"), ann.do("configure", prize="pie")] == [None, None]
    await expect(screen.page.locator("#standings li")).to_have_text(
        ["TonightWinsNet", re.compile(r"Ann1up \$2\.00$"), re.compile(r"Ben1down \$2\.00$")]
    )
    await let_banners_pass(screen)
    for text in ("Next game:", "Prize: pie", "$2.00", "The seats, in turn order: Ann, Ben, Flo.", "Tonight"):
        await sees(screen, text)
    assert await screen.page.evaluate(MISFITS) == await axe_findings(screen.person) == []


async def test_sound_comes_on_with_any_key(watching):
    ann, screen = await watching(2)
    await screen.page.evaluate(
        """() => { const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (at) { window.sounded = true; start.call(this, at) } }"""
    )
    await sees(screen, "Press any key for sound")
    await screen.page.keyboard.press("ArrowDown")
    await expect(screen.page.get_by_text("Press any key for sound")).to_be_hidden()
    throw(ann, "L..")
    await screen.page.wait_for_function("() => window.sounded")
