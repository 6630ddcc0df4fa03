"""Deciding commands about the game. Each names the moment it is meant for, so a repeat does nothing."""

from collections.abc import Collection

from msgspec.structs import replace

from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.prospects import Outlook
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.commands import split_votes
from leftrightcenter.online.commands.change_notices import sitting_out
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.schema import Change, Notice, TableConfig
from leftrightcenter.table import steps
from leftrightcenter.table.dealer import auto_move, deal
from leftrightcenter.table.dice import Dice
from leftrightcenter.table.ledger import Ledger
from leftrightcenter.table.table import Table, begun


def require_moment(meant: int, moment: int) -> None:
    if meant != moment:
        raise GameError("stale", "The game has moved on since then.")


def movers(config: TableConfig, table: Table) -> tuple[str, ...]:
    """The devices that may make the move that is due. With real dice the host keeps score for everybody."""
    turn = table.game.turn
    if turn is None or table.offer:
        return ()
    seat = config.seat(table.names[turn])
    own = (seat.device,) if seat and seat.device else ()
    keeps_score = table.setup.plan.real_dice and not table.is_bot(turn) and config.host not in own
    return (*own, config.host) if keeps_score else own


def undoers(config: TableConfig, table: Table) -> tuple[str, ...]:
    """The devices that may undo the last roll: those that could have made it, allowing for renames since."""
    before = table.before
    if before and before.setup.number == table.setup.number:
        before = replace(before, names=table.names)
    return movers(config, before) if before else ()


def decide(
    command: wire.PlayCommand, device: str, journal: Journal, present: Collection[str], dice: Dice
) -> Change:
    require_moment(command.moment, journal.moment)
    if type(command) is wire.Start:
        journal.config.require_host(device)
        return _start(journal, present, dice)
    return Change(
        None, (_step(command, device, journal.config, begun(journal.table), present, journal.dice(dice)),)
    )


def propose(
    command: wire.Propose, outlook: Outlook | None, device: str, journal: Journal, present: Collection[str]
) -> Change:
    require_moment(command.moment, journal.moment)
    return Change(
        steps=(
            split_votes.offer(command.kind, outlook, device, journal.config, begun(journal.table), present),
        )
    )


def _start(journal: Journal, present: Collection[str], dice: Dice) -> Change:
    config, last, plan = journal.config, journal.table, journal.config.plan
    if last and not last.over:
        raise GameError("phase", "The next game cannot begin until this one is over.")
    out = sitting_out(config, present)
    players = [player for player in config.players if player.name not in out]
    if out and len(players) < plan.rules.fewest_players:
        raise GameError(
            "players",
            "{name} has not seen the new stake; wait for them, or put it back as it was.",
            name=out[0],
        )
    if plan.starter in out:
        plan = replace(plan, first="next", starter="")
    ledger = last.ledger if last else Ledger()
    holders = {name: devices for name, devices in config.holders.items() if name in ledger.played}
    begin = deal(last, players, plan, dice)
    # The previous game's winning roll may have been mistyped, so it can still be undone. The exception is a
    # random start for a stake or prize, where the undo would be a way to cancel an unwelcome draw.
    reversible = bool(last and last.before and not (plan.for_something and plan.first == "random"))
    since = journal.seq + 1
    config = replace(
        journal.with_snapshot_here(config)
        if reversible
        else replace(config, since=since, ledger=ledger, news=journal.news_before(since)),
        plan=config.plan.following(),
        holders=holders | {seat.name: (seat.device,) for seat in config.seats},
        counted=True,
        secret="",
    )
    return Change(config, (begin,), tuple(Notice("sits_out", name) for name in out), reversible=reversible)


def _step(
    command: wire.PlayCommand,
    device: str,
    config: TableConfig,
    table: Table,
    present: Collection[str],
    dice: Dice,
) -> steps.Step:
    match command:
        case wire.Roll(faces=faces, pips=pips):
            seat = _actor(table, device, config)
            if table.setup.plan.real_dice:
                return steps.Roll(seat, faces or "") if pips is None else steps.Throw(seat, pips)
            if faces is not None or pips is not None or table.game.phase == "wild":
                raise GameError("phase", "The game is waiting for a different kind of move.")
            return auto_move(table, dice)
        case wire.Take(source=source):
            return steps.Take(_actor(table, device, config), source)
        case wire.Undo():
            if table.before and device not in undoers(config, table):
                raise _not_your_turn()
            return steps.Undo()
        case wire.Answer(seat=seat, agree=agree):
            return split_votes.answer(seat, agree, device, config, table, present)
    config.require_host(device)
    if isinstance(command, wire.Clear):
        return steps.Clear(config.display_name(device))
    if table.binding:
        raise GameError(
            "phase", "A game for stakes or a prize ends early only by a split, once any die has been drawn."
        )
    return steps.CallOff()


def _actor(table: Table, device: str, config: TableConfig) -> int:
    """The seat whose move it is, if `device` may make it."""
    if device not in movers(config, table):
        table.require_no_offer()
        raise _not_your_turn()
    return table.seat_to_move()


def _not_your_turn() -> GameError:
    return GameError("turn", "It is another player's turn.")
