"""What other scripts, directions and plurals need of the page."""

import pytest
from playwright.async_api import expect

from leftrightcenter.narration.i18n.language import choose
from tests.support.bridge import person_at
from tests.support.handover import pages_of
from tests.support.pages import DESKTOP, axe_findings, downloaded
from tests.support.world import World, throw


@pytest.fixture
async def in_arabic(serve, device, devices):
    """Bob's page on his turn. Ann sits on his right, and Cy on his left."""
    server = serve()
    ann, bob, _ = await devices.seated(*[server] * 3, real_dice=True, stake="$1")
    assert await ann.do("roll", faces="...") is None
    me = await (await device(server, locale="ar-EG")).resume(bob.code, bob.token)
    await expect(me.page.locator("#keys")).to_be_visible()
    return me


async def test_in_arabic_the_page_is_mirrored_but_left_stays_left(in_arabic):
    me = in_arabic
    await expect(me.page.locator("html")).to_have_attribute("dir", "rtl")

    async def middle(selector, **options):
        box = await me.page.locator(selector, **options).bounding_box()
        return box["x"] + box["width"] / 2

    assert await middle("#log-tab") > await middle("#rules-tab")
    assert (
        await middle(".tag", has_text="Cy")
        < await middle(".tag", has_text="Bob")
        < await middle(".tag", has_text="Ann")
    )
    assert await middle("#keys .left") < await middle("#keys .right")
    assert await me.page.evaluate("document.documentElement.scrollWidth") == 360
    await me.open("players")
    assert await me.page.locator("#table-code").evaluate("node => getComputedStyle(node).direction") == "ltr"


@pytest.mark.full
async def test_the_mirrored_page_passes_axe(in_arabic):
    assert await axe_findings(in_arabic) == []


async def test_the_page_counts_in_polish(serve, device):
    ann, bob, _ = World().seat("Bob", "Cy", real_dice=True, stake="$1", rules={"chips": 4})
    me = await person_at(device, serve(), bob, locale="pl")
    throw(ann, "LCC")
    await me.open("players")
    said = [choose(["pl"]).ngettext("{n} chip", "{n} chips", n).format(n=n) for n in (1, 5, 4)]
    assert len({text.split()[1] for text in said}) == 3
    await expect(me.page.locator("#seats .who small")).to_contain_text(said)


@pytest.mark.parametrize(("locale", "tag"), [("zh-CN", "zh-Hans"), ("zh-TW", "en-US")])
async def test_a_script_is_not_taken_for_another(serve, device, locale, tag):
    me = await device(serve(), locale=locale)
    await me.page.goto(me.origin)
    await expect(me.page.locator("#play-now")).to_be_visible()
    await expect(me.page.locator("html")).to_have_attribute("lang", tag)


async def test_an_open_answer_and_a_download_follow_a_change_of_language(serve, device, devices, tmp_path):
    server = serve()
    ann, bob, _ = await devices.seated(*[server] * 3, real_dice=True, stake="$1", rules={"chips": 1})
    (me,) = await pages_of(device, server, bob)
    await expect(me.page.locator("#keys")).to_be_attached()
    await me.page.keyboard.press("?")
    await expect(me.page.locator("#answer")).to_contain_text("Everybody starts")
    await me.open("device")
    await me.control("Language").select_option("it")
    italian = choose(["it"])
    await expect(me.page.locator("#answer")).to_contain_text(
        italian.gettext("Center puts a chip in the pot.")
    )
    for _ in range(2):
        await ann.do("roll", faces="C")
    await me.open("score")
    sheet = await downloaded(me, italian.gettext("Download for a spreadsheet"), tmp_path / "evening.csv")
    assert sheet.read_text("utf-8-sig").startswith(f"{italian.gettext('game')},{italian.gettext('player')},")
    assert (
        (await ann.get(f"/t/{ann.code}/evening.csv?languages=it"))[1]
        .decode("utf-8-sig")
        .startswith("game;player;")
    )


async def test_a_button_that_has_copied_follows_a_change_of_language(serve, device):
    ann = await (await device(serve(), DESKTOP)).host("Ann")
    await ann.press("Copy the link")
    await expect(ann.page.locator("#copy")).to_have_text("Copied")
    await expect(ann.page.locator("#copy")).to_have_text("Copy the link")
    await ann.open("device")
    await ann.control("Language").select_option("it")
    await expect(ann.page.locator("#copy")).to_have_text(choose(["it"]).gettext("Copy the link"))
