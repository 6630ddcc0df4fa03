"""The interpreter and the prompts, at an online table that has no server behind it."""

import queue

import msgspec
import pytest
from msgspec.structs import replace

from leftrightcenter.engine.errors import GameError
from leftrightcenter.narration.i18n.language import choose
from leftrightcenter.narration.i18n.phrases import Phrase
from leftrightcenter.online import protocol as wire
from leftrightcenter.terminal.io.keyboard import Keyboard
from leftrightcenter.terminal.io.screen import Screen
from leftrightcenter.terminal.prompts import Prompts
from leftrightcenter.terminal.remote import turn_clock
from leftrightcenter.terminal.remote.table import RemoteTable
from tests.terminal.messages import MOMENT, WELCOME, update

WILD = {"phase": "wild", "dice": 0, "targets": [2, 1]}
AMOUNTS = [Phrase("Equal split: even."), Phrase("Fair split: uneven.")]


class Sitting:
    """Ann's terminal. It is its own link, and keeps what is sent."""

    def __init__(self, *, by_key=False, lines=(), **view):
        self.sent, keyboard = [], Keyboard()
        keyboard.by_key, keyboard.line = by_key, iter(lines).__next__
        keyboard.await_release = lambda: None
        prompts = Prompts(Screen(choose([])), keyboard)
        self.inbox = queue.SimpleQueue()
        self.heard = None
        self.table = RemoteTable(self, prompts)
        self.hear(WELCOME)
        self.hear(update(**view))

    def send(self, message):
        self.sent.append(message)
        return True

    def hear(self, message):
        self.table.hear(msgspec.convert(message, wire.Response))

    def type(self, *texts):
        self.sent.clear()
        for text in texts:
            self.table.obey(text)
        return self.sent


@pytest.mark.parametrize(
    ("view", "text", "message"),
    [
        ({}, "R", wire.Roll(MOMENT)),
        ({}, "Ｒ", wire.Roll(MOMENT)),
        ({}, "c", wire.Ask("pot")),
        ({}, "Standings", wire.Ask("standings")),
        ({}, "o", wire.Ask("odds")),
        ({"actor": None, "movers": []}, "o", wire.Ask("chart")),
        ({}, "a", wire.Start(MOMENT)),
        ({}, "e", wire.Ask("split")),
        ({}, "split Fair", wire.Propose(MOMENT, "fair")),
        ({}, "say Hello All", wire.Chat("Hello All")),
        ({}, "join Di", wire.Join("Di")),
        (WILD, "r", wire.Take(MOMENT, 2)),
        (WILD, "2", wire.Take(MOMENT, 1)),
        (WILD, "bob", wire.Take(MOMENT, 1)),
        (WILD | {"names": ["Ann", "Bob", "Pot"]}, "pot", wire.Take(MOMENT, 2)),
        (WILD | {"names": ["Ann", "Bob", "C"], "by_key": True}, "c", wire.Ask("pot")),
        (WILD | {"real_dice": True}, "1", wire.Take(MOMENT, 2)),
        ({"real_dice": True}, "l c dot", wire.Roll(MOMENT, "LC.")),
        ({"real_dice": True, "dice": 1}, "c", wire.Roll(MOMENT, "C")),
        ({"real_dice": True, "dice": 0}, "4", wire.Roll(MOMENT, pips=4)),
        ({"real_dice": True, "actor": 1, "movers": ["bob"]}, "c", wire.Ask("pot")),
        ({"real_dice": True, "by_key": True, "lines": ["451"]}, "r", wire.Roll(MOMENT, "LC.")),
        ({"real_dice": True, "by_key": True, "lines": ["undo"]}, "r", wire.Undo(MOMENT)),
        ({"undoers": ["bob", "ann"]}, "undo", wire.Undo(MOMENT)),
        ({"waiting": [0, 2], "movers": []}, "y", wire.Answer(MOMENT, 0, agree=True)),
        ({"waiting": [2], "movers": []}, "no", wire.Answer(MOMENT, 0, agree=False)),
    ],
)
def test_what_is_typed_becomes_one_message(view, text, message):
    assert Sitting(**view).type(text) == [message]


@pytest.mark.parametrize(
    ("view", "text", "cause"),
    [
        ({}, "banana", "does nothing here"),
        ({}, "y", "does nothing here"),
        (WILD, "3", "does nothing here"),
        (WILD | {"actor": 1, "movers": ["bob"]}, "1", "does nothing here"),
        ({"real_dice": True}, "LCW", "no face"),
    ],
)
def test_a_refusal_sends_nothing(view, text, cause, capsys):
    assert Sitting(**view).type(text) == []
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("actor", "movers", "asked"),
    [(1, ["bob", "ann"], True), (0, ["bob"], False)],
)
def test_the_server_says_who_may_move(actor, movers, asked, capsys):
    sitting = Sitting(real_dice=True, actor=actor, movers=movers)
    assert ("Type the roll." in capsys.readouterr().out) == asked
    assert sitting.type("LC.") == [wire.Roll(MOMENT, "LC.")] * asked


