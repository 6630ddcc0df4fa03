"""When the page calls a game's counts unusual. It is run in Node."""

import random

import pytest

from tests.support.node import call

COUNTS = "fairness/counts.js"


def test_counts_are_unusual_from_where_the_manual_says(tmp_path):
    cases = [[0, 0, 0, 0, 17], [0, 0, 0, 0, 18], [0, 7, 0, 0, 0], [0, 8, 0, 0, 0], [0] * 5, [2, 11, 4, 0, 13]]
    judge = '({ isOrdinary }, cases) => cases.map((counts) => isOrdinary("...LCR", counts))'
    assert call(tmp_path, COUNTS, judge, cases) == [True, False, True, False, True, True]


@pytest.mark.parametrize("thousands", [1, pytest.param(5, marks=pytest.mark.full)])
def test_fair_dice_are_seldom_called_unusual_and_loaded_ones_soon(tmp_path, thousands):
    def alarms(sides, games):
        rng = random.Random(1)
        return call(
            tmp_path,
            COUNTS,
            """({ isOrdinary }, games) => games.filter((dice) => {
              const counts = [0, 0, 0, 0, 0];
              return [...dice].some((face) => ++counts["LCRW.".indexOf(face)] && !isOrdinary("...LCR", counts));
            }).length""",
            ["".join(rng.choices(sides, k=200)) for _ in range(games)],
        )

    assert alarms("...LCR", 1000 * thousands) <= thousands
    assert alarms("..LCCCR", 100) >= 95
