"""A fake clock, for tests of whether the page reloads itself in a quiet moment."""

import asyncio
import contextlib

from playwright.async_api import Error

QUIET_MS = 7000  # the page waits for five quiet seconds

# Counts the greetings and pings that the table has yet to answer, on a socket or from the app's worker.
COUNTER = r"""(() => {
  const owed = new Map();
  const count = (end, text, pattern, step) => pattern.test(text) && owed.set(end, (owed.get(end) ?? 0) + step);
  const asks = (end, text) => count(end, text, /"type\\?":\\?"(hello|ping)\\?"/, 1);
  const listen = (end) =>
    end.addEventListener("message", ({ data }) => count(end, data, /"type\\?":\\?"(welcome|pong)\\?"/, -1));
  for (const [type, method] of [[WebSocket, "send"], [Worker, "postMessage"]]) {
    const original = type.prototype[method];
    type.prototype[method] = function (text) { asks(this, text); original.call(this, text); };
  }
  for (const name of ["WebSocket", "Worker"])
    window[name] = class extends window[name] {
      constructor(...given) { super(...given); owed.set(this, 0); listen(this); }
    };
  window.isAnswered = () => [...owed].every(
    ([end, left]) => end.readyState >= WebSocket.CLOSING || (end.readyState !== WebSocket.CONNECTING && left <= 0));
  addEventListener("beforeunload", () => (window.isLeaving = true));
})();"""


async def with_clock(person):
    """Give a device a clock that runs as usual, and can be put forward. Call this before it opens the page."""
    await person.page.add_init_script(COUNTER)
    await person.page.clock.install()
    return person


async def _answered(page):
    async with asyncio.timeout(60):
        while not await page.evaluate("isAnswered()"):
            await asyncio.sleep(0.01)
    # The app looks through its cache before it reloads.
    await page.evaluate("async () => { for (let n = 0; n < 10; n++) await window.caches?.keys(); }")


async def _pass_a_quiet_moment(page):
    """Before it reloads, the page pings the table. So the moment has passed only once that is answered."""
    await _answered(page)
    await page.clock.fast_forward(QUIET_MS)
    await _answered(page)


async def expect_no_reload(*people):
    """Several moments pass, since a message that was under way makes the page begin its wait again."""
    for person in people:
        loads = person.loads
        for _ in range(3):
            await _pass_a_quiet_moment(person.page)
        assert (await person.page.evaluate("window.isLeaving"), person.loads) == (None, loads), "it reloaded"


async def expect_load(number, *people):
    """Let quiet moments pass until each page has been loaded `number` times."""
    async with asyncio.timeout(90):
        for person in people:
            while person.loads < number:
                with contextlib.suppress(Error):  # the reload may interrupt any of this
                    if await person.page.evaluate("!window.isLeaving && document.readyState === 'complete'"):
                        await _pass_a_quiet_moment(person.page)
                await asyncio.sleep(0.2)
            assert person.loads == number
