"""Every function, class, argument and option that release 1.1 offered is still there, and is called as it was."""

import importlib
import inspect

import click
import pytest

from leftrightcenter.cli import lrc
from tests.support.released import V1_1

(OFFERED,) = V1_1.captured("names")


def parameters(function):
    """The name and kind of each parameter, and its default if it has a plain one."""
    return [
        [name, given.kind.name, "required" if given.default is given.empty else _plain(given.default)]
        for name, given in inspect.signature(function).parameters.items()
    ]


def _plain(default):
    return repr(default) if isinstance(default, int | float | str | tuple | None) else "optional"


@pytest.mark.parametrize("path", OFFERED["python"])
def test_a_public_name_takes_the_released_arguments(path):
    module, *names = path.split(":")
    found, released = importlib.import_module(module), OFFERED["python"][path]
    for name in names:
        found = getattr(found, name)
    if "module" in released:  # a pickle names it
        assert found.__module__ == released["module"]
    if "parameters" in released:
        now = parameters(found)
        by_position = [given for given in released["parameters"] if given[1] != "KEYWORD_ONLY"]
        assert now[: len(by_position)] == by_position
        assert [given for given in released["parameters"] if given not in now] == []
        assert [
            given for given in now if given[2] == "required" and given not in released["parameters"]
        ] == []


@pytest.mark.parametrize("name", OFFERED["commands"])
def test_a_command_has_the_released_options(name):
    command = lrc.get_command(click.Context(lrc), name)
    options = {option for given in command.params for option in (*given.opts, *given.secondary_opts)}
    assert set(OFFERED["commands"][name]) - options == set()
