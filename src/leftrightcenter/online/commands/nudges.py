"""Deciding nudges, and requests to roll for a player who is connected but does not move."""

from leftrightcenter.engine.errors import GameError
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.schema import Change, Notice, Seat, StoredNudge, TableConfig
from leftrightcenter.online.timers.scheduler import Scheduler
from leftrightcenter.table.dealer import auto_move
from leftrightcenter.table.dice import Dice
from leftrightcenter.table.table import begun

NUDGE_SECONDS = 5.0  # the shortest time between two nudges at one table, whoever sends them
LONG_GRACES = 6  # two minutes, at the usual grace period


def patience(seat: Seat | None, config: TableConfig, grace: float) -> float:
    """The seconds for which a move must have been due before somebody else may make it.

    Whoever has the timer lifted may need the time, so they get well over the limit. So does the host, for
    whom any player can roll.
    """
    if seat and (seat.untimed or seat.device == config.host):
        return config.timer + LONG_GRACES * grace
    return grace


def decide(
    command: wire.Nudge | wire.RollFor, device: str, journal: Journal, scheduler: Scheduler, dice: Dice
) -> Change | None:
    config, table = journal.config, begun(journal.table)
    table.require_no_offer()
    name = table.names[table.seat_to_move()]
    if isinstance(command, wire.Nudge):
        if scheduler.now - scheduler.nudged_at < NUDGE_SECONDS or table.is_bot(table.seat_to_move()):
            return None
        return Change(nudge=StoredNudge(name, config.display_name(device)))
    seat, by = config.seat(name), "" if device == config.host else config.display_name(device)
    if table.plan.real_dice:
        raise GameError("phase", "The game is waiting for a different kind of move.")
    if scheduler.waited < patience(seat, config, scheduler.grace):
        raise GameError("early", "Give {name} a little longer.", name=name)
    return Change(steps=(auto_move(table, journal.dice(dice)),), notices=(Notice("hurried", name, by),))
