"""Seeded games print, byte for byte, what each release did, and store the same steps."""

import json

import pytest

from tests.support.programs import lrc
from tests.support.released import RELEASES

GAMES = [game for release in RELEASES for game in release.captured("games")]


def steps(record):
    """The steps without what only records before version 4 have, and without their numbers, which that shifts."""
    lines = [json.loads(line) for line in record.splitlines()[1:]]
    return [
        {key: value for key, value in line.items() if key not in ("n", "commitment", "contributions")}
        for line in lines
        if line["type"] != "reveal"
    ]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: " ".join(game["arguments"]))
def test_a_seeded_game_gives_the_same_events_record_and_words(game, tmp_path):
    record = tmp_path / "game"
    played = lrc("play", *game["arguments"], "--json", "--record", record, typed=game["typed"])
    assert played.stdout == game["json"]
    assert steps(record.read_text("utf-8")) == steps(game["record"])
    record.write_text(game["record"], "utf-8")
    assert lrc("replay", record).stdout == game["retold"].replace("1 x sweets", "1 sweet")


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_the_captured_shapes_are_those_of_the_captured_records(release):
    reader, game = release.reader, release.captured("games")[0]
    header, begin, *_ = map(json.loads, game["record"].splitlines())
    assert (reader("header").is_valid(header), reader("step").is_valid(begin)) == (True, True)
    begin["plan"]["rules"]["new"] = False
    assert not reader("step").is_valid(begin)
