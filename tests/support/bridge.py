"""A page at a table of world.py. The test makes the moves and lets the time pass, so any state is near."""

import asyncio
import json
import time

from msgspec.structs import replace
from playwright.async_api import expect

from tests.support.pages import HOST, PATIENCE_MS, Person
from tests.support.television import HD
from tests.support.world import CODE, World

# Whether the middle of each line of this text is on the screen, within every box that clips it, and under nothing.
_IN_VIEW = """(node) => {
  const range = new Range();
  range.selectNodeContents(node);
  const boxes = node.matches("svg, img, button") || !node.textContent.trim()
    ? [node.getBoundingClientRect()] : [...range.getClientRects()].filter(({ width }) => width > 1);
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("#moment, #moment *, .reaction, #cards > * { pointer-events: auto !important }");
  document.adoptedStyleSheets = [sheet];
  const tops = boxes.map(({ x, y, width, height }) => document.elementFromPoint(x + width / 2, y + height / 2));
  document.adoptedStyleSheets = [];
  return node.checkVisibility({ visibilityProperty: true, opacityProperty: true })
    && boxes.length > 0 && tops.every((top) => node.contains(top));
}"""


# The board is measured in one frame, and drawn in the next. A new observer reports in a real frame, whatever the clock.
_SETTLE = """async () => {
  const frame = () => new Promise((done) => {
    const observer = new ResizeObserver(() => done(observer.disconnect()));
    observer.observe(document.documentElement);
  });
  for (let last, now = ""; now !== last; ) {
    await frame();
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    await frame();
    [last, now] = [now, `${document.querySelector("#board")?.outerHTML} ${scrollY}`];
  }
}"""


async def settle(page):
    """Wait until the page has laid itself out for its size."""
    await page.evaluate(_SETTLE)


async def is_in_view(part):
    """Whether somebody who looks at the screen sees any match of this locator."""
    return await part.evaluate_all(f"(nodes) => nodes.some({_IN_VIEW})")


class Bridge:
    """Carries the messages between a page and a phone of the world. While `held` is a list, answers wait in it."""

    def __init__(self, person, phone):
        self.person, self.page, self.phone = person, person.page, phone
        self.held, self.sent, self._socket, self._build = None, person.sent, None, ""
        hear = phone.hear
        phone.hear = lambda message: (hear(message), self._to_page(message))

    async def open(self, television=False):
        words = await self.page.request.get(f"{self.person.origin.replace(HOST, '127.0.0.1')}/messages")
        # With any other build, the page would reload in a quiet moment.
        self._build = (await words.json())["build"]
        await self.page.route_web_socket("**/ws", self._connect)
        await self.page.goto(f"{self.person.origin}/t/{CODE}{'/tv' * television}")
        await expect(self.page.locator("body[data-screen]")).to_be_attached()
        return self

    def release(self):
        held, self.held = self.held, None
        for message in held:
            self._to_page(message)

    def _connect(self, socket):
        self._socket = socket
        socket.on_message(self._from_page)

    def _to_page(self, message):
        if message["type"] == "welcome":
            message = message | {"build": self._build, "operator": self.phone.operator}
        if self.held is not None and message["type"] != "pong":
            self.held.append(message)
        elif self._socket:
            self.person.received.append(message)
            self.person.progress.serial += 1
            self._socket.send(json.dumps(message | {"serial": self.person.progress.serial}))

    def _from_page(self, text):
        message, phone = json.loads(text), self.phone
        self.sent.append(message)
        if message["type"] == "hello":
            wishes = {"languages": tuple(message["languages"]), "screen": message.get("screen", False)}
            phone.hello = replace(phone.hello, utc_offset=message["utc_offset"], **wishes)
            phone.connect()
        else:
            phone.send(message["type"], **message)
        phone.world.settle()


async def sees(bridge, what):
    """Wait until this text, or this locator, is in view."""
    part = bridge.page.get_by_text(what) if isinstance(what, str) else what
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not await is_in_view(part):
        assert time.monotonic() < deadline, f"{what} is not in view at {bridge.page.url}"
        await bridge.page.clock.run_for(20)  # A page whose clock is held needs a frame to fit its text.
        await asyncio.sleep(0.03)


async def at_table(device, server, phone, television=False, **options):
    """A new device's page for this phone. Its clock runs, and can be paused or put forward."""
    person = await device(server, **{"size": HD} | options if television else options)
    await person.page.clock.install()
    return await Bridge(person, phone).open(television)


def table_of(*guests, bots=0, start=True, **settings):
    """The phones of Ann and her guests, at a new table that does not animate."""
    phones = World().seat(*guests, start=False, **{"pace": "instant"} | settings)
    for _ in range(bots):
        assert phones[0].do("add_bot", named=True) is None
    assert not start or phones[0].do("start") is None
    return phones


async def person_at(device, server, phone, **options):
    """Like `at_table`, for a test that needs only the person."""
    return (await at_table(device, server, phone, **options)).person


def with_bots(world, move=Person.move):
    """A `move` for `play_out`, which also lets the time pass until a bot has moved."""

    async def move_or_wait(person):
        if any(phone.may_move for phone in world.phones):
            await move(person)
        elif person.game["phase"] != "over":
            world.wait(world.nodes[0].wake_at - world.now)

    return move_or_wait


async def hold_clock(screen):
    """From now on nothing expires unless the test lets time pass, however slow this machine is."""
    await screen.page.clock.pause_at(await screen.page.evaluate("Date.now() / 1000 + 60"))
    screen.person.progress.is_still = True


async def let_banners_pass(*screens):
    for screen in screens:
        while await screen.page.locator("#banner span").count():
            # The page waits three seconds for the answer to a ping.
            await screen.page.clock.fast_forward(2500)
