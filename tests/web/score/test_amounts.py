"""No amount is ever cut, on a phone or on the television."""

import pytest
from playwright.async_api import expect

from leftrightcenter.narration.i18n.language import available
from tests.support.bridge import at_table
from tests.support.television import MISFITS
from tests.support.world import World

# Each text with a digit in it must lie within the sides of its card or sheet, and of every box that clips it.
CUT = """() => {
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const cut = [];
  while (walker.nextNode()) {
    const [node, range] = [walker.currentNode, new Range()];
    const shown = node.parentElement.checkVisibility({ visibilityProperty: true });
    if (!shown || !/\\d/.test(node.data) || node.parentElement.closest(".unseen, #board")) continue;
    range.selectNodeContents(node);
    for (let box = node.parentElement; box; box = box.parentElement) {
      if (box !== document.documentElement && getComputedStyle(box).overflowX === "visible") continue;
      const { left, right } = box.getBoundingClientRect();
      const lines = [...range.getClientRects()];
      if (lines.some((line) => line.left < left - 1 || line.right > right + 1)) cut.push(node.data);
    }
  }
  return cut;
}"""
SAMPLE = [
    (18, "€1", "de"),
    (2, "$999999999", "ar"),
    pytest.param(40, "$1234.56", "en-US", marks=pytest.mark.full),
]
SWEEP = [
    pytest.param(seats, stake, code.replace("_", "-"), marks=pytest.mark.full)
    for code in available()
    for seats, stake in ((2, "999999999 CHF"), (9, "1000 chocolate-covered raisins"), (40, "999999999 CHF"))
]


@pytest.mark.parametrize(("seats", "stake", "locale"), SAMPLE + SWEEP)
async def test_no_amount_is_cut(serve, device, seats, stake, locale):
    world, server = World(), serve()
    guests = (f"Guest number {n}" for n in range(seats - 1))
    ann, *others = world.seat(*guests, start=False, real_dice=True, stake=stake)
    # One more sits out of each game, so that many players end with a score of their own.
    for game, leaver in enumerate(others[: seats // 2 : -1] or [None]):
        assert (ann.do("start"), ann.do("declare", seat=game % 3 % seats)) == (None, None)
        assert not leaver or leaver.do("ante", name=leaver.name, on=False) is None
    phone = await at_table(device, server, ann, locale=locale, size={"width": 320, "height": 568})
    television = await at_table(device, server, world.phone("TV"), television=True, locale=locale)

    async def check(card, part):
        await expect(phone.page.locator(card)).to_be_visible()
        await expect(television.page.locator(part).first).to_be_visible()
        assert (await phone.page.evaluate(CUT), await television.page.evaluate(MISFITS)) == ([], [])

    await check("#takings .sum", "#standings .figure")
    assert ann.do("finish") is None
    await check("#own-debts", ".step")
    await phone.person.open("score")
    await expect(phone.page.locator("#standings-table td").first).to_be_visible()
    assert await phone.page.evaluate(CUT) == []
