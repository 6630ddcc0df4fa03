"""A counter that the engine can add to but cannot read."""

from typing import NoReturn

from leftrightcenter.engine.rules import MAX_TURNS


class WriteOnlyCounter:
    """Stands in for `Game.turns` or `Game.rolls`. Any use other than adding to it raises TypeError.

    So if a move succeeds with a sealed counter, its outcome does not depend on that counter's value.
    """

    __slots__ = ("added",)

    def __init__(self, added: int = 0) -> None:
        self.added = added

    def __add__(self, more: int) -> "WriteOnlyCounter":
        if type(more) is not int or more < 0:
            self._refuse()
        return WriteOnlyCounter(self.added + more)

    def __ge__(self, other: int) -> bool:
        if other != MAX_TURNS:
            self._refuse()
        return False  # The odds ignore the limit on turns that voids a game.

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("A rule reads this count.")

    # Python refuses the other operators by itself.
    __bool__ = __eq__ = __hash__ = __repr__ = _refuse


def added(count: object) -> int:
    """What the engine has added to a sealed count."""
    if not isinstance(count, WriteOnlyCounter):
        raise TypeError("A rule replaces this count.")
    return count.added
