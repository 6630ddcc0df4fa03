"""Seeded games play as they did in each release, and what the terminal stored then still opens."""

import json
import re
import shutil

import pytest

from tests.support.programs import FIXTURES, Terminal, lrc
from tests.support.released import PASSWORD, RELEASES, V1_2, rolls_in, steps_in, still_sent, verified

# Releases before 1.2 had no fingerprints, so these are all the ones that 1.2 printed.
(FINGERPRINTS,) = V1_2.captured("fingerprints")
GAMES = [
    game | {"fingerprints": fingerprints}
    for release in RELEASES
    for game, fingerprints in zip(release.captured("games"), FINGERPRINTS["games"][str(release)], strict=True)
]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: " ".join(game["arguments"]))


def decisions(record):
    """A record's steps and their checks, without the lines' numbers and all that served to check the dice."""
    return unrounded(still_sent(step) | {"n": 0} for step in steps_in(record) if step["type"] != "reveal")


def words(retold):
    """A retelling without its lines of amounts, which are now joined and rounded. The events have those."""
    return re.sub(
        r".*( loses? |Equal split: ).*\n", "(the amounts)\n", retold.replace("1 x sweets", "1 sweet")
    )


def unrounded(items):
    """Steps or events, without the fair amounts that stand beside an equal offer. Those are now rounded."""
    return [item | {"fair": None, "margin": None} if item.get("kind") == "equal" else item for item in items]


@each_game
def test_a_seeded_game_gives_the_same_events_steps_and_words(game, tmp_path):
    record = tmp_path / "game"
    played = lrc("play", *game["arguments"], "--json", "--record", record, typed=game["typed"])
    assert unrounded(map(json.loads, played.stdout.splitlines())) == unrounded(
        map(json.loads, game["json"].splitlines())
    )
    assert decisions(record.read_text("utf-8")) == decisions(game["record"])
    assert words(lrc("replay", record).stdout) == words(game["retold"])


@each_game
def test_a_released_record_is_retold_and_keeps_its_fingerprints(game, tmp_path):
    (record := tmp_path / "game").write_text(game["record"], "utf-8")
    assert words(lrc("replay", record).stdout) == words(game["retold"])
    assert verified(record) == game["fingerprints"]


@pytest.mark.parametrize("name", FINGERPRINTS["files"])
def test_a_record_of_each_version_keeps_its_fingerprints(name):
    assert verified(FIXTURES / name) == FINGERPRINTS["files"][name]


def test_an_unseeded_record_finishes_its_game_on_the_secret_and_then_draws_afresh(tmp_path):
    finished, third_games = (V1_2.folder / "unseeded-finished.jsonl").read_text("utf-8"), []
    for record in (tmp_path / "one", tmp_path / "other"):
        shutil.copy(V1_2.folder / "unseeded.jsonl", record)
        lrc("play", "--resume", record, typed="r\n" * 100)
        assert steps_in(record.read_text("utf-8")) == steps_in(finished)
        with Terminal("play", "--resume", record) as terminal:
            terminal.expect("Press A")
            terminal.press("a")
            terminal.expect("Press R")
        lrc("play", "--resume", record, typed="r\n" * 1000)
        third_games.append(rolls_in(record.read_text("utf-8"))[len(rolls_in(finished)) :])
    assert third_games[0] != third_games[1]
    *old, _third = verified(record)
    assert old == FINGERPRINTS["files"]["released-1.2/unseeded-finished.jsonl"]


def test_a_permit_still_opens_a_table(serve, tmp_path):
    server = serve("--password", PASSWORD)
    for name in ("tokens-v1", "permits-v1"):
        (kept,) = (V1_2.folder / name).iterdir()
        (folder := tmp_path / "data" / "left-right-center" / name).mkdir(parents=True)
        # The file is named after its server, whose port is a new one here.
        shutil.copy(kept, folder / f"{kept.name.rpartition('_')[0]}_{server.port}")
    said = lrc("join", server.url, "--name", "Ann").stdout
    assert (f"{server.url}/t/" in said, "password" in said) == (True, False)


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_the_captured_shapes_are_those_of_the_captured_records(release):
    reader, game = release.reader, release.captured("games")[0]
    header, begin, *_ = map(json.loads, game["record"].splitlines())
    assert (reader("header").is_valid(header), reader("step").is_valid(begin)) == (True, True)
    begin["plan"]["rules"]["new"] = False
    assert not reader("step").is_valid(begin)
