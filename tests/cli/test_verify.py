"""`lrc verify` tells one game from another, and a table agrees with it."""

import json
import re

import pytest

from leftrightcenter.downloads import record
from leftrightcenter.online.log.journal import steps_of
from leftrightcenter.storage.record import read_record
from leftrightcenter.storage.verify import summaries
from tests.support.programs import ROOT, lrc
from tests.support.world import World

FIXTURES = ROOT / "tests" / "fixtures"
WITH_DICE = "follows the rules, and its dice follow from the seed or secret in the record."


def fingerprints(text):
    return re.findall(r"Fingerprint of game \d+: (.*)", text)


def test_it_tells_the_game_and_other_names_or_stakes_show(tmp_path):
    path = tmp_path / "game"
    lrc("play", "--bots", "3", "--seed", "1", "--stake", "$0.25", "--record", path)
    true, told = path.read_text("utf-8"), lrc("verify", path).stdout
    for part in ("Bot 1, Bot 2, Bot 3.", "worth $0.25", "classic ones", "Bot 1 goes first", "wins $1.50"):
        assert part in told
    found = fingerprints(told)
    for altered in (
        re.sub("Bot ([12])", lambda bot: f"Bot {3 - int(bot[1])}", true),
        true.replace('"amount":25', '"amount":2500'),
        true.replace('"round_limit":null', '"round_limit":500'),
    ):
        path.write_text(altered, "utf-8")
        found += fingerprints(lrc("verify", path).stdout)
    assert len(set(found)) == 4


def test_fingerprints_never_change_and_real_dice_have_them():
    done = lrc("verify", FIXTURES / "record-v1.jsonl")
    assert (done.returncode, "ends in a fair split" in done.stdout) == (0, True)
    assert fingerprints(done.stdout) == ["1719 9573 4878 9635 0549", "4267 5597 7302 0167 1684"]


@pytest.mark.parametrize(
    ("name", "verdicts"),
    [
        ("record-v1", ["Game 1 follows the rules.", "Game 2 follows the rules."]),
        ("record-v4", ["Game 1 follows the rules.", "Game 2 follows the rules."]),
        ("released-1.2/download", [f"Game 4 {WITH_DICE}"]),
        ("released-1.2/unseeded", [f"Game 1 {WITH_DICE}", f"Game 2 {WITH_DICE}"]),
    ],
)
def test_every_game_gets_a_verdict_and_a_fingerprint_even_if_it_is_unfinished(name, verdicts):
    done = lrc("verify", FIXTURES / f"{name}.jsonl")
    assert (done.returncode, re.findall(r"Game \d follows.*", done.stdout)) == (0, verdicts)
    assert len(fingerprints(done.stdout)) == len(verdicts)


def test_an_undo_into_the_last_game_leaves_it_unfinished(tmp_path):
    path = tmp_path / "game"
    options = ("--real-dice", "--chips", "1", "--match", "2", "--record", path)
    lrc("play", "Ann", "Bob", *options, typed="C\nundo\n")
    told = lrc("verify", path).stdout
    assert (told.count("The seats"), "wins" in told, "The record ends here." in told) == (1, False, True)


@pytest.mark.parametrize("settings", [{}, {"first": "roll", "variation": "wild"}, {"real_dice": True}])
def test_the_table_tells_the_fingerprint_of_its_download(tmp_path, settings):
    world = World()
    ann, bob = world.seat("Bob", match=3, stake="1", **settings)
    assert (bob.do("rename", name="Bob", to="Rob"), ann.do("configure", match=5)) == (None, None)
    assert ann.table["setup"]["fingerprint"] == ""
    assert world.play_out(ann)
    assert ann.do("clear") is None
    bob.connect(node=1)  # which loads the game from the store
    assert {"Rename", "Resize", "Clear"} <= {type(step).__name__ for step in steps_of(world.disk.log)}
    (tmp_path / "game").write_bytes(
        world.disk.run(record(journal := world.nodes[0].room.journal, journal.table.setup.number))
    )
    (game,) = summaries(read_record(tmp_path / "game"))
    assert ann.table["setup"]["fingerprint"] == bob.table["setup"]["fingerprint"] == str(game.fingerprint)


def test_stored_records_have_the_fingerprints_that_their_release_gave():
    given = json.loads((FIXTURES / "released-1.2" / "fingerprints.jsonl").read_text("utf-8"))["files"]
    found = {
        name: [str(game.fingerprint) for game in summaries(read_record(FIXTURES / name))] for name in given
    }
    assert found == given
