"""People at the page, in real Chromium."""

import asyncio
import contextlib
import json
import os
import re
import time

from playwright.async_api import Error, async_playwright, expect

from leftrightcenter.online.commands.seats import BOT_NAMES
from tests.support import showing
from tests.support.programs import ROOT, need, not_quick
from tests.support.seeding import page_script, worker_script

PHONE = {"width": 360, "height": 640}
SIDEWAYS = {"width": 640, "height": 360}
DESKTOP = {"width": 1280, "height": 800}

MOVING = {"reduced_motion": "no-preference"}

FIRST_BOT, SECOND_BOT = BOT_NAMES[:2]

# A name other than localhost, so that the browser withholds all that it withholds on a home network.
HOST = "table.lan"
LOOPBACK_ONLY = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]

# Optimising the app's WebAssembly in the background costs more than it saves in a test of a few seconds.
BASELINE_WASM = "--js-flags=--no-wasm-tier-up,--no-wasm-dynamic-tiering"

# Notes each text that a screen reader would be told: additions to a live region that is shown.
LISTENER = """
window.heard = [];
new MutationObserver((changes) => {
  for (const change of changes) for (const node of change.addedNodes) {
    const region = change.target.closest?.("[aria-live], [role=alert], [role=status]");
    if (region && region.ariaLive !== "off" && !region.closest("[hidden]") && node.textContent.trim())
      window.heard.push([region.id, node.textContent]);
  }
}).observe(document, { childList: true, subtree: true });
"""

CLICK_WHAT_IS_DUE = """() => {
  const due = document.querySelectorAll("#roll[aria-disabled=false], #targets button[aria-disabled=false]");
  [...due].find((button) => button.checkVisibility({ visibilityProperty: true }))?.click();
}"""

# Describing all that passed would take axe longer than checking it.
VIOLATIONS = """async (only) => {
  const which = only ? { runOnly: [only] } : { rules: { "target-size": { enabled: true } } };
  const options = { preload: false, resultTypes: ["violations"], ...which };
  return (await axe.run(options)).violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)]);
}"""

PATIENCE_MS = 60_000  # enough for a busy machine; only a test that fails waits so long
expect.set_options(timeout=PATIENCE_MS)


def chromium():
    not_quick("a browser")
    programs = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")  # lightest first
    return need("Chromium", os.environ.get("LRC_TEST_CHROMIUM"), *programs)


