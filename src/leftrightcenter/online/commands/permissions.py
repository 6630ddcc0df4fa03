"""Who may send each request. The room checks this before it decides anything.

The host runs the table. That is the owner or, while the owner is away, a player who stands in. A stand-in can do
all that keeps the evening going, and nothing that destroys.
"""

from collections.abc import Callable, Collection
from typing import Any

from msgspec import Struct

from leftrightcenter.engine.errors import GameError
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.commands import claims, debts, play, split_votes
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.schema import owner_only
from leftrightcenter.table.table import begun


class Sender(Struct, frozen=True, gc=False):
    """Who has sent a request, and the table as it stands."""

    device: str
    operator: bool
    journal: Journal
    present: Collection[str]


Role = Callable[[Any, Sender], None]
"""Raises GameError unless the sender has the role for this request."""


def anyone(_request: object, _sender: Sender) -> None:
    pass


def seated(request: wire.Chat, sender: Sender) -> None:
    if not sender.journal.config.names_of(sender.device):
        raise GameError("chat", "Take a seat to join the chat.")
    if request.name:
        holder(request, sender)


def holder(
    request: wire.Chat | wire.React | wire.AutoRoll | wire.Ante | wire.Cover | wire.Bank, sender: Sender
) -> None:
    if sender.journal.config.named(request.name).device != sender.device:
        raise _not_yours()


def holder_or_host(
    request: wire.SetAvatar | wire.Untimed | wire.Rename | wire.Remove, sender: Sender
) -> None:
    if sender.journal.config.named(request.name).device != sender.device:
        host(request, sender)


def holder_or_host_but_for_owner(request: wire.Rename | wire.Remove, sender: Sender) -> None:
    holder_or_host(request, sender)
    if request.name == sender.journal.config.owner_seat:
        owner(request, sender)


def mover(_request: object, sender: Sender) -> None:
    table = begun(sender.journal.table)
    if sender.device not in play.movers(sender.journal.config, table):
        table.require_no_offer()
        raise _not_your_turn()


def undoer(_request: object, sender: Sender) -> None:
    table = begun(sender.journal.table)
    if table.before and sender.device not in play.undoers(sender.journal.config, table, sender.present):
        raise _not_your_turn()


def proposer(_request: object, sender: Sender) -> None:
    split_votes.seat_of(sender.device, sender.journal.config, begun(sender.journal.table), sender.present)


def voice(request: wire.Answer, sender: Sender) -> None:
    """The device that plays a seat may always refuse, even if only another device may agree for that seat."""
    config, table = sender.journal.config, begun(sender.journal.table)
    if request.seat not in range(len(table.names)):
        raise _not_yours()
    if split_votes.voices(config, table, sender.present)[request.seat] == sender.device:
        return
    name = table.names[request.seat]
    if name not in config.names_of(sender.device):
        raise _not_yours()
    if request.agree:
        raise GameError(
            "turn", "Only the device that {name} played this game on can agree for that seat.", name=name
        )


def decider(request: wire.HandOver, sender: Sender) -> None:
    if sender.device not in claims.deciders(request.device, sender.journal.config, sender.present):
        raise _host_only()


def creditor_or_owner(request: wire.Mark, sender: Sender) -> None:
    config = sender.journal.config
    if any(sender.device not in debts.markers(mark, config) for mark in debts.meant(request, sender.journal)):
        raise GameError(
            "debt", "Only the table’s owner can mark a debt, or whoever is owed, from their own device."
        )


def banker(request: wire.Bank, sender: Sender) -> None:
    """Only a player can offer to be the one whom all settle with, but the host can also end that."""
    if request.on or not sender.journal.config.is_run_by(sender.device):
        holder(request, sender)


def host_or_player_for_host(request: object, sender: Sender) -> None:
    config, table = sender.journal.config, begun(sender.journal.table)
    waited_for = table.names[table.seat_to_move()]
    if not (waited_for in config.names_of(config.host) and config.names_of(sender.device)):
        host(request, sender)


def host(_request: object, sender: Sender) -> None:
    if not sender.journal.config.is_run_by(sender.device):
        raise _host_only()


def owner(_request: object, sender: Sender) -> None:
    if sender.device != sender.journal.config.owner:
        raise owner_only()


def operator(_request: object, sender: Sender) -> None:
    if not sender.operator:
        raise GameError("host", "Only whoever runs the server can do that.")


ROLES: dict[type[wire.Message], Role] = {
    wire.Hello: anyone,
    wire.Ping: anyone,
    wire.Speak: anyone,
    wire.Ask: anyone,
    wire.Recall: anyone,
    wire.Join: anyone,  # A locked table takes new seats only from its host.
    wire.Claim: anyone,
    wire.Nudge: anyone,
    wire.Chat: seated,
    wire.React: holder,
    wire.AutoRoll: holder,
    wire.Ante: holder,
    wire.Cover: holder,
    wire.Bank: banker,
    wire.SetAvatar: holder_or_host,
    wire.Untimed: holder_or_host,
    wire.Rename: holder_or_host_but_for_owner,
    wire.Remove: holder_or_host_but_for_owner,
    wire.Roll: mover,
    wire.Take: mover,
    wire.Undo: undoer,
    wire.Propose: proposer,
    wire.Answer: voice,
    wire.HandOver: decider,
    wire.Mark: creditor_or_owner,
    wire.RollFor: host_or_player_for_host,
    wire.Start: host,
    wire.Declare: host,
    wire.Finish: host,
    wire.CallOff: host,
    wire.AddBot: host,
    wire.Reseat: host,
    wire.Arrange: host,
    wire.Configure: host,  # Only the owner may drop the score of a match.
    wire.MakeHost: host,
    wire.Clear: owner,
    wire.Delete: owner,
    wire.MakeOwner: operator,
}


def require(request: wire.Request, sender: Sender) -> None:
    """Refuse a request that names a moment which has passed, or whose sender lacks its role."""
    moment = sender.journal.moment
    if getattr(request, "moment", moment) != moment:
        raise GameError("stale", "The game has moved on since then.")
    ROLES[type(request)](request, sender)


def _host_only() -> GameError:
    return GameError("host", "Only the host can do that.")


def _not_yours() -> GameError:
    return GameError("turn", "That seat is not yours.")


def _not_your_turn() -> GameError:
    return GameError("turn", "It is another player's turn.")
