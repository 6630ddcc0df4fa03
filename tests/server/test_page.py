"""How the page's files are served."""

import gzip
import json
import re
import struct

import pytest
from aiohttp import ClientSession

from leftrightcenter.server.page import WEB


@pytest.fixture
async def get(serve):
    async with ClientSession(
        serve().url, auto_decompress=False, skip_auto_headers=["Accept-Encoding"]
    ) as http:

        async def get(path, **headers):
            response = await http.get(path, headers={k.replace("_", "-"): v for k, v in headers.items()})
            return response, await response.read()

        yield get


async def test_the_page_asks_for_two_scripts_and_one_sheet_which_are_kept_for_good(get):
    response, html = await get("/")
    assert response.headers["Cache-Control"] == "no-cache"
    addresses = set(re.findall(r'"(/static/[^"]+)"', html.decode()))
    assert sorted(re.findall(r"\.(js|css)\?", " ".join(addresses))) == ["css", "js", "js"]
    for address in addresses:
        assert "immutable" in (await get(address))[0].headers["Cache-Control"]
        assert (await get(address + "0"))[0].headers["Cache-Control"] == "no-cache"


@pytest.mark.parametrize("path", ["/", "/t/12345678/tv"])
async def test_the_headers_name_the_scripts_and_the_sheet_that_the_page_will_ask_for(get, path):
    response, html = await get(path)
    sheets = re.findall(r'"stylesheet" href="(.+?)"', html.decode())
    scripts = re.findall(r'<script defer src="(.+?)"', html.decode())
    assert response.headers["Link"].split(", ") == [
        *(f"<{address}>; rel=preload; as=style" for address in sheets),
        *(f"<{address}>; rel=preload; as=script" for address in scripts),
    ]


async def test_each_file_is_still_served_as_it_is(get):
    for path in WEB.rglob("*.*s"):
        response, body = await get(f"/static/{path.relative_to(WEB).as_posix()}")
        assert (body, response.headers["Cache-Control"]) == (path.read_bytes(), "no-cache")
    assert (await get("/static/none.js"))[0].status == 404


async def test_compression_is_for_those_who_ask(get):
    for path in ("/", "/static/bundle/main.js", "/messages?languages=fr"):
        plain, body = await get(path, Accept_Encoding="gzip;q=0, br")
        packed, small = await get(path, Accept_Encoding="deflate, gzip;q=0.5")
        assert gzip.decompress(small) == body
        assert "Accept-Encoding" in packed.headers["Vary"]
        assert (await get(path, If_None_Match=plain.headers["ETag"]))[0].status == 304
        assert (await get(path, If_None_Match=packed.headers["ETag"]))[0].status == 200


async def test_the_words_are_sent_for_in_the_languages_of_the_request(get):
    response, html = await get("/", Accept_Language='fr-CH, "><b>, fr;q=0.9, de;q=0')
    assert b'href="/messages?languages=fr-CH%2Cfr"' in html
    assert "Accept-Language" in response.headers["Vary"]


async def test_an_invitation_may_be_followed_by_punctuation(get):
    _, page = await get("/")
    for tail in ("/", ".", ")", ").", "/.", "/).", "//", "}", "%E3%80%82", "/?ref=chat42"):
        assert (await get(f"/t/12345678{tail}"))[1] == page, tail
    assert (await get("/t/12345678/nothing"))[0].status == 404


@pytest.mark.parametrize("path", ["/", "/t/12345678/tv"])
async def test_the_advice_for_an_old_browser_comes_translated(get, path):
    advice = re.compile(r'<p id="unstarted"[^>]* lang="(.+?)" dir="(.+?)">([^<]+)')
    english, arabic = [
        advice.search((await get(path, Accept_Language=wish))[1].decode()).groups()
        for wish in ("xx", "ar-EG")
    ]
    assert (english[:2], arabic[:2]) == (("en-US", "ltr"), ("ar", "rtl"))
    assert ("too old" in english[2], "المتصفح" in arabic[2]) == (True, True)


async def test_a_preview_has_a_title_a_line_and_a_picture_and_tells_nothing_of_the_table(serve, devices):
    server = serve("--public-url", "https://dice.example", "--no-password")
    ann, _ = await devices.seated(server, server, start=False, stake="$7")
    await ann.outcome()
    messenger, seen = devices(server), len(ann.received)
    pages = [
        (await messenger.get(f"/t/{code}", **{"Accept-Language": "de"}))[1] for code in (ann.code, "00000000")
    ]
    assert pages[0] == pages[1]
    preview = dict(re.findall(r'property="og:(\w+)" content="(.*?)"', pages[0].decode()))
    assert (preview["title"], "Würfel" in preview["description"]) == ("Left Right Center", True)
    assert preview["image"].startswith("https://dice.example/")
    picture = (await messenger.get(preview["image"].removeprefix("https://dice.example")))[1]
    assert size_of(picture) == "1200x630"
    await ann.outcome()
    assert ann.received[seen:] == [{"type": "pong"}]


async def test_the_manifest_and_the_home_screen_icons_are_served(serve, devices):
    phone = devices(serve())
    links = dict(
        re.findall(r'<link rel="([\w-]+)" href="(.*?)"', (await phone.get("/t/12345678"))[1].decode())
    )
    icons = json.loads((await phone.get(links["manifest"]))[1])["icons"]
    sizes = {links["apple-touch-icon"]: "180x180"} | {icon["src"]: icon["sizes"] for icon in icons}
    assert [size_of((await phone.get(path))[1]) for path in sizes] == list(sizes.values())


def size_of(png):
    assert png.startswith(b"\x89PNG")
    return "{}x{}".format(*struct.unpack("!II", png[16:24]))
