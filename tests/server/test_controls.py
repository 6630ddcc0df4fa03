"""The buttons that let others in and stop the server: what they do, and that only the operator can press them."""

import asyncio
import contextlib
import os
import subprocess
import time

import aiohttp
import pytest

from leftrightcenter.server import node, reach, sockets, tickets
from leftrightcenter.server.addresses import Site
from tests.support.networks import WIFI, Machine
from tests.support.programs import DATA_HOME, LRC, lrc, not_quick, until
from tests.support.servers import free_port
from tests.support.tunnels import is_running


async def press(url, key, headers=(), **wish):
    headers = {"LRC-Operator": key, **dict(headers)}
    async with aiohttp.request("POST", f"{url}/controls", json=wish, headers=headers) as response:
        return await response.json() if response.ok else response.status


@contextlib.asynccontextmanager
async def serving(folder, **site):
    async with node.running(
        node.Config(port=0, db=str(folder / "db"), site=(site := Site(**site)))
    ) as running:
        yield running, site.operator_key


async def test_phones_are_let_in_and_put_out_without_a_restart(monkeypatch, tmp_path, devices):
    machine = Machine(monkeypatch, tmp_path, switchable=True)
    async with machine.serving(WIFI) as running:
        key, ann = machine.site.operator_key, devices(running)
        assert (await ann.connect(name="Ann"))["invitation"] is None
        assert await press(running.url, key, lan=True) == {"lan": True, "share": False, "key": key}
        assert (await ann.connect(ann.code))[
            "invitation"
        ] == f"http://192.168.1.5:{machine.port}/t/{ann.code}"

        reader, writer = await asyncio.open_connection("127.0.0.1", machine.port)
        writer.write(b"HEAD / HTTP/1.1\r\nHost: 192.168.1.5\r\n\r\n")
        await reader.readuntil(b"\r\n\r\n")
        with monkeypatch.context() as patch:
            patch.setattr(reach, "is_loopback", lambda _: False)  # Every open connection is now a phone's.
            await running.reach.set_lan(False)
        assert await reader.read() == b""
        writer.close()
        assert machine.listened_on == ["127.0.0.1", "0.0.0.0", "127.0.0.1"]


async def test_a_switch_that_fails_leaves_the_server_as_it_was(monkeypatch, tmp_path):
    async with serving(tmp_path) as (running, key):
        listen = sockets.listen
        monkeypatch.setattr(
            sockets, "listen", lambda host, *rest: listen(".." if host == reach.LAN else host, *rest)
        )
        monkeypatch.setenv("PATH", str(tmp_path))
        assert [await press(running.url, key, **{name: True}) for name in ("lan", "share")] == [400, 400]
        assert await press(running.url, key) == {"lan": False, "share": False, "key": key}


async def test_nobody_else_can_press_them_and_the_tunnel_ends_when_it_is_turned_off(tmp_path, cloudflared):
    site = Site()
    async with node.running(node.Config(port=0, db=str(tmp_path / "db"), site=site)) as running:
        key = site.operator_key
        strangers = [
            {"Origin": "https://other.test"},
            {"X-Forwarded-For": "192.0.2.1"},
            {"Host": "table.lan"},
        ]
        for given, headers in [("", {}), ("wrong", {}), *((key, headers) for headers in strangers)]:
            assert await press(running.url, given, headers, share=True) == 403
        for run in range(2):
            assert (await press(running.url, key, share=True))["share"]
            await until(lambda: site.tunnel.url)
            assert await press(site.tunnel.url, key, stop=True) == 404
            assert not (await press(running.url, key, share=False))["share"]
            assert not is_running(cloudflared.runs[run])


async def test_a_ticket_is_exchanged_once_and_only_while_it_is_new(tmp_path):
    async with serving(tmp_path) as (running, key):
        ticket, old = (
            tickets.ticket_for(key),
            tickets.ticket_for(key, str(time.time_ns() - tickets.SECONDS * 10**9)),
        )
        assert await press(running.url, ticket, {"Origin": "https://other.test"}) == 403
        assert (await press(running.url, ticket))["key"] == key
        for refused in (ticket, old, tickets.ticket_for("another key"), ticket.partition("-")[0], "é", "-"):
            assert await press(running.url, refused) == 403
        assert (await press(running.url, key))["key"] == key


@pytest.mark.parametrize("option", [("--public-url", "http://table.lan"), ("--trusted-proxy", "127.0.0.1")])
async def test_behind_a_proxy_there_are_none(serve, option):
    assert await press(serve(*option).url, "", stop=True) == 404


@pytest.mark.skipif(os.name == "nt", reason="its browser is a shell script")
async def test_a_second_start_opens_the_running_page_which_can_stop_the_server(tmp_path):
    not_quick("lrc serve")
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" >> {opened}\n')
    browser.chmod(0o755)
    env = {"BROWSER": str(browser), DATA_HOME: str(tmp_path), "LRC_PORT": str(free_port())}
    with subprocess.Popen([*LRC, "serve"], env=os.environ | env | {"LRC_OPEN": "1"}) as first:
        try:
            await until(opened.exists)
            (kept,) = tmp_path.glob("*/page-v1")
            assert (lrc(env=env).returncode, kept.stat().st_mode & 0o077) == (0, 0)
            assert "already serving" in lrc("--pace", "quick", env=env).stderr
            url, key = kept.read_text().split("/#operator=")
            pages = [page.split("/#ticket=") for page in opened.read_text().split()]
            assert [(await press(*page))["key"] for page in pages] == [key, key]
            assert key not in opened.read_text()
            await press(url, key, stop=True)
            assert (first.wait(30), kept.exists()) == (0, False)
        finally:
            first.kill()


@pytest.mark.parametrize(
    ("typed", "place"),
    [
        ("/12345678", ""),
        ("/1234 5678/", ""),
        ("/T/12345678", ""),
        ("/T/12345678/tv", "/tv"),
        ("/12345678/TV", "/tv"),
    ],
)
async def test_an_address_as_a_remote_control_types_it(tmp_path, typed, place):
    async with serving(tmp_path) as (running, _), aiohttp.request("GET", running.url + typed) as response:
        assert (response.status, response.url.path) == (200, f"/t/12345678{place}")
