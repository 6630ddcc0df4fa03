"""The table itself: names, trails, the pot, suspense, pictures and reactions."""

import itertools
import re

import pytest
from playwright.async_api import expect

from tests.support.bridge import at_table, person_at, settle
from tests.support.pages import DESKTOP, PHONE
from tests.support.programs import until
from tests.support.television import TRAIL_ENDS
from tests.support.world import World, throw

BOXES = """(nodes) => nodes.map((node) => ({ ...node.getBoundingClientRect().toJSON(),
  text: node.textContent, cut: node.scrollWidth > node.clientWidth }))"""
QUARTER_TURNS = """(nodes) => nodes.map((node) => new DOMMatrix(getComputedStyle(node).transform))
  .map(({ a, b }) => (Math.round(Math.atan2(b, a) / (Math.PI / 2)) + 4) % 4)"""
TALL = {"width": 390, "height": 844}
FAMILY = ["Guadalupe", "Grandma Rose", "Grandma Ruth", "Maximilian", "فاطمة", "Uncle Bob", "奶奶", "Jo"]
LARGE_TABLE = [*FAMILY, "Christopher", "Christina", "Ann", "Bartholomew", "Li", "Mohammed", "Olivia", "Noah"]
LARGE_TABLE += ["Emma", "Sofía", "Zoë", "Will"]


def tell(screen, kind, **fields):
    assert screen.phone.do(kind, **fields) is None


async def one_phone(device, server, names, settings=None, **options):
    """It holds every seat, and has real dice."""
    (phone,) = World().seat(start=False, pace="instant")
    if names[0] != "Ann":
        assert [phone.do("join", name=names[0]), phone.do("remove", name="Ann")] == [None, None]
    for name in names[1:]:
        assert phone.do("join", name=name) is None
    assert phone.do("configure", real_dice=True, **settings or {}) is None
    return await at_table(device, server, phone, **options)


async def play(screen, *rolls):
    if not screen.phone.game:
        tell(screen, "start")
    throw(screen.phone, *rolls)
    await expect(screen.page.locator(".count")).to_have_text([str(n) for n in screen.phone.game["chips"]])


async def boxes(person, selector):
    return await person.page.locator(selector).evaluate_all(BOXES)


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) > 0.5


def middle(box):
    return complex(box["left"] + box["right"], box["top"] + box["bottom"]) / 2


async def check_names(person, names, size=PHONE):
    await person.page.set_viewport_size(size)
    await expect(person.page.locator("[translate=no] > bdi.tag")).to_have_count(len(names))
    await settle(person.page)
    tags, [board], things = [
        await boxes(person, part) for part in (".tag", "#board", ".place > *, #dice .die, #pot")
    ]
    shown = [tag["text"].replace("\n", " ") for tag in tags]
    assert len(set(shown)) == len(names), shown
    assert len(names) > len(FAMILY) or shown == names, shown
    assert [tag["text"] for tag in tags if tag["cut"]] == []
    pairs = [*itertools.combinations(tags, 2), *itertools.product(tags, things)]
    assert [(a["text"], b["text"]) for a, b in pairs if overlap(a, b)] == []
    assert all(board["left"] - 1 <= tag["left"] and tag["right"] <= board["right"] + 1 for tag in tags)


async def test_names_are_whole_where_there_is_room_and_nothing_covers_them(serve, device):
    ann = await one_phone(device, serve(), LARGE_TABLE[:1])
    for seats in range(2, len(LARGE_TABLE) + 1):
        tell(ann, "join", name=LARGE_TABLE[seats - 1])
        await check_names(ann, LARGE_TABLE[:seats], PHONE if seats <= 13 else DESKTOP)
    await play(ann, *["CCC"] * (len(LARGE_TABLE) - 1))
    await expect(ann.page.locator(".badge").last).to_have_text("👑")
    await check_names(ann, LARGE_TABLE, DESKTOP)


async def test_names_that_must_be_cut_keep_what_tells_them_apart(serve, device):
    names = [f"Great-great-grandmother {letter}nna" for letter in "ABCDEFGHIJKLMNOPQRST"]
    ann = await one_phone(device, serve(), names, size=TALL)
    await play(ann)
    await settle(ann.page)
    shown = await ann.page.locator(".tag").all_text_contents()
    assert all(name[-4] in text[1:] for name, text in zip(names, shown, strict=True)), shown


