"""The news: notices that are kept across games, so that a player who was away still gets them.

They are the chat, everything that affected anybody's money, and what a stand-in did while the owner was away.
"""

import itertools
from collections.abc import Sequence

from leftrightcenter.online.log.schema import Notice
from leftrightcenter.table import events as ev
from leftrightcenter.table.ledger import MOST_MARKS, Result
from leftrightcenter.table.table import Table

MOST_KEPT = {
    "settled": 30, "chat": 30, "cleared": 10, "unsettled": 10, "rules": 10, "sits_out": 40, "handed": 40,
    "took_up": 40, "paid": 40, "unpaid": 10, "renamed": 10, "match_dropped": 3, "recounted": 1,
    "owner": 3, "host": 10, "left": 40, "locked": 3, "unlocked": 3,
    "covered": 40, "uncovered": 10, "banker": 2, "evening": 1,
}  # fmt: skip
"""How many notices of each kind are kept. The limits are separate, so that no kind can push out another."""

News = tuple[tuple[int, Notice], ...]


def concerns_everybody(notice: Notice) -> bool:
    """Whether a kind of notice that is kept is more than a stand-in's doing, which is news only to the owner."""
    if notice.kind == "rules":
        return any(plan.for_something for plan in notice.plans)
    return notice.kind not in ("host", "left", "locked", "unlocked")


def evening_began(news: News) -> int:
    """The id of the line with which the latest evening began, or 0 for a table's first."""
    return next((number for number, notice in news if notice.kind == "evening"), 0)


def original_event(event: object) -> object:
    """Return the event that a kept notice was made from, or any other event unchanged.

    A line thus keeps the `event` with which it was first sent, even when it is later worded from the notice.
    """
    match event:
        case Notice(result=Result(net=net)):
            return ev.Settled(net)
        case Notice("unsettled", seat=seat, declared=declared):
            return ev.Undone(seat, declared)
        case Notice("cleared", name):
            return ev.Cleared(name)
    return event


def with_events(news: News, events: Sequence[tuple[int, object]], table: Table | None) -> News:
    """Return `news` with those of `events` that must be kept.

    Each is converted to a notice, which can be put into words without the game that it came from.
    """
    for number, event in events:
        if notice := _as_notice(event, news, table):
            alike = [item for item in news if item[1].kind == notice.kind]
            oldest = alike[0] if len(alike) >= MOST_KEPT[notice.kind] else None
            news = (*(item for item in news if item is not oldest), (number, notice))
            news = _with_fewer_debts(news) if notice.kind == "evening" else news
    return news


def _with_fewer_debts(news: News) -> News:
    """Drop the oldest notices about debts, which would make a table of many evenings slow to load."""
    later = itertools.accumulate(len(notice.debts) for _, notice in reversed(news))
    pairs = zip(news, [*later][::-1], strict=True)
    return tuple(item for item, debts in pairs if debts <= MOST_MARKS or not item[1].debts)


def _as_notice(event: object, news: News, table: Table | None) -> Notice | None:
    match event:
        case ev.Settled() if table:
            return Notice("settled", result=table.result)
        case ev.Cleared(name):
            return Notice("cleared", name)
        case ev.Undone(seat, declared) if table:
            results = [notice.result for _, notice in news if notice.kind in ("settled", "unsettled")]
            if results and results[-1] and results[-1].number == table.setup.number:
                return Notice("unsettled", text=str(table.setup.number), seat=seat, declared=declared)
        case Notice(kind) if kind in MOST_KEPT and (event.meanwhile or concerns_everybody(event)):
            return event
    return None
