"""What the table tells a page so that it can show a game."""

import pytest
from hypothesis import given

from leftrightcenter import Game, Rules
from leftrightcenter.downloads import record, sheet
from leftrightcenter.narration.briefing import how_to_play
from leftrightcenter.narration.i18n.language import choose
from leftrightcenter.online.log.load import load
from leftrightcenter.storage.record import read_record
from leftrightcenter.storage.verify import summaries
from leftrightcenter.table.steps import Plan
from tests.online.commands.test_change_notices import QUICK, play, told_of
from tests.support.games import tables
from tests.support.world import CODE, World


def headline(phone):
    return " ".join(phrase["text"] for phrase in phone.table["result"]["headline"])


def test_the_trophy_of_a_match_goes_to_its_winner_not_the_last_games():
    world = World()
    ann, _ = world.seat("Bob", start=False, match=3, stake="$1", rotate=False, **QUICK)
    play(ann, "C")
    assert (ann.table["result"]["champions"], ann.table["result"]["coming"]) == (
        ["Bob"],
        "Next: game 2 of 3.",
    )
    play(ann, "C")
    play(ann, ".", "C")
    world.nodes[0].crash()
    ann.connect()
    assert headline(ann) == "Bob wins the match! Ann wins the game and the pot of 1 chip!"
    assert (ann.table["result"]["champions"], ann.table["result"]["gains"]) == (
        ["Bob"],
        [{"name": "Ann", "text": "up $1.00", "sign": 1}, {"name": "Bob", "text": "down $1.00", "sign": -1}],
    )


def test_the_headline_is_the_games_winner_even_if_another_takes_the_pot():
    world = World()
    ann, _ = world.seat("Bob", start=False, real_dice=True, rules={"chips": 1, "rolloff": True})
    play(ann, "C")
    for pips in (6, 1):
        assert ann.do("roll", pips=pips) is None
    assert headline(ann) == "Bob wins the game! Ann takes the pot of 1 chip."


def test_a_split_and_a_call_off_have_results_and_an_offer_its_own_amounts():
    ann, bob = World().seat("Bob", stake="$1", real_dice=True)
    ann.do("call_off")
    assert (headline(bob).startswith("The game is called off."), bob.table["result"]["gains"]) == (True, [])
    play(ann, "CC.")
    assert (ann.table["result"], ann.game["worth"]) == (None, "$2.00")
    ann.do("propose", kind="fair")
    assert (bob.game["amounts"], bob.game["offer"][1]["text"][:10]) == (
        ["up $1.00", "down $1.00"],
        "Fair split",
    )
    bob.do("answer", seat=1, agree=True)
    assert (headline(bob)[:29], bob.table["result"]["champions"]) == ("The game ends in a fair split", [])


@pytest.mark.parametrize("reload", [False, True])
def test_the_winning_roll_can_be_undone_until_the_next_games_first(reload, tmp_path):
    world = World()
    ann, bob = world.seat("Bob", start=False, stake="$1", match=3, **QUICK)
    play(ann, ".", "C")
    play(ann)
    if reload:
        world.nodes[0].crash()
        ann.connect()
    assert (ann.game["undoers"], ann.do("undo"), ann.table["setup"]["number"]) == (
        [bob.device, ann.device],
        None,
        1,
    )
    assert [ann.do("roll", faces="."), ann.do("roll", faces="C")] == [None, None]
    fingerprint = ann.table["setup"]["fingerprint"]
    play(ann, ".")
    assert [ann.do("undo"), ann.do("undo")] == [None, "undo"]
    journal = world.disk.run(load(CODE))
    assert journal.table.ledger == world.nodes[0].room.journal.table.ledger
    assert (ann.payments, journal.table.ledger.match.played) == (["Ann pays Bob $1.00."], 1)
    (tmp_path / "game").write_bytes(world.disk.run(record(journal, 1)))
    assert [str(game.fingerprint) for game in summaries(read_record(tmp_path / "game"))] == [fingerprint]
    assert world.disk.run(sheet(journal, (",", "."))).splitlines()[1:] == [
        b"1,Ann,0,-1.00,USD,0,-1.00,2026-12-25,1",
        b"1,Bob,1,1.00,USD,1,1.00,2026-12-25,1",
    ]


