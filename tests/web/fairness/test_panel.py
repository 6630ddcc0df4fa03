"""The page checks the dice by itself, over plain http."""

import json

from playwright.async_api import expect

from tests.support.pages import play_out
from tests.support.programs import lrc, until

CHECKED = "This device has checked game {}: every die fell as it had to."


def records_fetched(person):
    fetched = []
    person.page.on("request", lambda request: ".jsonl" in request.url and fetched.append(request.url))
    return fetched


async def test_each_game_is_checked_unasked_and_an_altered_record_is_noticed(serve, device, tmp_path):
    ann = await device(serve())
    fetched, verdict = records_fetched(ann), ann.page.locator("#verdict p")
    await ann.host("Ann", bots=2)
    await ann.unfold("More rules")
    await ann.control("Who goes first").select_option("random")
    await ann.press("Start")
    await play_out(ann)
    await ann.unfold("Are the dice fair?")
    await expect(verdict.first).to_have_text(CHECKED.format(1))
    await expect(verdict).to_have_count(2)
    await expect(ann.page.locator("#face-counts p")).to_contain_text("These counts are")
    await expect(ann.page.get_by_text("Commitment:")).to_be_hidden()
    assert (fetched, await ann.page.evaluate("typeof crypto.subtle")) == ([], "undefined")
    fingerprint = " ".join((await verdict.last.inner_text()).split())

    await ann.press("Play again")
    await until(lambda: len(ann.events("began")) == 2)
    await play_out(ann)
    await ann.page.reload()
    await ann.unfold("Are the dice fair?")
    await expect(verdict.first).to_have_text(CHECKED.format(2))
    await ann.type("Game number", "1")
    await expect(verdict).to_have_text([CHECKED.format(1), fingerprint])
    await expect(ann.page.locator("#unfair")).to_be_empty()
    record = await ann.page.evaluate("url => fetch(url).then((answer) => answer.text())", fetched[-1])
    (tmp_path / "game").write_text(record, "utf-8")
    assert fingerprint in lrc("verify", tmp_path / "game").stdout

    await ann.page.route("**/games/1.jsonl*", lambda route: route.fulfill(body=record.replace("Ann", "Eve")))
    await ann.press("Check that game")
    await expect(ann.page.locator("#unfair")).to_contain_text("not the game that this device saw")
    await ann.type("Game number", "9")
    await expect(ann.page.get_by_role("alert")).to_contain_text("no game 9")


async def test_a_wrong_roll_is_named_though_the_record_is_true_and_the_panel_shut(serve, device):
    ann = await device(serve())

    def relay(page_end):
        def alter(text):
            message = json.loads(text)
            for line in message.get("lines", ()):
                if line["event"]["type"] == "rolled":
                    line["event"]["faces"] = "LLL" if line["event"]["faces"] != "LLL" else "RRR"
            page_end.send(json.dumps(message))

        page_end.connect_to_server().on_message(alter)

    await ann.page.route_web_socket("**/ws", relay)
    await ann.host("Ann", bots=1)
    await ann.press("Start")
    await play_out(ann)
    alarm = ann.page.locator("#unfair")
    await expect(alarm).to_contain_text("Roll 1 of game 1, by Ann, is wrong")
    await expect(alarm).to_be_in_viewport()
    assert len(await ann.heard("unfair")) == 1


async def test_only_a_device_that_missed_rolls_fetches_the_record(serve, device):
    server = serve()
    ann = await (await device(server)).host("Ann", bots=12)
    await ann.unfold("More rules")
    await ann.type("Chips each", "10")
    bob = await device(server)
    await bob.page.goto(ann.page.url)
    await bob.press("Just watch")
    await bob.page.goto("about:blank")
    await ann.open("players")
    await ann.control("Auto-roll").check()
    fetched = records_fetched(ann), records_fetched(bob)
    await ann.press("Start")
    await until(lambda: ann.game and ann.game["phase"] == "over", 120)
    await bob.page.goto(ann.page.url)
    for person in (ann, bob):
        await expect(person.page.locator("#verdict")).to_contain_text(CHECKED.format(1))
    assert list(map(len, fetched)) == [0, 1]
    await expect(bob.page.locator("#verdict")).to_contain_text("no contribution")
    assert await ann.page.locator("#verdict p").last.text_content() == (
        await bob.page.locator("#verdict p").last.text_content()
    )
