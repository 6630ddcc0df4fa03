"""Are the dice fair? The counts, and the fingerprints that a device keeps."""

import json

from playwright.async_api import expect

from tests.support.devices import play_out
from tests.support.handover import pages_of
from tests.support.pages import downloaded
from tests.support.programs import lrc, until


async def test_the_panel_counts_the_dice_and_keeps_each_fingerprint(serve, device, devices, tmp_path):
    server = serve()
    host, guest = await devices.seated(server, server, rules={"chips": 2})
    (ann,) = await pages_of(device, server, host)
    await host.connect()  # It rolls for the page.
    await play_out(host, guest)
    await until(lambda: ann.events("won"))
    await ann.unfold("Are the dice fair?")
    await expect(ann.page.locator("#verdict")).to_contain_text("nobody can know it beforehand")
    fell = "".join(event["faces"] for event in ann.events("rolled"))
    counts = ann.page.locator("#face-counts td:nth-child(2)")
    await expect(counts).to_have_text([str(fell.count(face)) for face in "LCR."])
    await expect(ann.page.locator("#face-counts td").last).to_have_text(f"{len(fell) / 2:g}")
    first, shown = ann.table["setup"]["fingerprint"], ann.page.locator("#fingerprint")
    await expect(shown).to_contain_text(f"Fingerprint of game 1: {first}")

    assert await host.do("start") is None
    await until(lambda: len(guest.events("began")) == 2)
    await play_out(host, guest)
    await until(lambda: len(ann.events("won")) == 2)
    await ann.page.reload()
    await ann.unfold("Are the dice fair?")
    await expect(shown).to_contain_text(f"Fingerprint of game 2: {ann.table['setup']['fingerprint']}")
    await ann.control("Game number").fill("1")
    await expect(shown).to_contain_text(f"Fingerprint of game 1: {first}")
    await expect(ann.page.locator("#unfair")).to_be_empty()
    assert first in lrc("verify", await downloaded(ann, "Download the record", tmp_path / "game")).stdout
    await ann.type("Game number", "9")
    await expect(ann.page.get_by_role("alert")).to_contain_text("no game 9")
    await expect(shown).to_be_empty()

    # Release 1.2 kept this note. The table now gives that game another fingerprint.
    kept = "1111 2222 3333 4444 5555"
    note = {"promised": "ab" * 32, "finding": {"secret": "cd" * 32, "fingerprint": kept, "real_dice": False}}
    games = json.dumps({f"{ann.path.removeprefix('/t/')} 2": note})
    await ann.page.evaluate("(games) => { localStorage['lrc.v1.games'] = games }", games)
    await ann.page.reload()
    alarm = ann.page.locator("#unfair")
    await expect(alarm).to_have_text("The record of game 2 is not the game that this device saw.")
    await expect(alarm).to_be_in_viewport()
    await expect(shown).to_contain_text(f"Fingerprint of game 2: {kept}")
