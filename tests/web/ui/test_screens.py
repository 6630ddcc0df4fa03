"""One screen for each moment, and the sheets over it."""

import re

import pytest
from playwright.async_api import expect

from tests.support.bridge import Bridge, person_at, table_of
from tests.support.devices import play_out
from tests.support.handover import pages_of
from tests.support.pages import DESKTOP, FIRST_BOT, PHONE, SIDEWAYS
from tests.support.world import World, throw

SHEETS = ("log", "chat", "players", "rules", "score", "device")
LONGEST_TEXTS = {"fr", "pt"}

# The words outside the board that lie on more than one line, though they would fit across the screen.
BROKEN_WORDS = r"""() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.parentElement.closest("#board, .unseen, .aside, #link")) continue;
    for (const word of node.data.matchAll(/[\p{L}\p{N}$,.\u00a0]+/gu)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const parts = [...range.getClientRects()].filter((part) => part.width);
      const width = parts.reduce((sum, part) => sum + part.width, 0);
      if (new Set(parts.map((part) => part.top)).size > 1 && width < innerWidth - 70) broken.push(word[0]);
    }
  }
  return broken;
}"""


async def overflow(person):
    return await person.page.evaluate(
        "(({scrollWidth: x, scrollHeight: y}) => [x - innerWidth, y - innerHeight])(document.documentElement)"
    )


async def fits(person, *parts):
    for size in (SIDEWAYS, PHONE):
        await person.page.set_viewport_size(size)
        for part in parts:
            await expect(person.page.locator(part)).to_be_in_viewport(ratio=0.98)
        assert await overflow(person) == [0, 0], (size, parts)


# With one chip each and real dice, a test says who wins.
KEEPING_SCORE = {"real_dice": True, "stake": "$2", "rules": {"chips": 1}}


async def test_play_now_is_one_tap_and_your_tables_lead_back(serve, device):
    ann = await device(serve())
    await ann.page.goto(ann.origin)
    await expect(ann.page.get_by_role("heading", name="Your tables")).to_be_hidden()
    await ann.press("Play now")
    await expect(ann.roll).to_be_enabled()
    first = ann.path
    await ann.page.go_back()
    await expect(ann.page.locator("#tables a")).to_contain_text([f"Player, {FIRST_BOT}"])
    await expect(ann.control("Your name")).to_have_value("")
    await ann.host("Ann")
    await ann.page.get_by_role("link", name="Left Right Center").click()
    await ann.press("Play now")
    await expect(ann.page.locator("#seats")).to_contain_text("Ann")
    await ann.unfold("Manage the table")
    await ann.confirm("Delete the table", "Delete")
    await expect(ann.page.locator("#tables a")).to_contain_text(["Ann", "Player"])
    await expect(ann.page.locator("#tables a")).to_have_count(2)
    await fits(ann, "#play-now", "#together", "#create", "#code", "#tables")
    await ann.page.locator("#tables a").last.click()
    await expect(ann.roll).to_be_enabled()
    assert ann.path == first


async def test_neither_the_door_nor_the_lobby_of_a_full_table_scrolls(serve, device, devices):
    server = serve()
    (host,) = await devices.seated(server, start=False, real_dice=True, stake="$2", rules={"die": "wild"})
    assert await host.do("rename", name="Ann", to="Ann with a very long name here") is None
    person = await device(server)
    await person.page.goto(f"{person.origin}/t/{host.code}")
    await fits(person, "#join", "#board", "#door-stake", "#terms")
    await person.page.goto("about:blank")
    bob = devices(server)
    await bob.connect(host.code)
    assert await bob.do("join", name="Bob", key=bob.table["ante_key"]) is None
    for _ in range(18):
        assert await host.do("add_bot", named=True) is None
    await person.resume(host.code, host.token)
    await expect(person.page.locator("#warnings")).to_contain_text("Bots play for the stake")
    await fits(person, "#qr", "#table-code", "#board", "#terms", "#warnings", "#start", "#tabs")


