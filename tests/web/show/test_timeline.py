"""The order and the length of a roll's beats."""

import random

import msgspec
import pytest

from leftrightcenter import Game, Rules
from leftrightcenter.engine.rules import VARIATIONS
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.views.table_views import dice_of
from leftrightcenter.table.pace import PAUSES
from tests.engine.test_properties import move
from tests.support import node

BEATS = "({ beatsOf }, events, options) => options.map((option) => beatsOf(events, option))"
ENDS = """({ beatsOf, after }, moves) => moves.map(([scene, events]) => {
  const scenes = [{ ...scene, dice: [] }];
  for (const beat of beatsOf(events)) scenes.push(after(scenes.at(-1), beat));
  const { chips, pot, reserve } = scenes.at(-1);
  return [{ chips, pot, reserve }, Math.min(...scenes.flatMap((one) => [...one.chips, one.pot, one.reserve]))];
})"""


def lines(events):
    return msgspec.to_builtins([wire.Line(0, event, [], dice=dice_of(event)) for event in events])


def rolled(chips, faces):
    return lines(Game.at(chips).roll(faces)[1])


def held(game):
    return {"chips": list(game.chips), "pot": game.pot, "reserve": game.reserve}


def test_the_dice_land_one_at_a_time_and_each_moves_its_own_chip(tmp_path):
    (beats,) = node.call(tmp_path, "show/timeline.js", BEATS, rolled([3, 3, 3], "R.C"), [{}])
    assert [(beat["kind"], beat.get("flight")) for beat in beats] == [
        ("throw", None),
        ("land", None),
        ("leave", [0, 2, 1]),
        ("land", None),
        ("keep", None),
        ("arrive", [0, 2, 1]),
        ("land", None),
        ("leave", [0, "pot", 1]),
        ("arrive", [0, "pot", 1]),
        ("end", None),
    ]
    assert len({beat["at"] for beat in beats if beat["kind"] == "land"}) == 3


def test_a_tense_roll_is_slower_and_a_slow_answer_costs_no_extra_tumble(tmp_path):
    options = [{}, {"tense": True}, {"tumbled": 300}, {"tumbled": 5000}]
    plain, tense, late, very_late = node.call(
        tmp_path, "show/timeline.js", BEATS, rolled([3, 3], "..."), options
    )
    assert tense[-1]["at"] > 1.5 * plain[-1]["at"]
    assert (late[1]["at"], very_late[1]["at"]) == (plain[1]["at"] - 300, 0)


def test_a_roll_fits_into_the_pause_before_a_bots_next_at_every_pace(tmp_path):
    lengths = "({ beatsOf, PACES }, events) => [beatsOf(events).at(-1).at, PACES]"
    ms, paces = node.call(tmp_path, "show/timeline.js", lengths, rolled([4, 3, 3], "LCR"))
    assert {pace: ms * paces[pace] / 1000 < pause for pace, pause in PAUSES.items()} == dict.fromkeys(
        paces, True
    )


@pytest.mark.parametrize(
    "rules", [*VARIATIONS.values(), Rules(die="LCRWW.", chips=5)], ids=[*VARIATIONS, "wilds"]
)
def test_the_counts_tick_to_the_engines_and_never_go_below_zero(tmp_path, rules):
    rng, moves, expected = random.Random(1), [], []
    game = Game.start(6, rules)
    while len(moves) < 400:
        after, events = move(game, rng)
        if after.paid_in == game.paid_in:  # A fresh stack is bought, and does not fly.
            moves.append([held(game), lines(events)])
            expected.append(held(after))
        game = Game.start(6, rules) if after.over else after
    ends, lowest = zip(*node.call(tmp_path, "show/timeline.js", ENDS, moves), strict=True)
    assert (list(ends), min(lowest)) == (expected, 0)
