"""`lrc verify` tells one game from another, and a table and `lrc join` agree with it."""

import json
import re

import msgspec
import pytest

from leftrightcenter import GameError
from leftrightcenter.narration.i18n.language import choose
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.log.journal import steps_of
from leftrightcenter.server.downloads import record
from leftrightcenter.storage.record import read_record
from leftrightcenter.storage.verify import summaries
from leftrightcenter.terminal.remote.dice_check import DiceChecker
from tests.support.programs import ROOT, lrc
from tests.support.world import World

FIXTURES = ROOT / "tests" / "fixtures"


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
    assert (done.returncode, "ends in a fair split" in done.stdout) == (1, True)
    assert fingerprints(done.stdout) == ["1719 9573 4878 9635 0549", "4267 5597 7302 0167 1684"]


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


@pytest.fixture
def heard():
    """The updates of one game with a random start, from before it."""
    world = World()
    ann, _ = world.seat("Bob", first="random", start=False)
    ann.do("contribute", commitment=ann.table["commitment"], randomness="ab" * 16)
    ann.do("start")
    assert world.play_out(ann)
    ann.connect()
    return [message for message in ann.heard if message["type"] == "update"]


def witnessed(updates, given="ab" * 16):
    witness = DiceChecker({updates[0]["table"]["commitment"]: given}, choose([]))
    return [
        line
        for update in updates
        for line in witness.hear(msgspec.json.decode(json.dumps(update), type=wire.Update))
    ]


def first_event(updates, kind):
    return next(
        line["event"] for update in updates for line in update["lines"] if line["event"]["type"] == kind
    )


def test_a_terminal_vouches_once_and_only_for_what_it_heard(heard):
    assert witnessed(heard) == [
        "This device has checked game 1: every die fell as it had to.",
    ]
    fingerprint = f"Fingerprint of game 1: {heard[-1]['table']['setup']['fingerprint']}"
    asked = DiceChecker({}, choose([]))
    with pytest.raises(GameError, match="until a game is over"):
        asked.fingerprint()
    asked.hear(msgspec.json.decode(json.dumps(heard[-1]), type=wire.Update))
    assert asked.fingerprint() == fingerprint
    for_stakes = json.loads(json.dumps(heard).replace('"staked": false', '"staked": true'))
    assert witnessed(for_stakes)[1:] == [fingerprint]
    assert witnessed(heard, "cd" * 16)[1] == "This device has no contribution in this game."
    assert "missed part" in witnessed([heard[0], heard[-1] | {"lines": heard[-1]["lines"][-2:]}])[0]


def test_a_terminal_names_what_is_wrong(heard):
    first_event(heard, "rolled")["faces"] = "WWW"
    assert witnessed(heard)[0].startswith("Roll 1 of game 1")
    first_event(heard, "started")["seat"] ^= 1
    assert "who started" in witnessed(heard)[0]
    for update in heard:
        if "table" in update and not update["table"]["setup"]:
            update["table"]["commitment"] = "00" * 32
    assert "secret that was promised" in witnessed(heard)[0]
