"""The key that tells the page which the program opened from every other."""

import asyncio
import ipaddress
import re
import types

import aiohttp
import pytest

from leftrightcenter.server.addresses import Site
from leftrightcenter.server.node import Config, running
from tests.support.programs import Terminal, wait_until


def key_in(text):
    return re.search(r"/#operator=([\w-]{22})", text)[1]


async def test_only_the_key_from_this_machine_enters_a_locked_table_and_names_its_owner(devices, tmp_path):
    config = Config(port=0, db=str(tmp_path / "db"), site=Site())
    async with running(config) as node:
        stale = key_in(node.operator_url)
    async with running(config) as node:
        key = key_in(node.operator_url)
        ann, bob = await devices.seated(node, node, start=False, locked=True)
        for wrong, headers in [
            *((text, None) for text in ("", "é", stale)),
            (key, {"Host": "192.168.1.5"}),
            (key, {"X-Forwarded-For": "127.0.0.1"}),
        ]:
            assert (await devices(node).connect(ann.code, headers=headers, operator=wrong))[
                "code"
            ] == "locked"
        operator = devices(node)
        assert (await operator.connect(ann.code, operator=key))["operator"] is True
        assert (await operator.do("make_owner", name="Bob"), operator.table["owner"]) == (None, bob.id)


@pytest.mark.parametrize("site", [Site("http://den.lan"), Site(proxies=(ipaddress.ip_network("127.0.0.1"),))])
async def test_behind_a_proxy_there_is_no_key(devices, tmp_path, site):
    async with running(Config(port=0, db=str(tmp_path / "db"), site=site)) as node:
        welcome = await devices(node).connect(name="Ann", operator="")
        assert (node.operator_url, welcome["operator"]) == (None, False)


async def test_a_terminal_is_shown_the_key_and_a_log_never(serve, devices):
    with Terminal("serve", "--port", 0, "--log-level", "info") as terminal:
        await asyncio.to_thread(terminal.expect, "Ctrl-C")
        server = types.SimpleNamespace(url=re.search(r"(http://\S+)/#", terminal.text)[1])
        key = key_in(terminal.text)
        assert (await devices(server).connect(name="Ann", operator=key))["operator"] is True
        await asyncio.to_thread(terminal.expect, "table opened")
        assert terminal.text.count(key) == 1
    server = serve()
    assert "operator" not in server.said + server.log


async def test_the_browser_that_is_opened_is_the_operator(tmp_path, devices):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o755)
    with Terminal("--port", 0, env={"BROWSER": str(browser)}) as terminal:
        terminal.expect("Ctrl-C")
        url, ticket = wait_until(lambda: opened.exists() and opened.read_text()).strip().split("/#ticket=")
        async with aiohttp.request(
            "POST", f"{url}/controls", json={}, headers={"LRC-Operator": ticket}
        ) as answer:
            key = (await answer.json())["key"]
        welcome = await devices(types.SimpleNamespace(url=url)).connect(name="Ann", operator=key)
        assert (welcome["operator"], "#operator" in terminal.text) == (True, False)
