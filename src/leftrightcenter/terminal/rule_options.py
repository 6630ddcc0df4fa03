"""The RULES options, which `play`, `odds` and a host in `join` share."""

import functools
from collections.abc import Callable
from typing import Any

import click

from leftrightcenter.engine.declaration import Die, Number, Switch
from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.engine.rules import RULES
from leftrightcenter.narration.i18n.language import choose
from leftrightcenter.narration.rule_words import RuleField, rule_form

Command = Callable[..., object]


def flag_of(rule: str) -> str:
    return "--" + rule.replace("_", "-")


def _number_or_auto(_context: click.Context, param: click.Parameter, value: str | None) -> int | str | None:
    try:
        return value if value is None or value == "auto" else int(value)
    except ValueError:
        advice = f"{value!r} is not a number; put the players' names before {param.opts[0]}."
        raise click.BadParameter(advice) from None


def _option(rule: RuleField) -> Callable[[Command], Command]:
    words, flag = rule.words, flag_of(rule.name)
    match rule.kind:
        case Switch():
            return click.option(flag, is_flag=True, default=None, help=words.line)
        case Die():
            return click.option(
                flag, metavar="NAME|FACES", help=f"{words.line} Or classic, no-center or wild."
            )
        case Number(auto=True):
            text = f"{words.line} N: {words.amount.lower()}. {words.empty}"
            return click.option(
                flag, callback=_number_or_auto, is_flag=False, flag_value="auto", metavar="[N]", help=text
            )
        case Number():
            default = "" if rule.default is None else f"  [default: {rule.default}]"
            return click.option(flag, type=int, metavar="N", help=f"{words.title}. {words.line}{default}")


def rule_options(command: Command) -> Command:
    """Add the options, and pass those that were given as `rules`, a dict of arguments for `Rules`."""

    @functools.wraps(command)
    def gather(**options: object) -> object:
        given = {name: value for name in RULES if (value := options.pop(name)) is not None}
        return command(rules=given, **options)

    wrapped: Command = gather
    for rule in reversed(rule_form(choose(()))):
        wrapped = _option(rule)(wrapped)
    return wrapped


def read_rules(text: str) -> dict[str, Any]:
    """Parse the rule options from a line that a host typed in `lrc join`."""
    parser = click.command(add_help_option=False)(rule_options(lambda rules: rules))
    words = text.replace('"', "").replace("'", "").split()
    try:
        found: dict[str, Any] = parser.main(words, standalone_mode=False, windows_expand_args=False)
    except click.UsageError:
        raise GameError(
            "rules",
            'Cannot read the rules "{text}"; type a variation, such as wild, or some of these options: {options}.',
            text=excerpt(text),
            options=", ".join(map(flag_of, RULES)),
        ) from None
    return found
