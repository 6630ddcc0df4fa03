"""The CPU time that the page takes to show a roll, with its layout, in Chromium.

The second game of an evening for stakes is played to the page with no pauses. Each argument is the src/ of
another checkout, whose page is measured by turns with this one.
"""

import asyncio
import contextlib
import os
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.async_api import Browser, async_playwright

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from tests.support.pages import LOOPBACK_ONLY, PHONE, chromium  # noqa: E402
from tests.support.servers import Server  # noqa: E402
from tests.support.world import CODE, World  # noqa: E402

RUNS = 7
MOST_ROLLS = 100

SOCKET = """
window.WebSocket = class {
  static OPEN = 1;
  readyState = 1;
  send() { window.socket = this; }
  close() {}
};
"""
PLAY = """async (messages) => {
  for (const message of messages) {
    window.socket.onmessage({ data: JSON.stringify(message) });
    await new Promise(requestAnimationFrame);
  }
}"""


def evening(seats: int) -> tuple[list[dict], list[dict]]:
    """The messages of the host's arrival in the second game, and those of its rolls but the last."""
    world = World(seed=2)
    ann, *_ = world.seat(*(f"Player {n}" for n in range(2, seats + 1)), stake="$1", pace="instant")
    world.play_out(ann)
    ann.do("start")
    ann.connect()
    arrival, ann.heard = ann.heard[-2:], []
    world.play_out(ann)
    return arrival, ann.heard[:-1][:MOST_ROLLS]


async def milliseconds_a_roll(browser: Browser, url: str, arrival: list[dict], rolls: list[dict]) -> float:
    async with await browser.new_page(viewport=PHONE, locale="en-US") as page:
        await page.add_init_script(SOCKET)
        await page.goto(f"{url}/t/{CODE}")
        await page.wait_for_function("() => window.socket")
        await page.evaluate(PLAY, arrival)
        tools = await page.context.new_cdp_session(page)
        await tools.send("Performance.enable", {"timeDomain": "threadTicks"})
        await page.evaluate(PLAY, rolls)
        metrics = {
            item["name"]: item["value"] for item in (await tools.send("Performance.getMetrics"))["metrics"]
        }
    return 1000 * metrics["TaskDuration"] / len(rolls)


async def main() -> None:
    async with async_playwright() as playwright, contextlib.AsyncExitStack() as stack:
        browser = await playwright.chromium.launch(executable_path=chromium(), args=LOOPBACK_ONLY)
        urls = {}
        for source in (str(ROOT / "src"), *sys.argv[1:]):
            server = Server(Path(stack.enter_context(tempfile.TemporaryDirectory())))
            stack.callback(server.start(env=os.environ | {"PYTHONPATH": source}).stop)
            urls[source] = server.url
        for seats in (5, 40):
            messages = evening(seats)
            runs = [
                [await milliseconds_a_roll(browser, url, *messages) for url in urls.values()]
                for _ in range(RUNS)
            ]
            for source, times in zip(urls, zip(*runs, strict=True), strict=True):
                print(f"{seats:2} seats: {statistics.median(times):5.1f} ms a roll  {source}")


if __name__ == "__main__":
    asyncio.run(main())
