"""An open page follows the server to a new build, and what the released page stored still counts."""

import json
import os
import shutil

import pytest
from playwright.async_api import expect

from tests.support.clock import expect_load, expect_no_reload, with_clock
from tests.support.handover import pages_of
from tests.support.pages import DESKTOP, play_out
from tests.support.programs import ROOT, until
from tests.support.released import V1_2


@pytest.fixture
def device(device):
    async def with_fake_clock(*arguments):
        return await with_clock(await device(*arguments))

    return with_fake_clock


@pytest.fixture
def upgraded(tmp_path):
    """The environment of a server whose page differs in one file."""
    package = shutil.copytree(ROOT / "src" / "leftrightcenter", tmp_path / "next" / "leftrightcenter")
    with (package / "web" / "bundle" / "main.js").open("a") as file:
        file.write("window.upgraded = true;\n")
    return os.environ | {"PYTHONPATH": str(package.parent)}


async def restart(server, environment, *people):
    for person in people:
        person.received.clear()
    server.stop()
    server.start(env=environment)
    await until(lambda: all(any(message.get("history") for message in person.received) for person in people))


async def test_pages_reload_after_the_game_and_lose_nothing(serve, device, devices, upgraded):
    server = serve(own=True)
    clients = await devices.seated(server, server, stake="$1", rules={"chips": 1})
    ann, bob = await pages_of(device, server, *clients)
    television = await device(server, DESKTOP)
    await television.page.goto(ann.page.url)
    await television.press("Just watch")
    await expect(ann.roll).to_be_enabled()
    people = (ann, bob, television)
    await restart(server, upgraded, *people)
    await expect_no_reload(*people)
    assert [person.loads for person in people] == [1, 1, 1]

    await bob.open("chat")
    await bob.control("Message").fill("good ga")
    await play_out(ann, bob)
    await expect(ann.page.locator("#result")).to_contain_text("🏆")
    parts = ("#headline", "#own-debts", "#scores", "#standings", "#log .won")
    result = [await ann.page.locator(part).text_content() for part in parts]
    await expect_load(2, ann, television)
    for part, text in zip(parts, result, strict=True):
        await expect(ann.page.locator(part)).to_have_text(text)
    assert await ann.page.evaluate("window.upgraded")
    await expect(television.page.locator("#result")).to_contain_text("🏆")
    await expect(television.control("Your name")).to_be_hidden()

    await expect_no_reload(*people)
    assert [person.loads for person in people] == [2, 1, 2]
    await bob.control("Message").press("End")
    await bob.page.keyboard.type("me\n")
    await expect_load(2, bob)
    await expect(bob.page.locator("#chat")).to_have_text("You say: good game")


@pytest.mark.full
async def test_open_pages_of_the_last_release_find_their_way_to_this_one(serve, browser, tmp_path):
    server = serve(start=False)
    server.start(env=os.environ | {"PYTHONPATH": str(V1_2.unpack(tmp_path / "release") / "src")})
    # The old page throws, unseen, when it tries to recompute dice for which it has been given no secret.
    async with browser(tolerate="TypeError") as device:
        waiting, playing, finished, television = people = [
            await with_clock(await device(server)) for _ in range(4)
        ]
        for person in (waiting, playing, finished):
            await person.host("Ann", bots=1)
        await television.page.goto(f"{playing.page.url}/tv")
        for person in (playing, finished):
            await person.press("Start")
        await play_out(finished)
        await expect(finished.page.locator("#verdict")).to_contain_text("every die fell as it had to")
        fingerprint = finished.table["setup"]["fingerprint"]
        await expect(playing.roll).to_be_enabled()

        await restart(server, os.environ, *people)
        await expect_no_reload(playing, television)
        await play_out(playing)
        await expect(playing.page.locator("#result")).to_be_visible()
        for person in (waiting, playing, finished):
            assert [await person.heard(region) for region in ("unfair", "alert")] == [[], []]
        await expect_load(2, *people)
        await expect(television.page.locator("#winner")).to_contain_text("wins")
        await expect(finished.page.locator("#fingerprint")).to_contain_text(fingerprint)
        for person, number in ((waiting, 1), (playing, 2), (finished, 2)):
            await expect(person.page.locator("#unfair")).to_be_empty()
            await person.press("Start" if number == 1 else "Play again")
            await expect(person.log).to_contain_text(f"Game {number} begins.")


async def test_no_reload_while_the_server_has_not_confirmed_a_message(serve, device, upgraded):
    server = serve(own=True)
    ann = await (await device(server)).host("Ann")
    await restart(server, upgraded, ann)
    await ann.page.evaluate(
        """() => { const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) { if (window.mended) send.call(this, text) } }"""
    )
    await ann.open("players")
    await ann.control("Auto-roll").check()
    await expect_no_reload(ann)
    assert ann.loads == 1
    await ann.page.evaluate("window.mended = true")
    await expect_load(2, ann)
    await ann.open("players")
    await expect(ann.control("Auto-roll")).to_be_checked()


async def test_two_builds_that_answer_by_turns_cause_one_reload(serve, device):
    async def from_the_other(route):
        messages = await (await route.fetch(url=f"{server.url}/messages")).json()
        await route.fulfill(json=messages | {"build": "other"})

    ann = await device(server := serve())
    await ann.page.route("**/messages?*", from_the_other)
    await ann.host("Ann")
    await expect_load(2, ann)
    await expect(ann.button("Add bot")).to_be_visible()
    await expect_no_reload(ann)
    assert ann.loads == 2


@pytest.mark.full
async def test_a_browser_that_would_forget_its_seat_is_not_reloaded(serve, device, upgraded):
    server, people = serve(own=True), []
    for script in (
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })",
        "Object.defineProperty(window, 'sessionStorage', { get() { throw new Error('blocked') } })",
        "localStorage.__proto__.setItem = function () { if (this === localStorage) throw new Error('full') }",
    ):
        people.append(person := await device(server))
        await person.page.add_init_script(script)
        await person.host("Ann")
    await restart(server, upgraded, *people)
    await expect_no_reload(*people)
    assert [person.loads for person in people] == [1, 1, 1]


async def test_what_the_released_page_stored_is_honoured(serve, device):
    stored = json.loads((ROOT / "tests" / "web" / "released-storage.json").read_text())
    ann = await device(serve())
    await ann.page.add_init_script(f"Object.assign(localStorage, {json.dumps(stored)})")
    await ann.page.goto(ann.origin)
    await expect(ann.page.locator("#name")).to_have_value("Ann")
    await expect(ann.page.locator("html")).to_have_attribute("lang", "de")
    await expect(ann.page.locator("html")).to_have_css("color-scheme", "dark")
    await expect(ann.page.locator("#mute")).to_have_attribute("aria-pressed", "false")
    for box in ("#pref-speak", "#pref-brief", "#pref-muteChat", "#by-pips"):
        await expect(ann.page.locator(box)).to_be_checked()
    await expect(ann.page.locator("#pref-keys")).not_to_be_checked()

    await ann.page.locator("#create").click()
    await until(lambda: ann.sent)
    assert ann.sent[0]["token"] == json.loads(stored["lrc.v1.token"])
