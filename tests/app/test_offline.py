"""The app in Chromium, once its host is gone."""

import asyncio
import collections
import contextlib
import csv
import json
import re
from decimal import Decimal

import pytest
from playwright.async_api import Error, expect

from tests.support.app import gather, installed, kept, owner, until_fetched
from tests.support.clock import expect_load, expect_no_reload
from tests.support.pages import axe_findings, downloaded, play_out
from tests.support.programs import FIXTURES, lrc, state, until


async def kill(person):
    tools = await person.page.context.new_cdp_session(person.page)
    async with person.page.expect_event("crash"):
        crashing = asyncio.ensure_future(tools.send("Page.crash"))
    await person.page.close()
    with contextlib.suppress(Error):
        await crashing


async def staked_match(device, host):
    family = await installed(device, host, odds=False)
    host.stop()
    await gather(family, "Bob", "Cy")
    await family.type("A chip is worth", "$1")
    await family.unfold("More rules")
    await family.type("Games in a match", "2")
    await family.press("Start")
    return family


async def one_roll(family):
    """It cannot end a game of three."""
    family.received.clear()
    await family.roll.click()
    await until(lambda: family.events("rolled"))
    return family.game


async def test_a_staked_match_with_a_reload_and_a_killed_tab(device, host, tmp_path):
    family, net = await staked_match(device, host), collections.Counter()

    async def finish():
        await play_out(family)
        net.subtract(dict.fromkeys(("Ann", "Bob", "Cy"), 3))
        net[("Ann", "Bob", "Cy")[family.game["winners"][0]]] += 9

    before = await one_roll(family)
    family.received.clear()
    await family.page.reload()
    await until(lambda: family.game)
    assert family.game == before
    await finish()

    await family.press("Play again")
    await expect(family.log).to_contain_text("Game 2 of 2")
    before, next_tab = await one_roll(family), await owner(device, host, tab_of=family)
    await kill(family)
    family = next_tab
    await family.page.goto(host.url)  # as from the home screen
    await until(lambda: family.game)
    assert family.game == before
    await finish()

    await expect(family.page.locator("#headline")).to_contain_text("the match")
    await family.open("score")
    sheet = await downloaded(family, "Download for a spreadsheet", tmp_path / "evening.csv")
    assert sheet.read_bytes().startswith(b"\xef\xbb\xbfgame,")
    rows = list(csv.DictReader(sheet.read_text("utf-8-sig").splitlines()))
    assert {row["player"]: Decimal(row["total net"]) for row in rows} == dict(net)
    await family.unfold("Are the dice fair?")
    await family.control("Game number").fill("2")
    record = await downloaded(family, "Download the record", tmp_path / "game.jsonl")
    assert lrc("verify", record).returncode == 0
    winners = [row["player"] for row in rows if (row["game"], row["won"]) == ("2", "1")]
    assert state(lrc("replay", record, "--json"))["winners"] == winners


@pytest.mark.full
async def test_an_upgrade_waits_for_the_end_of_a_game_and_the_match_goes_on(device, host, next_app):
    family = await staked_match(device, host)
    before, next_tab = await one_roll(family), await owner(device, host, clock=True, tab_of=family)
    await kill(family)
    family = next_tab
    host.publish(next_app)
    host.start().asked.clear()
    await family.page.goto(host.url)
    await until(lambda: family.game)
    assert family.game == before

    # The new build is fetched, but for what it shares with the old one, and waits for the game to end.
    await until(lambda: len([name for name in host.asked if name.startswith(("app.", "python."))]) == 2)
    await until_fetched(family.page, next_app)
    await expect_no_reload(family)
    assert not [name for name in host.asked if name.startswith("pyodide")]
    await family.page.reload()
    await expect(family.roll).to_be_enabled()
    assert not await family.page.evaluate("window.upgraded")
    host.stop()
    loads = family.loads
    await play_out(family)
    await expect_load(loads + 1, family)
    assert await family.page.evaluate("window.upgraded")

    await family.press("Play again")
    await expect(family.log).to_contain_text("Game 2 of 2")
    await play_out(family)
    await expect(family.page.locator("#headline")).to_contain_text("the match")
    assert [row["played"] for row in family.table["standings"]] == [2, 2, 2]

    # The old build's files go once the host has been asked again.
    host.start()
    await family.page.reload()
    async with asyncio.timeout(60):
        while len([url for url in await kept(family.page) if "/python." in url]) > 1:
            await asyncio.sleep(0.1)


