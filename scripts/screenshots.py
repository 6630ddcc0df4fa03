"""Plays a real game in Chromium, and saves the README's animation and the manual's pictures in docs/pictures.

Run it as `.venv/bin/python -m scripts.screenshots` after `scripts/test` has set things up. It needs a font with
colour emoji, such as Debian's fonts-noto-color-emoji. A number after the command chooses other dice.
"""

import asyncio
import base64
import contextlib
import io
import itertools
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path

from PIL import Image
from playwright.async_api import expect

from tests.support.pages import MOVING, Person, devices_in, launched_chromium
from tests.support.programs import ROOT
from tests.support.servers import Server

PICTURES = ROOT / "docs" / "pictures"
SEED = "199"  # These dice make a short game, which Ann wins.
ADDRESS = "http://192.168.1.20:8527"  # The invitations show this, and nothing connects to it.
TELEVISION = {"width": 960, "height": 540}
FRAME_MS, LAST_FRAME_MS = 100, 3000
ANIMATION_SIZE = (288, 512)

Frames = list[tuple[float, bytes]]


async def photograph(person: Person, name: str) -> None:
    await person.page.wait_for_timeout(1200)  # Whatever has just appeared comes to rest.
    await person.page.screenshot(path=PICTURES / f"{name}.png")


@contextlib.asynccontextmanager
async def filmed(person: Person) -> AsyncIterator[Frames]:
    """Collect the frames that the browser draws, each with its time."""
    session, frames = await person.page.context.new_cdp_session(person.page), Frames()

    async def keep(frame: dict) -> None:
        frames.append((frame["metadata"]["timestamp"], base64.b64decode(frame["data"])))
        await session.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    session.on("Page.screencastFrame", keep)
    await session.send("Page.startScreencast", {"format": "png"})
    yield frames
    await session.send("Page.stopScreencast")


def save_animation(frames: Frames) -> None:
    """Keep the last frame of each interval, in one palette, so that a GIF stores only what has changed."""
    by_tick = {int((time - frames[0][0]) * 1000 / FRAME_MS): data for time, data in sorted(frames)}
    images = [Image.open(io.BytesIO(data)).convert("RGB").resize(ANIMATION_SIZE) for data in by_tick.values()]
    samples = [*images[:: len(images) // 8], images[-1]]
    sheet = Image.new("RGB", (ANIMATION_SIZE[0] * len(samples), ANIMATION_SIZE[1]))
    for number, image in enumerate(samples):
        sheet.paste(image, (ANIMATION_SIZE[0] * number, 0))
    palette = sheet.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    durations = [(later - tick) * FRAME_MS for tick, later in itertools.pairwise(by_tick)]
    first.save(
        PICTURES / "game.gif", save_all=True, append_images=rest, duration=[*durations, LAST_FRAME_MS], loop=0
    )


async def gather(device: Callable[..., Awaitable[Person]], server: Server) -> list[Person]:
    ann, gran, bob = [await device(server, **options) for options in (MOVING, {}, {})]
    await ann.page.goto(ann.origin)
    await ann.control("Your name").fill("Ann")
    await photograph(ann, "front")
    await ann.host("Ann")
    await bob.join(ann, "Bob")
    await gran.page.goto(gran.origin + ann.path)
    await gran.control("Your name").fill("Gran")
    await photograph(gran, "join")
    await gran.press("Join")
    await ann.open("rules")
    await ann.control("Pace").select_option("normal")
    await ann.shut()
    await ann.page.evaluate("document.activeElement.blur()")
    await expect(ann.page.locator("#banner")).to_be_empty()
    await photograph(ann, "invite")
    return [ann, bob, gran]


async def main(seed: str) -> None:
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        server = Server(Path(folder), "--public-url", ADDRESS, seed=seed).start()
        stack.callback(server.stop)
        async with (
            launched_chromium() as chromium,
            devices_in(chromium, map(str, itertools.count())) as device,
        ):
            people = await gather(device, server)
            ann = people[0]
            television = await device(server, TELEVISION)
            await television.page.goto(f"{television.origin}{ann.path}/tv")
            await ann.press("Start")
            await photograph(ann, "turn")
            async with filmed(ann) as frames:
                while ann.game["phase"] != "over":
                    rolls = len(ann.events("rolled"))
                    await next(person for person in people if person.may_move).roll.click()
                    await expect(ann.page.locator("#log .rolled")).to_have_count(rolls + 1)
                    await ann.page.wait_for_timeout(500)
                    if rolls == 2:
                        await television.page.screenshot(path=PICTURES / "television.png")
                await expect(ann.button("Play again")).to_be_visible()
                await ann.page.wait_for_timeout(2500)
            await photograph(ann, "result")
            save_animation(frames)
            await ann.press("Finish the evening")
            await ann.page.wait_for_timeout(2000)
            await photograph(ann, "evening")
            print(f"{len(ann.events('rolled'))} rolls; the winner is {ann.table['result']['champions']}")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1] if sys.argv[1:] else SEED))
