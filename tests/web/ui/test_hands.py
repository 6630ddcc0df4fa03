"""Presses as real hands make them, and what the speaker button silences."""

from playwright.async_api import expect

from tests.support.bridge import at_table, hold_clock, person_at, table_of
from tests.support.programs import until
from tests.support.world import throw

TOUCH = {"has_touch": True, "is_mobile": True}

# Notes each sound and vibration, and keeps the audio context.
SPY = """() => {
  window.made = [];
  navigator.vibrate = () => made.push("buzz");
  const create = AudioContext.prototype.createBufferSource;
  AudioContext.prototype.createBufferSource = function () {
    window.audio = this;
    made.push("sound");
    return create.call(this);
  };
}"""


def rolls(person):
    return [message["type"] for message in person.sent].count("roll")


async def test_a_press_counts_if_it_begins_and_ends_on_the_control(serve, device):
    (phone,) = table_of(bots=1, rules={"chips": 9})
    ann = await person_at(device, serve(), phone, **TOUCH)
    session = await ann.page.context.new_cdp_session(ann.page)
    box = await ann.roll.bounding_box()
    finger, thumb = {"id": 1, "x": box["x"] + 60, "y": box["y"] + 15}, {"id": 2, "x": 2, "y": 200}
    slid, away = finger | {"x": finger["x"] + 18, "y": finger["y"] + 18}, finger | {"y": box["y"] - 80}
    gestures = [
        (0, [("Start", finger), ("Move", away), ("End",)]),
        (1, [("Start", finger), ("Move", slid), ("End",)]),
        (2, [("Start", thumb), ("Start", thumb, finger), ("End", finger), ("End",)]),
    ]
    for count, steps in gestures:
        await ann.page.clock.fast_forward(2000)
        await expect(ann.roll).to_be_enabled()
        for kind, *points in steps:
            await session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        await until(lambda count=count: rolls(ann) >= count)
        await ann.caught_up()
        assert rolls(ann) == count
        phone.world.wait(5)


async def test_on_a_shared_phone_a_second_tap_on_start_does_not_roll(serve, device):
    (phone,) = table_of(start=False)
    assert phone.do("join", name="Bob") is None
    screen = await at_table(device, serve(), phone)
    await hold_clock(screen)
    await screen.person.press("Start")
    await until(lambda: phone.game)
    await screen.page.clock.run_for(750)
    await expect(screen.person.roll).to_be_disabled()
    await screen.page.clock.run_for(750)
    await expect(screen.person.roll).to_be_enabled()


async def test_one_tab_sounds_and_muting_stops_the_audio_and_the_vibration(serve, device):
    ann, bob = table_of("Bob", rules={"chips": 9})
    server, twin = serve(), ann.world.phone("Twin")
    twin.device = ann.device
    first = await person_at(device, server, ann)
    second = await person_at(device, server, twin, tab_of=first)

    async def made_by_a_round():
        for person in (first, second):
            await person.page.evaluate("made.length = 0")
        assert [ann.do("roll"), bob.do("roll")] == [None, None]
        return [set(await person.page.evaluate("made")) for person in (first, second)]

    for person in (first, second):
        await person.page.evaluate(SPY)
        await person.page.keyboard.press("c")
        await expect(person.button("Sound")).to_have_attribute("aria-pressed", "true")
    assert await made_by_a_round() == [set(), {"sound", "buzz"}]
    await second.page.clock.fast_forward(10_000)
    await second.page.wait_for_function("audio.state === 'suspended'")
    await second.press("Sound")
    await expect(first.button("Sound")).to_have_attribute("aria-pressed", "false")
    assert await made_by_a_round() == [set(), set()]


async def test_the_television_is_muted_by_the_remotes_ok(serve, device):
    ann, _ = table_of("Bob", real_dice=True)
    screen = await at_table(device, serve(), ann.world.phone("TV"), television=True)
    await screen.page.evaluate(SPY)
    for sounding in ("true", "false"):
        await screen.page.keyboard.press("Enter")
        await expect(screen.page.locator("#mute")).to_have_attribute("aria-pressed", sounding)
        await screen.page.evaluate("made.length = 0")
        throw(ann, "...")
        assert ("sound" in await screen.page.evaluate("made")) == (sounding == "true")
