"""Deciding commands about people and seats. A refusal raises GameError, and None means nothing to do."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.rules import MAX_PLAYERS
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.commands.split_votes import not_yours
from leftrightcenter.online.log.schema import Change, Notice, Seat, TableConfig, locked_out
from leftrightcenter.table.dice import Dice
from leftrightcenter.table.ledger import renamed
from leftrightcenter.table.names import bot_name, clean_name, find_name, nobody_called
from leftrightcenter.table.steps import Rename
from leftrightcenter.table.table import Table

BOT_NAMES = (
    "Bolt", "Pixel", "Gizmo", "Turbo", "Nova", "Ziggy", "Cosmo", "Tofu", "Bingo", "Mango",
    "Radar", "Disco", "Pogo", "Laser", "Tango", "Orbit", "Kiwi", "Zigzag", "Sonar", "Yoyo",
)  # fmt: skip
MAX_STANDINGS = 200


def decide(command: wire.SeatCommand, device: str, config: TableConfig, table: Table | None) -> Change | None:
    match command:
        case wire.Join(name, look):
            return _join(name, look, device, config, table)
        case wire.SetAvatar(name, look):
            seat = _own_or_as_host(name, device, config)
            if look != seat.look and look in _looks_in_use(seat, config):
                raise GameError("name", "Somebody else has that picture; choose another.")
            return Change(with_seat(config, replace(seat, look=look)))
        case wire.AutoRoll(name, on):
            return Change(with_seat(config, replace(own_seat(name, device, config), auto=on)))
        case wire.Untimed(name, on):
            return Change(with_seat(config, replace(_own_or_as_host(name, device, config), untimed=on)))
        case wire.Remove(name):
            return _remove(_own_or_as_host(name, device, config), device, config)
        case wire.Rename(name, to):
            return _rename(_own_or_as_host(name, device, config), clean_name(to), config, table)
    config.require_host(device)
    match command:
        case wire.AddBot(named):
            taken = names_in_use(config, table) + [
                name for name, devices in config.holders.items() if any(devices)
            ]
            own = (
                Seat(name, look=look)
                for look, name in enumerate(BOT_NAMES)
                if named and not find_name(name, taken)
            )
            return _add(next(own, None) or Seat(bot_name(taken), look=_unused_look(config)), config, table)
        case wire.Reseat(name, place):
            seats = [seat for seat in config.seats if seat.name != name]
            seats.insert(min(max(place, 0), len(seats)), _seat(name, config))
            return Change(replace(config, seats=tuple(seats)))
        case wire.MakeHost(name):
            if not (seat := _seat(name, config)).device:
                raise GameError("host", "A bot cannot be the host.")
            return Change(
                replace(config, host=seat.device, owner="" if seat.device == config.owner else config.owner),
                notices=(Notice("host", name),),
            )


def arrange(order: Sequence[int] | None, device: str, config: TableConfig, dice: Dice) -> Change:
    """Reorder the seats, or shuffle them if `order` is None."""
    config.require_host(device)
    places = range(len(config.seats))
    if order is None:
        order = sorted(places, key=lambda place: dice(f"seat {place}"))
    if not set(order) <= set(places):
        raise GameError("players", "The seats have changed since then; put them in order again.")
    seats = tuple(config.seats[place] for place in dict.fromkeys((*order, *places)))
    return Change(
        replace(config, seats=seats),
        notices=(Notice("reseated", text=", ".join(seat.name for seat in seats)),),
    )


def names_in_use(config: TableConfig, table: Table | None) -> list[str]:
    """The names of all seats and of the running game's players, since one who has left is still in that game."""
    return [seat.name for seat in config.seats] + list(table.names if table and not table.over else ())


def is_bot(name: str, config: TableConfig, table: Table | None) -> bool:
    seat = config.seat(name)
    return not seat.device if seat else bool(table and table.is_bot(table.names.index(name)))


def with_seat(config: TableConfig, new: Seat) -> TableConfig:
    if config.seat(new.name):
        return replace(config, seats=tuple(new if seat.name == new.name else seat for seat in config.seats))
    if len(config.seats) >= MAX_PLAYERS:
        raise GameError("full", "All 40 seats are taken, but you can watch.")
    look = _unused_look(config) if new.look in _looks_in_use(new, config) else new.look
    return replace(config, seats=(*config.seats, replace(new, look=look)))


