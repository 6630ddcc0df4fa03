"""Programs written against the Python API of release 1.0."""

import json
import pickle

import msgspec

from leftrightcenter import Game, Rules
from leftrightcenter import events as ev
from tests.support.released import V1_0


def test_events_equal_those_that_a_program_builds_from_the_released_fields():
    _, events = Game.start(2, Rules(die="wild")).roll("CW.")
    built = (ev.Rolled(0, "CW.", (2, 3), 1, 0), ev.Took(0, 1))
    assert (events == built, events[0] != built[0], set(events)) == (True, False, set(built))
    assert ev.Took(0, 1) not in (ev.Took(0, 2), ev.Jackpot(0, 1), (0, 1))
    assert pickle.loads(pickle.dumps(events))[1].transfers == (ev.Transfer(1, 0, 1),)


def test_classic_rules_encode_with_all_the_released_fields_and_no_other():
    begin = json.loads(V1_0.captured("games")[0]["record"].splitlines()[1])
    assert msgspec.to_builtins(Rules()) == begin["plan"]["rules"]
