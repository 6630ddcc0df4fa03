"""The ways in which a stored table can be damaged, and the error messages for them."""

import re
from typing import Literal

import msgspec

from leftrightcenter.engine.errors import GameError

FAULTS = (msgspec.MsgspecError, ValueError, TypeError, LookupError, ArithmeticError, RecursionError)
"""The exceptions that decoding or replaying corrupted bytes can raise."""

Part = Literal["house", "log", "archive"]
Cause = Literal["unreadable", "invalid", "missing", "miscounted", "newer"]

_PARTS = {"house": "config", "log": "log entry {}", "archive": "game {}"}

# A later release may store a new rule or setting, and the notice of one, without a new version of the schema.
_NEWER = re.compile(
    r"Object contains unknown field `\w+` - at `\$.*\.(rules|plan|plans\[\d\])`"
    r"|Invalid enum value '\w+' - at `\$\.(notice|further|news)[\[\]\d]*\.kind`"
)


class Damage(Exception):
    """Stored data that cannot be read or replayed.

    This is deliberately not a GameError, which a room would send to a client as an ordinary refusal. A room
    that raises it is dropped and loaded again.

    It quotes no stored data, so it is safe to log. `number` is that of a log entry or an archived game. The
    part "house" is the table's config.
    """

    def __init__(self, part: Part, cause: Cause, number: int = 0) -> None:
        super().__init__(part, cause, number)
        self.part, self.cause, self.number = part, cause, number

    def __str__(self) -> str:
        """Like SQLite's own causes, this is technical, and is not translated."""
        return f"{_PARTS[self.part].format(self.number)} {self.cause}"

    @classmethod
    def of(cls, error: Exception, part: Part, number: int = 0) -> "Damage":
        if not isinstance(error, msgspec.MsgspecError | UnicodeError):
            return cls(part, "invalid", number)
        return cls(part, "newer" if _NEWER.fullmatch(str(error)) else "unreadable", number)

    def of_table(self, code: str) -> GameError:
        where = {"results": f"/t/{code}/evening.csv", "record": f"/t/{code}/games/1.jsonl"}
        if self.cause == "newer":
            return GameError(
                "newer",
                "This table uses a rule from a newer release; ask whoever runs the server to upgrade it. "
                "This server still has the results at {results}, and each game at an address like {record}.",
                **where,
            )
        if self.cause == "miscounted":
            return GameError(
                "damaged",
                "This table's standings are damaged; open a new table, or have a backup restored. "
                "This server still has the results at {results}, and each intact game at an address like {record}.",
                **where,
            )
        return GameError(
            "damaged",
            "This table is damaged ({cause}); open a new table, or have a backup restored. "
            "This server still has the results at {results}, and each intact game at an address like {record}.",
            cause=str(self),
            **where,
        )

    def of_game(self, game: int) -> GameError:
        if self.cause == "newer":
            return GameError(
                "newer",
                "Game {game} uses a rule from a newer release; ask whoever runs the server to upgrade it.",
                game=game,
            )
        return GameError(
            "damaged",
            "Game {game} is damaged ({cause}); the intact games can still be downloaded.",
            game=game,
            cause=str(self),
        )
