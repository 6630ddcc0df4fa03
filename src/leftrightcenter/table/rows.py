"""What passes between an online table and its store, which keeps bytes and knows nothing of the game."""

from msgspec import Struct


class Archive(Struct, frozen=True):
    """A past game: the entries that it spans, and its result if it had one.

    It is stored again if an undo returns to that game.
    """

    number: int
    first_seq: int
    last_seq: int
    result: bytes | None


class Write(Struct, frozen=True, gc=False):
    """One entry for a table's log, with all that must be stored in the same transaction.

    `house` replaces the table's house. `since` is the entry from which a load replays.
    """

    code: str
    seq: int
    entry: bytes
    config: bytes | None = None
    since: int = 0
    archive: Archive | None = None


class Stored(Struct, frozen=True):
    """A table at one instant: its house, and entries in order up to its last."""

    config: bytes
    since: int
    entries: list[tuple[int, bytes]]


class Head(Struct, frozen=True):
    """A table's last entry, and the devices that other nodes have connected to it."""

    seq: int
    devices: frozenset[str]
