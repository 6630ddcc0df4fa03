"""When the app cannot be fetched, started or stored, it says so, and what to do."""

import json
import re
import threading

import pytest
from playwright.async_api import expect

from tests.support.app import CACHE, PATH, READY, gather, installed, kept, owner, until_imaged
from tests.support.clock import expect_no_reload
from tests.support.pages import HOST, axe_findings
from tests.support.programs import until

KILLED_TWICE = """
if (!sessionStorage.again) localStorage["lrc.v1.crashes.ROLE"] = JSON.stringify({ [new Date().toDateString()]: 2 });
if (!sessionStorage.again) localStorage["lrc.v1.started.ROLE"] = Date.now();
sessionStorage.again = true;
"""
LENGTH = {"type": "ask", "question": "length"}  # The page asks this by itself.
CHANGED = "The file host has changed"


async def test_the_front_page_works_during_a_download_that_breaks_off_and_goes_on(device, host):
    may_end = threading.Event()
    host.spoil = lambda name, body: body[:-9] if name.startswith("python.") and may_end.wait(60) else body
    ann = await owner(device, host, odds=False)
    await ann.page.goto(host.url)
    # All of the WebAssembly has come, which is about half.
    await expect(ann.page.locator("footer")).to_contain_text(re.compile(r"Downloading the game: [3-7]\d%"))
    await ann.press("Play now")
    assert "Downloading" in await ann.told()
    assert await axe_findings(ann) == []
    may_end.set()
    await expect(ann.page.locator("#failure")).to_contain_text("The download broke off")
    assert not [url for url in await kept(ann.page) if "?kept" in url or "/python." in url]

    host.spoil = lambda _, body: body
    await ann.press("Try again")
    await expect(ann.page.locator("footer")).to_contain_text(READY, timeout=90_000)
    assert len([name for name in host.asked if name.startswith("pyodide.asm") and name.endswith(".bin")]) == 1


@pytest.mark.full
async def test_a_new_build_with_a_wrong_file_is_not_taken(device, host, next_app):
    ann = await installed(device, host, odds=False, clock=True)
    host.publish(next_app)
    host.spoil = lambda name, body: body[::-1] if name.startswith("python.") else body
    await ann.page.reload()
    # The page says this once it has finished with the host's build.
    await expect(ann.page.locator("footer")).to_contain_text(f"{READY} {CHANGED}", timeout=90_000)
    await expect_no_reload(ann)
    host.stop()
    await ann.page.reload()
    await expect(ann.page.locator("footer")).to_contain_text(READY)
    assert not await ann.page.evaluate("window.upgraded")


@pytest.mark.full
async def test_a_file_that_the_host_has_changed_is_not_blamed_on_the_network(device, host):
    # Python needs the first of these, and without the second the page has no words.
    for pattern in ("worker.*.js", "en-US.*.json"):
        (path,) = (host.folder / PATH[1:]).glob(pattern)
        built = path.read_bytes()
        path.write_bytes(built + b"\r\n")
        ann = await owner(device, host, odds=False)
        await ann.page.goto(host.url)
        await expect(ann.page.locator("#failure")).to_contain_text(CHANGED)
        await expect(ann.page.locator("#failure")).to_contain_text(path.name)
        path.write_bytes(built)


@pytest.mark.full
async def test_a_silent_host_does_not_hold_up_the_offline_check(device, host):
    ann, held = await installed(device, host, odds=False, clock=True), threading.Event()
    host.spoil = lambda name, body: body if name or held.wait(120) else b""
    host.asked.clear()
    try:
        await ann.page.reload()
        await expect(ann.page.locator("footer")).to_contain_text(READY, timeout=90_000)
        await until(lambda: "" in host.asked)
        async with ann.page.expect_event("requestfailed", lambda request: request.url == host.url):
            await ann.page.clock.fast_forward(30_000)
    finally:
        held.set()


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("delete window.WebAssembly", "too old"),
        pytest.param("delete window.DecompressionStream", "too old", marks=pytest.mark.full),
        pytest.param(KILLED_TWICE.replace("ROLE", "table"), "memory", marks=pytest.mark.full),
    ],
)
async def test_a_browser_that_cannot_run_it_is_told(device, host, script, said):
    ann = await owner(device, host)
    await ann.page.add_init_script(script)
    await ann.page.goto(host.url)
    await expect(ann.page.locator("#failure")).to_contain_text(said)
    await expect(ann.page.get_by_role("progressbar")).to_be_hidden()
    assert await axe_findings(ann) == []
    if said == "memory":
        await ann.press("Try again")
        await expect(ann.page.locator("footer")).to_contain_text(READY, timeout=90_000)


