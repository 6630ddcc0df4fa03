"""The server's limits, which are set above what families need. docs/server.md lists them."""

import time

from leftrightcenter.online.limits import TableLimits, too_often


class Limits(TableLimits, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Each node counts separately. A rate allows its whole minute's or day's worth in one burst."""

    message_bytes: int = 4096
    messages_a_minute: int = 1200  # per connection
    chats_a_minute: int = 30  # per connection
    unsent_bytes: int = 512 * 1024  # per connection
    connections: int = 20_000
    connections_an_address: int = 200
    connects_a_minute: int = 1200  # per address
    wrong_codes_a_minute: int = 20  # per address
    wrong_passwords_a_minute: int = 10  # per address
    new_tables_a_minute: int = 20  # per address
    odds_a_minute: int = 1800  # per address
    downloads_a_minute: int = 60  # per address
    bot_moves_a_minute: int = 6000  # per address; counts every timed action, not only bots' moves
    tables: int = 100_000  # in the store
    new_tables_a_day: int = 500  # per address
    odds_queue: int = 16
    keep_days: float | None = None  # By default, only a table with no game expires.
    idle_seconds: float = 60  # before a table with no connections is unloaded
    silent_seconds: float = 30  # before a connection that does not answer is dropped, at most


class Bucket:
    """A token bucket: it allows a burst of `most` uses, and refills completely in `seconds`."""

    __slots__ = ("_at", "_left", "_most", "_rate")

    def __init__(self, most: int, seconds: float = 60) -> None:
        self._most = most
        self._rate = most / seconds
        self._left = float(most)
        self._at = time.monotonic()

    def left(self) -> float:
        now = time.monotonic()
        self._left = min(self._most, self._left + (now - self._at) * self._rate)
        self._at = now
        return self._left

    def use(self) -> None:
        if self.left() < 1:
            raise too_often()
        self._left -= 1

    @property
    def full(self) -> bool:
        return self.left() >= self._most


class Allowance:
    """The rate limits and the connection count of one client address."""

    def __init__(self, limits: Limits) -> None:
        self.connections = 0
        self.connects = Bucket(limits.connects_a_minute)
        self.wrong_codes = Bucket(limits.wrong_codes_a_minute)
        self.wrong_passwords = Bucket(limits.wrong_passwords_a_minute)
        self.new_tables = Bucket(limits.new_tables_a_minute)
        self.tables = Bucket(limits.new_tables_a_day, 24 * 3600)
        self.bot_moves = Bucket(limits.bot_moves_a_minute)
        self.odds = Bucket(limits.odds_a_minute)
        self.downloads = Bucket(limits.downloads_a_minute)

    @property
    def unused(self) -> bool:
        buckets = (value for value in vars(self).values() if isinstance(value, Bucket))
        return not self.connections and all(bucket.full for bucket in buckets)
