import json
import shlex
import subprocess

import pytest

from leftrightcenter import read_record
from tests.support.programs import DATA_HOME, FIXTURES, LRC, lrc, state

TRIO = ("North", "East", "South")


def real(*arguments, typed):
    return lrc("play", *arguments, "--real-dice", "--json", typed=typed)


def test_a_seed_gives_the_same_game_in_every_release():
    done = lrc("play", "--bots", 3, "--seed", 1, "--json")
    assert state(done) == {
        "type": "state",
        "players": ["Bot 1", "Bot 2", "Bot 3"],
        "chips": [2, 0, 0],
        "pot": 7,
        "reserve": 0,
        "turn": None,
        "winners": ["Bot 1"],
        "pot_winners": ["Bot 1"],
    }
    assert lrc("play", "--bots", 3, "--seed", 2, "--json").stdout != done.stdout


def test_replay_retells_what_play_told_and_verify_accepts_it(tmp_path):
    path = tmp_path / "game.jsonl"
    options = ("--die", "wild", "--rolloff", "--first", "roll", "--match", 2, "--stake", "sweets")
    done = lrc("play", "Ann", "--bots", 3, *options, "--record", path, "--json", typed="r\n" * 2000)
    assert sum(state(done)["wins"].values()) == 2
    assert lrc("replay", path, "--json").stdout == done.stdout
    assert lrc("verify", path).stdout.count("follows the rules.") == 2
    assert len(lrc("replay", path, "--csv").stdout.splitlines()) == 9


def test_real_dice_with_a_surplus_and_windows_text():
    done = real(*TRIO, typed="\ufeff\r\nl c . R\r\npot\r\n")
    assert (state(done)["chips"], state(done)["turn"]) == ([1, 4, 3], "East")
    causes = ["void", "pot holds 1"]
    assert all(cause in line for cause, line in zip(causes, done.stderr.splitlines(), strict=True))
    assert state(real(*TRIO, typed="LC.\n".encode("utf-16")))["pot"] == 1


def test_a_line_that_ends_in_a_full_stop_goes_to_its_own_player():
    assert state(real("A", "B", "--stake", 1, typed="dot dot dot.\nC C C\n"))["net"] == {
        "A": "3.00",
        "B": "-3.00",
    }


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1. L C dot", "Cannot read"),
        ("LC", "3, not 2"),
        ("LCW", "no face"),
        ("turn 2: L C R", "does nothing"),
        ("undo 2", "does nothing"),
        ("split fiar", "does nothing"),
        ("players North", "2 to 40"),
        ("again", "until this one is over"),
        pytest.param("LLL" + " " * 5000 + "no", "Cannot read", id="too long"),
    ],
)
def test_a_refused_line_stops_a_pipe_with_the_game_saved_up_to_there(line, cause, tmp_path):
    done = real(*TRIO, "--record", tmp_path / "game", typed=f"L-C-R\n\n{line}\nCCC\n")
    assert (done.returncode, done.stderr.startswith("Stopped at line 3 of the input.")) == (1, True)
    assert cause in done.stderr
    assert read_record(tmp_path / "game")[0].game.chips == (0, 4, 4)


@pytest.mark.parametrize(
    ("arguments", "typed"),
    [(["A", "B"], "CCC\nLLL\n"), ([*TRIO, "--die", "wild"], "WW.\nNorth\nEast\n"), ([], "A, B\nLC.\n0\n")],
)
def test_a_line_after_the_end_a_wrong_target_and_a_bad_answer_stop_a_pipe_too(arguments, typed):
    done = real(*arguments, typed=typed)
    assert (done.returncode, done.stderr.startswith("Stopped at line 2 of the input.")) == (1, True)


def test_undo_repeats_and_works_after_the_end_and_a_resume():
    assert state(real("A", "B", typed="C..\nLLL\n"))["winners"] == ["A"]
    assert state(real("--resume", typed="undo\n"))["chips"] == [2, 3]
    done = real("--resume", typed="undo\nundo\n")
    assert state(done)["chips"] == [3, 3]
    assert "no roll to take back" in done.stderr


def test_at_a_wild_choice_a_name_comes_before_a_command():
    done = real("Ann", "Pot", "Undo", "--die", "wild", typed="WW.\nundo\npot\n")
    assert state(done)["chips"] == [5, 2, 2]


def test_a_match_for_stakes_with_a_change_of_players():
    typed = "C\nplayers south, West, East\nC\n" + "C\nC\n"
    last = state(real(*TRIO, "--chips", 1, "--match", 2, "--stake", "£0.50", typed=typed))
    assert last["players"] == ["South", "West", "East"]
    assert last["wins"] == {"North": 0, "East": 0, "South": 1, "West": 1}  # North has gone, so East starts
    assert last["net"] == {"North": "-0.50", "East": "-1.00", "South": "0.50", "West": "1.00"}
    assert last["payments"][0] == {"from": "East", "to": "West", "amount": "1.00"}


