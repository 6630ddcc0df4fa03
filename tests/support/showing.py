"""Makes every reading of a page wait until that page has shown the last update that it was sent."""

import asyncio
import contextlib
import functools
import weakref

from playwright.async_api import Error, Locator, Page

# The page counts the updates that it has shown, in `data-shown`. This counts those that it has been given.
# It waits for the document, so that it wraps the socket that the page uses, even if that is Playwright's.
SCRIPT = """new MutationObserver((_, observer) => {
  observer.disconnect();
  const shown = () => Number(document.documentElement.dataset.shown ?? Infinity);
  let socket, given = 0, serial = 0, wake = [];
  const changed = () => wake.splice(0).forEach((done) => done());
  const until = async (test) => { while (!test()) await new Promise((done) => wake.push(done)); };
  new MutationObserver(changed).observe(document.documentElement, { attributeFilter: ["data-shown"] });
  window.WebSocket = class extends WebSocket {
    constructor(...options) {
      super(...options);
      socket = this;
      this.addEventListener("close", changed);
      this.addEventListener("message", ({ data }) => {
        const message = JSON.parse(data);
        if (message.type === "update" && this.onmessage) given++;
        if (message.final) given = Math.min(given, shown());  // The page drops those that were waiting.
        serial = message.serial ?? 0;
        changed();
      });
    }
  };
  window.caughtUp = async (sent, isStill) => {
    await until(() => serial >= sent || socket?.readyState !== WebSocket.OPEN);
    const due = given;
    await until(() => isStill || shown() >= Math.min(due, given));
  };
}).observe(document, { childList: true });"""

READINGS = {
    Page: "evaluate content screenshot",
    Locator: "evaluate evaluate_all bounding_box count all get_attribute is_visible is_enabled input_value "
    "inner_text text_content all_inner_texts all_text_contents aria_snapshot",
}

_evaluate = Page.evaluate
_progress = weakref.WeakKeyDictionary()


class Progress:
    """How far a page has got with `received`, the list of the messages that it was sent."""

    def __init__(self, page, received):
        self._received, self._checked = received, 0
        self.serial = 0  # of the last message from a bridge, which may still be on its way
        self.is_still = False  # whether the test holds the clock, so that no animation ends by itself
        _progress[page] = self

    async def wait(self, page):
        if (count := len(self._received)) == self._checked:
            return
        with contextlib.suppress(Error):  # The page may be reloading.
            async with asyncio.timeout(60):
                await _evaluate(page, "(how) => window.caughtUp?.(...how)", [self.serial, self.is_still])
            self._checked = self._checked if self.is_still else count


def _waiting(read):
    @functools.wraps(read)
    async def wait_and_read(self, *arguments, **options):
        page = getattr(self, "page", self)
        if page in _progress:
            await _progress[page].wait(page)
        return await read(self, *arguments, **options)

    return wait_and_read


for kind, names in READINGS.items():
    for name in names.split():
        setattr(kind, name, _waiting(getattr(kind, name)))
