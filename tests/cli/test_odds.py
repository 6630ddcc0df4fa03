import csv
import json
import os
import re
import signal
import subprocess
import sys

import pytest
from wcwidth import wcswidth

from leftrightcenter.cli import main
from leftrightcenter.narration.i18n.language import choose
from leftrightcenter.terminal.reports.odds_text import figure


@pytest.fixture
def odds(monkeypatch, capsys):
    """Runs `lrc odds`, and returns its status, output and errors."""

    def run(options, *more):
        monkeypatch.setattr(sys, "argv", ["lrc", "odds", *options.split(), *map(str, more)])
        with pytest.raises(SystemExit) as stop:
            main()
        return (stop.value.code or 0, *capsys.readouterr())

    return run


def test_the_table(odds):
    assert odds("--players 3 --rolloff") == (
        0,
        "Exact odds.\n"
        "\n"
        "Seat   Chips     Wins   Takes the pot\n"
        "   1       3   30.68%          32.98%\n"
        "   2       3   32.80%          33.26%\n"
        "   3       3   36.51%          33.76%\n"
        "\n"
        "Seat 1 rolls first. Seat 3 has the best chance.\n"
        "Mean length: 18.86 turns, 17.52 of them with dice.\n"
        "Games end: 10% by turn 9, 50% by turn 18, 90% by turn 30, 99% by turn 42.\n"
        "Mean final pot: 6.40 chips.\n",
        "",
    )


def test_teams_are_named(odds):
    _, out, _ = odds("--players 6 --chips 1 --teams")
    assert "   2      B       1   51.95%" in out
    assert "Team B has the best chance." in out


def test_a_small_simulation_claims_little(odds):
    _, out, _ = odds("--players 6 --games 400 --seed 1")
    assert out.startswith("Simulated odds from 400 games, seed 1;")
    assert out.count("% ± 2\n") == 6
    assert "too close to call" in out


def test_exact_json(odds):
    status, out, _ = odds("--position 2,1 --exact --json")
    answer = json.loads(out)
    assert (status, answer["method"], out.count("\n")) == (0, "exact", 1)
    assert answer["win"] == pytest.approx([41 / 87, 46 / 87])
    assert (answer["turns"], answer["rolls"], answer["pot"]) == pytest.approx((38 / 13, 38 / 13, 31 / 39))
    assert "games" not in answer


def test_a_first_seat_without_chips_is_skipped_and_counted(odds):
    skipped, direct = (json.loads(odds(f"--position {chips} --json")[1]) for chips in ("0,2,1", "2,1,0"))
    assert skipped["win"] == pytest.approx([direct["win"][2], *direct["win"][:2]])
    assert (skipped["turns"], skipped["rolls"]) == pytest.approx((direct["turns"] + 1, direct["rolls"]))


def test_simulated_json_is_the_same_for_any_jobs(odds):
    options = "--players 4 --die wild --dot-out --games 3000 --seed 9 --json --jobs"
    one, three = (json.loads(odds(options, jobs)[1]) for jobs in (1, 3))
    assert one.pop("seconds") > 0 < three.pop("seconds")
    assert one == three
    assert (one["method"], one["games"], one["unfinished"], len(one["win_error"])) == (
        "simulation",
        3000,
        0,
        4,
    )


def test_unfinished_games_are_never_silent(odds):
    status, out, err = odds("--players 20 --die no-centre --dot-out --games 1")
    assert status == 0
    assert "No game finished" in out
    assert "1 of 1 games were cut off" in err
    assert "--round-limit" in err


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("", "either --players"),
        ("--players 3 --position 1,1", "either --players"),
        ("--players 3 --exact --games 5", "not both"),
        ("--players 41", "2 to 40"),
        ("--players 8-2", "range such as 2-8"),
        ("--players 2-41", "2 to 40"),
        ("--players 3 --csv --json", "not both"),
        ("--players 4 --teams", "at least 6"),
        ("--players 3 --games 0", "--games"),
        ("--players 3 --games 5 --jobs 5000", "1 to 1,024 jobs"),
        ("--position 3,,1", "such as 3,0,2"),
        ("--position 3,-1", "such as 3,0,2"),
        ("--position 0,0", "a player with a chip"),
        ("--players 12 --exact", "69,668,534,468 positions; simulate it with --games"),
        ("--players 6 --die wild --exact", "--games"),
        ("--players 3 --plot odds.txt", ".png"),
    ],
)
def test_wrong_usage_is_one_sentence(odds, options, words):
    status, out, err = odds(options)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert words in err