@pytest.mark.parametrize(("typed", "net"), [("split\nfair\ny\n", "-0.71"), ("split fair\nno\n", "0.00")])
def test_a_fair_split_needs_consent(typed, net):
    assert state(real("A", "B", "--stake", 1, typed=typed))["net"]["A"] == net  # 0.38207 of $6, less $3


def test_a_warning_in_a_pipe_consumes_no_line():
    done = real("A", "B", "C", "D", "--die", "no-centre", typed="L..\n")
    assert state(done)["chips"] == [2, 4, 3, 3]
    assert "round limit" in done.stderr


def test_players_are_told_of_skips_and_returns():
    told = lrc("play", *TRIO, "--real-dice", typed="CCC\n...\n...\n...\nL..\n").stdout
    assert "North has no chips and is skipped." in told
    assert "North is back in the game." in told


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["Ann"], "2 to 40 players"),
        (["--bots", 41], "2 to 40 players"),
        (["--bots", 10**12], "2 to 40 players"),
        (["--bots", 2, "--chips", 0], "1 to 10 chips"),
        (["--bots", 2, "--chips", "x"], "--chips"),
        (["Ann", ""], "empty"),
        (["Ann", "x" * 5000], "too long"),
        (["Ann", " ann"], "taken"),
        (["Ann", "\x1b[2J"], "control"),
        (["--bots", 2, "--die", "LLLLLL"], "needs a dot"),
        (["--bots", 4, "--teams"], "at least 6"),
        (["--bots", 6, "--teams", "--dot-out"], "Teams cannot"),
        (["--bots", 2, "--first", "Zed"], "Zed"),
        (["--bots", 2, "--match", 0], "match"),
        (["--bots", 2, "--stake", "1,000"], "thousands"),
        (["--bots", 2, "--stake", 1, "--currency", "XYZ"], "XYZ"),
        ([], "name the players"),
    ],
)
def test_an_impossible_table_gets_one_sentence_and_leaves_no_file(arguments, cause, tmp_path):
    done = lrc("play", *arguments)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert cause in done.stderr
    assert not (tmp_path / "data").exists()


def test_a_record_is_never_written_over_or_where_it_cannot_be(tmp_path):
    (tmp_path / "mine").write_text("precious")
    for path, cause in [
        ("mine", "already exists"),
        ("mine/game", "Cannot write"),
        ("no/game", "Cannot write"),
    ]:
        done = lrc("play", "--bots", 2, "--record", tmp_path / path)
        assert (done.returncode, done.stdout) == (1, "")
        assert cause in done.stderr
    done = lrc("play", "--bots", 2, env={DATA_HOME: str(tmp_path / "mine")})
    assert (done.returncode, "Cannot write" in done.stderr) == (1, True)
    assert (tmp_path / "mine").read_text() == "precious"


def test_a_closed_pipe_gets_one_sentence():
    command = [*LRC, "play", "--bots", "20", "--match", "99"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        process.stdout.close()
        assert process.stderr.read() == "Stopped, because the program that read the output closed it.\n"
    assert process.returncode == 1


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: data[:-9],
        lambda data: data.decode().encode("utf-16")[:-9],
        lambda data: data[: data.rindex(b"\n{")],
    ],
)
def test_resuming_mends_the_last_line(tmp_path, resave):
    path = tmp_path / "game.jsonl"
    real(*TRIO, "--record", path, typed="LC.\nCCC\n")
    path.write_bytes(damaged := resave(path.read_bytes()))
    assert state(lrc("replay", path, "--json"))["pot"] == 1
    assert path.read_bytes() == damaged
    done = real("--resume", path, typed="CC.\n")
    assert ("half written" in done.stderr) == (not damaged.endswith(b"}"))
    replayed = lrc("replay", path, "--json")
    assert (state(replayed)["pot"], replayed.stderr) == (3, "")


def test_a_damaged_record_is_left_untouched(tmp_path):
    lines = (FIXTURES / "record-v1.jsonl").read_bytes().splitlines(keepends=True)
    (path := tmp_path / "game.jsonl").write_bytes(damaged := b"".join([*lines[:2], *lines[3:], b'{"n":']))
    for command in (["replay"], ["play", "--resume"]):
        done = lrc(*command, path)
        assert (done.returncode, done.stdout, "line 3" in done.stderr) == (1, "", True)
    assert path.read_bytes() == damaged


def test_resume_accepts_options_that_agree_and_refuses_others():
    options = ["--bots=1", "--chips=4", "--die=wild", "--reserve=3", "--first=bob", "--seed=5", "--stake=€1"]
    first = lrc("play", "Ann", "Bob", *options, "--json")
    assert state(lrc("play", "ann", "bob", *options, "--resume", "--json")) == state(first)
    for wrong in [
        "Cy",
        "--bots=2",
        "--chips=3",
        "--teams",
        "--first=Ann",
        "--seed=6",
        "--stake=2",
        "--real-dice",
    ]:
        done = lrc("play", wrong, "--resume")
        assert (done.returncode, "contradicts" in done.stderr) == (2, True)


