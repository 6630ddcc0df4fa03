"""Chromium, made to behave as an iPhone is documented to. No real one is tried."""

import json

import pytest
from playwright.async_api import expect

from tests.support.app import READY, gather, installed, owner, until_imaged
from tests.support.pages import axe_findings, play_out
from tests.support.programs import until

# A worker gets its files only once the test is watching it.
HOLD_WORKERS = """
window.Worker = class extends Worker {
  async postMessage(message) {
    if (message.role) await watchWorker(message.role, Boolean(message.snapshot));
    super.postMessage(message);
  }
};
"""
NOTE_MODULES = """() => {
  self.compiled = [];
  const { compile, Module } = WebAssembly;
  const note = (module) => (compiled.push(Module.exports(module).map(({ name }) => name)), module);
  WebAssembly.compile = (bytes) => compile(bytes).then(note);
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => note(new Module(bytes)) });
}"""

ON_HOME_SCREEN = """
navigator.standalone = true;
navigator.canShare = () => true;
window.shared = {};
navigator.share = async ({ files: [file] }) => {
  const refusal = window.refusals?.shift();
  if (refusal) throw new DOMException("", refusal);
  shared[file.name] = await file.text();
};
"""

# Each of `cuts` spoils one transaction that writes. It reports an UnknownError "before" or "after" it is stored.
CUTS = """() => {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...given) {
    const [request, transaction] = [put.apply(this, given), this.transaction];
    const cut = !transaction.error && cuts.shift();
    if (cut) Object.defineProperty(transaction, "error", { value: new DOMException("", "UnknownError") });
    if (cut === "before") request.onsuccess = () => transaction.abort();
    if (cut === "after") transaction.oncomplete = transaction.onabort;
    return request;
  };
}"""


@pytest.mark.full
async def test_a_game_is_played_from_the_snapshot_without_pyodides_wasm_gc(device, host):
    ann, watched = await owner(device, host), {}

    async def watch(role, from_snapshot):
        await until(lambda: set(ann.page.workers) - set(watched))
        (worker,) = set(ann.page.workers) - set(watched)
        watched[worker] = role, from_snapshot
        await worker.evaluate(NOTE_MODULES)

    async def check_modules():
        """Only these may be compiled: an empty probe, wrappers of JavaScript functions, and msgspec."""
        for worker in ann.page.workers:
            modules = await worker.evaluate("compiled")
            (other,) = (exports for exports in modules if exports not in ([], ["f"]))
            assert "PyInit__core" in other

    await ann.page.expose_function("watchWorker", watch)
    await ann.page.add_init_script(HOLD_WORKERS)
    await ann.page.goto(host.url)
    await expect(ann.page.locator("footer")).to_contain_text(READY, timeout=90_000)
    await until_imaged(ann.page)
    await check_modules()
    await ann.page.reload()
    await gather(ann, "Bob")
    await ann.press("Start")
    await play_out(ann)
    await expect(ann.page.locator("#chart-text")).not_to_be_empty(timeout=90_000)
    await check_modules()
    assert [*watched.values()] == [("table", False), ("odds", False), ("table", True), ("odds", True)]


@pytest.mark.full
async def test_a_tab_of_safari_promises_no_more_than_it_keeps(device, host):
    ann = await owner(device, host, odds=False)
    await ann.page.add_init_script("navigator.standalone = false")
    await ann.page.goto(host.url)
    footer, warning = ann.page.locator("footer"), ann.page.get_by_text("seven days without a visit")
    await expect(footer).to_contain_text("icon needs a network the first time", timeout=90_000)
    await expect(footer).not_to_contain_text(READY)
    await expect(warning).to_be_in_viewport(ratio=1)
    assert await axe_findings(ann) == []
    await ann.press("Play now")
    await expect(ann.roll).to_be_enabled()
    await expect(warning).to_be_hidden()


@pytest.mark.full
async def test_on_the_home_screen_files_go_to_the_share_sheet(device, host):
    ann, linked = await owner(device, host, odds=False, has_touch=True), []
    ann.page.on("download", lambda download: linked.append(download.suggested_filename))
    await ann.page.add_init_script(ON_HOME_SCREEN)
    await gather(ann, "Bob")
    await ann.press("Start")
    await play_out(ann)

    async def shared(button, name):
        await ann.button(button).press("Enter")
        return await (await ann.page.wait_for_function("(name) => shared[name]", arg=name)).json_value()

    await ann.unfold("Are the dice fair?")
    assert "Bob" in await shared("Download the record", "lrc-game-1.jsonl")
    await ann.page.evaluate("refusals = ['NotAllowedError']")  # The tap was too long ago.
    await ann.button("Download for a spreadsheet").press("Enter")
    await expect(ann.page.locator("#alert")).to_contain_text("Press the button again")
    assert "game,player" in await shared("Download for a spreadsheet", "lrc-evening.csv")

    await ann.unfold("Manage the table")
    await ann.page.evaluate("refusals = ['AbortError']")  # The player closes the sheet.
    await ann.button("Save the table to a file").press("Enter")
    await ann.page.wait_for_function("() => !refusals.length")
    await expect(ann.page.locator("#alert")).to_be_empty()
    saved = await shared("Save the table to a file", f"lrc-table-{ann.page.url[-8:]}.json")
    assert (json.loads(saved)["format"], linked) == ("left-right-center table", [])


@pytest.mark.full
async def test_a_database_that_is_cut_off_loses_and_doubles_nothing(device, host):
    ann = await installed(device, host, odds=False)
    await gather(ann, "Bob", "Cy", "Di")
    await ann.shut()
    await ann.page.evaluate(CUTS)

    # A bot is added whatever the moment, so a second decision would add a second one.
    await ann.page.evaluate("cuts = ['after']")
    await ann.button("Add bot").press("Enter")
    await expect(ann.page.locator("#seats li")).to_have_count(5)
    await ann.button("Start").press("Enter")
    await until(lambda: ann.game)
    assert len(ann.table["seats"]) == 5

    async def roll(*cuts):
        await expect(ann.roll).to_be_enabled()
        await ann.page.evaluate("(given) => { cuts = given }", cuts)
        await ann.roll.press("Enter")

    def rollers():
        return [
            event["seat"] for event in ann.events("rolled") if not ann.table["seats"][event["seat"]]["bot"]
        ]

    await roll("before")
    await until(rollers)
    await expect(ann.page.locator("#alert")).to_be_empty()
    await roll("before", "before", "after")
    await expect(ann.page.locator("#failure")).to_contain_text("cut the game off from its storage")
    assert len(rollers()) == 1
    await ann.press("Try again")
    await until(lambda: len(rollers()) > 1, 90)
    await expect(ann.roll).to_be_enabled()
    assert len(rollers()) == len(set(rollers())) == 2
