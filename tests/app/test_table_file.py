import json

import pytest

from leftrightcenter.app.store import VERSION, from_file
from leftrightcenter.engine.errors import GameError
from leftrightcenter.storage import sqlite
from tests.support.programs import FIXTURES

SAVED = (FIXTURES / "app-table-v1.json").read_text()


def changed(**fields):
    return json.dumps(json.loads(SAVED) | fields)


@pytest.mark.parametrize(
    "text", [SAVED, SAVED.replace("\n", "\r\n"), json.dumps(json.loads(SAVED), indent=2)]
)
def test_a_table_of_the_first_version_is_read_whole(text):
    table = from_file(text)
    assert ([game.number for game in table.games], len(table.entries)) == (
        [1],
        len(json.loads(SAVED)["entries"]),
    )
    assert "Zoë" in table.config


@pytest.mark.parametrize(("version", "name"), [(2, "Hal"), (3, "Zoë")])
def test_a_table_of_a_later_version_is_read_whole(version, name):
    text = (FIXTURES / f"app-table-v{version}.json").read_text("utf-8")
    table = from_file(text)
    assert (table.version, len(table.games), len(table.entries)) == (
        version,
        1,
        len(json.loads(text)["entries"]),
    )
    assert name in table.config


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[" * 100_000,
        SAVED[:-30],
        (FIXTURES / "record-v2.jsonl").read_text(),
        changed(format="other"),
        changed(house=None),
        changed(entries=json.loads(SAVED)["entries"][1:]),
        changed(games=json.loads(SAVED)["games"] * 2),
    ],
    ids=range(8),
)
def test_anything_else_is_refused(text):
    with pytest.raises(GameError, match="not a saved table"):
        from_file(text)


def test_a_newer_table_is_named_as_such():
    with pytest.raises(GameError, match="newer release"):
        from_file(changed(version=VERSION + 1, house={}))


def test_the_version_goes_up_with_the_schema():
    assert len(sqlite.MIGRATIONS) - 1 == VERSION
