"""Moves seats, the host's role and the table itself from one device to another.

The table changes its owner only with the consent of the owner, or of whoever runs the server. Whatever else has
left the owner's device is lent, and comes back when that device arrives.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from leftrightcenter.engine.errors import GameError
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.commands.seats import given_to, latest, with_former, with_seat
from leftrightcenter.online.log.schema import Change, Notice, Seat, TableConfig


def decide(command: wire.MakeHost | wire.MakeOwner, device: str, config: TableConfig) -> Change:
    if isinstance(command, wire.MakeOwner) or device == config.owner:
        return name_owner(command.name, config)
    return pass_role(_device_of(command.name, config), config)


def name_owner(name: str, config: TableConfig) -> Change:
    """Give the table to the device that holds this seat."""
    device = _device_of(name, config)
    if device == config.owner:
        return Change(config)
    return Change(replace(config, owner=device, host=device, lent=()), notices=(Notice("owner", name),))


def pass_role(device: str, config: TableConfig) -> Change:
    """Make `device` the host."""
    notices = (Notice("host", config.display_name(device)),) if device != config.host else ()
    return Change(replace(config, host=device), notices=notices)


def hand_over(names: Sequence[str], device: str, config: TableConfig, *, by_owner: bool = False) -> Change:
    """Move seats to `device`. If the owner's own is among them, they are lent, unless the owner is granting it."""
    own, notices = config.owner_seat, list[Notice]()
    if own in names and not config.lent:
        config = replace(config, lent=tuple(dict.fromkeys((own, *names))))
    for name in names:
        hosting = name == config.display_name(config.host)
        config, notice = _move_seat(name, device, config)
        notices.append(notice)
        if hosting and not (by_owner and name == own):
            config = replace(config, host=device)
            notices.append(Notice("host", name))
    change = name_owner(own, config) if by_owner and own in names else Change(config)
    return replace(change, notices=(*notices, *change.notices))


def return_to_owner(config: TableConfig) -> Change:
    """Give the owner's device its seats and the host's role back."""
    notices = []
    for name in config.lent:
        if config.named(name).device != config.owner:
            config, notice = _move_seat(name, config.owner, config)
            notices.append(Notice("returned", name) if name == config.owner_seat else notice)
    change = pass_role(config.owner, replace(config, lent=()))
    return replace(change, notices=(*notices, *change.notices))


def _move_seat(name: str, device: str, config: TableConfig) -> tuple[TableConfig, Notice]:
    """The new device has agreed to nothing. A player who has left the running game gets a seat again."""
    seat, earlier = config.seat(name) or Seat(name), config.holders.get(name, ())
    shared = bool(config.own_seat_of(device))
    returning = earlier[:1] == (device,) and not config.names_of(device)
    notice = Notice("returned", name) if returning else given_to("handed", name, device, config)
    config = with_seat(with_former(config, seat), replace(seat, device=device, shared=shared, agreed=None))
    return replace(config, holders=config.holders | {name: latest((*earlier, device))}), notice


def _device_of(name: str, config: TableConfig) -> str:
    if not (device := config.named(name).device):
        raise GameError("host", "A bot cannot be the host or the owner.")
    return device
