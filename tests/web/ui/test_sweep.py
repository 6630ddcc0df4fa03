"""On every screen and at every size, each text is whole and uncovered, and the button that is due is in view."""

import pytest
from playwright.async_api import expect

from tests.support.bridge import Bridge, settle
from tests.support.programs import ROOT
from tests.support.world import World, throw

FAULTS = (ROOT / "tests" / "support" / "legibility.js").read_text()

NAMES = ["Christopher Junior", "Great-grandmother Wilhelmina", "Maximiliane", "Bo", "عبد الرحمن"]
WIDE, NARROW = "DejaVu Sans, Verdana", "Liberation Sans Narrow, Arial Narrow, Liberation Sans"

SCREENS = [(320, 568), (390, 844), (533, 290), (844, 390), (960, 520), (820, 1180), (1920, 1080)]
EVERY_SIZE = [(*screen, text) for screen in SCREENS for text in (100, 150, 200)]
HARDEST = [(320, 568, 100), (320, 568, 200), (533, 290, 100)]
TELEVISIONS = [(960, 540, 100), (1280, 720, 100), (1920, 1080, 100)]

SET_FONT = """(() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("body { font-family: %s, sans-serif !important }");
  document.adoptedStyleSheets = [sheet];
})();"""


class Sweep:
    def __init__(self, person, sizes):
        self.person, self.page, self.sizes, self.faults = person, person.page, sizes, {}

    async def visit(self, phone, television=False):
        await self.page.goto("about:blank")
        await self.page.unroute_all()
        self.screen = await Bridge(self.person, phone).open(television)

    async def check(self, moment, *awaited):
        for width, height, text in self.sizes:
            await self.page.set_viewport_size({"width": width, "height": height})
            await self.page.evaluate(
                "(size) => { document.documentElement.style.fontSize = size }", f"{text}%"
            )
            await settle(self.page)
            for fault in await self.page.evaluate(FAULTS, awaited):
                self.faults.setdefault(f"{moment}: {fault}", []).append(f"{width}x{height} {text}%")

    async def check_sheets(self, moment):
        for tab in await self.page.locator("[aria-controls]:visible").all():
            await tab.press("Enter")
            await self.page.evaluate(
                "document.querySelectorAll('.open details').forEach((d) => { d.open = true })"
            )
            await self.check(f"{moment}, {await tab.get_attribute('id')}")
        await self.person.shut()


def roll(world, times=1):
    for _ in range(times):
        next(phone for phone in world.phones if phone.may_move).move()
        world.settle()


async def entrance(sweep):
    await sweep.page.goto(sweep.person.origin)
    await expect(sweep.page.locator("#play-now")).to_be_visible()
    await sweep.check("front page")
    await sweep.page.locator("#create").press("Enter")
    await expect(sweep.page.locator("#alert p")).to_be_visible()
    await sweep.check("no name", "#name")
    world = World()
    world.seat(*NAMES, start=False, stake="$12.25", rules={"die": "wild"})
    await sweep.visit(world.phone("Guest"))
    await sweep.check("door", "#join")


async def lobby(sweep):
    ann, guest, *_ = World().seat(*NAMES, *(f"Cousin {n}" for n in range(7)), start=False, pace="instant")
    await sweep.visit(ann)
    await sweep.check("lobby", "#start")
    assert ann.do("configure", stake="$12.25", match=3, rules={"die": "wild", "rolloff": True}) is None
    await sweep.check("lobby with a stake", "#start")
    await sweep.check_sheets("lobby")
    await sweep.visit(guest)
    await sweep.check("stake", "#ante .primary")


async def game(sweep):
    world = World(2)
    ann, chris, *_ = world.seat(*NAMES, pace="instant", stake="$12.25", timer=600)
    await sweep.visit(ann)
    await sweep.check("own turn", "#roll")
    roll(world)
    await sweep.check("another's turn")
    await sweep.page.clock.fast_forward(130_000)
    await expect(sweep.page.locator("#roll-for")).to_be_visible()
    await sweep.check("slow turn", "#nudge", "#roll-for")
    roll(world, 5)
    chris.do("chat", text="Good luck to all of you, and may the best of us win!")
    await sweep.check("chat", "#roll")
    assert chris.do("propose", kind="equal") is None
    await sweep.check("offer", "#offer .primary")


async def shared_phone(sweep):
    (ann,) = World().seat(start=False, pace="instant", real_dice=True, rules={"die": "wild"})
    assert [*(ann.do("join", name=name) for name in NAMES), ann.do("start")] == [None] * 6
    await sweep.visit(ann)
    throw(ann, "LCR")
    await sweep.check("real dice", "#keys")
    throw(ann, "W.C")
    await sweep.check("choice", "#targets button")
    assert [ann.do("call_off"), ann.do("configure", real_dice=False), ann.do("start")] == [None] * 3
    await sweep.check("shared phone", "#roll")


async def ending(sweep):
    ann, *_ = World().seat(*NAMES, pace="instant", real_dice=True, stake="$12.25", rules={"chips": 1})
    await sweep.visit(ann)
    await sweep.page.keyboard.press("Tab")
    throw(ann, *"C.CCCC")
    await sweep.check("result", "#start")
    await sweep.check_sheets("result")
    assert ann.do("finish") is None
    await sweep.check("evening", "#copy-summary")


async def crowd(sweep):
    world = World(1)
    ann, *_ = world.seat(*NAMES, *(f"Cousin {n}" for n in range(34)), pace="instant", start=False)
    await sweep.visit(ann)
    await sweep.check("lobby of forty", "#start")
    ann.do("start")
    roll(world, 40)
    await sweep.check("game of forty", "#roll")


async def television(sweep):
    world = World(2)
    ann, *_ = world.seat(*NAMES, pace="instant", stake="$12.25", start=False)
    sweep.sizes = TELEVISIONS[: len(sweep.sizes) // 3]
    await sweep.visit(world.phone("TV"), television=True)
    await sweep.check("television's lobby")
    ann.do("start")
    roll(world, 7)
    await sweep.check("television's game")
    world.play_out(ann)
    await expect(sweep.page.locator("#winner")).to_be_visible()
    await sweep.check("television's result")
    ann.do("finish")
    await sweep.check("television's evening")


@pytest.mark.parametrize("walk", [entrance, lobby, game, shared_phone, ending, crowd, television])
@pytest.mark.parametrize(
    ("language", "font", "sizes"),
    [
        pytest.param("fr", WIDE, HARDEST, id="hardest"),
        pytest.param("de", WIDE, EVERY_SIZE, id="de-wide", marks=pytest.mark.full),
        pytest.param("ar", WIDE, EVERY_SIZE, id="ar-wide", marks=pytest.mark.full),
        pytest.param("fr", NARROW, EVERY_SIZE, id="fr-narrow", marks=pytest.mark.full),
    ],
)
async def test_nothing_is_cut_or_covered(serve, device, walk, language, font, sizes):
    person = await device(serve(), locale=language)
    await person.page.clock.install()
    await person.page.add_init_script(SET_FONT % font)
    await walk(sweep := Sweep(person, sizes))
    assert not sweep.faults, "\n".join(f"{fault} at {', '.join(at)}" for fault, at in sweep.faults.items())
