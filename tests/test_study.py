"""The library, as a notebook uses it."""

import json

import msgspec
import numpy as np
import pytest

import leftrightcenter
from benchmarks import wild
from leftrightcenter import Game, GameError, Rules, play, read_record
from leftrightcenter import events as ev
from leftrightcenter.odds import chances, rank_targets, simulate, solve
from tests.support.programs import FIXTURES, lrc, state

WILD = Rules(die="wild")


def test_numpy_integers_go_wherever_plain_ones_do_and_come_back_plain():
    n = np.int64
    rules = Rules(chips=np.uint8(2), die="wild", reserve=n(3), round_limit=n(9), rolloff=np.True_)
    started = Game.start(n(4), rules, n(1)).roll("W.")[0].take(n(3))
    thrown = Game.start(n(2), first="roll").throw(n(6))
    position = Game.at(np.array([2, 0, 1]), pot=n(3))
    assert json.loads(msgspec.json.encode([started, thrown, position]))[2]["chips"] == [2, 0, 1]
    assert position == Game.at([2, 0, 1], pot=3)
    assert (
        simulate(position, n(50), seed=n(1), jobs=n(1), max_turns=n(999)).win
        == simulate(position, 50, seed=1).win
    )
    assert chances(Game.start(n(2)), seed=n(1), jobs=n(1)).method == "exact"
    assert play(n(3), seed=n(1)) == play(3, seed=1)


@pytest.mark.parametrize("value", [True, np.True_, 2.0, np.float64(2), "2", np.array([2, 2])])
def test_what_only_looks_like_an_integer_is_refused(value):
    for use in (
        Game.start,
        lambda n: Rules(chips=n),
        lambda n: Game.at([n, 1]),
        Game.start(2, first="roll").throw,
    ):
        with pytest.raises(GameError):
            use(value)


def test_a_seeded_game_is_that_of_the_command_and_of_its_record(tmp_path):
    options = ("--bots", 5, "--die", "wild", "--rolloff", "--seed", 7)
    end = state(lrc("play", *options, "--json", "--record", tmp_path / "game"))
    played = play(5, Rules(die="wild", rolloff=True), seed=7)
    assert (list(played.game.chips), played.names[played.game.winners[0]]) == (
        end["chips"],
        end["winners"][0],
    )
    assert (type(played.events[0]), type(played.events[-1])) == (ev.Started, ev.Won)
    assert read_record(str(tmp_path / "game")) == [played]
    assert play(5) != play(5)


def test_a_record_is_read_without_the_rolls_that_were_taken_back(tmp_path):
    typed = "..\nLC\nundo\nCC\nundo\nC.\n..\nC\n.."
    lrc(
        "play",
        "Ann",
        "Bob",
        "--real-dice",
        "--chips",
        2,
        "--match",
        2,
        "--record",
        tmp_path / "game",
        typed=typed,
    )
    first, second = read_record(tmp_path / "game")
    assert [event.faces for event in first.events if isinstance(event, ev.Rolled)] == ["..", "C.", "..", "C"]
    assert (first.names, first.game.winners, second.game.over, second.game.rolls) == (
        ("Ann", "Bob"),
        (0,),
        False,
        1,
    )
    assert read_record(FIXTURES / "record-v1.jsonl")
    with pytest.raises(GameError, match="Cannot read"):
        read_record(tmp_path / "none")


def test_odds_print_in_a_few_lines_and_as_a_table():
    exact, simulated = solve(Game.start(4)), simulate(Game.start(4), 100, seed=1)
    assert (len(repr(exact)) < 300, "win=(0.2393, 0.2432, 0.2553, 0.2622)" in str(exact)) == (True, True)
    assert "games=100" in repr(simulated)
    assert [odds._repr_html_().count(part) for odds in (exact, simulated) for part in ("<tr>", "±")] == [
        5,
        0,
        5,
        4,
    ]


def test_the_richest_is_not_the_best_target():
    game, _ = Game.at([2, 3, 1, 2], WILD).roll("W.")
    for ranked in (rank_targets(game, seed=1), rank_targets(game, 400_000, seed=1)):
        by_seat = {target.seat: target for target in ranked}
        assert (ranked[0].seat, by_seat[1].best) == (2, False)
        assert [by_seat[1].win, by_seat[2].win] == pytest.approx([0.314, 0.334], abs=0.003)
    assert all(target.best for target in rank_targets(game, 200, seed=1))
    with pytest.raises(GameError, match="target"):
        rank_targets(Game.start(3))


def test_the_ranking_agrees_with_the_table_of_all_positions_and_best_play_does_no_worse():
    table, game = wild.Table(3), Game.start(3, WILD).roll("W..")[0]
    bots = table.solve(0, wild.HABITS["the richest"])
    for target in rank_targets(game):
        after = msgspec.structs.replace(game.take(target.seat)[0], turns=0, rolls=0)
        assert (target.win, target.error) == (pytest.approx(bots[table.games.index(after)]), 0)
    assert (table.solve(0) >= bots - 1e-8).all()
    assert table.solve(0)[0] > bots[0]


def test_the_events_can_be_imported_by_name():
    from leftrightcenter.engine import events as defined
    from leftrightcenter.events import Rolled, __all__

    classes = {
        name for name, value in vars(defined).items() if getattr(value, "__module__", "") == defined.__name__
    }
    assert (Rolled, set(__all__)) == (defined.Rolled, classes | {"GameEvent"})


def test_the_odds_take_a_number_of_players_as_play_does():
    assert solve(3) == chances(np.int64(3)) == solve(Game.start(3))
    assert simulate(3, 100, seed=1).win == simulate(Game.start(3), 100, seed=1).win
    for wrong in (1, True, "4", 2.5, None):
        with pytest.raises(GameError, match="2 to 40 players"):
            solve(wrong)


def test_the_version_has_one_source():
    assert lrc("--version").stdout.split()[-1] == leftrightcenter.__version__
