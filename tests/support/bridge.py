"""A page at a table of world.py. The test makes every move and lets all time pass, so it can reach any state at once."""

import json

from msgspec.structs import replace
from playwright.async_api import expect

from tests.support.world import CODE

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


async def is_in_view(part):
    """Whether somebody who looks at the screen sees any match of this locator."""
    return await part.evaluate_all(f"(nodes) => nodes.some({_IN_VIEW})")


class Bridge:
    """Carries the messages between a page and a phone of the world. While `held` is a list, answers wait in it."""

    def __init__(self, person, phone):
        self.person, self.page, self.phone = person, person.page, phone
        self.held, self.sent, self._socket = None, [], None
        hear = phone.hear
        phone.hear = lambda message: (hear(message), self._to_page(message))

    async def open(self, television=False):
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
        if self.held is not None and message["type"] != "pong":
            self.held.append(message)
        elif self._socket:
            self._socket.send(json.dumps(message))

    def _from_page(self, text):
        message, phone = json.loads(text), self.phone
        self.sent.append(message)
        if message["type"] == "hello":
            wishes = {"languages": tuple(message["languages"]), "screen": message.get("screen", False)}
            phone.hello = replace(phone.hello, **wishes)
            phone.connect()
        elif message["type"] != "contribute":  # It would make the dice depend on the order of arrival.
            phone.send(message["type"], **message)
        phone.world.settle()
