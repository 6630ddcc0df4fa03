"""The line of chips that follows each roll on a terminal."""

import re

import pytest

from leftrightcenter import play
from leftrightcenter.events import Rolled
from leftrightcenter.narration.i18n.language import choose
from leftrightcenter.terminal.io.screen import chips_line
from tests.support.programs import Terminal, lrc

NAMES, CHIPS = ["Ann", "Bob", "Cy", "Di"], [1, 0, 4, 2]


@pytest.mark.parametrize(
    ("columns", "reserve", "line"),
    [
        (80, 0, "|  Ann:1  Bob:0  Cy:4  Di:2  |  Pot:5"),
        (80, 2, "|  Ann:1  Bob:0  Cy:4  Di:2  |  Pot:5  Reserve:2"),
        (36, 0, "|  Cy:4  Di:2  Ann:1  (+1)  |  Pot:5"),
        (5, 0, "|  Cy:4  (+3)  |  Pot:5"),
    ],
)
def test_it_has_everybody_or_else_the_richest(columns, reserve, line, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(columns + 1))  # The last column stays empty.
    assert chips_line(NAMES, CHIPS, 5, reserve, choose(["en"])) == line


def counts_in(text):
    lines = re.findall(r"^\|.*", text, re.M)
    return [tuple(map(int, re.findall(r":(\d+)", line))) for line in lines]


def shown(*options):
    with Terminal("play", "--bots", 3, "--seed", 1, "--pace", "instant", *options) as terminal:
        terminal.expect("saved in")
        return terminal.text


def test_it_follows_each_roll_on_a_terminal_and_the_winner_comes_last():
    text = shown()
    rolls = [event for event in play(3, seed=1).events if isinstance(event, Rolled)]
    assert counts_in(text) == [(*roll.chips, roll.pot) for roll in rolls]
    assert text.rindex("Pot:") < text.index("wins the game")
    assert "wins the game" in text.partition("The game is saved")[0].splitlines()[-1]


def test_a_screen_reader_and_a_program_are_spared_it():
    piped = lrc("play", "--bots", 3, "--seed", 1).stdout
    assert [counts_in(text) for text in (shown("--plain"), shown("--json"), piped)] == [[], [], []]


@pytest.mark.parametrize("plain", [False, True])
def test_a_replay_has_it_unless_it_is_plain(tmp_path, plain):
    lrc("play", "--bots", 3, "--seed", 1, "--record", record := tmp_path / "game.lrc")
    with Terminal("replay", record, *["--plain"] * plain) as terminal:
        terminal.expect("wins the game")
        assert bool(counts_in(terminal.text)) != plain


def test_at_an_online_table_it_follows_each_roll_too_and_the_help_is_two_lines(serve):
    with Terminal("join", serve().url, "--name", "Ann", columns=80) as terminal:
        terminal.expect("Type start")
        terminal.expect("invite, start.")
        assert len(terminal.text[terminal.text.index("Keys:") :].strip().splitlines()) <= 3
        terminal.press("bot\r")
        terminal.expect("takes a seat")
        terminal.press("start\r")
        terminal.expect("Press R")
        terminal.press("r")
        terminal.expect("You roll")
        terminal.expect("Pot:")
        terminal.expect("\n")
        assert sum(counts_in(terminal.text)[0]) == 6
