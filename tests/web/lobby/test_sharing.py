"""An evening with somebody far away, as the host and the guests see it."""

import os
import signal

import pytest
from playwright.async_api import expect

from leftrightcenter.server.addresses import Site
from leftrightcenter.server.networks import Place
from tests.support.pages import PHONE, SIDEWAYS, axe_findings, play_out
from tests.support.programs import until
from tests.support.tunnels import Ssh, is_running

CAN_SHARE = "navigator.share = async (what) => { window.shared = what; };"

# Closing a dialog goes back in the history, which may take longer than the server does to answer.
SLOW_BACK = "history.back = () => setTimeout(() => history.go(-1), 300);"


async def at(device, server, origin):
    person = await device(server)
    person.origin = origin
    return person


@pytest.mark.full
async def test_an_evening_through_ssh_with_the_tunnel_killed_in_mid_game(serve, device, tmp_path):
    with Ssh(tmp_path) as ssh:
        server = serve("--share-command", ssh.command)
        ann = await (await at(device, server, server.url)).host("Ann")
        await expect(ann.page.locator("#link")).to_have_text(ssh.url + ann.path)
        assert f"Guests anywhere can join at {ssh.url}" in server.wait_to_say("Guests anywhere")
        await ann.customize()
        await ann.type("Chips each", "5")
        await ann.type("A chip is worth", "$1")
        await ann.shut()
        gran = await (await device(server)).join(ann, "Gran")
        uncle = await (await at(device, server, ssh.url)).join(ann, "Uncle")
        await ann.press("Start")
        await play_out(ann, gran, uncle, stop=lambda: len(uncle.events("rolled")) >= 3 and ann.may_move)

        os.kill(first := ssh.pid, signal.SIGKILL)
        server.wait_to_say("The tunnel (ssh) has ended")
        rolls = len(gran.events("rolled"))
        await play_out(ann, gran, stop=lambda: len(gran.events("rolled")) > rolls)
        server.wait_to_say("can reach the table again")
        await play_out(ann, gran, uncle)
        await ann.press("Play again")
        await until(lambda: all(len(person.events("began")) == 2 for person in (ann, gran, uncle)))
        await play_out(ann, gran, uncle)

        assert ann.events("rolled") == gran.events("rolled") == uncle.events("rolled")
        assert ann.table["debts"] == uncle.table["debts"]
        assert ([message["type"] for message in uncle.received].count("welcome") > 1, uncle.loads) == (
            True,
            1,
        )
        assert (ssh.pid != first, server.stop(signal.SIGTERM), is_running(ssh.pid)) == (True, 0, False)


async def test_the_invitation_follows_the_tunnel_and_a_guest_gets_their_seat_back(cloudflared, device):
    cloudflared.behave("hangs")
    cloudflared.set_waits(PATIENCE_SECONDS=600)
    async with cloudflared.serving() as node:
        ann = await at(device, cloudflared, node.url)
        await ann.page.add_init_script(CAN_SHARE)
        await ann.host("Ann")
        card, alert = ann.page.locator("#invite"), ann.page.get_by_role("alert")
        await expect(card).to_contain_text("will be here in a moment")
        await expect(card.locator(".warning:visible")).to_have_count(0)
        await until((cloudflared.home / "runs").exists)
        cloudflared.behave("well")
        cloudflared.kill()
        await cloudflared.next("open")
        await expect(ann.page.locator("#link")).to_have_text(cloudflared.url + ann.path)
        await ann.page.locator("#qr").evaluate("qr => qr.decode()")

        uncle = await at(device, cloudflared, cloudflared.url)
        await uncle.page.clock.install()
        await uncle.page.goto(uncle.origin)
        await expect(uncle.page.get_by_role("textbox", name="Type the table’s code")).to_be_visible()
        await expect(uncle.button("New table").or_(uncle.control("Your name"))).to_have_count(0)
        await uncle.join(ann, "Uncle")
        await ann.press("Start")
        await expect(ann.roll).to_be_enabled()

        cloudflared.behave("offline")
        cloudflared.kill()
        await expect(alert).to_contain_text("Far-away guests cannot reach the table")
        await expect(uncle.page.locator("#offline")).to_contain_text("The connection is")
        await uncle.page.clock.fast_forward(15_000)
        await expect(uncle.page.locator("#offline")).to_contain_text("ask the host for a new link")
        cloudflared.behave("well")
        moved = ann.page.locator("#moved")
        await expect(moved).to_be_visible()
        await ann.page.reload()
        await ann.roll.click()
        await expect(moved.get_by_text(cloudflared.url + ann.path)).to_be_in_viewport()
        await moved.get_by_role("button", name="Share").click()
        await expect(moved).to_be_hidden()
        assert (await ann.page.evaluate("shared"))["url"] == cloudflared.url + ann.path

        uncle = await device(cloudflared)  # At a new address, a browser remembers nothing.
        await uncle.page.goto(cloudflared.url + ann.path)
        await uncle.type("Your name", "Uncle")
        await expect(uncle.page.get_by_role("alert")).to_contain_text("If it is yours, ask for it back")
        await uncle.press("That is me: ask for my seat back")
        await ann.page.locator("#claims button").first.click()
        await expect(uncle.page.locator("#entrance")).to_be_hidden()