def test_verify_names_an_altered_roll(tmp_path):
    lines = [json.loads(line) for line in (FIXTURES / "record-v1-seeded.jsonl").read_text().splitlines()]
    assert lrc("verify", FIXTURES / "record-v1-seeded.jsonl").returncode == 0
    lines[4]["faces"] = "WWW"
    (tmp_path / "altered").write_text("\n".join(map(json.dumps, lines)))
    done = lrc("verify", tmp_path / "altered")
    assert (done.returncode, done.stderr.startswith("Roll 3 of game 1")) == (1, True)


def test_a_roll_typed_in_place_of_a_choice_of_split_is_played():
    assert state(real(*TRIO, typed="split\nLC.\n"))["chips"] == [1, 4, 3]


def test_the_turn_is_with_whoever_must_answer_an_offer():
    assert state(real(*TRIO, typed="split equal\ny\n"))["turn"] == "South"


def test_closed_output_streams_are_no_fault():
    command = shlex.join([*LRC, "play", "--bots", "2", "--json"])
    assert subprocess.run(f"{command} >&-", shell=True, check=False).returncode == 0
    assert '"state"' in subprocess.check_output(f"{command} 2>&-", shell=True, text=True)


@pytest.mark.parametrize("typed", ["split\nequal\n", "split equal\n"])
def test_the_amounts_of_a_split_are_told_once(typed):
    assert lrc("play", "A", "B", typed=typed).stdout.count("Equal split:") == 1


def test_whoever_is_knocked_out_hears_of_it_once():
    told = lrc("play", "--bots", 5, "--knockout", "--seed", 2).stdout
    assert (told.count("is out of the game."), "skipped" in told, "\n\n" in told) == (4, False, False)


def test_forty_play_a_match_for_a_prize_and_each_winner_starts_the_next_game(tmp_path):
    options = ("--bots", 40, "--match", 3, "--first", "winner", "--prize", "the cup", "--seed", 1)
    played = lrc("play", *options, "--json", "--record", tmp_path / "game")
    events = [json.loads(line) for line in played.stdout.splitlines()]
    starters = [event["seat"] for event in events if event["type"] == "started"]
    winners = [event["winners"][0] for event in events if event["type"] == "won"]
    assert starters == [0, *winners[:2]]
    (award,) = (event for event in events if event["type"] == "awarded")
    assert (set(award["winners"]), "net" in state(played)) == ({f"Bot {seat + 1}" for seat in winners}, False)
    assert "players have no chips and are skipped." in lrc("replay", tmp_path / "game").stdout
    assert lrc("verify", tmp_path / "game").returncode == 0
    assert lrc("play", "--resume", tmp_path / "game", "--prize", "a hat").returncode == 2


def test_a_player_named_winner_starts_and_a_prize_takes_no_stake():
    assert (
        state(lrc("play", "Ann", "winner", "--first", "winner", "--real-dice", "--json"))["turn"] == "winner"
    )
    for options in (["--prize", " "], ["--prize", "cake", "--stake", "1"]):
        assert lrc("play", "--bots", 2, *options).returncode == 2


def test_forty_of_the_longest_names_fit_in_a_record(tmp_path):
    names = [chr(0x20000 + seat) * 30 for seat in range(40)]
    state(lrc("play", *names, "--real-dice", "--json", "--record", tmp_path / "game"))
    assert state(lrc("replay", tmp_path / "game", "--json"))["players"] == names


def test_a_script_can_answer_yes_to_another_game_after_a_split():
    assert real("A", "B", "--stake", 1, typed="split equal\ny\nyes\n").stdout.count('"began"') == 2


@pytest.mark.parametrize(("ending", "works"), [("CCC\n", True), ("L..\nsplit equal\ny\n", False)])
def test_undo_is_offered_after_a_game_only_if_it_works(ending, works):
    done = lrc("play", "A", "B", "--real-dice", typed=f"{ending}undo\n")
    prompt = next(line for line in done.stdout.splitlines() if "again" in line and "quit" in line)
    assert ("undo" in prompt, "no roll to take back" not in done.stderr) == (works, works)


@pytest.mark.parametrize(
    ("typed", "completed"), [("pl", "play"), ("play --real", "--real-dice"), ("--lan --pace q", "quick")]
)
def test_a_shell_completes_commands_options_and_choices(typed, completed):
    env = {
        "_LRC_COMPLETE": "bash_complete",
        "COMP_WORDS": f"lrc {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    assert lrc(env=env).stdout.split() == [f"plain,{completed}"]


@pytest.mark.parametrize("names", [["Ann,", "Bob"], ["Ann, Bob"], ["Ann", ",", "Bob"]])
def test_commas_part_the_names(names, tmp_path):
    lrc("play", *names, "--record", str(record := tmp_path / "game.jsonl"))
    assert [player["name"] for player in json.loads(record.read_text().splitlines()[1])["players"]] == [
        "Ann",
        "Bob",
    ]