def test_news_from_a_game_that_an_undo_takes_back_is_still_told_to_whoever_was_away():
    ann, bob = World().seat("Bob", start=False, stake="$1", **QUICK)
    play(ann, ".", "C")
    bob.disconnect()
    play(ann)
    assert [ann.do("chat", text="Wait"), ann.do("undo")] == [None, None]
    mark = len(bob.heard)
    bob.connect()
    assert "Ann says: Wait" in bob.said(mark)


def test_no_undo_calls_off_a_random_start_for_stakes():
    ann, _ = World().seat("Bob", start=False, stake="$1", first="random", rotate=False, **QUICK)
    play(ann, "C")
    play(ann)
    assert ann.do("undo") == "undo"


def test_chat_outlasts_a_game_speaks_as_the_chosen_player_and_is_safe_to_send_again():
    world = World()
    ann, bob = world.seat("Bob", start=False)
    bob.disconnect()
    ann.do("join", name="Kid")
    assert [ann.do("chat", text="Hi", name=name, key="k") for name in ("Bob", "Kid", "Kid")] == [
        "turn",
        None,
        None,
    ]
    ann.do("start")
    world.nodes[0].crash()
    bob.connect()
    assert [(event["name"], event["text"]) for event in bob.events("chat")] == [("Kid", "Hi")]


def test_a_reaction_reaches_other_nodes_and_no_log():
    world = World()
    ann, bob = world.seat("Bob")
    bob.connect(node=1)
    assert [bob.do("react", name=name, emoji="👏") for name in ("Ann", "Bob")] == ["turn", None]
    assert ann.heard[-1] == bob.heard[-1] == {"type": "reaction", "name": "Bob", "emoji": "👏"}


def test_pictures_are_chosen_and_bots_have_names():
    world = World()
    (ann,) = world.seat(start=False)
    assert [ann.do("join", name="Bob", look=30), ann.do("join", name="Pixel", look=30)] == [None, None]
    assert [ann.do("dress", name="Ann", look=look) for look in (30, 7)] == ["name", None]
    assert [ann.do("add_bot", named=named) for named in (True, True, False)] == [None] * 3
    assert [(seat["name"], seat["look"]) for seat in ann.table["seats"]] == [
        ("Ann", 7), ("Bob", 30), ("Pixel", 1), ("Bolt", 0), ("Gizmo", 2), ("Bot 1", 3),
    ]  # fmt: skip


def test_somebody_who_is_removed_is_told_so():
    ann, bob = World().seat("Bob", start=False)
    assert told_of(ann, bob, "remove", name="Bob") == "The host takes Bob off the table."
    assert bob.events("left")[0]["device"] == bob.device


def test_a_limit_that_was_filled_in_goes_with_its_reason():
    (ann,) = World().seat(start=False)
    limits = []
    for rules in (
        {"reserve": "auto"},
        {"reserve": None},
        {"round_limit": 4},
        {"reserve": 2},
        {"reserve": None},
    ):
        ann.do("configure", rules=rules)
        limits.append(ann.table["plan"]["rules"]["round_limit"])
    assert limits == [15, None, 4, 4, 4]


def test_shown_chances_greet_a_newcomer_and_a_team_has_one():
    world = World()
    ann, *_ = world.seat("B", "C", "D", "E", "F", show_odds=True, variation="teams")
    ann.connect()
    world.settle()
    assert ann.heard[-1]["labels"] == ["17%", "17%", "", "", "", ""]
    assert (
        ann.heard[-1]["phrases"][0]["text"] == "Chances of winning: Ann, C, and E 16.7%; B, D, and F 16.7%."
    )


@given(tables())
def test_the_help_is_true_of_the_mix(table):
    rules = table[0]
    text = " ".join(how_to_play(Plan(rules=rules), choose(["en"]))).lower()
    for face, word in {"L": "left", "R": "right", "C": "center", "W": "wild"}.items():
        assert (word in text) == (face in rules.die)
    assert any(words in text for words in ("takes the pot", "shares the pot")) == rules.has_pot
    assert ("take the pot" in text) == (rules.has_pot and "W" in rules.die)
    assert ("whoever has the most" in text) == bool(rules.round_limit and not rules.teams)


def test_the_round_is_that_of_the_last_roll_once_a_limit_has_decided():
    game = Game.start(2, Rules(round_limit=1))
    assert [game.round, (game := game.roll("C..")[0]).round, game.roll("...")[0].round] == [1, 1, 1]