@pytest.mark.full
async def test_a_game_left_unfinished_holds_up_an_update_for_12_hours_from_its_last_move(
    device, host, next_app
):
    ann = await installed(device, host, odds=False, clock=True)
    await gather(ann, "Bob")
    await ann.press("Start")
    await expect(ann.roll).to_be_enabled()
    host.publish(next_app)
    await ann.page.clock.fast_forward("07:00:00")
    await ann.page.reload()
    await expect(ann.page.locator("footer")).to_contain_text("An update is waiting", timeout=90_000)
    await expect_no_reload(ann)
    loads = ann.loads
    await ann.page.clock.fast_forward("06:00:00")
    await ann.page.reload()
    await expect_load(loads + 2, ann)
    assert await ann.page.evaluate("window.upgraded")
    await expect(ann.roll).to_be_enabled(timeout=90_000)


@pytest.mark.full
async def test_a_table_that_was_deleted_in_mid_game_is_not_resumed(device, host):
    ann = await installed(device, host, odds=False)
    await gather(ann, "Bob")
    await ann.press("Start")
    await expect(ann.roll).to_be_enabled()
    await ann.unfold("Manage the table")
    await ann.confirm("Delete the table", "Delete")
    await expect(ann.button("Play now")).to_be_visible()
    await ann.page.goto(ann.page.url.partition("?")[0])
    await expect(ann.button("Play now")).to_be_visible()
    assert "?" not in ann.page.url
    await expect(ann.page.locator("#alert")).to_be_empty()


async def test_two_tabs_roll_one_game(device, host):
    one = await installed(device, host, odds=False)
    await gather(one, "Bob", "Cy")
    await one.press("Start")
    two = await owner(device, host, odds=False, tab_of=one)
    await two.page.goto(one.page.url)
    await expect(two.roll).to_be_enabled()

    async def both(_):
        await asyncio.gather(*(tab.page.keyboard.press("r") for tab in (one, two)))

    await play_out(one, two, move=both)
    assert one.events("rolled") == two.events("rolled")
    assert one.game == two.game

    await one.unfold("Manage the table")
    await one.confirm("Delete the table", "Delete")
    await expect(two.page.locator("#alert")).to_contain_text("deleted")
    await expect(two.page.locator("#yours")).to_be_hidden()


async def test_a_table_moves_to_another_phone_in_the_middle_of_a_game(device, host, tmp_path):
    old = await installed(device, host, odds=False)
    await gather(old, "Bob", "Cy")
    await old.press("Start")
    await old.roll.click()
    await until(lambda: old.events("rolled"))
    await old.unfold("Manage the table")
    saved = await downloaded(old, "Save the table to a file", tmp_path / "table.json")

    new = await installed(device, host, odds=False)
    for content in (saved.read_bytes()[:-40], saved.read_bytes()):
        async with new.page.expect_file_chooser() as chooser:
            await new.button("Open a saved table").press("Enter")
        await (await chooser.value).set_files({"name": "table", "mimeType": "text/plain", "buffer": content})
        if content != saved.read_bytes():
            await expect(new.page.locator("#alert")).to_contain_text("not a saved table")
    await until(lambda: new.game)
    assert new.game == old.game
    await play_out(new)


