"""Every declared setting is stored, shown and told, and the `configure` message has nothing that is ignored."""

from typing import get_args

import pytest

from leftrightcenter.online import protocol as wire
from leftrightcenter.online.log.schema import TableConfig
from leftrightcenter.table.pace import Pace
from leftrightcenter.table.settings import SETTINGS, Choice, Count, Switch
from tests.support.world import World


def shown(phone, name):
    """The value that the page's form shows."""
    return (phone.table["plan"] | phone.table | phone.table["settings"]).get(name, "")


def another_value(setting, value):
    match setting.kind:
        case Switch():
            return not value
        case Choice(labels):
            return next(other for other in labels if other != value)
        case Count(allowed=allowed):
            return allowed[0] if allowed else 2
    return "sweets"


@pytest.mark.parametrize("setting", SETTINGS.values(), ids=SETTINGS)
def test_a_setting_is_changed_by_the_host_alone_kept_told_and_put_back(setting):
    world, name = World(), setting.name
    ann, bob = world.seat("Bob", start=False)
    before = shown(bob, name)
    value = another_value(setting, before)
    assert bob.do("configure", **{name: value}) == "host"
    for wanted in (value, before):
        heard = len(bob.heard)
        assert ann.do("configure", **{name: wanted}) is None
        assert bool(bob.said(heard)) == bool(setting.in_plan or setting.notices)
        world.nodes[0].crash()
        assert (ann.connect(), bob.connect()) == (None, None)
        assert str(shown(bob, name)).endswith(str(wanted))  # A stake is shown with its amount.
    assert shown(bob, name) == before


def test_a_number_outside_its_range_is_refused_by_its_name():
    (ann,) = World().seat(start=False)
    refusals = [ann.do("configure", timer=seconds) for seconds in (-1, 0, 4, 5, 600, 601)]
    assert refusals == ["timer", None, "timer", None, None, "timer"]


def test_every_field_of_the_message_is_declared_and_every_declaration_is_stored():
    undeclared = set(wire.Configure.__struct_fields__) - set(SETTINGS)
    assert undeclared == {"variation", "rules", "first", "starter", "ask_first"}
    assert [
        name for name, setting in SETTINGS.items() if not (setting.in_plan or hasattr(TableConfig, name))
    ] == []
    assert tuple(SETTINGS["pace"].kind.labels) == get_args(Pace)
