"""The limits of one table. A server's own limits include these."""

from msgspec import Struct

from leftrightcenter.engine.errors import GameError


class TableLimits(Struct, frozen=True, kw_only=True):
    entries_a_table: int = 500_000
    changes_a_minute: int = 120  # entries other than moves, per device, except the owner's
    changes_a_game: int = 20_000  # such entries from all devices together, until the next game starts
    watchers: int = 100
    tabs: int = 10  # per device
    grace_seconds: float = 20  # before an absent player is rolled for, or an absent host replaced


def too_often() -> GameError:
    return GameError("rate", "That was too much at once; wait a minute and try again.")