class Person:
    def __init__(self, page, origin, problems):
        self.page, self.origin = page, origin
        self.received, self.sent = [], []
        self.progress = showing.Progress(page, self.received)
        self.loads, self._has_tapped = 0, False
        self.log = page.get_by_role("log", name="Game log")
        self.roll = page.locator("#roll")
        page.on("websocket", self._listen)
        page.on("load", self._count_load)
        page.on("pageerror", lambda error: problems.append(str(error.stack)))
        page.on(
            "console", lambda message: "Content Security" in message.text and problems.append(message.text)
        )
        page.on(
            "request",
            lambda request: HOST in request.url or "127.0.0.1" in request.url or problems.append(request.url),
        )
        page.on("dialog", lambda dialog: problems.append(f"a browser's own dialog: {dialog.message}"))
        self.dialog = page.get_by_role("alertdialog")

    def _count_load(self, _page):
        self.loads += 1

    def _listen(self, socket):
        socket.on("framereceived", lambda text: self.received.append(json.loads(text)))
        socket.on("framesent", lambda text: self.sent.append(json.loads(text)))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def control(self, label):
        return self.page.get_by_label(label, exact=True).filter(visible=True)

    async def caught_up(self):
        """Wait until the page has shown the last update that it was sent. Every reading of the page does so."""
        await self.progress.wait(self.page)

    async def press(self, name):
        await self.caught_up()
        await self.button(name).click()

    async def confirm(self, name, answer):
        """Press a button that asks first, and then the dialog's `answer`."""
        await self.press(name)
        await self.dialog.get_by_role("button", name=answer, exact=True).click()

    async def open(self, sheet):
        """Open a sheet by its name in the markup, in any language."""
        tab = self.page.locator(f"#{sheet}-tab")
        if await tab.get_attribute("aria-expanded") != "true":
            await tab.click()

    async def shut(self):
        await self.caught_up()
        await self.page.keyboard.press("Escape")

    async def unfold(self, *titles):
        """Open the sheet or the fold with each title."""
        for title in titles:
            heading = self.page.locator("h2, h3, summary", has_text=re.compile(f"^{re.escape(title)}$"))
            if sheet := await heading.evaluate("node => node.closest('.sheet')?.id"):
                await self.open(sheet.removesuffix("-sheet"))
            if await heading.evaluate("node => node.matches('details:not([open]) > summary')"):
                await expect(heading).to_be_visible()  # A key press would not wait for that.
                await heading.press("Enter")

    async def ask(self, question):
        """Press one of the buttons after Roll, which only the keys and a screen reader reach."""
        await self.caught_up()
        await self.button(question).press("Enter")

    async def customize(self):
        """Open the fields of the single rules, and those under More rules."""
        await self.unfold("More rules")
        await self.control("Variation").select_option("")

    async def type(self, label, text):
        await self.caught_up()
        await self.control(label).fill(text)
        await self.control(label).press("Enter")

    async def host(self, name, bots=0):
        await self.page.goto(self.origin)
        await self.page.get_by_role("textbox", name="Your name").fill(name)
        await self.press("New table")
        for _ in range(bots):
            await self.button("Add bot").press("Enter")  # taps in one place would have to wait
        await expect(self.page.locator("#seats li")).to_have_count(bots + 1)
        return self

    async def join(self, host, name):
        await self.page.goto(self.origin + host.path)
        await self.page.get_by_role("textbox", name="Your name").fill(name)
        await self.press("Join")
        await expect(self.page.locator("#entrance")).to_be_hidden()
        return self

    async def resume(self, code, token):
        """Open a table as the device that has this token."""
        stored = {"name": "lrc.v1.token", "value": json.dumps(token)}
        await self.page.context.set_storage_state(
            {"origins": [{"origin": self.origin, "localStorage": [stored]}]}
        )
        await self.page.goto(f"{self.origin}/t/{code}")
        await expect(self.page.locator("#room")).to_be_visible()
        return self

    async def agree(self):
        """Answer the question whether this device plays for the stake, in any language."""
        await expect(self.page.locator("#ante")).to_be_visible()
        await self.page.locator("#ante .primary").press("Enter")  # a tap would have to wait
        await expect(self.page.locator("#ante")).to_be_hidden()

    async def share_with(self, name):
        await self.unfold("Add a player on this device")
        await self.type("The other player’s name", name)
        await expect(self.page.locator("#seats")).to_contain_text(name)
        await self.shut()

    @property
    def path(self):
        return re.search(r"/t/\d+", self.page.url)[0]

    @property
    def game(self):
        return next(
            (message["game"] for message in reversed(self.received) if message["type"] == "update"), None
        )

    @property
    def table(self):
        return next(message["table"] for message in reversed(self.received) if "table" in message)

    @property
    def may_move(self):
        """Whether the table is waiting for this device, which its page may not show yet."""
        device = next(message["device"] for message in self.received if message["type"] == "welcome")
        return bool(self.game and device in self.game["movers"])

    def events(self, kind):
        lines = {line["id"]: line for message in self.received for line in message.get("lines", ())}
        return [line["event"] for line in lines.values() if line["event"]["type"] == kind]

    async def heard(self, region):
        return [text for name, text in await self.page.evaluate("window.heard") if name == region]

    async def told(self):
        """All that has been announced, as one text."""
        # Announcements are gathered for a moment. A timer in the page fires after theirs, however late both are.
        await self.page.evaluate("new Promise((done) => setTimeout(done, 600))")
        return " ".join(text.rstrip() for text in await self.heard("announcer"))

    async def may_roll(self):
        return await self.roll.is_visible() and await self.roll.get_attribute("aria-disabled") == "false"

    async def move(self):
        """Make the move that is due, if any, by its button.

        Only the first is a tap, because the page holds a tapped button for 0.65 s against a double tap.
        """
        if self._has_tapped:
            await self.page.evaluate(CLICK_WHAT_IS_DUE)
        else:
            self._has_tapped = await self.tap()

    async def tap(self):
        """Make the move that is due by a real tap. False if none is due."""
        target = self.page.locator("#targets button[aria-disabled=false]").first
        if await self.may_roll():
            await self.roll.click(force=True)  # auto-roll may get there first
        elif await target.count():
            await target.click()
        else:
            return False
        return True


