"""The kinds of house rule. A field of `Rules` declares its kind, and options, forms and tests follow from that."""

import operator
from typing import SupportsIndex, cast

from msgspec import Struct

from leftrightcenter.engine.errors import GameError, excerpt

DICE = {"classic": "...LCR", "no-centre": "....LR", "no-center": "....LR", "wild": "..WLCR"}


def whole(value: object, lowest: int, highest: int) -> int | None:
    """`value` as a plain int, if it is an integer of any kind and in range. True and False are not."""
    try:
        number = operator.index(cast(SupportsIndex, value))
    except TypeError:
        return None
    return number if lowest <= number <= highest and not isinstance(value, bool) else None


class Switch(Struct, frozen=True, tag="switch"):
    """On or off. While it is on, the rules in `conflicts` must be off.

    A rule that `puts_out` can put a player out for good.
    """

    refusal: str = ""
    conflicts: tuple[str, ...] = ()
    puts_out: bool = False

    def check(self, value: object, rules: object) -> object:
        if value and any(getattr(rules, name) for name in self.conflicts):
            raise GameError("rules", self.refusal)
        return bool(value)


class Number(Struct, frozen=True, tag="number"):
    """A whole number. An `optional` one is off at None, and one with `auto` can be on without a number."""

    refusal: str
    lowest: int
    highest: int
    optional: bool = False
    auto: bool = False

    def check(self, value: object, _rules: object) -> object:
        if (self.optional and value is None) or (self.auto and isinstance(value, str) and value == "auto"):
            return value
        if (number := whole(value, self.lowest, self.highest)) is None:
            raise GameError("rules", self.refusal, n=excerpt(value))
        return number


class Die(Struct, frozen=True, tag="die"):
    """One of `DICE` by name, or six faces in the order of the pips. It reads back as faces."""

    def check(self, value: object, _rules: object) -> object:
        text = str(value).strip()
        faces = DICE.get(text.lower(), text.upper())
        if len(faces) != 6 or not set(faces) <= set("LCRW."):
            raise GameError(
                "rules",
                'The die "{die}" is not classic, no-center, wild, or six of the faces L C R W and a period.',
                die=excerpt(value),
            )
        if "." not in faces or not set(faces) & set("LCR"):
            raise GameError(
                "rules", 'The die "{die}" needs a dot and an L, C or R, or a game might never end.', die=faces
            )
        return faces


Kind = Switch | Number | Die