@pytest.mark.parametrize(
    "options",
    ["--players 3 --rolloff --games 500", "--players 3 --die no-center", "--position 2,0", "--players 2-4"],
)
def test_a_plot(odds, tmp_path, options):
    assert odds(options, "--plot", tmp_path / "odds.svg")[0] == 0
    picture = (tmp_path / "odds.svg").read_text(encoding="utf-8")
    assert "Seat advantage" in picture
    assert "Game length" in picture


def test_a_plot_that_cannot_be_made_is_refused_before_the_work(odds, tmp_path, monkeypatch):
    endless = "--players 20 --games 1000000000000 --plot"
    status, _, err = odds(endless, tmp_path / "missing" / "odds.png")
    assert (status, "no folder" in err) == (1, True)
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    status, _, err = odds(endless, tmp_path / "odds.png")
    assert (status, "left-right-center[plot]" in err) == (1, True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    "options", ["--players 20 --games 1000000000000", "--players 7 --die no-center --exact"]
)
def test_a_terminal_sees_progress_and_ctrl_c_stops_cleanly(options):
    ours, theirs = os.openpty()
    script = (
        "import signal; from leftrightcenter.cli import main;"
        "signal.signal(signal.SIGINT, signal.default_int_handler); main()"  # a background shell ignores it
    )
    command = [sys.executable, "-c", script, "odds", *options.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs) as process:
        try:
            os.close(theirs)
            shown = b""
            while b"%" not in shown:
                shown += os.read(ours, 1000)
            assert b" 0%" in shown or "--exact" in options
            process.send_signal(signal.SIGINT)
            while b"Stopped by Ctrl-C." not in shown:
                shown += os.read(ours, 1000)
            assert (process.stdout.read(), process.wait()) == (b"", 1)
        finally:
            process.kill()
            os.close(ours)
    assert b"Traceback" not in shown
    assert b"\x1b[?25h" in shown  # the cursor is shown again


def test_a_pipe_sees_no_progress(odds, monkeypatch):
    monkeypatch.setattr("leftrightcenter.cli.odds.QUIET_SECONDS", -1)
    assert odds("--players 3 --games 5000")[2] == ""


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [
        (12.3456, 0.021, "12.35 ± 0.02"),
        (12.3456, 0.097, "12.3 ± 0.1"),
        (264303.2, 11800, "260,000 ± 10,000"),
        (18.863028, None, "18.86"),
        (2774294123.4, None, "2,774,294,000"),
    ],
)
def test_no_more_digits_than_are_known(value, error, text):
    assert figure(value, error, choose(())) == text


def test_a_range_of_players_as_text_json_and_csv(odds):
    assert odds("--players 2-3")[1].count(" players\nExact odds.") == 2
    answers = [json.loads(line) for line in odds("--players 2-4 --json")[1].splitlines()]
    rows = list(csv.DictReader(odds("--players 2-4 --csv")[1].splitlines()))
    assert [(int(row["players"]), int(row["seat"]), float(row["win"])) for row in rows] == [
        (answer["players"], seat, win) for answer in answers for seat, win in enumerate(answer["win"], 1)
    ]
    assert (len(rows), round(float(rows[2]["win"]), 4)) == (9, 0.3068)


def test_the_text_is_in_the_readers_language_and_its_columns_line_up(odds, monkeypatch):
    english = odds("--players 3 --csv")[1]
    monkeypatch.setenv("LANGUAGE", "de")
    assert ("30,68%" in odds("--players 3")[1], odds("--players 3 --csv")[1]) == (True, english)
    assert "simulate" not in odds("--players 12 --exact")[2]
    monkeypatch.setenv("LANGUAGE", "ja")
    text = odds("--players 3 --rolloff")[1]
    assert (len(set(map(wcswidth, text.splitlines()[2:6]))), re.findall("[A-Za-z]", text)) == (1, [])


def test_a_count_of_more_than_28_digits_is_told_in_full(odds):
    status, _, err = odds("--players 30 --exact")
    assert (status, "with 16,974,538,760,797,408,909,460,074,096 positions" in err) == (2, True)
