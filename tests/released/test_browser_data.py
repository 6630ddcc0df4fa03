"""What the page and the app of release 1.2 kept in a browser still counts."""

import json
import shutil

import pytest
from playwright.async_api import expect

from leftrightcenter.app.store import from_file
from leftrightcenter.table.rows import Archive
from tests.support.released import PASSWORD, V1_2
from tests.support.world import World


async def test_the_page_keeps_its_permit_its_seat_and_its_fingerprints(serve, device, tmp_path):
    """The page was Ann's, and saw the end of the game that is under way in the database."""
    staked, stored = V1_2.captured("databases")[0]["staked"], V1_2.folder / "local-storage.json"
    db = shutil.copy(V1_2.folder / "tables.sqlite3", tmp_path)
    ann = await device(serve("--password", PASSWORD, db=db, keep_days=10**6))
    await ann.page.add_init_script(f"Object.assign(localStorage, {stored.read_text('utf-8')})")
    await ann.host("Ann")

    await ann.page.goto(f"{ann.origin}/t/{staked['code']}")
    await ann.unfold("Are the dice fair?")
    await ann.control("Game number").fill(number := str(staked["shown"]["table"]["setup"]["number"]))
    await expect(ann.page.locator("#fingerprint")).to_contain_text(
        f"Fingerprint of game {number}: {staked['finished']['fingerprint']}"
    )
    assert ann.table["seats"][0]["present"]


def saved_file():
    return (V1_2.folder / "app-table.json").read_text("utf-8")


def indexed_db():
    """The rows of the app's one table, put together as its file has them."""
    stores = json.loads((V1_2.folder / "app-storage.json").read_text("utf-8"))
    (head,), entries, games = ([row for _, row in stores[name]] for name in ("tables", "entries", "games"))
    return json.dumps({"format": "left-right-center table", **head, "entries": entries, "games": games})


@pytest.mark.parametrize("stored", [saved_file, indexed_db])
def test_a_table_of_the_app_opens_and_its_game_ends_as_it_would_have(stored):
    (captured,), table, world = V1_2.captured("app"), from_file(stored()), World()
    world.disk.config, world.disk.since = table.config.encode(), table.since
    world.disk.log = [entry.encode() for _, entry in table.entries]
    world.disk.games = [
        Archive(game.number, game.first_seq, game.last_seq, game.result.encode()) for game in table.games
    ]
    (phone,) = world.phones
    phone.device = json.loads(table.config)["host"]
    assert phone.connect() is None
    assert {"chips": phone.game["chips"], "standings": phone.table["standings"]} == captured["shown"]
    assert world.play_out(phone)
    end = {"fingerprint": phone.table["setup"]["fingerprint"], "standings": phone.table["standings"]}
    assert end == captured["finished"]
