"""A table is found from whatever holds its code, and a blocked WebSocket is explained."""

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from playwright.async_api import expect

from tests.support import node

CODE = "01234567"
LINK = f"http://192.168.1.20:8000/t/{CODE}"
HOLDING_IT = [
    CODE,
    " 0123 4567 ",
    "0123-4567",
    "01 23 45 67",
    "\u200f0123\u00a04567\u200e",
    *(LINK + tail for tail in (".", ")", "/", "?ref=chat42", "?ref=87654321", "#2", " 8 pm")),
    *("".join(chr(zero + int(digit)) for digit in CODE) for zero in (0x660, 0x6F0, 0x966, 0xFF10, 0x1D7D8)),
    "/t/0123%204567",
    "/t/%D9%A01234567",
    f"Call 5555 1234, 100% fun at 7:30 ({LINK}).",
    "At 7 open 192.168.1.20:8000 and type 0123 4567!",
    f"%ff {CODE}",
]
WITHOUT = ["", "/", "hello", "0123456", "012345678", "/t/012345678", "http://10.0.0.1:800/", "/?ref=87654321"]


def test_the_code_in_a_text(tmp_path):
    wanted = dict.fromkeys(HOLDING_IT, CODE) | dict.fromkeys(WITHOUT, "")
    found = node.call(
        tmp_path, "core/table_code.js", "({ codeIn }, texts) => texts.map(codeIn)", list(wanted)
    )
    assert dict(zip(wanted, found, strict=True)) == wanted


async def test_a_link_with_a_tail_and_a_pasted_message_find_the_table(serve, device, devices):
    (ann,) = await devices.seated(server := serve(), start=False)
    bob = await device(server)
    link = f"{bob.origin}/t/{ann.code}"
    for tail in (".", ")", "/", "?ref=chat42"):
        await bob.page.goto(link + tail)
        await expect(bob.button("Join")).to_be_visible()
    await bob.page.goto(bob.origin)
    await bob.type("Or type a table’s code", f"Come at 7! {link}?ref=chat42")
    await expect(bob.button("Join")).to_be_visible()


@pytest.mark.parametrize(
    ("header", "advice"),
    [
        ("Host: 127.0.0.1", "--public-url http://table.lan:"),
        pytest.param("Via: proxy", "A proxy in front", marks=pytest.mark.full),
    ],
)
async def test_when_a_proxy_is_at_fault_the_page_does_not_blame_the_guest(serve, device, header, advice):
    server, name = serve(own=True), header.partition(":")[0]

    async def forward(request):
        """Like nginx with no settings, it drops Upgrade. It may rewrite Host too."""
        headers = {key: request.headers[key] for key in ("Host", "Origin") if key in request.headers}
        headers[name] = header.partition(" ")[2]
        async with aiohttp.request(request.method, server.url + request.path_qs, headers=headers) as got:
            return web.Response(status=got.status, body=await got.read(), content_type=got.content_type)

    async with RawTestServer(forward) as proxy:
        bob = await device(proxy)
        await bob.page.goto(f"{bob.origin}/t/12345678")
        await expect(bob.page.locator("#offline")).to_contain_text(advice)
    assert '"advice"' in server.log


async def test_when_no_websocket_opens_the_page_says_what_to_try(serve, device, devices):
    (ann,) = await devices.seated(server := serve(), start=False)
    bob = await device(server)
    await bob.page.add_init_script(
        """window.WebSocket = class extends WebSocket {
          constructor(url) { super(window.mended ? url : `${url}-blocked`) } }"""
    )
    await bob.page.goto(f"{bob.origin}/t/{ann.code}")
    await expect(bob.page.locator("#offline")).to_contain_text("Try another browser")
    await bob.page.evaluate("window.mended = true")
    await expect(bob.button("Join")).to_be_visible()
    await expect(bob.page.locator("#offline")).to_be_empty()
