"""Deciding commands about people and seats. A refusal raises GameError, and None means nothing to do."""

from collections.abc import Iterable, Sequence
from typing import Literal, TypeVar

from msgspec.structs import replace

from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.rules import MAX_PLAYERS
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.commands import ante
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.schema import Change, Notice, Seat, TableConfig, locked_out
from leftrightcenter.table.dice import Dice
from leftrightcenter.table.ledger import renamed
from leftrightcenter.table.names import bot_name, clean_name, find_name, name_taken
from leftrightcenter.table.steps import Rename
from leftrightcenter.table.table import Table

BOT_NAMES = (
    "Bolt", "Pixel", "Gizmo", "Turbo", "Nova", "Ziggy", "Cosmo", "Tofu", "Bingo", "Mango",
    "Radar", "Disco", "Pogo", "Laser", "Tango", "Orbit", "Kiwi", "Zigzag", "Sonar", "Yoyo",
)  # fmt: skip
MAX_STANDINGS = 200

T = TypeVar("T")


def decide(command: wire.SeatCommand, device: str, journal: Journal, now: float) -> Change | None:
    config = journal.config
    match command:
        case wire.Join():
            return _join(command, device, journal, now)
        case wire.SetAvatar(name, look):
            seat = config.named(name)
            if look != seat.look and look in _looks_in_use(seat, config):
                raise GameError("name", "Somebody else has that picture; choose another.")
            return Change(with_seat(config, replace(seat, look=look)))
        case wire.AutoRoll(name, on):
            return Change(with_seat(config, replace(config.named(name), auto=on)))
        case wire.Untimed(name, on):
            seat = config.named(name)
            notices = (Notice("untimed", name),) if on and not seat.untimed else ()
            return Change(with_seat(config, replace(seat, untimed=on)), notices=notices)
        case wire.Remove(name):
            return _remove(config.named(name), device, config, journal.table)
        case wire.Rename(name, to):
            return _rename(config.named(name), clean_name(to), journal)
        case wire.AddBot(named):
            return _add(_new_bot(named, journal), journal)
        case wire.Reseat(name, place):
            seats = [seat for seat in config.seats if seat.name != name]
            seats.insert(min(max(place, 0), len(seats)), config.named(name))
            return Change(replace(config, seats=tuple(seats)))


def arrange(order: Sequence[int] | None, config: TableConfig, dice: Dice) -> Change:
    """Reorder the seats, or shuffle them if `order` is None."""
    places = range(len(config.seats))
    if order is None:
        order = sorted(places, key=lambda place: dice(f"seat {place}"))
    if not set(order) <= set(places):
        raise GameError("players", "The seats have changed since then; put them in order again.")
    seats = tuple(config.seats[place] for place in dict.fromkeys((*order, *places)))
    notice = Notice("reseated", text=", ".join(seat.name for seat in seats))
    return Change(replace(config, seats=seats), notices=(notice,))


def names_in_use(journal: Journal) -> list[str]:
    """The names of all seats and of the running game's players, since one who has left is still in that game."""
    return [
        *(seat.name for seat in journal.config.seats),
        *(journal.running.names if journal.running else ()),
    ]


def is_bot(name: str, journal: Journal) -> bool:
    seat, table = journal.config.seat(name), journal.table
    return not seat.device if seat else bool(table and table.is_bot(table.names.index(name)))


def with_seat(config: TableConfig, new: Seat) -> TableConfig:
    config = replace(config, removed=tuple(device for device in config.removed if device != new.device))
    if config.seat(new.name):
        return replace(config, seats=tuple(new if seat.name == new.name else seat for seat in config.seats))
    if len(config.seats) >= MAX_PLAYERS:
        raise GameError("full", "All 40 seats are taken, but you can watch.")
    look = _unused_look(config) if new.look in _looks_in_use(new, config) else new.look
    return replace(config, seats=(*config.seats, replace(new, look=look)))


def given_to(kind: Literal["handed", "took_up"], name: str, device: str, config: TableConfig) -> Notice:
    """Build the notice that says whose device now plays `name`. `config` is the one from before the change."""
    return Notice(kind, name, config.display_name(device), to_host=device == config.host, device=device)


def with_former(config: TableConfig, seat: Seat) -> TableConfig:
    """Remember that the seat's device has had it, since that device may then not mark what the seat owes."""
    devices = latest((*config.former.get(seat.name, ()), seat.device))
    return replace(config, former=config.former | {seat.name: devices}) if seat.device else config


