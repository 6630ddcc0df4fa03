"""Counts down a timed turn, so that its player can be warned before the table rolls for them."""

import math
from time import monotonic

WARNING_SECONDS = 10  # A short timer warns at half time instead.


class TurnClock:
    def __init__(self) -> None:
        self._warn_at = self._ends_at = math.inf
        self._moment = self._warned_of = -1

    def set(self, moment: int, left: float | None, whole: int | None) -> None:
        """Note that `left` of a turn's `whole` seconds remain. None means that no turn of ours is timed."""
        self._moment = moment
        self._ends_at = math.inf if left is None else monotonic() + left
        self._warn_at = self._ends_at - min(WARNING_SECONDS, (whole or math.inf) / 2)

    @property
    def due(self) -> bool:
        return self._warned_of != self._moment and self._warn_at <= monotonic() < self._ends_at

    def take_warning(self) -> int | None:
        """Return the seconds that are left if the warning is due, which it is once in a turn."""
        if not self.due:
            return None
        self._warned_of = self._moment
        return max(round(self._ends_at - monotonic()), 1)