@pytest.mark.full
async def test_with_wifi_too_the_code_is_for_home_and_the_link_is_for_anywhere(cloudflared, device):
    async with cloudflared.serving(site=Site(lan=[Place("http://192.168.1.5:8527")])) as node:
        await cloudflared.next("open")
        ann = await at(device, cloudflared, node.url)
        await ann.page.add_init_script(CAN_SHARE)
        await ann.host("<Ann>")
        await expect(ann.page.locator("#invite")).to_contain_text("At home, scan the QR code.")
        assert "192.168.1.5" in await ann.page.locator("#qr").evaluate("qr => qr.decode().then(() => qr.src)")
        await ann.press("Share")
        assert (await ann.page.evaluate("shared"))["url"] == cloudflared.url + ann.path
        assert await axe_findings(ann) == []

        gran = await device(cloudflared)
        await gran.page.goto(gran.origin + ann.path)
        await expect(gran.page.get_by_text("<Ann> invites you to play.")).to_be_in_viewport()
        await gran.type("Your name", "Gran")
        await expect(gran.page.locator("#link")).to_have_text(cloudflared.url + ann.path)
        await expect(gran.button("Share")).to_have_count(0)

        await expect(ann.page.locator("#terms")).to_contain_text("A game takes about")
        await ann.page.locator("#link").evaluate("(link, text) => link.append(text)", "long-name-" * 7)
        for size in (SIDEWAYS, PHONE):
            await ann.page.set_viewport_size(size)
            for name in ("Share", "Start", "Players"):
                await expect(ann.button(name)).to_be_in_viewport(ratio=0.99)
        await ann.open("rules")
        await expect(ann.button("Players")).to_be_in_viewport(ratio=0.99)
        await ann.shut()

        cloudflared.behave("offline")
        cloudflared.kill()
        await expect(ann.page.locator("#doubt")).to_contain_text("cannot reach the table")
        await expect(ann.button("Share")).to_have_count(0)


async def test_without_either_the_page_names_both_ways(serve, device):
    server = serve()
    ann = await (await at(device, server, server.url)).host("Ann")
    for way in ("--lan", "--share"):
        await expect(ann.page.locator("#invite .warning:visible")).to_contain_text(way)


async def test_the_password_is_asked_once_of_the_host_and_never_of_a_guest(serve, device):
    server = serve("--password", "sesame")
    ann = await device(server)
    await ann.page.add_init_script(SLOW_BACK)
    await ann.page.goto(ann.origin)
    await ann.press("Play now")
    for question, typed in (("password to open a table", "sesamo"), ("not the password", "sesame")):
        await expect(ann.page.get_by_role("textbox", name=question)).to_be_focused()
        await ann.page.keyboard.type(typed + "\n")
    await expect(ann.roll).to_be_enabled()
    await ann.page.wait_for_url("**/t/*")
    assert ann.loads == 1
    await ann.host("Ann")
    await (await device(server)).join(ann, "Bob")
    assert "sesam" not in await ann.page.evaluate(
        "JSON.stringify([localStorage, sessionStorage, location.href])"
    )


@pytest.mark.full
async def test_the_notice_of_a_new_address_goes_when_the_guest_is_back(cloudflared, device, devices):
    async with cloudflared.serving() as node:
        await cloudflared.next("open")
        ann = await (await at(device, cloudflared, node.url)).host("Ann")
        await expect(ann.page.locator("#link")).to_have_text(cloudflared.url + ann.path)
        uncle = devices(cloudflared)
        await uncle.connect(ann.path[3:])
        assert await uncle.do("join", name="Uncle") is None
        cloudflared.kill()
        await cloudflared.next("open")
        await expect(ann.page.locator("#moved")).to_be_visible()
        uncle.url = cloudflared.url
        await uncle.connect(uncle.code)
        await expect(ann.page.locator("#moved")).to_be_hidden()
