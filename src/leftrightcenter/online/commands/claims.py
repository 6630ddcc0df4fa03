"""Getting a seat, or the host's role, back on another device. Nobody may be trapped, and nothing goes unsaid."""

from collections.abc import Collection

from msgspec.structs import replace

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.engine.rules import MAX_PLAYERS
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.commands.seats import given_to, is_bot, names_in_use, with_seat
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.schema import Change, House, Notice, Seat, locked_out
from leftrightcenter.table.names import find_name, nobody_called
from leftrightcenter.table.table import Table

MAX_CLAIMS = MAX_PLAYERS  # as when a whole family's browsers have been wiped


def decide(
    command: wire.Claim | wire.HandOver,
    device: str,
    house: House,
    table: Table | None,
    present: Collection[str],
) -> Change | None:
    if isinstance(command, wire.Claim):
        return _claim(command.name, device, house, table)
    claimant = command.device
    if device not in deciders(claimant, house, present):
        house.require_host(device)
    if claimant not in house.claims:
        return None
    seat = house.seat(house.claims[claimant])
    if command.allow and device == claimant and seat and seat.device != device and seat.device in present:
        raise GameError(
            "name", "{name} is still connected; close the page on that device first.", name=seat.name
        )
    if not command.allow:
        return _refuse(claimant, house)
    if seat and seat.device == device:  # whoever gives their own seat away gives up its voice too
        earlier = tuple(other for other in house.holders.get(seat.name, ()) if other != device)
        house = replace(house, holders=house.holders | {seat.name: earlier})
    return _grant(claimant, house, table)


def knock(text: str, device: str, house: House, table: Table | None) -> Change | None:
    """A claim from outside a locked table, which is asked again and again until it is decided."""
    name = _claimable(text, house, table)
    if name is None:
        raise locked_out()
    if device in house.refused:  # it is told so once, and may then ask afresh
        return Change(
            replace(house, refused={other: seat for other, seat in house.refused.items() if other != device})
        )
    return _claim(name, device, house, table)


def answer_knock(device: str, journal: Journal, text: str) -> GameError:
    house = journal.house
    if device in house.claims or journal.admits(device):  # it may have been granted meanwhile
        return GameError("claimed", "This table is locked. It has been asked for your seat; wait a moment.")
    return GameError(
        "refused",
        "The table has not handed over the seat of {name}.",
        name=find_name(text, (seat.name for seat in house.seats)) or excerpt(text),
    )


def deciders(claimant: str, house: House, present: Collection[str]) -> list[str]:
    """The host and whoever has the seat; and everybody with a seat, if the host is away or has not answered."""
    anybody = claimant in house.claims and (house.host not in present or claimant in house.overdue)
    seated = (seat.device for seat in house.seats if anybody or seat.name == house.claims.get(claimant))
    return list(dict.fromkeys([house.host, *(device for device in seated if device and device != claimant)]))


def mark_overdue(claimant: str, house: House) -> Change:
    notice = Notice("overdue", house.claims[claimant])
    return Change(replace(house, overdue=(*house.overdue, claimant)), notices=(notice,))


def settle_host(house: House, table: Table | None, present: Collection[str]) -> Change | None:
    """The role goes back to its owner, or from an absent host to a seated person, or else to one who claims a seat."""
    if house.owner in present:
        return _pass_role(replace(house, owner=""), house.owner)
    if house.host in present:
        return None
    if here := next((seat.device for seat in house.seats if seat.device in present), None):
        return _pass_role(replace(house, owner=house.owner or house.host), here)
    claimant = next((device for device in house.claims if device in present), None)
    return grant_unopposed(claimant, house, table) if claimant else None


def is_unopposed(claimant: str, house: House, present: Collection[str]) -> bool:
    """Whether only the host could decide, and it is the host's own seat, as when its phone is lost but still online."""
    others = any(seat.device in present and seat.device != house.host for seat in house.seats)
    own = house.claims[claimant] in house.names_of(house.host)
    return own and claimant in present and house.admitted is None and not others


def grant_unopposed(claimant: str, house: House, table: Table | None) -> Change:
    """A device that is believed to be the lost one gets all of its seats."""
    lost = house.seat(house.claims[claimant])
    if not lost and len(house.seats) >= MAX_PLAYERS:
        return _refuse(claimant, house)
    change = _grant(claimant, house, table)
    for name in house.names_of(lost.device) if lost and lost.device != claimant else ():
        if change.house and name != house.claims[claimant]:
            more = _hand(name, claimant, change.house)
            change = replace(more, notices=change.notices + more.notices)
    return change


def _claimable(text: str, house: House, table: Table | None) -> str | None:
    name = find_name(text, names_in_use(house, table))
    return None if name is None or is_bot(name, house, table) else name


def _claim(text: str, device: str, house: House, table: Table | None) -> Change | None:
    name = _claimable(text, house, table)
    if name is None:
        raise nobody_called(text)
    if name == house.claims.get(device) or name in house.names_of(device):
        return None
    house = _without(device, house)
    return Change(
        replace(house, claims=_latest(house.claims | {device: name})), notices=(Notice("claim", name),)
    )


def _grant(claimant: str, house: House, table: Table | None) -> Change:
    name = _claimable(house.claims[claimant], house, table)  # the seats may have changed since
    return _hand(name, claimant, _without(claimant, house)) if name else _refuse(claimant, house)


def _hand(name: str, device: str, house: House) -> Change:
    seat, earlier = house.seat(name) or Seat(name), house.holders.get(name, ())
    shared = bool(house.called(device))
    notices = [
        Notice("returned", name)
        if earlier[:1] == (device,) and not shared
        else given_to("handed", name, device, house)
    ]
    holders = house.holders | {name: tuple(dict.fromkeys((*earlier, device)))[-MAX_CLAIMS:]}
    changed = replace(with_seat(house, replace(seat, device=device, shared=shared)), holders=holders)
    # The role goes with the name by which its holder was known.
    if house.owner and name == house.called(house.owner):
        changed = replace(changed, owner=device)
    if name == house.called(house.host):
        changed = replace(changed, host=device)
        notices.append(Notice("host", name))
    return Change(changed, notices=tuple(notices))


def _refuse(claimant: str, house: House) -> Change:
    name = house.claims[claimant]
    refused = _latest(house.refused | {claimant: name})
    return Change(replace(_without(claimant, house), refused=refused), notices=(Notice("refused", name),))


def _pass_role(house: House, device: str) -> Change:
    return Change(replace(house, host=device), notices=(Notice("host", house.called(device)),))


def _without(claimant: str, house: House) -> House:
    claims = {device: name for device, name in house.claims.items() if device != claimant}
    return replace(
        house, claims=claims, overdue=tuple(device for device in house.overdue if device in claims)
    )


def _latest(claims: dict[str, str]) -> dict[str, str]:
    return dict(list(claims.items())[-MAX_CLAIMS:])
