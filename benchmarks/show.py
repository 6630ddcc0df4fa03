"""How smoothly a roll is shown, in Chromium with its CPU slowed four times, and how long a game takes to watch.

The argument is the src/ of another checkout. The same games are played to its page, to compare their length.
"""

import asyncio
import collections
import contextlib
import itertools
import json
import os
import statistics
import sys
import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from leftrightcenter.table.pace import PAUSES, REACTION  # noqa: E402
from tests.support.bridge import Bridge  # noqa: E402
from tests.support.pages import MOVING, PHONE, Person, devices_in, launched_chromium  # noqa: E402
from tests.support.servers import Server  # noqa: E402
from tests.support.television import HD  # noqa: E402
from tests.support.world import Phone, World  # noqa: E402

SLOWDOWN = 4
FRAME_MS = 1000 / 60
ROLLS = 16
GAMES = 8

Device = Callable[..., Awaitable[Person]]

# The browser's own measure of the time from lifting the finger to the next picture, in steps of 8 ms.
# The dice must be tumbling in that picture.
TAP = """() => { window.moving = new Promise((resolve, reject) => {
  addEventListener("click", () => {
    if (!document.querySelector("#dice .tumbling")) reject("no motion");
    setTimeout(reject, 5000, "no measurement");
  }, { once: true });
  new PerformanceObserver((list) => {
    for (const { name, duration } of list.getEntries()) if (name === "click") resolve(duration);
  }).observe({ type: "event", durationThreshold: 16 });
}) }"""

# Marks the trace when the next roll's dice start to tumble, and ends a little after the roll has been told.
ROLL = """() => { window.rolled = new Promise((resolve) => {
  let started = false;
  const watcher = new MutationObserver(() => {
    const rolling = document.querySelector("#dice .tumbling, #dice .landing");
    if (rolling && !started) console.timeStamp("start");
    started ||= Boolean(rolling);
    if (rolling || !started) return;
    watcher.disconnect();
    setTimeout(() => resolve(console.timeStamp("end")), 100);
  });
  watcher.observe(document.querySelector("#dice"), { subtree: true, childList: true, attributeFilter: ["class"] });
}) }"""
TRACED = ["disabled-by-default-devtools.timeline.frame", "devtools.timeline"]

# Plays updates to a page whose timers fire at once, and returns for how long each would have been shown.
LENGTHS = """async (messages) => {
  const lengths = [];
  for (const message of messages) {
    const [start, told] = [performance.now(), () => document.querySelectorAll("#log p").length];
    const before = told();
    socket.onmessage({ data: JSON.stringify(message) });
    while (message.lines?.length && told() === before) await skip();
    lengths.push((performance.now() - start) / 1000);
  }
  return lengths;
}"""
FAST_TIME = """
window.WebSocket = class { static OPEN = 1; readyState = 1; send() { window.socket = this; } close() {} };
window.speedUp = () => {
  const [real, start, timers] = [setTimeout, performance.now(), new Map()];
  let [now, last] = [start, 1e6];
  performance.now = Date.now = () => now;
  window.setTimeout = (act, ms = 0) => { timers.set(++last, [now + ms, act]); return last; };
  window.clearTimeout = (id) => timers.delete(id);
  window.skip = async () => {
    await new Promise((done) => real(done));
    const [id, [at, act]] = [...timers].sort((a, b) => a[1][0] - b[1][0])[0];
    timers.delete(id);
    now = Math.max(now, at);
    act();
    await new Promise((done) => real(done));
  };
};
"""


async def slowed(person: Person, phone: Phone, television: bool) -> Bridge:
    bridge = await Bridge(person, phone).open(television)
    await person.page.keyboard.press("Shift")  # This turns the sound on.
    tools = await person.page.context.new_cdp_session(person.page)
    await tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    await asyncio.sleep(2)
    return bridge


def mover(world: World) -> Phone:
    return next(phone for phone in world.phones if phone.may_move and phone.name != "TV")


