"""The sentences that describe how the chances moved."""

import pytest

from leftrightcenter.engine.prospects import Outlook
from leftrightcenter.narration.chart_text import chart_text, fell_far_behind
from leftrightcenter.narration.i18n.language import choose


def comeback_in(chances, error=0):
    points = [Outlook((chance, 1 - chance), (), not error, error) for chance in chances]
    *before, first, second = chart_text("AB", range(len(points)), points, choose(["en"]))
    assert (first[:2], second[:2]) == ("A:", "B:")
    return before


@pytest.mark.parametrize(
    ("later", "error", "comeback"),
    [
        (0.1, 0, []),
        (0.102, 0, []),
        (0.13, 0.1, []),
        (0.13, 0, ["The biggest comeback: A, from 10% at roll 1 to 13% at roll 2."]),
    ],
)
def test_a_comeback_is_told_only_if_its_figures_differ(later, error, comeback):
    assert comeback_in([0.101, 0.1, later], error) == comeback


def test_a_player_fell_far_behind_if_their_chance_was_under_half_of_what_it_was():
    points = [Outlook((chance, 1 - chance), (), True, 0) for chance in (0.4, 0.19, 0.6)]
    assert [fell_far_behind(seat, points) for seat in (0, 1)] == [True, False]


def test_a_player_who_never_fell_behind_has_no_comeback():
    assert comeback_in([0.62, 0.8, 1]) == []
    assert comeback_in([0.62, 0.5, 1]) == ["The biggest comeback: A, from 50% at roll 1 to 100% at roll 2."]