async def test_the_table_takes_most_of_a_phone(serve, device):
    ann, *_ = World().seat("Bob", "Cy", "Di", stake="$1")
    screen = await at_table(device, serve(), ann, size=TALL)
    await settle(screen.page)
    [board] = await boxes(screen, "#board")
    assert board["height"] >= 0.6 * TALL["height"]


async def test_a_flat_tablet_turns_each_name_to_its_seat_and_lays_the_dice_before_the_roller(serve, device):
    ann = await device(serve(), {"width": 820, "height": 1180}, has_touch=True, is_mobile=True)
    await ann.page.goto(ann.origin)
    await ann.control("Your name").fill("Ann")
    await ann.press("Pass and play")
    await ann.type("The other player’s name", "Bob, Cy, Di")
    await ann.press("Start")
    for seat in (0, 1):
        await expect(ann.roll).to_be_enabled()
        await settle(ann.page)
        [dice], places = await boxes(ann, "#dice"), await boxes(ann, ".place")
        assert min(range(4), key=lambda other: abs(middle(places[other]) - middle(dice))) == seat
        await ann.page.keyboard.press("r")
        await expect(ann.log.locator(".rolled")).to_have_count(seat + 1)
    assert await ann.page.locator(".tag").evaluate_all(QUARTER_TURNS) == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("seats", "rules", "rolls", "receivers"),
    [
        (4, {}, ["...", "...", "RL."], [1, 3]),
        (2, {}, ["...", "LR."], [0, 0]),
        (4, {"knockout": True}, ["...", "CCC", "...", "...", "LR."], [2, 3]),
        (4, {"reserve": 4}, ["...", "CR."], [0]),
    ],
)
async def test_a_trail_leads_to_who_gets_the_chip(serve, device, seats, rules, rolls, receivers):
    ann = await one_phone(device, serve(), FAMILY[:seats], {"rules": rules})
    await play(ann, *rolls)
    for _ in ("as rolled", "after a reload"):
        trails = ann.page.locator("#trails line")
        await expect(trails).to_have_count(len(receivers))
        places = [middle(place) for place in await boxes(ann, ".place")]
        for end, seat in zip(await trails.evaluate_all(TRAIL_ENDS), receivers, strict=True):
            assert min(places, key=lambda place: abs(place - complex(*end))) == places[seat]
        await ann.page.reload()


async def test_a_finished_game_stays_on_the_board_whoever_came_or_went(serve, device):
    ann = await one_phone(device, serve(), ["Ann", "Bob", "Cy"])
    await play(ann, "CCC")
    faces = await ann.page.locator(".place .avatar").all_text_contents()
    tell(ann, "join", name="Di")
    await play(ann, "CCC")
    tell(ann, "remove", name="Bob")
    await expect(ann.page.locator("#seats li")).to_have_count(3)
    await expect(ann.page.locator(".tag")).to_have_text(["Ann", "Bob", "Cy"])
    await expect(ann.page.locator(".count")).to_have_text(["0", "0", "3"])
    await expect(ann.page.locator(".badge")).to_have_text(["", "🚪", "👑"])
    await expect(ann.page.locator("#pot b")).to_have_text("6")
    await expect(ann.page.locator(".place .avatar")).to_have_text(faces)
    tell(ann, "start")
    await expect(ann.page.locator(".tag")).to_have_text(["Ann", "Cy", "Di"])


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
async def test_the_pot_sweeps_to_whoever_takes_it(serve, device, motion):
    ann = await one_phone(
        device, serve(), ["Ann", "Bob"], {"rules": {"rolloff": True}}, reduced_motion=motion
    )
    tell(ann, "configure", pace="normal")
    await play(ann, "CCC")
    tell(ann, "roll", pips=6)
    await expect(ann.page.locator("#flights .chip")).to_have_count(0)
    await ann.page.evaluate(
        """() => { window.landed = []; new MutationObserver((changes) => {
          for (const { addedNodes: [node] } of changes) if (node?.matches(".chip")) landed.push(node.style.top);
        }).observe(document.querySelector("#flights"), { childList: true }) }"""
    )
    tell(ann, "roll", pips=1)
    await expect(ann.page.locator("#pot i")).to_have_count(0)
    pile = ann.page.locator(".pile").first  # of Ann, who lost the game and won the roll-off
    await expect(pile.locator("i")).to_have_count(3)
    top = await pile.evaluate("node => node.style.top")
    await ann.page.wait_for_function("(moving) => !moving || landed.length", arg=motion != "reduce")
    assert await ann.page.evaluate("landed") == ([] if motion == "reduce" else [top] * 3)


