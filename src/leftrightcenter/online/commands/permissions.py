"""Who may send each request. The room checks this before it decides anything.

The host runs the table. That is the owner or, while the owner is away, a player who stands in. A stand-in can do
all that keeps the evening going, and nothing that destroys.
"""

from collections.abc import Collection
from typing import assert_never

from leftrightcenter.engine.errors import GameError
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.commands import claims, debts, play, split_votes
from leftrightcenter.online.connection import Connection
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.schema import TableConfig, owner_only
from leftrightcenter.table.table import begun


def require(request: wire.Request, sender: Connection, journal: Journal, present: Collection[str]) -> None:
    """Refuse a request that names a moment which has passed, or whose sender may not make it."""
    config, device = journal.config, sender.device
    # The request may have been waiting when the table was locked.
    if config.locked and (refusal := sender.barred_by(journal)):
        raise refusal
    if getattr(request, "moment", journal.moment) != journal.moment:
        raise GameError("stale", "The game has moved on since then.")
    match request:
        case wire.Roll() | wire.Take():
            table = begun(journal.table)
            if device not in play.movers(config, table):
                table.require_no_offer()
                raise _not_your_turn()
        case wire.Ping() | wire.Hello() | wire.Speak() | wire.Ask() | wire.Recall() | wire.Nudge():
            pass
        case wire.Join() | wire.Claim():
            pass  # A locked table takes new seats only from its host.
        case wire.Chat(name=name):
            if not config.names_of(device):
                raise GameError("chat", "Take a seat to join the chat.")
            if name:
                _holder(name, device, config)
        case wire.React(name) | wire.AutoRoll(name) | wire.Ante(name) | wire.Cover(name):
            _holder(name, device, config)
        case wire.Bank(name, on):
            # Only a player can offer to be the one whom all settle with, but the host can also end that.
            if on or not config.is_run_by(device):
                _holder(name, device, config)
        case wire.SetAvatar(name) | wire.Untimed(name) | wire.Rename(name) | wire.Remove(name):
            if config.named(name).device != device:
                _host(device, config)
            if name == config.owner_seat and isinstance(request, wire.Rename | wire.Remove):
                _owner(device, config)
        case wire.Undo():
            table = begun(journal.table)
            if table.before and device not in play.undoers(config, table, present):
                raise _not_your_turn()
        case wire.Propose():
            split_votes.seat_of(device, config, begun(journal.table), present)
        case wire.Answer():
            _voice(request, device, journal, present)
        case wire.HandOver(claimant):
            if device not in claims.deciders(claimant, config, present):
                raise _host_only()
        case wire.Mark():
            if any(device not in debts.markers(mark, config) for mark in debts.meant(request, journal)):
                raise GameError(
                    "debt",
                    "Only the table’s owner can mark a debt, or whoever is owed, from their own device.",
                )
        case wire.RollFor():
            table = begun(journal.table)
            for_host = table.names[table.seat_to_move()] in config.names_of(config.host)
            if not (for_host and config.names_of(device)):
                _host(device, config)
        case wire.Start() | wire.Declare() | wire.Finish() | wire.CallOff() | wire.MakeHost():
            _host(device, config)
        case wire.AddBot() | wire.Reseat() | wire.Arrange() | wire.Configure():
            _host(device, config)  # Only the owner may drop the score of a match, which `configure` checks.
        case wire.Clear() | wire.Delete():
            _owner(device, config)
        case wire.MakeOwner():
            if not sender.operator:
                raise GameError("host", "Only whoever runs the server can do that.")
        case _:
            assert_never(request)


def _holder(name: str, device: str, config: TableConfig) -> None:
    if config.named(name).device != device:
        raise _not_yours()


def _host(device: str, config: TableConfig) -> None:
    if not config.is_run_by(device):
        raise _host_only()


def _owner(device: str, config: TableConfig) -> None:
    if device != config.owner:
        raise owner_only()


def _voice(request: wire.Answer, device: str, journal: Journal, present: Collection[str]) -> None:
    """The device that plays a seat may always refuse, even if only another device may agree for that seat."""
    config, table = journal.config, begun(journal.table)
    if request.seat not in range(len(table.names)):
        raise _not_yours()
    if split_votes.voices(config, table, present)[request.seat] == device:
        return
    name = table.names[request.seat]
    if name not in config.names_of(device):
        raise _not_yours()
    if request.agree:
        raise GameError(
            "turn", "Only the device that {name} played this game on can agree for that seat.", name=name
        )


def _host_only() -> GameError:
    return GameError("host", "Only the host can do that.")


def _not_yours() -> GameError:
    return GameError("turn", "That seat is not yours.")


def _not_your_turn() -> GameError:
    return GameError("turn", "It is another player's turn.")
