"""The actions that a table takes without a request: bot moves, auto-roll, covering for absent players, and so on.

The `pending_` functions list the actions that the table's state calls for, each with its delay. `decide` turns one
that is due into a `Change`.
"""

import math
from collections.abc import Callable, Collection, Iterator
from typing import Literal

from msgspec import Struct

from leftrightcenter.online.commands import ante, claims, split_votes
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.schema import Change, Notice, TableConfig
from leftrightcenter.table.dealer import auto_move
from leftrightcenter.table.dice import Dice
from leftrightcenter.table.pace import PAUSES, tempo
from leftrightcenter.table.steps import Answer, Lapse
from leftrightcenter.table.table import Table, begun

# A connected host has this many grace periods to refuse a claim that nobody else can decide.
UNOPPOSED_GRACES = 5


class TimedAction(Struct, frozen=True, gc=False):
    """An action to take after a delay. Its timer keeps running for as long as an equal action is called for."""

    kind: Literal[
        "move", "cover", "timeout", "lapse", "excuse", "host", "overdue", "unopposed", "idle", "recount"
    ]
    moment: int = 0
    whose: str = ""


Timed = tuple[TimedAction, float]  # with the seconds until it is due


def pending_for_config(
    journal: Journal, present: Collection[str], grace: float, now: float
) -> Iterator[Timed]:
    """`now` is the Unix time."""
    config = journal.config
    if not config.counted:
        yield TimedAction("recount"), 0
    if config.agreed_until < math.inf:
        yield TimedAction("idle", whose=str(config.agreed_until)), max(config.agreed_until - now, 0)
    if claims.is_owner_waiting(config, present):
        yield TimedAction("host", whose=config.owner), 0
    elif claims.successor(config, present):
        yield TimedAction("host", whose=config.host), grace
    for device, name in config.claims.items():
        if device not in config.overdue:
            yield TimedAction("overdue", whose=f"{device} {name}"), grace
        elif claims.is_unopposed(device, config, present):
            yield TimedAction("unopposed", whose=device), UNOPPOSED_GRACES * grace


def pending_move(
    journal: Journal, present: Collection[str], covered: Collection[str], grace: float
) -> Timed | None:
    """Return the timed action for the move that is due, or None if the table just waits for a person.

    `covered` holds the absent devices that the table has already rolled for, which get no further grace
    period.
    """
    table, config = journal.table, journal.config
    if table is None or table.game.turn is None:
        return None
    seat, real = config.seat(table.names[table.game.turn]), table.setup.plan.real_dice
    if seat and seat.device in present:
        if not seat.auto or real or table.game.phase == "wild":
            if not config.timer or seat.untimed or real:
                return None
            return TimedAction("timeout", journal.moment, str(config.timer)), config.timer
    elif table.people and not any(other.device in present for other in config.seats):
        return None  # No player is connected. A television left on must not play out everybody's money.
    elif real and not table.draws and seat and seat.device:
        return None  # The game may be going on at the real table, for the host to name its winner.
    # A player with real dice may just have put their phone down, so they get the grace period on every turn.
    elif seat and seat.device and (real or not (seat.auto or seat.device in covered)):
        return TimedAction("cover", journal.moment), grace
    return TimedAction("move", journal.moment), PAUSES[config.pace] * tempo(table)


def is_mover_present(journal: Journal, present: Collection[str]) -> bool:
    table = journal.running
    seat = journal.config.seat(table.names[table.seat_to_move()]) if table else None
    return seat is not None and seat.device in present


def pending_for_offer(
    journal: Journal, table: Table, present: Collection[str], absence: Callable[[str], float], grace: float
) -> Iterator[Timed]:
    """List the timers for an open offer of a split.

    `absence` gives the seconds for which a device has been gone.
    """
    config, voices = journal.config, split_votes.voices(journal.config, table, present)
    fair = table.offer is not None and table.offer.kind == "fair"
    for name, voice in ((table.names[seat], voices[seat]) for seat in table.waiting):
        seat = config.seat(name)
        if fair and not (seat and voice in present):
            yield TimedAction("excuse", journal.moment, name), max(grace - absence(voice), 0) if seat else 0
        elif not (seat and voice == seat.device and voice in present):
            yield TimedAction("lapse", journal.moment), grace


def decide(
    action: TimedAction, journal: Journal, present: Collection[str], dice: Dice, now: float
) -> Change | None:
    config, table = journal.config, journal.table
    match action.kind:
        case "recount":
            return _recount(journal)
        case "idle":
            return ante.lapse(config, now)
        case "host":
            return claims.settle_host(journal, present)
        case "overdue":
            return claims.mark_overdue(action.whose.partition(" ")[0], config)
        case "unopposed":
            return claims.grant_unopposed(action.whose, journal)
        case "lapse":
            return Change(steps=(Lapse(),))
        case "excuse":
            return Change(steps=(Answer(begun(table).names.index(action.whose), True, gone=True),))
        case "move" | "cover" | "timeout":
            table = begun(table)
            move = auto_move(table, journal.dice(dice))
            if action.kind == "move":
                return Change(None, (move,))
            notice = Notice("away" if action.kind == "cover" else "timed_out", table.names[move.seat])
            return Change(None, (move,), (notice,))


def players_devices(config: TableConfig) -> Iterator[str]:
    """Yield the devices that have a seat, and those that had one of these seats earlier in the game."""
    for seat in config.seats:
        yield from (seat.device, *config.holders.get(seat.name, ()))


def _recount(journal: Journal) -> Change:
    """Store the standings as the load has counted them again."""
    config = journal.config
    changed = journal.with_snapshot_remade(config)
    corrected = changed.ledger.totals != config.ledger.totals
    return Change(changed, notices=(Notice("recounted"),) if corrected else ())
