"""The types that the page is checked against say what is really on the wire."""

import re
import runpy

import pytest

from tests.support.programs import ROOT

DECLARED = runpy.run_path(str(ROOT / "scripts" / "page_types.py"))["declarations"]()


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("Start", '{ type: "start", turn: number }'),
        ("Hello", "screen?: boolean"),
        ("Configure", "match?: number | null"),
        ("Error", "final: boolean"),
        ("GameView", "undoers?: Array<string>"),
        ("Reply", "rolls?: Array<number>"),
        ("Rules", "round_limit: number | null"),
        ("TableView", "plan: Plan"),
        ("Line", "event: Event"),
        ("Transfer", '[source: number | "pot" | "reserve", target: number | "pot", count: number]'),
    ],
)
def test_renamed_omitted_and_untyped_fields_have_their_real_shape(name, part):
    (declaration,) = re.findall(f"type {name} = (.*);", DECLARED)
    assert part in declaration
