"""From the page that the program opened to phones, a far-away guest and a television, with no terminal."""

from playwright.async_api import expect

from leftrightcenter.server import tickets
from leftrightcenter.server.tunnel import providers
from tests.support.clock import with_clock
from tests.support.networks import WIFI, Machine
from tests.support.pages import DESKTOP, axe_findings


async def test_the_operator_lets_others_in_by_buttons(device, monkeypatch, tmp_path, cloudflared):
    machine = Machine(monkeypatch, tmp_path, switchable=True)
    async with machine.serving(WIFI) as node:
        ann = await device(machine, DESKTOP)
        ann.origin = node.operator_url
        await ann.host("Ann")
        link = ann.page.locator("#link")
        await expect(ann.page.get_by_text("Phones cannot reach")).to_be_hidden()
        await ann.press("Let phones join")
        await expect(link).to_have_text(f"http://192.168.1.5:{machine.port}{ann.path}")
        await ann.unfold("Does a phone not get in?")
        await expect(ann.page.locator("#no-phone")).to_contain_text(f"port {machine.port}")
        assert await axe_findings(ann, sheets=False) == []
        bob = await (await device(machine)).join(ann, "Bob")
        await expect(bob.page.locator("#switches")).to_be_hidden()

        television = await device(machine, DESKTOP)
        await television.page.goto(f"{television.origin}/TV")
        await television.type("Type the table’s code", ann.path[3:])
        await expect(television.page.locator("#circle .name")).to_have_text(["Ann", "Bob"])

        await ann.button("Invite somebody far away").press("Enter")
        await expect(link).to_contain_text("127.0.0.1")
        await expect(link).to_have_text(machine.site.tunnel.url + ann.path)
        for name in ("Invite somebody far away", "Let phones join"):
            await ann.button(name).press("Enter")
            await expect(ann.button(name)).to_have_attribute("aria-pressed", "false")
        await expect(link).to_be_hidden()

        await ann.open("device")
        await ann.confirm("Stop the server", "Stop")
    await expect(ann.page.locator("#offline")).to_contain_text("start lrc again")
    await expect(ann.page.locator("#controls")).to_have_attribute("inert", "")


async def test_the_page_outlasts_its_ticket_and_helps_when_nobody_can_come(device, monkeypatch, tmp_path):
    machine = Machine(monkeypatch, tmp_path, switchable=True)
    async with machine.serving(WIFI) as node:
        ann = await with_clock(await device(machine, DESKTOP))
        ann.origin = f"{node.url}/#ticket={tickets.ticket_for(machine.site.operator_key)}"
        await ann.page.goto(ann.origin)
        await expect(ann.page.locator("#stop")).not_to_have_attribute("hidden", "")
        await ann.page.goto("about:blank")
        await ann.host("Ann")  # by the spent ticket, as from the browser's history
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.setattr(providers, "INSTALL_COMMANDS", {})
        await ann.press("Invite somebody far away")
        download = ann.page.locator("#unswitched a")
        await expect(download).to_have_attribute("href", providers.CLOUDFLARED_DOWNLOADS)
        assert "needs cloudflared" in await ann.told()

        await ann.button("Let phones join").press("Enter")
        await expect(download).to_be_hidden()
        await expect(ann.page.locator("#firewall")).to_be_hidden()
        await ann.page.clock.fast_forward(60_000)
        await expect(ann.page.locator("#firewall")).to_be_visible()


async def test_an_open_tab_gets_its_buttons_from_the_tab_that_a_later_start_opens(
    device, monkeypatch, tmp_path
):
    machine = Machine(monkeypatch, tmp_path, switchable=True)
    async with machine.serving(WIFI) as node:
        ann = await device(machine, DESKTOP)
        ann.origin = node.url
        await ann.host("Ann")
        await expect(ann.page.get_by_text("Start lrc a second time")).to_be_visible()
        later = await device(machine, tab_of=ann)
        await later.page.goto(f"{node.url}/#ticket={tickets.ticket_for(machine.site.operator_key)}")
        await expect(ann.button("Let phones join")).to_be_visible()


async def test_the_front_page_can_stop_the_server(device, monkeypatch, tmp_path):
    machine = Machine(monkeypatch, tmp_path, switchable=True)
    async with machine.serving({}) as node:
        ann = await device(machine)
        await ann.page.goto(node.operator_url)
        await ann.open("device")
        await ann.confirm("Stop the server", "Stop")
        await expect(ann.page.get_by_role("alert")).to_contain_text("The server has stopped.")


async def test_a_proxys_sign_in_is_left_alone_and_its_expiry_is_told(serve, device):
    server = serve(own=True)
    ann = await (await device(server)).host("Ann", bots=1)
    await ann.press("Start")
    headers = []

    async def refuse(route):
        headers.append(route.request.headers)
        await route.fulfill(status=401, content_type="text/html", body="<h1>Sign in</h1>")

    for path in ("**/games/**", "**/manifest.json"):
        await ann.page.route(path, refuse)
    await ann.unfold("Are the dice fair?")
    await ann.press("Download the record")
    await expect(ann.page.get_by_role("alert")).to_contain_text("refused the download (HTTP 401)")
    assert ("authorization" in headers[0], "lrc-token" in headers[0]) == (False, True)
    server.stop()
    await expect(ann.page.locator("#offline")).to_contain_text("sign in again")


async def test_a_browser_inside_an_app_says_that_it_cannot_save(serve, device):
    ann = await device(serve(), user_agent="Mozilla/5.0 (Linux; Android 14; wv) Chrome/120 Instagram 300")
    await ann.host("Ann", bots=1)
    await ann.press("Start")
    await ann.unfold("Are the dice fair?")
    await ann.press("Download the record")
    await expect(ann.page.get_by_role("alert")).to_contain_text("cannot save files")
