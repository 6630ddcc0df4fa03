"""What a table does by itself: bots, auto-roll, acting for the absent, and keeping a host."""

from collections.abc import Callable, Collection, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from leftrightcenter.online.commands import change_notices, claims, split_votes
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.schema import Change, House, Notice
from leftrightcenter.table.dealer import auto_move
from leftrightcenter.table.pace import PAUSES
from leftrightcenter.table.steps import Answer, Lapse
from leftrightcenter.table.table import Table, begun

UNOPPOSED_GRACES = 5  # a host who is there has this many to refuse a claim that nobody else can decide


class Chore(Struct, frozen=True, gc=False):
    """Something to do once its time has come. Its clock keeps running for as long as it stays the same."""

    kind: Literal[
        "move", "cover", "timeout", "lapse", "excuse", "host", "overdue", "unopposed", "seen", "recount"
    ]
    moment: int = 0
    whose: str = ""


Timed = tuple[Chore, float]  # with the seconds until it is due


def of_house(journal: Journal, present: Collection[str], grace: float) -> Iterator[Timed]:
    house = journal.house
    if not house.counted:
        yield Chore("recount"), 0
    if change_notices.caught_up(house, present):
        yield Chore("seen"), 0
    if house.owner in present:
        yield Chore("host", whose=house.owner), 0
    elif house.host not in present and any(device in present for device in (*house.claims, *_devices(house))):
        yield Chore("host", whose=house.host), grace
    for device, name in house.claims.items():
        if device not in house.overdue:
            yield Chore("overdue", whose=f"{device} {name}"), grace
        elif claims.is_unopposed(device, house, present):
            yield Chore("unopposed", whose=device), UNOPPOSED_GRACES * grace


def of_game(
    journal: Journal, present: Collection[str], covered: Collection[str], grace: float
) -> Timed | None:
    """None if the move is left to a person. `covered` are the absent devices that the table has rolled for."""
    table, house = journal.table, journal.house
    if table is None or table.game.turn is None:
        return None
    seat, real = house.seat(table.names[table.game.turn]), table.setup.plan.real_dice
    if seat and seat.device in present:
        if not seat.auto or real or table.game.phase == "wild":
            timed = house.timer and not (seat.untimed or real)
            return (Chore("timeout", journal.moment, str(house.timer)), house.timer) if timed else None
    elif table.people and not any(device in present for device in _devices(house)):
        return None  # a television left on must not play out everybody's money
    # Somebody who throws real dice may well have put their phone down, so each turn of theirs is waited for.
    elif seat and seat.device and (real or not (seat.auto or seat.device in covered)):
        return Chore("cover", journal.moment), grace
    return Chore("move", journal.moment), PAUSES[house.pace]


def of_offer(
    journal: Journal, table: Table, present: Collection[str], absence: Callable[[str], float], grace: float
) -> Iterator[Timed]:
    """`absence` tells for how many seconds a device has been gone."""
    house, voices = journal.house, split_votes.voices(journal.house, table, present)
    fair = table.offer is not None and table.offer.kind == "fair"
    for name, voice in ((table.names[seat], voices[seat]) for seat in table.waiting):
        seat = house.seat(name)
        if fair and not (seat and voice in present):
            yield Chore("excuse", journal.moment, name), max(grace - absence(voice), 0) if seat else 0
        elif not (seat and voice == seat.device and voice in present):
            yield Chore("lapse", journal.moment), grace


def decide(chore: Chore, journal: Journal, present: Collection[str]) -> Change | None:
    house, table = journal.house, journal.table
    match chore.kind:
        case "recount":
            return _recount(journal)
        case "seen":
            return change_notices.caught_up(house, present)
        case "host":
            return claims.settle_host(house, table, present)
        case "overdue":
            return claims.mark_overdue(chore.whose.partition(" ")[0], house)
        case "unopposed":
            return claims.grant_unopposed(chore.whose, house, table)
        case "lapse":
            return Change(steps=(Lapse(),))
        case "excuse":
            return Change(steps=(Answer(begun(table).names.index(chore.whose), True, gone=True),))
        case "move" | "cover" | "timeout":
            table = begun(table)
            move = auto_move(table, house.secret)
            if chore.kind == "move":
                return Change(None, (move,))
            return Change(
                None,
                (move,),
                (Notice("away" if chore.kind == "cover" else "timed_out", table.names[move.seat]),),
            )


def players_devices(house: House) -> Iterator[str]:
    """Those that have a seat, and those that had it earlier in the game."""
    for seat in house.seats:
        yield from (seat.device, *house.holders.get(seat.name, ()))


def _devices(house: House) -> Iterator[str]:
    return (seat.device for seat in house.seats)


def _recount(journal: Journal) -> Change:
    """Bring a house that release 1.0 stored up to date."""
    house, ledger = journal.house, journal.ledger_before
    holders = {seat.name: (seat.device,) for seat in house.seats} | house.holders
    changed = replace(journal.from_this_game(house), counted=True, holders=holders)
    return Change(changed, notices=(Notice("recounted"),) if ledger != house.ledger else ())