@pytest.mark.parametrize(
    ("text", "sent", "goes_on"),
    [("e", [wire.Propose(3, "equal")], False), ("n", [], True), ("r", [wire.Roll(MOMENT)], True)],
)
def test_the_choice_of_a_split_is_for_the_moment_of_its_amounts(text, sent, goes_on, capsys):
    sitting = Sitting()
    sitting.table.hear(wire.Reply("split", 3, AMOUNTS))
    assert sitting.type(text) == sent
    assert ("Play goes on." in capsys.readouterr().out) == goes_on
    assert sitting.type("e") == [wire.Ask("split")]


def test_an_offer_tells_the_amounts_unless_they_were_just_told(capsys):
    sitting = Sitting()
    offer = msgspec.convert(update(waiting=[0], movers=[]), wire.Update)
    sitting.table.hear(wire.Reply("split", MOMENT, AMOUNTS))
    for number in (1, 2):
        sitting.table.hear(replace(offer, lines=[wire.Line(number, {}, [Phrase("An offer."), *AMOUNTS])]))
        assert capsys.readouterr().out.count("Fair split: uneven.") == 1
    assert sitting.type("y") == [wire.Answer(MOMENT, 0, agree=True)]


def test_the_list_of_players_tells_the_teams_of_the_game_under_way(capsys):
    sitting = Sitting()
    view = update(names=["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Late"])
    view["table"]["setup"] |= {
        "names": ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"],
        "rules": {"die": "", "teams": True},
    }
    sitting.hear(view)
    sitting.type("p")
    assert "Ann, Cy, and Ed play against Bob, Di, and Flo." in capsys.readouterr().out


@pytest.mark.parametrize(("names", "told"), [(["Ann", "Bob", "Cy"], True), (["Ann"], False)])
def test_between_games_it_tells_the_planned_teams(names, told, capsys):
    sitting, view = Sitting(), update(names=names, actor=None, movers=[])
    view["table"]["plan"]["rules"]["teams"] = True
    sitting.hear(view)
    sitting.type("p")
    assert ("play against" in capsys.readouterr().out) == told


@pytest.mark.parametrize(
    ("view", "warning"),
    [({}, "10 seconds are left for this turn.\n"), ({"actor": 1, "movers": ["bob"]}, "")],
)
def test_only_ones_own_timed_turn_is_warned_of_and_only_once(view, warning, monkeypatch, capsys):
    now = 0
    monkeypatch.setattr(turn_clock, "monotonic", lambda: now)
    sitting, told = Sitting(timer=30, **view), []
    capsys.readouterr()
    for now in (19, 20, 21):  # noqa: B007
        sitting.table.tell_news()
        told.append(capsys.readouterr().out)
    assert told == ["", warning, ""]


def test_a_roll_is_refused_if_the_turn_passed_while_it_was_being_typed(capsys):
    sitting = Sitting(real_dice=True)
    sitting.inbox.put(msgspec.convert(update(real_dice=True, actor=1) | {"turn": MOMENT + 1}, wire.Update))
    sitting.table.tell_news()
    assert sitting.type("LC.") == []
    assert "moved on" in capsys.readouterr().err


def test_a_final_error_ends_the_session_even_while_a_command_is_under_way():
    sitting = Sitting(by_key=True)
    sitting.inbox.put(wire.Error("no-table", "The table is gone.", final=True))
    with pytest.raises(GameError, match="The table is gone"):
        sitting.type("lock")


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [("Rob", "Ann", "Rob"), ("bob, Rob", "Bob", "Rob"), ("Bob, Rob, Jr", "Bob", "Rob, Jr")],
)
def test_the_name_before_a_comma_says_whom_to_rename(text, old, new):
    assert Sitting().type(f"rename {text}") == [wire.Rename(old, new)]


@pytest.mark.parametrize("text", ["remove Bobb", "rename Bobb, Rob", "rename Bobb, Rob, Jr", "rename Bobb,"])
def test_a_mistyped_name_is_refused_and_nobody_else_is_changed(text, capsys):
    assert Sitting().type(text) == []
    assert capsys.readouterr().err == 'Nobody here is called "Bobb".\n'


@pytest.mark.parametrize(
    ("games", "text", "keys"),
    [
        ((3, 2, 1), "unpaid", "Bob3 Cy3 Bob2 Cy2 Bob1 Cy1"),
        ((2, 1), "unpaid", "Bob2 Cy2 Bob1 Cy1"),
        ((3, 2, 1), "unpaid Cy", "Cy3"),
        ((2, 1), "unpaid Cy", "Cy2"),
    ],
)
def test_unpaid_takes_back_all_marks_or_the_latest_of_one_payer(games, text, keys):
    sitting, view = Sitting(), update(actor=None, movers=[])
    paid = {"payee": "Ann", "amount": "$1.00", "paid": True, "markers": ["ann"]}
    view["table"]["debts"] = [
        paid | {"key": f"{payer}{game}", "payer": payer, "earlier": game < 3}
        for game in games
        for payer in ("Bob", "Cy")
    ]
    sitting.hear(view)
    assert sitting.type(text) == [wire.Mark(tuple(keys.split()), paid=False)]
