"""The functions, classes and arguments of release 1.1, and the options of 1.2, are all still there."""

import importlib
import inspect

import click
import pytest

from leftrightcenter.cli import lrc
from tests.support.released import V1_1, V1_2

(OFFERED,) = V1_1.captured("names")
(OPTIONS,) = V1_2.captured("options")
# The capture has every attribute, but only those that a manual showed are promised.
NEVER_DOCUMENTED = {"leftrightcenter:Rules:newer"}


def parameters(function):
    """The name and kind of each parameter, and its default if it has a plain one."""
    return [
        [name, given.kind.name, "required" if given.default is given.empty else _plain(given.default)]
        for name, given in inspect.signature(function).parameters.items()
    ]


def _plain(default):
    return repr(default) if isinstance(default, int | float | str | tuple | None) else "optional"


@pytest.mark.parametrize("path", sorted(OFFERED["python"].keys() - NEVER_DOCUMENTED))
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


@pytest.mark.parametrize("name", OPTIONS)
def test_a_command_has_the_released_options(name):
    command = lrc.get_command(click.Context(lrc), name)
    options = {option for given in command.params for option in (*given.opts, *given.secondary_opts)}
    assert {*OFFERED["commands"][name], *OPTIONS[name]} - options == set()
