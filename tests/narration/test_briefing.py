"""What players are told is at stake."""

import pytest

from leftrightcenter import Rules
from leftrightcenter.narration.briefing import how_to_play, stake_terms
from leftrightcenter.narration.i18n.language import choose
from leftrightcenter.table.money import Stake, Unit
from leftrightcenter.table.steps import Plan

ENGLISH, DOLLAR = choose(["en"]), Stake(100, Unit("USD", 2, money=True))
WORTH = "Each chip is worth $1.00."
COSTS = "Each starting chip costs $1.00. The reserve adds chips but no money, so a chip may pay less."
AT_MOST = "The buy-in is $3.00, which is the most you can lose in a game."


@pytest.mark.parametrize(
    ("plan", "said"),
    [
        ({}, [WORTH, AT_MOST]),
        ({"real_dice": True}, [WORTH, AT_MOST, "The dice are real, and the players enter each roll."]),
        ({"rules": Rules(reserve="auto")}, [COSTS, AT_MOST]),
        ({"rules": Rules(reserve=0)}, [WORTH, AT_MOST]),
        ({"rules": Rules(reserve=4, die="no-center")}, [WORTH, AT_MOST]),
        ({"rules": Rules(dot_out=True, die="no-center")}, [WORTH, AT_MOST]),
        (
            {"rules": Rules(dot_out=True, chips=5)},
            [WORTH, "The buy-in is $5.00, and you pay it again whenever nobody has a chip."],
        ),
    ],
)
def test_the_terms_say_what_can_be_lost_and_help_agrees_with_them(plan, said):
    plan = Plan(stake=DOLLAR, **plan)
    assert stake_terms(plan, ENGLISH) == said
    assert how_to_play(plan, ENGLISH)[-1] == said[0]


def test_a_prize_is_no_stake():
    assert stake_terms(Plan(prize="a cake", real_dice=True), ENGLISH) == []