def given_to(kind: Literal["handed", "took_up"], name: str, device: str, config: TableConfig) -> Notice:
    """Build the notice that says whose device now plays `name`. `config` is the one from before the change."""
    return Notice(kind, name, config.display_name(device), to_host=device == config.host, device=device)


def _seat(name: str, config: TableConfig) -> Seat:
    seat = config.seat(name)
    if seat is None:
        raise nobody_called(name)
    return seat


def own_seat(name: str, device: str, config: TableConfig) -> Seat:
    if (seat := _seat(name, config)).device != device:
        raise not_yours()
    return seat


def _looks_in_use(seat: Seat, config: TableConfig) -> set[int]:
    """Return the pictures in use by seats of the same kind as `seat`: people or bots."""
    return {other.look for other in config.seats if bool(other.device) == bool(seat.device)}


def _unused_look(config: TableConfig) -> int:
    return min(set(range(MAX_PLAYERS + 1)) - {seat.look for seat in config.seats})


def _own_or_as_host(name: str, device: str, config: TableConfig) -> Seat:
    if (seat := _seat(name, config)).device != device:
        config.require_host(device)
    return seat


def _taken(name: str, code: str = "name") -> GameError:
    return GameError(code, 'The name "{name}" is taken; choose a different one.', name=name)


def _add(seat: Seat, config: TableConfig, table: Table | None) -> Change:
    known = table.ledger.played if table else {}
    # A returning player continues their own row of the standings.
    name = find_name(seat.name, known)
    # Whoever has a seat, or is in the running game, is about to need a row.
    if name is None and len({*known, *names_in_use(config, table)}) >= MAX_STANDINGS:
        raise GameError("full", "The standings have no room for another name; the host can clear them.")
    seat = replace(seat, name=name or seat.name)
    notices = [Notice("joined", seat.name)]
    if name and seat.device and seat.device not in config.holders.get(name, ()):
        notices.append(given_to("took_up", name, seat.device, config))
    return Change(with_seat(config, seat), notices=tuple(notices))


def _join(
    text: str, look: int | None, device: str, config: TableConfig, table: Table | None
) -> Change | None:
    name = clean_name(text)
    in_use = names_in_use(config, table)
    name = find_name(name, [*in_use, *(table.ledger.played if table else ())]) or name
    if name in config.names_of(device):
        return None  # a double tap, or a message sent again
    if config.locked and device != config.host:
        raise locked_out()
    if name in in_use:
        raise _taken(name, "name" if is_bot(name, config, table) else "taken")
    look = _unused_look(config) if look is None else look
    return _add(Seat(name, device, look=look, shared=bool(config.display_name(device))), config, table)


def _rename(seat: Seat, to: str, config: TableConfig, table: Table | None) -> Change | None:
    name = seat.name
    if to == name:
        return None
    lines = [*table.ledger.played, *table.names] if table else []
    if existing := find_name(
        to, (other for other in (*names_in_use(config, table), *lines) if other != name)
    ):
        raise _taken(existing)
    plan = config.plan
    holders = {other: devices for other, devices in config.holders.items() if other != name}
    config = replace(
        config,
        seats=tuple(replace(other, name=to) if other == seat else other for other in config.seats),
        plan=replace(plan, starter=to) if plan.starter == name else plan,
        claims=dict(zip(config.claims, renamed(config.claims.values(), name, to), strict=True)),
        holders=holders | {to: config.holders.get(name, (seat.device,))},
    )
    return Change(config, (Rename(name, to),) if table else (), (Notice("renamed", name, to),))


def _remove(seat: Seat, device: str, config: TableConfig) -> Change:
    plan, admitted = config.plan, config.admitted
    if plan.starter == seat.name:
        plan = replace(plan, first="next", starter="")
    if admitted and seat.device != device:
        admitted = tuple(other for other in admitted if other != seat.device)
    seats = tuple(other for other in config.seats if other != seat)
    config = replace(config, seats=seats, plan=plan, admitted=admitted)
    return Change(
        config, notices=(Notice("left", seat.name, device=seat.device if seat.device != device else ""),)
    )
