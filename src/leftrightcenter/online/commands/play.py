"""Deciding commands about the game. Each names the moment it is meant for, so a repeat does nothing."""

from collections.abc import Collection

from msgspec.structs import replace

from leftrightcenter.engine.errors import GameError
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.commands import ante, evenings
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.schema import Change, Notice, TableConfig
from leftrightcenter.table import steps
from leftrightcenter.table.dealer import auto_move, deal
from leftrightcenter.table.dice import Dice
from leftrightcenter.table.table import Table, begun


def movers(config: TableConfig, table: Table) -> tuple[str, ...]:
    """The devices that may make the move that is due. With real dice the host keeps score for everybody."""
    turn = table.game.turn
    if turn is None or table.offer:
        return ()
    seat = config.seat(table.names[turn])
    own = (seat.device,) if seat and seat.device else ()
    keeps_score = table.setup.plan.real_dice and not table.is_bot(turn) and config.host not in own
    return (*own, config.host) if keeps_score else own


def undoers(config: TableConfig, table: Table, present: Collection[str]) -> tuple[str, ...]:
    """The devices that may undo the last roll: those that could have made it, allowing for renames since.

    Only the owner may take back a stake or a prize without the device that won it being there.
    """
    if not (before := table.before):
        return ()
    if before.setup.number == table.setup.number:
        before = replace(before, names=table.names)
    devices = (config.host,) if before.declared else movers(config, before)
    if all(config.dealt_to(name) in ("", *present) for name in _gainers(table, before)):
        return devices
    return tuple(device for device in devices if device == config.owner)


def decide(command: wire.PlayCommand, device: str, journal: Journal, dice: Dice) -> Change:
    config, table = journal.config, begun(journal.table)
    if isinstance(command, wire.Roll):
        return Change(None, (_roll(command, table, journal.dice(dice)),))
    step, match = _step(command, device, config, table), table.ledger.match
    covers = tuple(mark.debt for mark in table.covers_to_undo) if type(step) is steps.Undo else ()
    notices = (Notice("uncovered", debts=covers),) if covers else ()
    drops_game = type(step) is steps.CallOff or (type(step) is steps.Undo and table.undo_drops_game)
    if drops_game and match and 0 < match.played == match.length - 1:
        # This game was to end the match, so a change of its length has dropped no score. Nor may it now.
        return Change(replace(config, plan=replace(config.plan, match=match.length)), (step,), notices)
    return Change(None, (step,), notices)


def start(journal: Journal, present: Collection[str], dice: Dice, now: float, utc_offset: int) -> Change:
    config, last, plan = journal.config, journal.table, journal.config.plan
    if journal.running:
        raise GameError("phase", "The next game cannot begin until this one is over.")
    seats = ante.dealt_in(config, present)
    out = [seat.name for seat in config.seats if seat not in seats]
    if out and len(seats) < plan.rules.fewest_players:
        raise GameError("players", "Too few players are in. Waiting for: {names}.", names=", ".join(out))
    if plan.starter in out:
        plan = replace(plan, first="next", starter="")
    ledger = journal.ledger
    begin = deal(last, [seat.player for seat in seats], plan, dice)
    opening = evenings.opening(journal, now, utc_offset)
    reversible = last is not None and not opening and _stays_reversible(last, config)
    holders, former = (
        {name: devices for name, devices in each.items() if name in ledger.played}
        for each in (config.holders, config.former)
    )
    holders |= {seat.name: (seat.device,) for seat in config.seats}
    changed = replace(config, plan=config.plan.following(), holders=holders, former=former, secret="")
    if reversible:
        changed = journal.with_snapshot_remade(changed)
    else:
        changed = journal.with_snapshot_at(changed, journal.seq + 1, ledger)
    notices = tuple(Notice("sits_out", name) for name in ante.left_out(config, present))
    if opening and ledger.tonight.games:
        notices = (Notice("evening"), *[Notice("banker")] * bool(ledger.banker), *notices)
    made = (begin, opening) if opening else (begin,)
    return Change(ante.renewed(changed, now), made, notices, reversible=reversible)


def _stays_reversible(last: Table, config: TableConfig) -> bool:
    """Whether the last game's winning roll, which may have been mistyped, can be undone once the next has begun.

    With a random start for a stake or prize, the undo would be a way to cancel an unwelcome draw. And if a seat
    has changed devices, the new device would speak for it in a game that it never played.
    """
    plan = config.plan
    moved = (seat.device != config.dealt_to(seat.name) for seat in config.seats if seat.name in last.names)
    return (
        bool(last.before)
        and not (plan.for_something and plan.first == "random")
        and not (last.plan.for_something and any(moved))
    )


def _roll(command: wire.Roll, table: Table, dice: Dice) -> steps.Move:
    faces, pips = command.faces, command.pips
    if table.setup.plan.real_dice:
        seat = table.seat_to_move()
        return steps.Roll(seat, faces or "") if pips is None else steps.Throw(seat, pips)
    if faces is not None or pips is not None or table.game.phase == "wild":
        raise GameError("phase", "The game is waiting for a different kind of move.")
    return auto_move(table, dice)


def _step(command: wire.PlayCommand, device: str, config: TableConfig, table: Table) -> steps.Step:
    match command:
        case wire.Take(source=source):
            return steps.Take(table.seat_to_move(), source)
        case wire.Declare(seat=seat):
            return steps.Declare(seat)
        case wire.Undo():
            return steps.Undo()
        case wire.Answer(seat=seat, agree=agree):
            return steps.Answer(seat, agree)
        case wire.Clear():
            return steps.Clear(config.display_name(device))
    if table.binding:
        raise GameError(
            "phase", "A game for stakes or a prize ends early only by a split, once any die has been drawn."
        )
    return steps.CallOff()


def _gainers(table: Table, before: Table) -> list[str]:
    """The players from whom an undo would take money, or a win that is for something."""
    new, old, unit = table.ledger, before.ledger, before.plan.unit
    if new.games == old.games or not before.plan.for_something:
        return []
    tallies = [(new.wins, old.wins), *([(new.net(unit), old.net(unit))] if unit else [])]
    return [name for now, earlier in tallies for name in now if now[name] > earlier.get(name, 0)]