def latest(devices: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(devices))[-MAX_STANDINGS:]


def without(mapping: dict[str, T], key: str) -> dict[str, T]:
    return {other: value for other, value in mapping.items() if other != key}


def _looks_in_use(seat: Seat, config: TableConfig) -> set[int]:
    """Return the pictures in use by seats of the same kind as `seat`: people or bots."""
    return {other.look for other in config.seats if bool(other.device) == bool(seat.device)}


def _unused_look(config: TableConfig) -> int:
    return min(set(range(MAX_PLAYERS + 1)) - {seat.look for seat in config.seats})


def _new_bot(named: bool, journal: Journal) -> Seat:
    taken = names_in_use(journal) + [name for name, devices in journal.config.holders.items() if any(devices)]
    for look, name in enumerate(BOT_NAMES):
        if named and not find_name(name, taken):
            return Seat(name, look=look)
    return Seat(bot_name(taken), look=_unused_look(journal.config))


def _add(seat: Seat, journal: Journal) -> Change:
    config, known = journal.config, journal.ledger.played
    # A returning player continues their own row of the standings.
    name = find_name(seat.name, known)
    # Whoever has a seat, or is in the running game, is about to need a row.
    if name is None and len({*known, *names_in_use(journal)}) >= MAX_STANDINGS:
        raise GameError("full", "The standings have no room for another name; the owner can clear them.")
    seat = replace(seat, name=name or seat.name)
    notices = [Notice("joined", seat.name)]
    if name and seat.device and seat.device not in config.holders.get(name, ()):
        notices.append(given_to("took_up", name, seat.device, config))
    return Change(with_seat(config, seat), notices=tuple(notices))


def _join(command: wire.Join, device: str, journal: Journal, now: float) -> Change | None:
    config, name, in_use = journal.config, clean_name(command.name), names_in_use(journal)
    name = find_name(name, [*in_use, *journal.ledger.played]) or name
    if name in config.names_of(device):
        return None  # a double tap, or a message sent again
    if config.locked and not config.is_run_by(device):
        raise locked_out()
    if name in in_use:
        raise name_taken(name, "name" if is_bot(name, journal) else "taken")
    look = _unused_look(config) if command.look is None else command.look
    seat = Seat(name, device, look=look, shared=bool(config.own_seat_of(device)))
    agrees = command.key == ante.key_of(config.plan)
    return _add(ante.agreeing(seat, config.plan, now) if agrees else seat, journal)


def _rename(seat: Seat, to: str, journal: Journal) -> Change | None:
    config, table, plan, name = journal.config, journal.table, journal.config.plan, seat.name
    if to == name:
        return None
    known = [*names_in_use(journal), *journal.ledger.played, *(table.names if table else ())]
    if existing := find_name(to, (other for other in known if other != name)):
        raise name_taken(existing)
    config = replace(
        config,
        seats=tuple(replace(other, name=to) if other == seat else other for other in config.seats),
        plan=replace(plan, starter=to) if plan.starter == name else plan,
        claims=dict(zip(config.claims, renamed(config.claims.values(), name, to), strict=True)),
        holders=without(config.holders, name) | {to: config.holders.get(name, (seat.device,))},
        former=without(config.former, name) | ({to: config.former[name]} if name in config.former else {}),
        lent=renamed(config.lent, name, to),
    )
    return Change(config, (Rename(name, to),) if table else (), (Notice("renamed", name, to),))


def _remove(seat: Seat, device: str, config: TableConfig, table: Table | None) -> Change:
    plan, removed = config.plan, config.removed
    if plan.starter == seat.name:
        plan = replace(plan, first="next", starter="")
    if by_host := seat.device not in ("", device):
        removed = latest((*removed, *filter(None, config.holders.get(seat.name, ())), seat.device))
    if table and seat.name in (*table.ledger.played, *table.names):
        config = with_former(config, seat)
    seats = tuple(other for other in config.seats if other != seat)
    lent = () if seat.name == config.owner_seat else tuple(name for name in config.lent if name != seat.name)
    config = replace(config, seats=seats, plan=plan, removed=removed, lent=lent)
    notices = [Notice("left", seat.name, device=seat.device if by_host else "")]
    if config.host != config.owner and not config.names_of(config.host):  # Only a player can stand in.
        config = replace(config, host=config.owner)
        notices.append(Notice("host", config.display_name(config.owner)))
    return Change(config, notices=tuple(notices))
