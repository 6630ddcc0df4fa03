"""Agreeing to a stake, sitting out, and starting without somebody."""

import asyncio

import pytest

from leftrightcenter.online import protocol as wire
from tests.support.programs import Terminal, lrc, until
from tests.terminal.messages import MOMENT, update
from tests.terminal.test_interpreter import Sitting

ASKED = "Type “in” to play for this stake, or “out” to sit out."


def lobby(key="$1", host="bob", **next_game):
    """A table between games, at which Ann's device also holds Cy's seat."""
    view = update(names=("Ann", "Bob", "Cy", "Di"), actor=None, movers=[])
    missing = [name for name, state in next_game.items() if state in ("undecided", "away")]
    view["table"] |= {"host": host, "ante_key": key, "ante_terms": [f"You risk {key}."] * bool(key)}
    view["table"]["left_out"] = f"Not in yet: {', '.join(missing)}." if missing else ""
    for seat in view["table"]["seats"]:
        seat["next_game"] = next_game.get(seat["name"], "in")
    view["table"]["seats"][2]["device"] = "ann"
    return view


def test_the_terms_are_told_once_and_one_answer_covers_every_seat_of_the_terminal(capsys):
    sitting = Sitting()
    for others in ({}, {"Di": "out"}):
        sitting.hear(lobby(Ann="undecided", Cy="undecided", **others))
    told = capsys.readouterr().out
    assert (told.count("You risk"), told.count(f"You risk $1.\n{ASKED}\n")) == (1, 1)
    assert sitting.type("In") == [wire.Ante("Ann", True, "$1"), wire.Ante("Cy", True, "$1")]
    assert sitting.type("out") == [wire.Ante("Ann", False, "$1"), wire.Ante("Cy", False, "$1")]
    assert sitting.type("out cy") == [wire.Ante("Cy", False, "$1")]
    assert sitting.type("in $5") == []


def test_an_answer_that_was_waiting_when_the_terms_changed_agrees_to_nothing(capsys):
    sitting = Sitting()
    sitting.hear(lobby("$1", Ann="undecided", Cy="out"))
    sitting.table._input._lines.put("in")
    sitting.hear(lobby("$50", Ann="undecided", Cy="out"))
    assert sitting.type(sitting.table._input.line(), "in") == []
    told = capsys.readouterr()
    assert ("The terms have changed" in told.err, told.out.endswith(f"$50.\n{ASKED}\n")) == (True, True)
    assert sitting.table._input.line() == ""
    sitting.table._ante.catch_up()
    assert sitting.type("in Ann") == [wire.Ante("Ann", True, "$50")]


def test_a_game_for_nothing_asks_nothing_and_one_can_sit_it_out(capsys):
    sitting = Sitting()
    capsys.readouterr()
    sitting.hear(lobby("") | {"turn": MOMENT + 1})
    assert capsys.readouterr().out == "Waiting for the host to start a game.\n"
    sitting.hear(lobby("", Ann="out") | {"turn": MOMENT + 1})
    assert capsys.readouterr().out == "You keep your seat while you sit out. Type “in” to play again.\n"
    assert sitting.type("in") == [wire.Ante("Ann", True)]


def test_a_player_is_not_asked_until_their_game_is_over(capsys):
    sitting, view = Sitting(), lobby(Ann="undecided", Cy="undecided")
    sitting.hear(view | {"game": update()["game"]})
    assert ASKED not in capsys.readouterr().out
    sitting.hear(view)
    assert ASKED in capsys.readouterr().out


def test_the_key_i_with_an_n_after_it_renames_nobody():
    assert Sitting(by_key=True, lines=["n"]).type("i") == []


@pytest.mark.parametrize("word", ["start", "a"])
def test_the_host_is_told_who_is_in_and_asked_before_anybody_is_left_out(word, capsys):
    sitting = Sitting()
    sitting.hear(lobby(host="ann", Bob="away"))
    assert "In the next game: Ann, Cy, and Di.\nNot in yet: Bob.\n" in capsys.readouterr().out
    assert sitting.type(word, "n") == []
    assert capsys.readouterr().out == "Not in yet: Bob.\nStart without them? Type Y or N.\n"
    sitting.type(word)
    sitting.hear(lobby(host="ann", Bob="away", Di="away"))
    assert sitting.type("y") == []  # That yes was about Bob alone.
    assert sitting.type("y") == [wire.Start(MOMENT)]
    sitting.hear(lobby(host="ann", Di="out"))
    assert capsys.readouterr().out.endswith("In the next game: Ann, Bob, and Cy.\n")
    assert sitting.type(word) == [wire.Start(MOMENT)]


async def test_a_name_from_the_command_line_or_a_pipe_agrees_to_nothing(serve, devices):
    server = serve()
    (ann,) = await devices.seated(server, start=False, stake="$2")
    url = f"{server.url}/t/{ann.code}"
    named = await asyncio.to_thread(lrc, "join", url, typed="Bob\n")
    assert ("The buy-in is $6.00" in named.stdout, ASKED in named.stdout) == (True, True)
    rolling = await asyncio.to_thread(lrc, "join", url, "--name", "Cy", typed="r\n")
    assert (rolling.returncode, "no game to roll in" in rolling.stderr) == (1, True)
    assert [seat["next_game"] for seat in ann.table["seats"]] == ["in", "undecided", "undecided"]
    await asyncio.to_thread(lrc, "join", url, typed="in\n")
    await until(lambda: [seat["next_game"] for seat in ann.table["seats"]] == ["in", "away", "away"])


async def test_on_a_terminal_only_the_terms_that_were_shown_before_the_typing_began_are_agreed(
    serve, devices
):
    server = serve()
    (ann,) = await devices.seated(server, start=False, stake="$1")

    async def types(keys, *expected):
        terminal.press(keys)
        for text in expected:
            await asyncio.to_thread(terminal.expect, text)

    with Terminal("join", f"{server.url}/t/{ann.code}") as terminal:
        await types("", "The buy-in is $3.00", "Type your name")
        await ann.do("configure", stake="$2")
        await types("Bob\n", "The buy-in is $6.00", ASKED)
        await types("in   x", "x")
        await ann.do("configure", stake="$50")
        await types("", "The buy-in is $150.00", ASKED)
        await types("\x7f\n", "The terms have changed", "The buy-in is $150.00", ASKED)
        assert ann.table["seats"][1]["next_game"] == "undecided"
        await types("in\n", "You are in.")
        await types("out\n", "You sit out.", "Type “in” to play again.")
        await types("in\n", "You are in.")
        await types("paid\n", "no such debt")  # A guest's word is not the keys P, A and I.
        # O is still the odds, and a slow typist can go on from it.
        await types("o", "The game has not begun.")
        await types("ut\n", "You sit out.")
