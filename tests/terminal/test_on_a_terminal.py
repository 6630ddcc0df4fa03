import re
import signal
import termios
import time

import pytest

from tests.support.programs import Terminal, lrc, state

SHORT_TIMEOUT = "Press R."


def test_a_newcomer_answers_three_questions_and_plays_to_the_end():
    with Terminal("play", "--seed", 3, "--pace", "instant") as terminal:
        for question, answer in [
            ("Who is playing", "Zoë\n"),
            ("How many bots", "\n"),
            ("Which variation", "\n"),
        ]:
            terminal.expect(question)
            terminal.press(answer)
        terminal.expect("A game takes about")
        while terminal.expect(SHORT_TIMEOUT, "wins the game") == SHORT_TIMEOUT:
            terminal.press("r")
        terminal.expect("100% at the end", seconds=120)
        terminal.press("a")
        terminal.expect("Bot 1 goes first.")
        terminal.expect(SHORT_TIMEOUT)
        terminal.press("q")
        assert terminal.process.wait(30) == 0
        assert termios.tcgetattr(terminal.fd)[3] & termios.ECHO
        assert set(re.findall(r"\x1b\[[\d;]*(\w)", terminal.text)) == {"m"}  # colour, but no redrawing


def test_keys_answer_questions_and_arrow_keys_do_nothing():
    with Terminal("play", "Ann", "Bob") as terminal:
        terminal.expect(SHORT_TIMEOUT)
        terminal.press("\x1b[C\x1bOR")
        for key, answer in [
            ("l", "Nobody has rolled"),
            ("S", "Bob has 3 chips"),
            ("?", "Keys: R"),
            ("o", "Ann 38.2%"),
        ]:
            terminal.press(key)
            terminal.expect(answer, seconds=120)
        assert "The pot is empty" not in terminal.text


def test_holding_r_never_rolls_for_the_next_person():
    with Terminal("play", "Ann", "Bob", "Cy", "--seed", 1) as terminal:
        terminal.expect(SHORT_TIMEOUT)
        terminal.press("r")
        time.sleep(0.5)
        for _ in range(50):
            terminal.press("r")
            time.sleep(0.03)
        time.sleep(1)
        terminal.press("c")
        terminal.expect("Bob to roll")
        terminal.expect("The pot")
        assert "Bob rolls" not in terminal.text
        terminal.press("r")
        terminal.expect("Bob rolls")


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_game_resumes_from_the_last_announced_roll_with_the_same_dice(stop):
    whole = state(lrc("play", "Ann", "Bob", "Cy", "--seed", 1, "--json", typed="r\n" * 500))
    with Terminal("play", "Ann", "Bob", "Cy", "--seed", 1, "--plain", env={"NO_COLOR": "1"}) as terminal:
        for _ in range(2):
            terminal.expect(SHORT_TIMEOUT)
            terminal.press("r")
        terminal.expect("Cy to roll")
        assert "being played in another window" in lrc("play", "--resume").stderr
        terminal.process.send_signal(stop)
        terminal.process.wait(30)
    assert re.search("Bob rolls.*", terminal.text)[0].strip() in lrc("play", "--resume").stdout
    assert state(lrc("play", "--resume", "--json", typed="r\n" * 500)) == whole


def test_a_narrow_ascii_console_without_colour():
    env = {"NO_COLOR": "1", "PYTHONIOENCODING": "ascii"}
    with Terminal("play", "Zoë", "Bob", "--seed", 1, columns=30, env=env) as terminal:
        terminal.expect("R.")
        terminal.press("r")
        terminal.expect("Bob to roll")
    assert terminal.text.isascii()
    assert "\x1b" not in terminal.text
    assert max(map(len, terminal.text.splitlines())) < 30


def test_endless_rules_are_offered_a_limit():
    with Terminal("play", "--bots", 4, "--die", "no-center", "--seed", 1, "--pace", "instant") as terminal:
        terminal.expect("no chip leaves play")
        terminal.expect("A game takes")
        terminal.expect("Set a round limit?")
        terminal.press("2\n")
        terminal.expect("wins the game")
        assert "the most chips decide" in terminal.text


@pytest.mark.parametrize(
    ("options", "keys", "again"),
    [
        (["Bob"], "efyyy", "a"),
        (["--bots", 1], "efyy", "a"),
        (["Bob", "--real-dice"], "split fair\ny\ny\ny\n", "again\n"),
    ],
)
def test_a_yes_too_many_for_a_split_starts_no_game_for_stakes(options, keys, again, tmp_path):
    record = tmp_path / "game"
    with Terminal(
        "play", "Ann", *options, "--stake", 1, "--plain", "--seed", 1, "--record", record
    ) as terminal:
        terminal.expect("Ann to roll")
        terminal.press(keys)
        for _ in range(3):  # The question is repeated after each of the two stray answers.
            assert (
                terminal.expect("Press A", "again, players, quit", "goes first", seconds=120) != "goes first"
            )
        assert lrc("replay", record, "--json").stdout.count('"began"') == 1
        terminal.press(again)
        terminal.expect("goes first")
