"""What passes between an online table and its store, which keeps bytes and knows nothing of the game."""

from msgspec import Struct


class Archive(Struct, frozen=True):
    """A past game: the range of log entries that it spans, and its result if it had one.

    If an undo returns to the game, this row is overwritten when the next game begins again.
    """

    number: int
    first_seq: int
    last_seq: int
    result: bytes | None


class Write(Struct, frozen=True, gc=False):
    """One entry for a table's log, with everything that must be stored in the same transaction.

    If `config` is given, it replaces the stored config, and `since` is stored with it. `since` is the entry
    from which a load replays the log.
    """

    code: str
    seq: int
    entry: bytes
    config: bytes | None = None
    since: int = 0
    archive: Archive | None = None


class Stored(Struct, frozen=True):
    """A consistent read of one table: its config, and the requested entries in order."""

    config: bytes
    since: int
    entries: list[tuple[int, bytes]]


class Head(Struct, frozen=True):
    """The number of a table's last entry, and the devices that are connected to the table on other nodes."""

    seq: int
    devices: frozenset[str]
