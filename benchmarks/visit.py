"""Time from opening an invitation to a usable Join, in Chromium on a throttled connection.

Each argument is the src/ of another checkout, to be measured by turns with this one.
"""

import asyncio
import contextlib
import os
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.async_api import Browser, BrowserContext, async_playwright

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from tests.support.pages import LOOPBACK_ONLY, PHONE, chromium  # noqa: E402
from tests.support.servers import Server  # noqa: E402

RUNS = 15
# Lighthouse's "slow 4G": the round trip in milliseconds, and bytes a second.
NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}

# Join is shown once the table has answered, and works from then on.
STOPWATCH = """
window.usable = new Promise((resolve) => {
  const isJoin = (button) => button.textContent.trim() === "Join" && button.checkVisibility();
  const look = () =>
    [...document.querySelectorAll("button")].some(isJoin) && window.welcomed
      ? resolve(performance.now())
      : requestAnimationFrame(look);
  look();
});
window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", () => (window.welcomed = true));
  }
};
"""
TRANSFERS = "performance.getEntries().map((entry) => entry.transferSize).filter(Boolean)"


async def invitation(browser: Browser, server: Server) -> str:
    page = await browser.new_page()
    await page.goto(server.url)
    await page.get_by_role("textbox", name="Your name").fill("Ann")
    await page.get_by_role("button", name="New table").click()
    await page.wait_for_url("**/t/*")
    return page.url


async def visit(phone: BrowserContext, url: str) -> tuple[float, int, float]:
    """Milliseconds, requests that reached the server, and kilobytes."""
    async with await phone.new_page() as page:
        await page.add_init_script(STOPWATCH)
        tools = await phone.new_cdp_session(page)
        await tools.send("Network.enable")
        await tools.send("Network.emulateNetworkConditions", NETWORK)
        await page.goto(url, wait_until="commit")
        elapsed = await asyncio.wait_for(page.evaluate("window.usable"), 60)
        sizes = await page.evaluate(TRANSFERS)
    return elapsed, len(sizes), sum(sizes) / 1000


async def main() -> None:
    sources = [str(ROOT / "src"), *sys.argv[1:]]
    results: dict[tuple[str, str], list[tuple[float, int, float]]] = {}
    async with async_playwright() as playwright, contextlib.AsyncExitStack() as stack:
        browser = await playwright.chromium.launch(executable_path=chromium(), args=LOOPBACK_ONLY)
        urls = {}
        for source in sources:
            server = Server(Path(stack.enter_context(tempfile.TemporaryDirectory())))
            stack.callback(server.start(env=os.environ | {"PYTHONPATH": source}).stop)
            urls[source] = await invitation(browser, server)
        for _ in range(RUNS):
            for source, url in urls.items():
                async with await browser.new_context(viewport=PHONE, locale="en-US") as phone:
                    for which in ("first", "later"):
                        results.setdefault((which, source), []).append(await visit(phone, url))
    for (which, source), runs in sorted(results.items()):
        elapsed, requests, size = map(statistics.median, zip(*runs, strict=True))
        times = f"median {elapsed:5.0f} ms, best {min(runs)[0]:5.0f} ms"
        print(f"{which} visit: {times} {requests:3} requests {size:6.1f} kB  {source}")


if __name__ == "__main__":
    asyncio.run(main())
