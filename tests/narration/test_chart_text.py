"""The sentences that describe how the chances moved."""

import pytest

from leftrightcenter.engine.prospects import Outlook
from leftrightcenter.narration.chart_text import chart_text
from leftrightcenter.narration.i18n.language import choose


@pytest.mark.parametrize(
    ("later", "error", "comeback"),
    [
        (0.1, 0, []),
        (0.102, 0, []),
        (0.13, 0.1, []),
        (0.13, 0, ["The biggest comeback: A, from 10% at roll 0 to 13% at roll 1."]),
    ],
)
def test_a_comeback_is_told_only_if_its_figures_differ(later, error, comeback):
    points = [Outlook((chance, 1 - chance), (), not error, error) for chance in (0.1, later)]
    *before, first, second = chart_text("AB", [0, 1], points, choose(["en"]))
    assert (before, first[:2], second[:2]) == (comeback, "A:", "B:")
