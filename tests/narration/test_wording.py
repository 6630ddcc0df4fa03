"""A rule or an event that nobody has worded fails here."""

from typing import get_args

import pytest
from msgspec.structs import replace

from leftrightcenter.engine import events
from leftrightcenter.engine.declaration import Die
from leftrightcenter.engine.rules import CLASSIC, RULES, VARIATIONS
from leftrightcenter.narration.briefing import how_to_play
from leftrightcenter.narration.i18n.language import choose
from leftrightcenter.narration.rule_words import rule_words, variations
from leftrightcenter.table import events as table_events
from leftrightcenter.table.steps import Plan
from tests.support.games import small_values

ENGLISH = choose(["en"])


def test_every_rule_and_variation_has_a_title_and_a_line():
    assert (set(rule_words(ENGLISH)), list(variations(ENGLISH))) == (set(RULES), list(VARIATIONS))


@pytest.mark.parametrize("name", RULES)
def test_the_help_tells_of_every_rule(name):
    values = ["wild"] if isinstance(RULES[name], Die) else small_values(RULES[name])
    rules = replace(CLASSIC, **{name: values[-1]})
    assert rules.changed == {name}
    assert set(how_to_play(Plan(rules=rules), ENGLISH)) - set(how_to_play(Plan(), ENGLISH))


def test_every_event_is_among_those_that_the_type_checker_wants_sentences_for():
    classes = [
        kind for module in (events, table_events) for kind in vars(module).values() if isinstance(kind, type)
    ]
    declared = {kind for kind in classes if issubclass(kind, events.Event)} - {events.Event, events.Moved}
    assert declared == set(get_args(table_events.TableEvent))
