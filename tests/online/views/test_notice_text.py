from typing import get_args

import pytest

from leftrightcenter.narration.i18n.language import choose
from leftrightcenter.online.log.schema import FixedNoticeKind, Notice
from leftrightcenter.online.views.notice_text import word
from leftrightcenter.table.ledger import Result
from leftrightcenter.table.money import Debt, Unit
from leftrightcenter.table.steps import Plan


@pytest.mark.parametrize("kind", get_args(FixedNoticeKind))
def test_every_kind_of_notice_has_a_sentence(kind):
    sweets = Unit("sweets")
    for name, text in (("Ann", "2"), ("", "")):
        notice = Notice(
            kind,
            name,
            text,
            plans=(Plan(), Plan(match=2)),
            result=Result(1, ("Ann", "Bob"), ("Ann",), sweets, (3, -3)),
            debts=(Debt("Bob", "Ann", 3, sweets),),
        )
        assert word(notice, choose(["en"])).text
