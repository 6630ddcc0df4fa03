"""The three ways to play, and what a player sees before sitting down."""

import re

import pytest
from playwright.async_api import expect

from tests.support.bridge import is_in_view
from tests.support.pages import play_out


async def home(person):
    await person.page.get_by_role("link", name="Left Right Center").click()
    await expect(person.button("Play now")).to_be_visible()


async def test_play_now_returns_to_ones_own_bot_table_so_that_wins_add_up(serve, device):
    ann = await device(serve())
    await ann.page.goto(ann.origin)
    for way in ("Against bots", "Together on this phone", "On everybody’s phones"):
        await expect(ann.page.get_by_text(way)).to_be_in_viewport(ratio=1)
    await ann.press("Play now")
    await expect(ann.roll).to_be_enabled()
    await expect(ann.roll).to_be_focused()
    assert "Invite somebody" not in await ann.told()
    first = ann.path
    await home(ann)
    await expect(ann.page.locator("#tables small")).to_have_text(
        re.compile(r"\d:\d\d.* · Game 1 is under way")
    )
    await ann.press("Play now")
    await expect(ann.roll).to_be_enabled()
    await play_out(ann)
    await expect(ann.button("Play again")).to_be_visible()
    await expect(ann.button("Add bot")).to_be_hidden()
    await home(ann)
    await expect(ann.page.locator("#tables small")).not_to_contain_text("under way")
    await ann.press("Play now")
    await expect(ann.log).to_contain_text("Game 2 begins.")
    assert (ann.path, len(ann.game["chips"])) == (first, 4)


async def test_play_now_opens_a_new_table_if_the_old_one_has_gone(serve, device):
    ann = await device(serve())
    await ann.page.goto(ann.origin)
    await ann.page.evaluate(
        """localStorage["lrc.v1.tables"] = JSON.stringify([{ code: "00000000", names: ["Player"], kind: "bots" }])"""
    )
    await ann.press("Play now")
    await expect(ann.roll).to_be_enabled()
    assert await ann.heard("alert") == []
    assert "00000000" not in await ann.page.evaluate("localStorage['lrc.v1.tables']")


async def test_one_phone_takes_names_offers_bots_to_two_and_starts_only_when_it_can(serve, device):
    ann = await device(serve())
    await ann.page.goto(ann.origin)
    await ann.control("Your name").fill("Ann")
    await ann.press("Pass and play")
    await expect(ann.page.locator("#not-yet")).to_have_text("Add a player or a bot.")
    await ann.page.reload()
    await expect(ann.control("The other player’s name")).to_be_visible()
    for absent in (ann.button("Start"), ann.page.locator("#qr")):
        await expect(absent).to_be_hidden()
    place = await ann.button("Add bot").bounding_box()
    await ann.type("The other player’s name", "Kid")
    await expect(ann.page.locator("#prompt")).to_contain_text("Add a bot or two?")
    await expect(ann.button("Start")).to_be_visible()
    assert await ann.button("Add bot").bounding_box() == place
    await ann.control("The other player’s name").fill("Dad")
    await ann.press("Start")
    await expect(ann.page.locator(".tag")).to_have_text(["Ann", "Kid", "Dad"])


@pytest.mark.full
async def test_play_now_starts_no_game_for_somebody_who_sat_down_meanwhile(serve, device, devices):
    ann = await device(server := serve())
    await ann.page.goto(ann.origin)
    await ann.press("Play now")
    await play_out(ann)
    bob, code = devices(server), ann.path[3:]
    await home(ann)
    await bob.connect(code)
    assert await bob.do("join", name="Bob") is None
    await ann.press("Play now")
    await expect(ann.button("Play again")).to_be_visible()
    await ann.told()
    assert [message["type"] for message in ann.sent].count("start") == 1


async def test_whoever_types_a_code_sees_the_stake_before_they_are_seated(serve, device, devices):
    server = serve()
    (ann,) = await devices.seated(server, start=False, stake="$5")
    bob = await device(server)
    await bob.page.goto(bob.origin)
    await bob.control("Your name").fill("Bob")
    await bob.type("Or type a table’s code", ann.code)
    await expect(bob.button("Join")).to_be_visible()
    assert await is_in_view(bob.page.get_by_text("Each chip is worth $5.00."))
    assert "join" not in [message["type"] for message in bob.sent]


async def test_a_wrong_name_at_a_locked_table_is_named(serve, device, devices):
    server = serve()
    (ann,) = await devices.seated(server, start=False, locked=True)
    bob = await device(server)
    await bob.page.goto(f"{bob.origin}/t/{ann.code}")
    await expect(bob.page.get_by_role("alert")).to_contain_text("locked")
    await bob.type("Your name", "Anne")
    await expect(bob.page.get_by_role("alert").get_by_text('has no seat for "Anne"')).to_be_in_viewport()
