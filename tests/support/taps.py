"""Quick taps in one place, which arrive the same however slow the machine is."""

from playwright.async_api import expect

from tests.support.programs import until

QUIET = {"ping", "ask"}


async def check_taps(person, control, gap, expected, times=2):
    """Taps on one spot, `gap` seconds apart by their own stamps, however slow this machine is, send just that."""
    await expect(control).to_be_enabled()
    await control.hover()
    await person.page.wait_for_timeout(700)  # the tap before these is forgotten
    box, before = await control.bounding_box(), len(person.sent)
    session = await person.page.context.new_cdp_session(person.page)
    start = await person.page.evaluate("(performance.timeOrigin + performance.now()) / 1000")
    for tap in range(times):
        spot = {"x": box["x"] + box["width"] / 2 + 3 * tap, "y": box["y"] + box["height"] / 2}
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": start + tap * gap}
            await session.send("Input.dispatchMouseEvent", event | spot)
        await person.page.wait_for_timeout(gap * 1000)

    def sent():
        return [message["type"] for message in person.sent[before:] if message["type"] not in QUIET]

    await until(lambda: len(sent()) >= len(expected))
    assert sent() == expected
