"""What phones do to a page. Safari's ways are played by stand-ins in Chromium."""

from playwright.async_api import expect

from tests.support.bridge import Bridge, person_at
from tests.support.programs import until
from tests.support.world import World

# Speech is dropped until it is first asked for in a click.
IPHONE_SPEECH = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
speechSynthesis.getVoices = () => window.voices ?? [{ voiceURI: "own", lang: "en-US", localService: true }];
speechSynthesis.speak = ({ text, voice }) => {
  window.allowed ||= window.event?.type === "click";
  if (window.allowed) spoken.push([text, voice?.voiceURI]);
};
localStorage["lrc.v1.speak"] = "true";
"""

# As in Safari, a page's first lock needs a tap.
WAKE_LOCK = """
window.held = 0;
navigator.wakeLock = {
  async request() {
    window.mayLock ||= window.event?.type === "click";
    if (!window.mayLock) throw new DOMException("Permission was denied", "NotAllowedError");
    held++;
    return { release: () => held-- };
  },
};
"""

AT_END = "(box) => box.scrollTop > 0 && box.scrollHeight - box.scrollTop - box.clientHeight < 2"
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


async def test_after_a_reload_sound_shows_as_off_and_a_tap_brings_it(serve, device):
    ann = await (await device(serve())).host("Ann")
    await ann.page.reload()
    await expect(ann.button("Add bot")).to_be_visible()
    for pressed in ("false", "true", "false"):
        await expect(ann.button("Sound")).to_have_attribute("aria-pressed", pressed)
        await ann.press("Sound")


async def test_an_iphone_reads_aloud_from_the_first_touch(serve, device):
    ann = await device(serve())
    await ann.page.add_init_script(IPHONE_SPEECH)
    await ann.host("Ann", bots=1)
    await expect(ann.page.locator("#log")).to_contain_text("takes a seat")
    assert (await ann.page.evaluate("spoken"))[-1][0].endswith("takes a seat.")


async def test_the_default_voice_reads(serve, device):
    ann = await device(serve())
    await ann.page.add_init_script(IPHONE_SPEECH)
    await ann.host("Ann")
    choices = {
        "usual": [("first", "en-US", False), ("usual", "en-GB", True)],
        "near": [("usual", "de-DE", True), ("far", "en-AU", False), ("near", "en_US", False)],
        "plain": [("com.apple.speech.synthesis.voice.Albert", "en-US", True), ("plain", "en-US", True)],
    }
    for bots, (chosen, voices) in enumerate(choices.items(), 1):
        listed = [
            {"voiceURI": uri, "lang": tag, "default": usual, "localService": True}
            for uri, tag, usual in voices
        ]
        await ann.page.evaluate("(listed) => { window.voices = listed; spoken.length = 0 }", listed)
        await ann.button("Add bot").press("Enter")
        await expect(ann.page.locator("#log p", has_text="takes a seat")).to_have_count(bots)
        assert (await ann.page.evaluate("spoken"))[-1][1] == chosen


async def test_with_no_voice_of_its_own_a_device_says_so_and_speaks_nothing(serve, device):
    ann = await device(serve())
    remote = "window.voices = [{ voiceURI: 'remote', lang: 'en-US', localService: false }];"
    await ann.page.add_init_script(IPHONE_SPEECH + remote)
    await ann.host("Ann", bots=1)
    await ann.open("device")
    await expect(ann.page.get_by_text("no voice of its own")).to_be_in_viewport()
    assert await ann.page.evaluate("spoken") == []
    await ann.page.evaluate("voices = null; speechSynthesis.dispatchEvent(new Event('voiceschanged'))")
    await expect(ann.page.get_by_text("no voice of its own")).to_be_hidden()


async def test_over_plain_http_the_advice_to_stay_awake_is_with_the_devices_settings(serve, device):
    phone, _ = World().seat("Bob")
    ann = await person_at(device, serve(), phone, has_touch=True, is_mobile=True)
    await expect(ann.roll).to_be_enabled()
    await expect(ann.page.get_by_text("Keep your screen on")).to_be_hidden()
    await ann.open("device")
    await expect(ann.page.get_by_text("Keep your screen on")).to_be_visible()


async def test_a_wake_lock_is_held_for_the_game_and_nothing_is_said(serve, device):
    phone, _ = World().seat("Bob", start=False, pace="instant", rules={"chips": 1})
    ann = await device(serve(), has_touch=True, is_mobile=True)
    await ann.page.add_init_script(WAKE_LOCK)
    await Bridge(ann, phone).open()
    await ann.press("Start")
    await expect(ann.roll).to_be_visible()
    assert await ann.page.evaluate("held") == 1
    assert phone.world.play_out(phone)
    await expect(ann.button("Play again")).to_be_visible()
    assert await ann.page.evaluate("held") == 0
    assert await ann.heard("answer") == []


async def test_a_wake_lock_that_needs_a_tap_is_had_from_any_tap(serve, device, devices):
    server = serve()
    (ann,) = await devices.seated(server, start=False)
    bob = await device(server)
    await bob.page.add_init_script(WAKE_LOCK)
    await bob.page.goto(f"{bob.origin}/t/{ann.code}")
    await bob.control("Your name").fill("Bob")
    await bob.press("Join")
    await expect(bob.page.locator("#entrance")).to_be_hidden()
    await ann.do("start")
    await expect(bob.page.locator("#log .began")).to_have_count(1)
    assert await bob.page.evaluate("held") == 1  # The tap on Join was enough.
    for path, drawn in (("", "#roll"), ("/tv", "#roller")):
        await bob.page.goto(f"{bob.origin}/t/{ann.code}{path}")
        await expect(bob.page.locator(drawn)).to_be_visible()
        assert await bob.page.evaluate("held") == 0
        await bob.page.mouse.click(180, 200)
        assert await bob.page.evaluate("held") == 1


async def test_the_log_follows_through_a_rotation_unless_scrolled_back(serve, device):
    phone, *_ = World().seat("Bob", "Cy", "Di", pace="instant")
    ann = await person_at(device, serve(), phone)
    assert phone.world.play_out(phone)
    await expect(ann.page.locator("#log .won")).to_have_count(1)
    await ann.unfold("Game log")
    log = ann.page.locator("#log")
    for width, height in ((360, 640), (640, 360), (320, 480)):
        await ann.page.set_viewport_size({"width": width, "height": height})
        await ann.page.evaluate(TWO_FRAMES)
        assert await log.evaluate(AT_END)
    await log.evaluate("(box) => { box.scrollTop = 0 }")
    await ann.page.evaluate(TWO_FRAMES)
    await ann.page.set_viewport_size({"width": 360, "height": 640})
    await ann.page.evaluate(TWO_FRAMES)
    assert await log.evaluate("(box) => box.scrollTop") == 0


async def test_names_are_isolated_and_not_translated(serve, device):
    phone, _ = World().seat("مريم", start=False)
    assert [phone.do("rename", name="Ann", to="Rose (2)"), phone.do("join", name="Rose")] == [None, None]
    ann = await person_at(device, serve(), phone)
    names = ["Rose (2)", "مريم", "Rose"]
    await expect(ann.page.locator("#seats b bdi[translate=no]")).to_have_text(names)
    await ann.unfold("Players")
    await ann.page.locator("#seats li").nth(1).get_by_role("button", name="Remove").click()
    await expect(ann.dialog.locator("bdi")).to_have_text("مريم")
    await ann.press("Remove")
    await until(lambda: phone.events("left"))
    await ann.page.reload()
    await expect(ann.page.locator("#log p", has_text="off the table").locator("bdi")).to_have_text("مريم")
    await ann.press("Start")
    await expect(ann.roll).to_be_visible()
    await ann.page.keyboard.press("s")
    await expect(ann.page.locator("#answer bdi[translate=no]")).to_have_text(["Rose (2)", "Rose"])
