"""Adds the notices to a change of the terms or the settings, so that no command can make one unannounced."""

from msgspec.structs import replace

from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.missed_notices import concerns_everybody
from leftrightcenter.online.log.schema import Change, Notice
from leftrightcenter.table.settings import SETTINGS
from leftrightcenter.table.steps import Bank, Begin, Rename, Resize
from leftrightcenter.table.table import Table


def add_notices(change: Change, journal: Journal) -> Change:
    """Return `change` with its notices, and with its effect on the match and on a banker whose seat has gone."""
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
        notices += (Notice("rules", plans=(before, new.plan), in_game=bool(journal.running)),)
    banker = table and old.seat(table.ledger.banker)
    if banker and banker.name not in new.names_of(banker.device) and Rename not in map(type, steps):
        steps, notices = (*steps, Bank("")), (*notices, Notice("banker"))
    was, order = ([seat.name for seat in config.seats] for config in (old, new))
    # The seats' chances differ, so with anything at stake a new order is announced.
    moved = new.plan.for_something and order != was and set(order) == set(was)
    if moved and not any(notice.kind == "reseated" for notice in notices):
        notices += (Notice("reseated", text=", ".join(order)),)
    for setting in SETTINGS.values():
        if setting.notices and new.value_of(setting) != old.value_of(setting):
            notices += (Notice.of_setting(setting, new.value_of(setting)),)
    if new.host != new.owner:
        notices = tuple(replace(notice, meanwhile=not concerns_everybody(notice)) for notice in notices)
    return replace(change, steps=steps, notices=notices + of_match)


def keeps_score(table: Table | None, length: int | None) -> bool:
    """Whether the match under way can go on with this length."""
    match = table and table.ledger.match
    return bool(match and not match.over and length and length > match.played)


def drops_score(table: Table | None, length: int | None) -> bool:
    """Whether the next game would cut short a match that has a score."""
    if not (table and (match := table.ledger.match)) or keeps_score(table, length):
        return False
    return 0 < match.played + (not table.over) < match.length