async def dropped_frames(device: Device, server: Server, seats: int, television: bool) -> list[float]:
    """Three parts of the frames, by Chromium's trace.

    They are those in which a motion stalled, those that were dropped at all, also with nothing in motion, and
    those in which the motion went on but a change from the main thread came a frame later.
    """
    world = World(seed=1)
    ann, *_ = world.seat(*(f"Player {n}" for n in range(2, seats + 1)), stake="$1")
    person = await device(server, HD if television else PHONE, **MOVING)
    await slowed(person, world.phone("TV") if television else ann, television)
    page, browser = person.page, person.page.context.browser
    await browser.start_tracing(page=page, categories=TRACED)
    for _ in range(ROLLS):
        await page.evaluate(ROLL)
        await person.roll.click() if ann.may_move and not television else mover(world).do("roll")
        await page.evaluate("rolled")
        await asyncio.sleep(0.3)
    trace = sorted(json.loads(await browser.stop_tracing())["traceEvents"], key=lambda event: event["ts"])
    await page.close()
    marks = [event for event in trace if event["name"] == "TimeStamp"]
    spans = [(start["ts"], end["ts"]) for start, end in zip(marks[::2], marks[1::2], strict=True)]
    frames = [
        event["args"]["frame_reporter"]
        for event in trace
        if (event["name"], event["pid"], event["ph"]) == ("PipelineReporter", marks[0]["pid"], "b")
        and any(start <= event["ts"] <= end for start, end in spans)
    ]
    due = sum(end - start for start, end in spans) / 1000 / FRAME_MS
    stalled = sum(bool(frame.get("affects_smoothness")) for frame in frames)
    states = collections.Counter(frame["state"] for frame in frames)
    return [count / due for count in (stalled, states["STATE_DROPPED"], states["STATE_PRESENTED_PARTIAL"])]


async def tap_to_motion(device: Device, server: Server) -> list[float]:
    """The table does not answer until the motion has begun, so the latency plays no part."""
    world = World(seed=1)
    ann, *_ = world.seat("Bob", "Cy", "Di", stake="$1", pace="quick", rules={"chips": 10})
    person = await device(server, **MOVING)
    bridge, found = await slowed(person, ann, False), []
    for _ in range(9):
        bridge.held = []
        await person.page.evaluate(TAP)
        await person.roll.click()
        found.append(await person.page.evaluate("moving"))
        bridge.release()
        while not ann.may_move:
            await asyncio.sleep(0.8)
            mover(world).do("roll")
        await asyncio.sleep(2)
    await person.page.close()
    return found


def game(seed: int, bots: int) -> tuple[list[dict], list[dict], list[float | None]]:
    """Ann's arrival, her updates, and before each the table's pause for a bot, or None if a person rolled."""
    world = World(seed)
    ann, *_ = world.seat(*["Bob", "Cy", "Di"][bots:], start=False)
    for _ in range(bots):
        ann.do("add_bot")
    ann.do("start")
    ann.connect()
    arrival, ann.heard, pauses = ann.heard[-2:], [], []
    while ann.game["phase"] != "over":
        person = next((phone for phone in world.phones if phone.may_move), None)
        pauses.append(None if person else world.nodes[0].wake_at - world.now)
        person.do("roll") if person else world.wait(pauses[-1] or 0)
    return arrival, ann.heard, pauses


async def game_seconds(device: Device, server: Server, bots: int, ours: bool) -> float:
    """A person rolls `REACTION` seconds after the last roll was shown, and a bot after the table's pause."""
    total = 0.0
    for seed in range(GAMES):
        arrival, updates, pauses = game(seed, bots)
        page = (await device(server, **MOVING)).page
        await page.add_init_script(FAST_TIME)
        await page.goto(f"{server.url}/t/12345678")
        await page.wait_for_function("() => window.socket")
        await page.evaluate(
            "(messages) => messages.map((m) => socket.onmessage({ data: JSON.stringify(m) }))", arrival
        )
        await page.evaluate("speedUp()")
        rolled = shown = 0.0
        for pause, length in zip(pauses, await page.evaluate(LENGTHS, updates), strict=True):
            # Release 1.1 never shortens the pause.
            rolled = shown + REACTION if pause is None else rolled + (pause if ours else PAUSES["normal"])
            shown = max(rolled, shown) + length
        total += shown
        await page.close()
    return total / GAMES


async def main() -> None:
    with contextlib.ExitStack() as stack:
        servers = []
        for source in (str(ROOT / "src"), *sys.argv[1:2]):
            servers.append(server := Server(Path(stack.enter_context(tempfile.TemporaryDirectory()))))
            stack.callback(server.start(env=os.environ | {"PYTHONPATH": source}).stop)
        async with (
            launched_chromium() as chromium,
            devices_in(chromium, map(str, itertools.count())) as device,
        ):
            taps = await tap_to_motion(device, servers[0])
            print(f"tap to motion: median {statistics.median(taps):.0f} ms, longest {max(taps):.0f} ms")
            for seats, television in ((4, False), (40, True)):
                stalled, dropped, late = await dropped_frames(device, servers[0], seats, television)
                where = f"{seats} seats{' on the television' * television}"
                print(f"frames at {where}: {stalled:.1%} stalled, {dropped:.1%} dropped, {late:.1%} late")
            for bots in (0, 3) * (len(servers) - 1):
                ours, theirs = [await game_seconds(device, one, bots, one is servers[0]) for one in servers]
                print(
                    f"a game of four with {bots} bots: {ours:.1f} s against {theirs:.1f} s, ratio {ours / theirs:.2f}"
                )


if __name__ == "__main__":
    asyncio.run(main())
