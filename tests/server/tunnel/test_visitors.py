"""Whoever comes through the tunnel is a visitor, whatever their request says."""

import asyncio
import re

import pytest

from leftrightcenter.server.addresses import Site
from leftrightcenter.server.limits import Limits
from leftrightcenter.server.networks import Place
from leftrightcenter.server.password import Password
from leftrightcenter.server.routes import _qr_svg
from leftrightcenter.server.tunnel.providers import from_command
from tests.support.devices import play_out
from tests.support.programs import Terminal, lrc_with, until

UNKNOWN = "cloudflared --url http://127.0.0.1:{port}"  # the same program, of which nothing is then known


async def test_a_visitor_can_join_a_table_but_not_open_one(cloudflared, devices):
    async with cloudflared.serving() as node:
        await cloudflared.next("open")
        refusal = await devices(cloudflared).connect(name="Eve")
        assert (refusal["code"], refusal["final"], node.hub.stored_tables) == ("guests-only", True, 0)
        _, bob = await devices.seated(node, cloudflared, start=False)
        assert (await bob.get("/addresses", Host="localhost"))[0] == 403
        assert [b'class="guests-only"' in (await devices(at).get("/"))[1] for at in (node, cloudflared)] == [
            False,
            True,
        ]
        assert (await devices(node).get("/tunnel-check"))[0] == 404


async def test_the_operators_key_is_worthless_through_the_tunnel(cloudflared, devices):
    async with cloudflared.serving() as node:
        await cloudflared.next("open")
        (ann,), key = await devices.seated(node, start=False), cloudflared.site.operator_key
        welcomes = [await devices(at).connect(ann.code, operator=key) for at in (node, cloudflared)]
        assert [welcome["operator"] for welcome in welcomes] == [True, False]


async def test_with_the_password_a_visitor_can_open_a_table(cloudflared, devices):
    async with cloudflared.serving(password=Password("sesame")):
        await cloudflared.next("open")
        uncle = devices(cloudflared)
        assert b"guests-only" not in (await uncle.get("/"))[1]
        assert (await uncle.connect(name="Al"))["code"] == "password"
        welcome = await uncle.connect(name="Al", password="sesame")
        assert welcome["invitation"] == f"{cloudflared.url}/t/{uncle.code}"


async def test_phones_at_home_keep_the_wifi_address_which_visitors_never_learn(cloudflared, devices):
    wifi = "http://192.168.1.5:8527"
    async with cloudflared.serving(site=Site(lan=[Place(wifi)])) as node:
        await cloudflared.next("open")
        ann, bob = await devices.seated(node, cloudflared, start=False)
        path = f"/t/{ann.code}"
        for person, origin in ((ann, wifi), (bob, cloudflared.url)):
            await until(lambda person=person: any(m["type"] == "tunnel" for m in person.received))
            news = next(m for m in person.received if m["type"] == "tunnel")
            assert (news["invitation"], news["link"]) == (origin + path, cloudflared.url + path)
            assert await person.get(f"{path}/qr.svg") == (200, _qr_svg(origin + path))
        assert "192.168" not in str(bob.received) + (await bob.get(path))[1].decode()


async def test_a_tunnel_that_rewrites_the_host_works(cloudflared, devices):
    async with cloudflared.serving() as node:
        await cloudflared.next("open")
        (ann,) = await devices.seated(node, start=False)
        headers = {"Host": "localhost:1", "Origin": cloudflared.url}
        welcome = await devices(cloudflared).connect(ann.code, headers=headers)
        assert welcome["invitation"] == f"{cloudflared.url}/t/{ann.code}"
        paths = ("/", "/ws", "/tunnel-check")  # The check passes before the tunnel's name is known.
        statuses = [(await devices(cloudflared).get(path, Host="other.example"))[0] for path in paths]
        assert statuses == [403, 403, 200]


@pytest.mark.parametrize(("command", "neighbour"), [(None, "no-table"), (UNKNOWN, "rate")])
async def test_no_header_of_a_visitor_escapes_the_limit_on_wrong_codes(
    cloudflared, devices, command, neighbour
):
    async def guess(at, **headers):
        return (await devices(at).connect("00000000", headers=headers))["code"]

    provider = command and from_command(command)
    async with cloudflared.serving(provider, limits=Limits(wrong_codes_a_minute=1)) as node:
        await cloudflared.next("open")
        forged = [
            {"X-Forwarded-For": f"198.51.100.{n}", "CF-Connecting-IP": f"198.51.100.{n}"} for n in (1, 2)
        ]
        assert [await guess(cloudflared, **headers) for headers in forged] == ["no-table", "rate"]
        assert await guess(cloudflared, **{"X-Visitor": "203.0.113.2"}) == neighbour
        assert await guess(node) == "no-table"


async def test_a_party_behind_one_address_fits_the_limits(cloudflared, devices):
    async with cloudflared.serving(from_command(UNKNOWN), pace="instant") as node:
        await cloudflared.next("open")
        (ann,) = await devices.seated(node, start=False, rules={"chips": 1})
        guests = [devices(cloudflared) for _ in range(39)]
        for number, guest in enumerate(guests):
            await guest.connect(ann.code)
            assert await guest.do("join", name=f"Guest {number}") is None
        await ann.do("start")
        await until(lambda: all(guest.game for guest in guests))
        await play_out(ann, *guests)
        again = await asyncio.gather(*(guest.connect() for guest in guests))
        records = await asyncio.gather(*(guest.get(f"/t/{ann.code}/games/1.jsonl") for guest in guests))
        assert {m["type"] for m in again} | {status for status, _ in records} == {"welcome", 200}
        assert not [m for guest in guests for m in guest.received if m.get("code") in ("rate", "busy")]


async def test_in_a_terminal_the_host_gets_the_new_link_and_a_far_guest_is_told_to_ask_for_it(cloudflared):
    async with cloudflared.serving() as node:
        await cloudflared.next("open")
        with Terminal("join", node.url, "--name", "Ann", "--plain") as ann:
            await asyncio.to_thread(ann.expect, "Type start")
            await asyncio.to_thread(ann.expect, "Keys:")
            (link,) = re.findall(rf"{cloudflared.url}/t/\d+", ann.text)
            impatient = lrc_with({"terminal.remote.socket.RETRY_SECONDS": (0.1,)})
            with Terminal("join", link, "--name", "Bob", command=impatient) as bob:
                await asyncio.to_thread(bob.expect, "Keys:")
                cloudflared.kill()
                await cloudflared.next("open")
                await asyncio.to_thread(ann.expect, "new address")
                await asyncio.to_thread(ann.expect, f"join at {cloudflared.url}/t/")
                await asyncio.to_thread(bob.expect, "ask the host for a new link")