@pytest.mark.full
async def test_no_screen_of_a_full_table_scrolls(serve, device):
    world, server = World(), serve()
    (host,) = world.seat(start=False, pace="instant", real_dice=True, stake="$2", rules={"die": "wild"})
    assert host.do("rename", name="Ann", to="Ann with a very long name here") is None
    guest = world.phone("Bob")
    guest.connect()
    assert guest.do("join", name="Bob") is None
    for _ in range(18):
        assert host.do("add_bot", named=True) is None
    assert host.do("start") is None
    ann, bob = [await person_at(device, server, phone) for phone in (host, guest)]
    await fits(ann, "#board", "#keys", "#undo", "#last", "#tabs")
    for sheet in SHEETS:
        await ann.open(sheet)
        await fits(ann, f"#{sheet}-sheet", "#keys")
    await ann.shut()
    for face in ("wild", "dot", "dot"):
        await ann.press(face)
    await expect(ann.page.locator("#targets button")).to_have_count(19)
    await fits(ann, "#board", "#targets", "#undo")
    await ann.press("Take from Bob (3)")
    await bob.unfold("End the game early")
    await bob.press("Offer the equal split")
    await fits(ann, "#offer h2", "#offer-buttons")
    await ann.press("No, play on")
    await fits(bob, "#banner", "#keys")
    bob = await person_at(device, server, world.phone("Wiped"))
    await bob.type("Your name", "Bob")
    await bob.press("That is me: ask for my seat back")
    await fits(bob, "#claimed")
    await fits(ann, "#claims .card", "#keys")


@pytest.mark.parametrize(
    "longest", [True, pytest.param(False, marks=pytest.mark.full)], ids=["longest", "others"]
)
async def test_the_hosts_lobby_for_two_fits_in_every_language(serve, device, devices, longest):
    server = serve()
    host, _ = await devices.seated(server, server, start=False)
    (ann,) = await pages_of(device, server, host)
    choice = ann.page.locator("#pref-language")
    languages = await choice.evaluate("(select) => [...select.options].map(({ value }) => value)")
    assert set(languages) > LONGEST_TEXTS
    for language in sorted(LONGEST_TEXTS if longest else set(languages) - LONGEST_TEXTS):
        await ann.page.locator("#device-tab").press("Enter")  # Taps in one place would have to wait.
        await choice.select_option(language)
        await expect(ann.page.locator("html")).to_have_attribute("lang", language)
        await ann.shut()
        await expect(ann.page.locator("#terms p")).to_have_count(1)  # A game's length comes last, and late.
        await fits(ann, "#qr", "#table-code", "#copy", "#terms", "#start", "#add-bot", "#tabs")


async def test_a_sheet_takes_the_focus_and_escape_back_and_close_give_it_back(serve, device):
    world = World()
    (host,) = world.seat(start=False)
    host.do("add_bot", named=True)
    ann = await device(serve())
    await ann.page.goto(ann.origin)  # Back leads here in the end.
    await Bridge(ann, host).open()
    await expect(ann.button("Chat")).to_be_hidden()  # There is nobody to write to.
    bob = world.phone("Bob")
    bob.connect()
    assert [bob.do("join", name="Bob"), host.do("start")] == [None, None]
    await expect(ann.roll).to_be_enabled()
    url = ann.page.url
    for sheet, leave in zip(
        SHEETS, [ann.shut, ann.page.go_back, lambda: ann.press("Close")] * 3, strict=False
    ):
        await ann.open("rules" if sheet == "log" else "log")
        await ann.open(sheet)
        await expect(ann.page.locator(f"#{sheet}-sheet h2").first).to_be_focused()
        await leave()
        await expect(ann.page.locator(f"#{sheet}-tab")).to_be_focused()
        await expect(ann.page.locator("[aria-expanded=true]")).to_have_count(0)
    assert (ann.page.url, ann.loads) == (url, 2)
    assert "Game 1 begins." in await ann.log.aria_snapshot()
    await ann.page.go_back()
    await expect(ann.button("Play now")).to_be_visible()


async def test_a_big_screen_keeps_the_code_up_and_opens_the_log_only_if_asked(serve, device, devices):
    server = serve()
    ann, _ = await devices.seated(server, server, **KEEPING_SCORE)
    television = await device(server, DESKTOP)
    await television.page.goto(f"{television.origin}/t/{ann.code}")
    await television.press("Just watch")
    for screen in ("game", "result"):
        await expect(television.page.locator("body")).to_have_attribute("data-screen", screen)
        for part in ("#table-code" if screen == "game" else "#result", "#board"):
            await expect(television.page.locator(part)).to_be_in_viewport(ratio=0.98)
        await expect(television.page.locator("#log")).not_to_be_in_viewport(ratio=0.5)
        assert await overflow(television) == [0, 0]
        if screen == "game":
            assert await ann.do("roll", faces="C") is None