async def test_suspense_builds_and_is_not_announced(serve, device):
    ann = await one_phone(device, serve(), ["Ann", "Bob", "Cy", "Di"], {"stake": "$1"})
    headline = ann.page.locator("#suspense .headline")
    await play(ann, "CCC")
    await expect(headline).to_have_text("3 players left with chips")
    await expect(ann.page.locator("#pot .caption")).to_have_text("$3.00")
    await play(ann, "R..")
    await expect(headline).to_have_text("A comeback for Ann!")
    await play(ann, "CCC", "CCC")
    await expect(headline).to_have_text("This roll can end it!")
    await play(ann, "C")
    await expect(ann.page.locator("#suspense")).to_be_empty()
    assert not re.search("players left|comeback for|can end it", await ann.person.told())


@pytest.mark.parametrize("reserve", [0, 5])
async def test_a_reserve_is_no_pot_and_a_limit_shows_the_round(serve, device, reserve):
    ann = await one_phone(device, serve(), ["Ann", "Bob"], {"rules": {"reserve": reserve, "round_limit": 2}})
    await play(ann)
    await expect(ann.page.locator("#pot.reserve")).to_have_text(f"{reserve}Reserve")
    for text in ("Round 1 of 2", "Round 2 of 2", "Extra round"):
        await expect(ann.page.locator("#round")).to_have_text(text)
        await expect(ann.page.locator("#suspense")).to_contain_text(text)
        await play(ann, "...", "...")


async def test_a_picture_is_chosen_and_kept_for_the_next_table(serve, device):
    server = serve()
    ann = await (await device(server)).host("Ann")
    bob = await (await device(server)).join(ann, "Bob")
    for person in (bob, ann):
        await person.unfold("Players")
        await person.page.locator("#looks summary").press("Enter")
    assert len(set(await ann.page.locator("#looks button").all_text_contents())) >= 40
    await ann.press("🍉")
    await expect(bob.page.locator(".place .avatar")).to_have_text(["🍉", "🐱"])
    await expect(bob.button("🍉")).to_be_disabled()
    await expect(ann.page.locator("#looks summary")).to_be_focused()
    await ann.host("Ann")
    await expect(ann.page.locator(".place .avatar")).to_have_text(["🍉"])


async def test_every_bot_has_a_face_of_its_own(serve, device):
    ann = await one_phone(device, serve(), ["Ann"])
    for _ in range(19):
        tell(ann, "add_bot", named=True)
    await expect(ann.page.locator(".place .bot")).to_have_count(19)
    assert len(set(await ann.page.locator(".place .avatar").all_text_contents())) == 20


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
async def test_a_reaction_rises_from_its_seat_in_silence_unless_muted(serve, device, motion):
    server = serve()
    ann = await one_phone(device, server, ["Ann"])
    phone = ann.phone.world.phone("Bob")
    assert [phone.connect(), phone.do("join", name="Bob")] == [None, None]
    bob = await person_at(device, server, phone, reduced_motion=motion)
    await play(ann, "C..")
    await bob.page.evaluate(
        """() => { window.risen = []; new MutationObserver((changes) => {
          for (const { addedNodes: [node] } of changes) if (node?.matches(".reaction"))
            risen.push([node.firstChild.data, node.style.left, node.getAnimations().length]);
        }).observe(document.querySelector("#flights"), { childList: true }) }"""
    )
    await ann.person.button("😭").evaluate("node => { node.click(); node.click(); }")
    await bob.page.wait_for_function("() => risen.length")
    seat = await bob.page.locator(".place").first.evaluate("node => node.style.left")
    assert [message["type"] for message in ann.sent].count("react") == 1
    assert "😭" not in await bob.told()
    await bob.open("device")
    await bob.control("Mute reactions").check()
    await ann.person.press("🔥")
    await until(lambda: any(message.get("emoji") == "🔥" for message in bob.received))
    await expect(bob.page.locator("#reactions button")).to_have_count(0)
    assert await bob.page.evaluate("risen") == [["😭", seat, int(motion != "reduce")]]


async def test_large_text_keeps_each_face_on_its_own_key(serve, device):
    ann = await one_phone(device, serve(), FAMILY[:2])
    await play(ann)
    await ann.page.evaluate("document.documentElement.style.fontSize = '200%'")
    await expect(ann.page.locator("#keys .die")).to_have_count(4)
    faces = await boxes(ann, "#keys .die")
    assert not any(overlap(a, b) for a, b in itertools.combinations(faces, 2))
