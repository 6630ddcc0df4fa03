"""The invitation, on the server's own computer."""

from playwright.async_api import expect

from tests.support.networks import DOCKER, WIFI, Machine


async def test_the_invitation_follows_the_network_and_the_hosts_choice(device, monkeypatch, tmp_path):
    machine = Machine(monkeypatch, tmp_path)
    async with machine.serving({}) as node:
        ann = await device(machine)
        ann.origin = node.url
        await ann.host("Ann")
        card, choice = ann.page.locator("#invite"), ann.control("Address")

        async def invites_to(address):
            await expect(ann.page.locator("#link")).to_have_text(f"http://{address}:{machine.port}{ann.path}")
            assert address in await ann.page.locator("#qr").evaluate("qr => qr.decode().then(() => qr.src)")

        await expect(card).to_contain_text("on no network")
        machine.adapters = DOCKER
        await expect(card).to_contain_text("probably cannot reach")
        await expect(choice).to_have_count(0)
        machine.adapters = DOCKER | WIFI
        await invites_to("192.168.1.5")
        await expect(card.locator(".warning:visible")).to_have_count(0)
        assert (ann.loads, "The network has changed." in await ann.told()) == (1, True)

        screen = await device(machine, tab_of=ann)
        await screen.page.goto(f"{node.url}{ann.path}/tv")
        await expect(screen.page.locator("#address")).to_contain_text("192.168.1.5")
        await choice.select_option(label="172.17.0.1 (docker0)")
        await expect(screen.page.locator("#address")).to_contain_text("172.17.0.1")
        await ann.page.reload()
        await invites_to("172.17.0.1")
        await expect(card).to_contain_text("probably cannot reach")
        machine.adapters = {"wlan0": "10.0.0.7"}
        await invites_to("10.0.0.7")
        await expect(choice).to_have_count(0)
