"""Deciding commands about the game. Each names the moment it is meant for, so a repeat does nothing."""

from collections.abc import Collection

from msgspec.structs import replace

from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.prospects import Outlook
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.commands import split_votes
from leftrightcenter.online.commands.change_notices import sitting_out
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.schema import Change, Contribution, House, Notice, new_secret
from leftrightcenter.table import steps
from leftrightcenter.table.dealer import auto_move, deal
from leftrightcenter.table.dice import commit_to
from leftrightcenter.table.ledger import Ledger
from leftrightcenter.table.table import Table, begun


def require_moment(meant: int, moment: int) -> None:
    if meant != moment:
        raise GameError("stale", "The game has moved on since then.")


def movers(house: House, table: Table) -> tuple[str, ...]:
    """The devices that may make the move that is due. With real dice the host keeps score for everybody."""
    turn = table.game.turn
    if turn is None or table.offer:
        return ()
    seat = house.seat(table.names[turn])
    own = (seat.device,) if seat and seat.device else ()
    keeps_score = table.setup.plan.real_dice and not table.is_bot(turn) and house.host not in own
    return (*own, house.host) if keeps_score else own


def undoers(house: House, table: Table) -> tuple[str, ...]:
    """The devices that may take back the last roll: those that could make it, whoever has been renamed since."""
    before = table.before
    if before and before.setup.number == table.setup.number:
        before = replace(before, names=table.names)
    return movers(house, before) if before else ()


def decide(
    command: wire.PlayCommand, device: str, journal: Journal, present: Collection[str], seed: bytes
) -> Change:
    require_moment(command.moment, journal.moment)
    if type(command) is wire.Start:
        journal.house.require_host(device)
        return _start(journal, present, seed)
    return Change(None, (_step(command, device, journal.house, begun(journal.table), present),))


def contribute(command: wire.Contribute, device: str, journal: Journal) -> Change | None:
    """A device's first contribution counts, and only if it came after the commitment."""
    house = journal.house
    if (
        command.commitment != commit_to(house.next_secret)
        or device in journal.contributions
        or not house.names_of(device)
    ):
        return None
    return Change(contribution=Contribution(device, command.randomness))


def propose(
    command: wire.Propose, outlook: Outlook | None, device: str, journal: Journal, present: Collection[str]
) -> Change:
    require_moment(command.moment, journal.moment)
    return Change(
        steps=(
            split_votes.offer(command.kind, outlook, device, journal.house, begun(journal.table), present),
        )
    )


def _start(journal: Journal, present: Collection[str], seed: bytes) -> Change:
    house, last, plan = journal.house, journal.table, journal.house.plan
    if last and not last.over:
        raise GameError("phase", "The next game cannot begin until this one is over.")
    out = sitting_out(house, present)
    players = [player for player in house.players if player.name not in out]
    if out and len(players) < plan.rules.fewest_players:
        raise GameError(
            "players",
            "{name} has not seen the new stake; wait for them, or put it back as it was.",
            name=out[0],
        )
    if plan.starter in out:
        plan = replace(plan, first="next", starter="")
    given = {house.called(device): randomness for device, randomness in journal.contributions.items()}
    contributions = {name: randomness for name, randomness in given.items() if name and name not in out}
    ledger = last.ledger if last else Ledger()
    holders = {name: devices for name, devices in house.holders.items() if name in ledger.played}
    begin = deal(last, players, plan, house.next_secret, contributions)
    # A mistyped winning roll can still be taken back, unless that would be a way to call off a random start.
    reversible = bool(last and last.before and not (plan.for_something and plan.first == "random"))
    since = journal.seq + 1
    house = replace(
        journal.from_this_game(house)
        if reversible
        else replace(house, since=since, ledger=ledger, news=journal.news_before(since)),
        plan=house.plan.following(),
        holders=holders | {seat.name: (seat.device,) for seat in house.seats},
        counted=True,
        secret=house.next_secret,
        next_secret=new_secret(seed, journal.seq + 1),
    )
    return Change(house, (begin,), tuple(Notice("sits_out", name) for name in out), reversible=reversible)


def _step(
    command: wire.PlayCommand, device: str, house: House, table: Table, present: Collection[str]
) -> steps.Step:
    match command:
        case wire.Roll(faces=faces, pips=pips):
            seat = _actor(table, device, house)
            if table.setup.plan.real_dice:
                return steps.Roll(seat, faces or "") if pips is None else steps.Throw(seat, pips)
            if faces is not None or pips is not None or table.game.phase == "wild":
                raise GameError("phase", "The game is waiting for a different kind of move.")
            return auto_move(table, house.secret)
        case wire.Take(source=source):
            return steps.Take(_actor(table, device, house), source)
        case wire.Undo():
            if table.before and device not in undoers(house, table):
                raise _not_your_turn()
            return steps.Undo()
        case wire.Answer(seat=seat, agree=agree):
            return split_votes.answer(seat, agree, device, house, table, present)
    house.require_host(device)
    if isinstance(command, wire.Clear):
        return steps.Clear(house.called(device))
    if table.binding:
        raise GameError(
            "phase", "A game for stakes or a prize ends early only by a split, once any die has been drawn."
        )
    return steps.CallOff()


def _actor(table: Table, device: str, house: House) -> int:
    """The seat whose move it is, if `device` may make it."""
    if device not in movers(house, table):
        table.require_no_offer()
        raise _not_your_turn()
    return table.seat_to_move()


def _not_your_turn() -> GameError:
    return GameError("turn", "It is another player's turn.")
