"""Adds the notices to a change of the terms or the settings, so that no command can make one unannounced."""

from collections.abc import Collection

from msgspec.structs import replace

from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.schema import Change, Notice, Seat, TableConfig
from leftrightcenter.table.settings import SETTINGS
from leftrightcenter.table.steps import Begin, Plan, Resize
from leftrightcenter.table.table import Table


def add_notices(change: Change, journal: Journal, present: Collection[str]) -> Change:
    """Return `change` with its notices, and with its effects on the match and on players who are away."""
    old, new, table = journal.config, change.config, journal.table
    if new is None or (change.steps and isinstance(change.steps[0], Begin)):
        return change
    steps, notices, before = change.steps, change.notices, old.plan
    of_match: tuple[Notice, ...] = ()
    if new.plan.match != before.match and keeps_score(table, new.plan.match):
        steps, before = (*steps, Resize(new.plan.match or 0)), replace(before, match=new.plan.match)
        of_match = (Notice("match_kept", text=str(new.plan.match)),)
    elif new.plan.match != before.match and drops_score(table, new.plan.match):
        of_match = (Notice("match_dropped"),)
    if new.plan != before:
        notices += (Notice("rules", plans=(before, new.plan), in_game=bool(table and not table.over)),)
    was, order = ([seat.name for seat in config.seats] for config in (old, new))
    # The seats' chances differ, so with anything at stake a new order is announced.
    moved = new.plan.for_something and order != was and set(order) == set(was)
    if moved and not any(notice.kind == "reseated" for notice in notices):
        notices += (Notice("reseated", text=", ".join(order)),)
    if new.plan.risks_more_than(old.plan):
        new = replace(new, seats=tuple(_unaware(seat, old.plan, present) for seat in new.seats))
    for setting in SETTINGS.values():
        if setting.notices and new.value_of(setting) != old.value_of(setting):
            notices += (Notice.of_setting(setting, new.value_of(setting)),)
    return replace(change, config=new, steps=steps, notices=notices + of_match)


def keeps_score(table: Table | None, length: int | None) -> bool:
    """Whether the match under way can go on with this length."""
    match = table and table.ledger.match
    return bool(match and not match.over and length and length > match.played)


def drops_score(table: Table | None, length: int | None) -> bool:
    """Whether the next game would cut short a match that has a score."""
    if not (table and (match := table.ledger.match)) or keeps_score(table, length):
        return False
    return 0 < match.played + (not table.over) < match.length


def sitting_out(config: TableConfig, present: Collection[str]) -> list[str]:
    """The players who miss the next game, because the stake was raised while they were away."""
    return [
        seat.name
        for seat in config.seats
        if seat.seen and seat.device not in present and config.plan.risks_more_than(seat.seen)
    ]


def caught_up(config: TableConfig, present: Collection[str]) -> Change | None:
    """Record that the players who have come back have now seen the new terms."""
    seats = tuple(
        replace(seat, seen=None) if seat.seen and seat.device in present else seat for seat in config.seats
    )
    return Change(replace(config, seats=seats)) if seats != config.seats else None


def _unaware(seat: Seat, plan: Plan, present: Collection[str]) -> Seat:
    return seat if not seat.device or seat.device in present else replace(seat, seen=seat.seen or plan)