@pytest.mark.parametrize(
    ("version", "seats"),
    [(1, 3), *(pytest.param(*later, marks=pytest.mark.full) for later in [(2, 8), (3, 3)])],
)
async def test_what_each_version_stored_opens(device, host, version, seats):
    ann = await installed(device, host, odds=False)
    await ann.page.evaluate(
        """async (stores) => {
          const opened = await new Promise((done) => (indexedDB.open("lrc").onsuccess = done));
          const writing = opened.target.result.transaction(Object.keys(stores), "readwrite");
          for (const [name, rows] of Object.entries(stores))
            for (const [key, value] of rows) writing.objectStore(name).put(value, key);
          await new Promise((done) => (writing.oncomplete = done));
        }""",
        json.loads((FIXTURES / f"app-storage-v{version}.json").read_text("utf-8")),
    )
    await ann.page.reload()
    await ann.page.get_by_role("link", name="Ann, Bolt, Zoë").click()
    await expect(ann.log).to_contain_text("Game 2 of 3")
    await play_out(ann)
    assert [row["played"] for row in ann.table["standings"]] == [2] * seats


async def test_odds_come_from_a_worker_of_their_own_and_axe_finds_nothing(device, host, pytestconfig):
    ann, sheets = await installed(device, host), pytestconfig.getoption("--all")
    host.stop()
    assert await axe_findings(ann) == []
    await gather(ann, "Bob", bots=1)
    await expect(ann.page.locator("#terms")).to_contain_text("minute", timeout=90_000)
    assert await axe_findings(ann, sheets=sheets) == []
    await ann.press("Start")
    await expect(ann.roll).to_be_enabled()
    await ann.page.keyboard.press("o")
    await expect(ann.page.locator("#answer")).to_contain_text(
        "Ann 30.7%; Bolt 32.8%; Bob 36.5%", timeout=90_000
    )
    assert len(ann.page.workers) == 2
    assert await axe_findings(ann, sheets=sheets) == []
    await play_out(ann)
    await expect(ann.page.locator("#chart-text")).not_to_be_empty(timeout=90_000)
    assert await axe_findings(ann) == []
    for sheet in ("rules", "players"):
        await ann.open(sheet)
        await ann.page.evaluate(
            "document.querySelectorAll('details').forEach((node) => { node.open = true })"
        )
        await expect(
            ann.page.get_by_text(re.compile("Chat|Lock the|Invite|code")).filter(visible=True)
        ).to_have_count(0)


@pytest.mark.full
async def test_a_large_family_types_its_names_and_agrees_to_a_split(device, host):
    ann = await installed(device, host)
    await ann.host("Ann")
    await ann.control("The other player’s name").press_sequentially("Bob\nCy\nDi\nEd\nFay\nGus\nHal\n")
    await expect(ann.page.locator("#seats li")).to_have_count(8)
    await ann.type("The other player’s name", "bob")
    await expect(ann.page.locator("#alert")).to_contain_text('"bob" is taken')
    await ann.control("The other player’s name").clear()  # Start would wait for another name.
    await ann.press("Start")
    await ann.unfold("End the game early")
    await expect(ann.page.locator("#split-amounts")).to_contain_text("Fair split, estimated", timeout=120_000)
    await ann.press("Offer the fair split")
    await expect(ann.page.locator("#offer li").last).to_be_in_viewport(ratio=1)
    await ann.press("We all agree")
    await expect(ann.page.locator("#headline")).to_contain_text("fair split")


@pytest.mark.parametrize("promised", [False, pytest.param(True, marks=pytest.mark.full)])
async def test_finishing_saves_the_table_unless_the_browser_promises_to_keep_it(device, host, promised):
    ann, files = await installed(device, host, odds=False), []
    ann.page.on("download", lambda file: files.extend([file]))
    await ann.page.evaluate("(promised) => { navigator.storage.persist = async () => promised }", promised)
    await ann.page.locator("#play-now").click()
    await until(lambda: ann.game)
    await ann.open("rules")
    await ann.page.locator("#pace").select_option("instant")
    await ann.shut()
    await play_out(ann)
    await ann.page.locator("#finish").press("Enter")
    await expect(ann.page.locator("#evening-title")).to_have_text(re.compile(r"^[A-Z][a-z]+ \d+, 20\d\d "))
    await ann.told()
    await until(lambda: promised or files)
    saved = [json.loads((await file.path()).read_text("utf-8"))["entries"][-1][1] for file in files]
    assert ['"finish"' in entry for entry in saved] == [True] * (not promised)
