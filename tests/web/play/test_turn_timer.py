"""A nudge and the end of a turn's time can be seen, and a host who has walked off can be rolled for."""

from playwright.async_api import expect

from tests.support.clock import with_clock


async def guest(device, server, host):
    bob = await with_clock(await device(server))
    await bob.page.goto(f"{bob.origin}/t/{host.code}")
    await bob.type("Your name", "Bob")
    await expect(bob.page.locator("#entrance")).to_be_hidden()
    return bob


async def test_a_nudge_and_the_last_seconds_are_in_view_and_told_once(serve, device, devices):
    server = serve()
    (ann,) = await devices.seated(server, start=False, timer=600, rules={"chips": 10})
    bob = await guest(device, server, ann)
    await ann.do("configure", first="named", starter="Bob")
    await ann.do("start")
    await expect(bob.roll).to_be_enabled()
    nudged, running_out = bob.page.locator("#nudged p"), bob.page.locator("#running-out")
    await expect(running_out).to_be_hidden()

    # With large text the page scrolls, and the player is at the top of a sheet.
    await bob.page.evaluate("document.documentElement.style.fontSize = '200%'")
    await bob.open("rules")
    await ann.do("nudge")
    await expect(nudged).to_be_in_viewport(ratio=1)
    for ms in (581_000, 2000):
        await bob.page.clock.fast_forward(ms)
        await expect(running_out).to_be_in_viewport(ratio=1)
    told = await bob.told()
    assert told.count("The others are waiting") == 1
    assert told.count("left for this turn") == 2  # at the start of the turn, and as the warning

    await bob.page.keyboard.press("r")
    for banner in (nudged, running_out):
        await expect(banner).to_be_hidden()


async def test_a_guest_is_offered_to_roll_for_the_host_only_after_the_longer_wait(serve, device, devices):
    server = serve()
    (ann,) = await devices.seated(server, start=False)
    bob = await guest(device, server, ann)
    await ann.do("start")
    await expect(bob.page.locator("#prompt")).to_contain_text("Ann to roll")
    await bob.page.clock.fast_forward(30_000)
    await expect(bob.button("Nudge Ann")).to_be_visible()
    await expect(bob.button("Roll for Ann")).to_be_hidden()
    await bob.page.clock.fast_forward(90_000)
    await expect(bob.button("Roll for Ann")).to_be_in_viewport()
