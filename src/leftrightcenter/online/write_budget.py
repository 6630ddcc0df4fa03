"""Bounds what is written to a table's log, so that no guest can use up the room that its games need."""

from collections import Counter
from typing import get_args

from leftrightcenter.engine.errors import GameError
from leftrightcenter.online.limits import TableLimits, too_often
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.schema import Change
from leftrightcenter.table import steps

# These are always allowed, so that the game under way can be finished. The rules bound how many there can be.
_FINISHING = get_args(steps.Move | steps.Declare | steps.Answer | steps.Lapse)


class WriteBudget:
    def __init__(self, journal: Journal, limits: TableLimits) -> None:
        self._journal = journal
        self._limits = limits
        self._minute = -1
        self._changes = Counter[str]()  # by device, in that minute

    def spend(self, change: Change, device: str, now: float) -> None:
        """Count a change, or refuse it. `device` is "" for one that the table makes by itself."""
        kind = type(change.steps[0]) if change.steps else None
        if kind in _FINISHING:
            return
        journal, limits = self._journal, self._limits
        for_owner = device in ("", journal.config.owner)
        # A game can be long, so somebody who stands in may start one only in the first half of the log.
        if journal.seq >= limits.entries_a_table // (2 if kind is steps.Begin and not for_owner else 1):
            raise GameError(
                "full", "This table has stored all that it can; download its results, and open a new one."
            )
        if for_owner:
            return
        # Anybody can come with a new device, so the guests also have a limit together.
        together = min(limits.changes_a_game, (limits.entries_a_table - journal.since) // 2)
        if journal.asides >= together and kind is not steps.Begin and not self._is_an_answer(change):
            raise GameError("full", "This table takes no more changes from its guests until a game starts.")
        if (minute := int(now // 60)) != self._minute:
            self._minute, self._changes = minute, Counter()
        if self._changes[device] >= min(limits.changes_a_minute, together // 2 + 1):
            raise too_often()
        self._changes[device] += 1

    def _is_an_answer(self, change: Change) -> bool:
        """Whether a player is agreeing to a stake, sitting out or leaving, none of which can be done over and over."""
        config = self._journal.config
        return any(
            notice.kind in ("sat_out", "left")
            or (notice.kind == "ante" and not config.named(notice.name).out)
            for notice in change.notices
        )
