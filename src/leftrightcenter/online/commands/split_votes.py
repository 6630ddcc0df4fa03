"""Whose word counts for a seat when a split is offered."""

from collections.abc import Collection

from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.prospects import Outlook
from leftrightcenter.online.log.schema import TableConfig
from leftrightcenter.table import steps
from leftrightcenter.table.table import Table, proposal


def voices(config: TableConfig, table: Table, present: Collection[str]) -> tuple[str, ...]:
    """A device for each seat, or "". Taking over a seat gives no say in a split while its player is still here.

    Nor does it ever give one to a device that plays another seat, which is a rival.
    """

    def voice(name: str) -> str:
        seat = config.seat(name)
        dealt, *later = config.holders.get(name) or [seat.device if seat else ""]
        others = {other.device for other in config.seats if other.name != name and other.name in table.names}
        # Seats that were dealt on one device are no rivals for whichever takes its place.
        rivals = {
            other.device
            for other in config.seats
            if other.name in table.names
            and other.name != name
            and config.holders.get(other.name, ())[:1] != (dealt,)
        }
        later = [device for device in later if device not in rivals]
        devices = [*later, dealt] if dealt in others else [dealt, *later]
        return next((device for device in devices if device in present), [dealt, *later][-1])

    return tuple("" if table.is_bot(seat) else voice(name) for seat, name in enumerate(table.names))


def offer(
    kind: steps.SplitKind,
    outlook: Outlook | None,
    device: str,
    config: TableConfig,
    table: Table,
    present: Collection[str],
) -> steps.Propose:
    speaking = voices(config, table, present)
    if device not in speaking:
        raise GameError("split", "Only a person who is playing can offer a split.")
    return proposal(table, speaking.index(device), kind, outlook)


def answer(
    seat: int, agree: bool, device: str, config: TableConfig, table: Table, present: Collection[str]
) -> steps.Answer:
    """Whoever plays a seat may refuse, even where another's word is needed to agree."""
    speaks = 0 <= seat < len(table.names) and voices(config, table, present)[seat] == device
    plays = 0 <= seat < len(table.names) and table.names[seat] in config.names_of(device)
    if not (speaks or plays):
        raise not_yours()
    if agree and not speaks:
        raise GameError(
            "turn",
            "Only the device that {name} played this game on can agree for that seat.",
            name=table.names[seat],
        )
    return steps.Answer(seat, agree)


def not_yours() -> GameError:
    return GameError("turn", "That seat is not yours.")
