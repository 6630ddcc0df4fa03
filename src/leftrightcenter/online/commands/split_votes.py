"""Decides which device answers for each seat when a split is offered."""

from collections.abc import Collection

from leftrightcenter.engine.errors import GameError
from leftrightcenter.online.log.schema import TableConfig
from leftrightcenter.table.table import Table


def voices(config: TableConfig, table: Table, present: Collection[str]) -> tuple[str, ...]:
    """Return, for each seat, the device that may agree to a split, or "" for a bot.

    A device that takes over a seat gets no vote for it while the seat's original player is still connected. A
    device that also plays another seat is a rival, and never gets the vote of a seat that it took over.
    """

    def voice(name: str) -> str:
        seat = config.seat(name)
        dealt, *later = config.holders.get(name) or [seat.device if seat else ""]
        others = [other for other in config.seats if other.name != name and other.name in table.names]
        # Seats that began the game on one device are not rivals, so a replacement device can vote for them all.
        rivals = {other.device for other in others if config.holders.get(other.name, ())[:1] != (dealt,)}
        later = [device for device in later if device not in rivals]
        devices = [*later, dealt] if any(other.device == dealt for other in others) else [dealt, *later]
        return next((device for device in devices if device in present), [dealt, *later][-1])

    return tuple("" if table.is_bot(seat) else voice(name) for seat, name in enumerate(table.names))


def seat_of(device: str, config: TableConfig, table: Table, present: Collection[str]) -> int:
    """The seat in whose name `device` may offer a split."""
    speaking = voices(config, table, present)
    if device not in speaking:
        raise GameError("split", "Only a person who is playing can offer a split.")
    return speaking.index(device)
