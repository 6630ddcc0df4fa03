"""Deciding what others may do about a player who is there, but does not move."""

from leftrightcenter.engine.errors import GameError
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.commands.play import require_moment
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.schema import Change, Notice, Prod
from leftrightcenter.online.timers.scheduler import Autopilot
from leftrightcenter.table.dealer import auto_move
from leftrightcenter.table.table import begun

NUDGE_SECONDS = 5.0  # between two nudges at one table, whoever gives them


def decide(
    command: wire.Nudge | wire.RollFor, device: str, journal: Journal, clocks: Autopilot
) -> Change | None:
    house, table = journal.house, begun(journal.table)
    require_moment(command.moment, journal.moment)
    table.require_no_offer()
    name = table.names[table.seat_to_move()]
    if isinstance(command, wire.Nudge):
        if clocks.now - clocks.nudged_at < NUDGE_SECONDS or table.is_bot(table.seat_to_move()):
            return None
        return Change(prod=Prod(name, house.called(device)))
    house.require_host(device)
    if table.plan.real_dice:
        raise GameError("phase", "The game is waiting for a different kind of move.")
    if clocks.waited < clocks.grace:
        raise GameError("early", "Give {name} a little longer.", name=name)
    return Change(steps=(auto_move(table, house.secret),), notices=(Notice("hurried", name),))