@pytest.mark.full
async def test_odds_that_killed_the_page_start_again_only_for_a_player_who_asks(device, host):
    ann = await owner(device, host)
    await ann.page.clock.set_fixed_time("2027-01-01T12:00:00")
    await ann.page.add_init_script(KILLED_TWICE.replace("ROLE", "odds"))
    await ann.page.goto(host.url)
    await ann.press("Play now")
    await expect(ann.roll).to_be_enabled(timeout=90_000)
    await ann.page.keyboard.press("o")
    await expect(ann.page.locator("#alert")).to_contain_text("the page closed while they were starting")
    assert len(ann.page.workers) == 1

    await ann.page.clock.set_fixed_time("2027-01-01T12:01:00")
    await ann.page.evaluate(
        "(call) => table.postMessage(call)", json.dumps([0, "send", 1, json.dumps(LENGTH)])
    )
    await until(lambda: any(message.get("request") == "length" for message in ann.received))
    assert len(ann.page.workers) == 1
    await ann.page.keyboard.press("o")
    await expect(ann.page.locator("#answer")).to_contain_text("%", timeout=90_000)


@pytest.mark.full
async def test_a_kept_build_whose_script_fails_can_be_replaced(device, host, next_app):
    ann = await installed(device, host, odds=False)
    (script,) = (url for url in await kept(ann.page) if re.search(r"/app\.\w+\.js", url))
    spoil = "new Response('', { headers: { 'Content-Type': 'text/javascript' } })"
    await ann.page.evaluate(f"async (url) => ({CACHE}).put(url, {spoil})", script)
    host.publish(next_app)
    await ann.page.reload()
    await ann.page.get_by_role("link", name="fetch it again").click()
    await expect(ann.page.locator("footer")).to_contain_text(READY, timeout=90_000)
    host.stop()
    await ann.page.goto(host.url)
    assert await ann.page.evaluate("window.upgraded")


@pytest.mark.full
async def test_too_little_memory_for_python(browser, host):
    async with browser("--js-flags=--wasm-max-mem-pages=100", tolerate="memory") as device:
        ann = await owner(device, host)
        await ann.page.goto(host.url)
        await expect(ann.page.locator("#failure")).to_contain_text("lack of memory")


async def test_a_page_whose_script_never_runs_says_what_to_do(device, host):
    ann = await device(host, java_script_enabled=False)
    await ann.page.goto(host.url)
    await expect(ann.page.get_by_text("update this browser")).to_be_visible()


@pytest.mark.full
async def test_a_spoilt_image_of_python_is_done_without(browser, host):
    async with browser(tolerate="magic number") as device:
        ann = await installed(device, host)
        await until_imaged(ann.page)
        (image,) = (url for url in await kept(ann.page) if "?image=" in url)
        await ann.page.evaluate(
            f"async (url) => ({CACHE}).put(url, new Response(new Uint8Array(2 ** 25)))",
            image,
        )
        await ann.page.reload()
        await ann.press("Play now")
        await expect(ann.roll).to_be_enabled()


async def test_a_roll_that_cannot_be_stored_does_not_happen(device, host):
    ann = await installed(device, host, odds=False)
    await gather(ann, "Bob", "Cy")
    await ann.press("Start")
    await expect(ann.roll).to_be_enabled()
    # As a full disk does: the write is accepted, and the transaction then fails.
    await ann.page.evaluate(
        """() => {
          const { put } = IDBObjectStore.prototype;
          IDBObjectStore.prototype.put = function (...given) {
            const request = put.apply(this, given);
            if (window.hasRoom) return request;
            Object.defineProperty(this.transaction, "error", { value: new DOMException("", "QuotaExceededError") });
            request.onsuccess = () => this.transaction.abort();
          };
        }"""
    )
    await ann.roll.click()
    await expect(ann.page.locator("#alert")).to_contain_text("storage is full")
    assert ann.events("rolled") == []
    await ann.page.evaluate("window.hasRoom = true")
    await ann.roll.click()
    await expect(ann.log).to_contain_text("Ann rolls")


@pytest.mark.full
async def test_blocked_storage_is_named(device, host):
    ann = await owner(device, host, odds=False)
    await ann.page.add_init_script(
        """for (const name of ["indexedDB", "localStorage", "sessionStorage", "caches"])
          Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });"""
    )
    await ann.page.goto(host.url)
    await ann.press("Play now")
    await expect(ann.page.locator("#alert")).to_contain_text("does not let the game store", timeout=90_000)


@pytest.mark.full
async def test_over_plain_http_it_plays_and_says_that_it_is_not_kept(device, host):
    ann = await owner(device, host, odds=False, locale="de-AT")
    await ann.page.goto(f"http://{HOST}:{host.port}{PATH}")
    await expect(ann.page.locator("footer")).to_contain_text("nicht behalten", timeout=90_000)
    await ann.page.locator("#play-now").click()
    await ann.roll.click()
    await expect(ann.page.locator("#log")).to_contain_text("Du würfelst")