async def test_the_result_tells_the_winnings_and_gives_the_trophy_to_the_matchs_winner(serve, device):
    (phone,) = table_of(start=False, match=3, **KEEPING_SCORE)
    assert [phone.do("join", name="Bob"), phone.do("start")] == [None, None]
    ann = await person_at(device, serve(), phone)
    rows, headline = ann.page.locator("#result tbody tr"), ann.page.locator("#headline")
    await ann.press("center")
    await expect(headline).to_contain_text("Bob wins the game")
    await expect(rows).to_contain_text(["Bob1up $2.00", "Ann0down $2.00"])
    await expect(ann.page.locator("#takings")).to_contain_text("Bob takes $4.00")
    await expect(ann.page.locator("#prompt")).to_have_text("Next: game 2 of 3.")
    await fits(ann, "#headline", "#result table", "#start", "#undo")
    bobs = await ann.page.locator("#champions").text_content()
    for _ in range(2):
        assert phone.do("start") is None
        throw(phone, ".", "C")
    await expect(headline).to_contain_text(re.compile("Bob wins the match"))
    await expect(ann.page.locator("#outcome")).to_contain_text("Ann wins the game")
    await expect(ann.page.locator("#champions")).to_have_text(bobs)


async def test_an_offer_shows_its_own_amounts_and_every_ending_is_on_the_screen(serve, device):
    host, guest = World().seat("Bob", start=False)
    host.do("configure", real_dice=True, stake="$2")
    server = serve()
    ann, bob = [await person_at(device, server, phone) for phone in (host, guest)]
    await expect(bob.page.locator("#ante")).to_contain_text("The dice are real")
    await fits(bob, "#ante")
    guest.agree()
    assert host.do("start") is None
    await ann.unfold("Manage the table")
    await ann.confirm("Call off this game", "Call it off")
    await expect(bob.page.locator("#headline")).to_contain_text(re.compile("called off|calls off"))
    assert host.do("start") is None
    throw(host, "C..")  # Now the chances differ.
    for answer in ("No, play on", "Agree as Bob"):
        await ann.unfold("End the game early")
        await ann.press("Offer the fair split")
        await expect(bob.page.locator("#offer h2:visible")).to_have_text("Ann offers a fair split.")
        await expect(bob.page.locator("#offer b")).to_have_text(guest.game["amounts"])
        await expect(bob.page.locator("#offer")).not_to_contain_text("even")
        await bob.press(answer)
        await expect(bob.page.locator("#offer")).to_be_hidden()
        if answer == "No, play on":
            await expect(ann.page.locator("#banner")).to_contain_text("Bob refuses")
    await expect(ann.page.locator("#headline")).to_contain_text("ends in a fair split")
    await expect(ann.page.locator("#champions")).to_be_empty()


async def test_start_is_not_offered_while_reconnecting(serve, device):
    server = serve(own=True)
    ann = await (await device(server)).host("Ann", bots=1)
    server.stop()
    for name in ("Start", "Add bot"):
        await expect(ann.button(name)).to_be_disabled()
    server.start()
    await ann.press("Start")
    await expect(ann.roll).to_be_enabled()


@pytest.mark.full
@pytest.mark.parametrize("text", ["100%", "200%"])
async def test_no_word_is_broken_in_german(serve, device, devices, text):
    (host,) = await devices.seated(server := serve(), start=False, stake="$2.25", match=3)
    assert await host.do("rename", name="Ann", to="Guadalupe") is None
    assert await host.do("join", name="Maximiliane", key=host.table["ante_key"]) is None
    ann = await (await device(server)).resume(host.code, host.token)
    await ann.open("device")
    await ann.control("Language").select_option("de")
    await expect(ann.page.locator("html")).to_have_attribute("lang", "de")
    await ann.shut()

    async def check():
        await ann.page.evaluate("size => { document.documentElement.style.fontSize = size }", text)
        for tab in [None, *await ann.page.locator("[aria-controls]:visible").all()]:
            if tab:
                await tab.press("Enter")
            await ann.page.evaluate("document.querySelectorAll('details').forEach((d) => { d.open = true })")
            assert await ann.page.evaluate(BROKEN_WORDS) == []
            across, down = await overflow(ann)
            assert (across, down if text == "100%" else 0) == (0, 0), await ann.page.locator(
                "body"
            ).aria_snapshot()
        await ann.shut()

    await check()
    await ann.page.locator("#start").click()
    await expect(ann.roll).to_be_enabled()
    await check()
    if text == "100%":
        await ann.page.set_viewport_size(SIDEWAYS)
        assert await ann.page.evaluate(BROKEN_WORDS) == []
        await ann.page.set_viewport_size(PHONE)
    await play_out(host)
    await expect(ann.page.locator("#result")).to_be_visible()
    await check()
    await ann.page.goto(ann.origin)
    await expect(ann.page.locator("#tables a")).to_be_visible()
    await check()