async def axe_findings(person, only=None, sheets=True):
    """On the screen, and then on each sheet over it, with all its folds open. `only` names a single rule."""
    need("Node", "npm")
    page, faults = person.page, []
    await person.shut()
    if not await page.evaluate("'axe' in window"):
        await page.evaluate((ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text())
    tabs = await page.locator("[aria-controls]:visible").all() if sheets else []
    for tab in [None, *tabs]:
        if tab:
            await tab.press("Enter")
        await page.evaluate(
            "document.querySelectorAll('.open details').forEach((node) => { node.open = true })"
        )
        faults += await page.evaluate(VIOLATIONS, only)
    await person.shut()
    return faults


async def downloaded(person, button, path):
    async with person.page.expect_download() as download:
        await person.press(button)
    await (await download.value).save_as(path)
    return path


async def play_out(*people, move=Person.move, stop=None):
    deadline = time.monotonic() + 300
    while not (stop() if stop else all(person.game and person.game["phase"] == "over" for person in people)):
        assert time.monotonic() < deadline, "the game did not end"
        for person in people:
            await move(person)
        await asyncio.sleep(0.04)


@contextlib.asynccontextmanager
async def launched_chromium(*flags):
    program = chromium()
    async with async_playwright() as playwright:
        launched = await playwright.chromium.launch(
            executable_path=program, args=[*LOOPBACK_ONLY, BASELINE_WASM, *flags]
        )
        yield launched
        await launched.close()


class SharedChromium:
    """One for a worker's tests. It is replaced if it has crashed, or if a timeout has broken the link to it."""

    def __init__(self):
        self._stack, self._launched = contextlib.AsyncExitStack(), None

    async def running(self):
        if not await self._answers():
            await self.close()
            self._launched = await self._stack.enter_async_context(launched_chromium())
        return self._launched

    async def _answers(self):
        with contextlib.suppress(Error, TimeoutError):
            async with asyncio.timeout(30):
                if self._launched:
                    await (await self._launched.new_browser_cdp_session()).detach()
                    return True
        return False

    async def close(self):
        self._launched = None
        with contextlib.suppress(Error, TimeoutError):
            async with asyncio.timeout(30):
                await self._stack.aclose()


@contextlib.asynccontextmanager
async def devices_in(launched, seeds, tolerate=None):
    """Yields a function that gives a new device, or with `tab_of` another tab on one.

    Each device is a browser context, which shares no storage, cache or service worker with another.
    Drawing animations without a GPU doubles the cost of a game, so a device has them only with `**MOVING`.
    """
    problems, contexts = [], []

    async def device(server, size=PHONE, tab_of=None, **options):
        seed = next(seeds)

        async def seed_worker(worker):
            with contextlib.suppress(Error):  # it may have ended already
                await worker.evaluate(worker_script(seed))

        if not tab_of:
            options = {"reduced_motion": "reduce"} | options
            contexts.append(context := await launched.new_context(viewport=size, **options))
        page = await (tab_of.page.context if tab_of else context).new_page()
        page.set_default_timeout(PATIENCE_MS)
        await page.add_init_script(page_script(seed) + LISTENER + showing.SCRIPT)
        page.on("worker", seed_worker)
        return Person(page, f"http://{HOST}:{server.port}", problems)

    try:
        yield device
    finally:
        for context in contexts:
            await context.close()
    assert [problem for problem in problems if not (tolerate and tolerate in problem)] == []
