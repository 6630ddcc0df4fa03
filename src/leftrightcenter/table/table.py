"""A table's state, and `apply`, which checks one step and gives the next state."""

import functools
import operator
from collections.abc import Iterable

from msgspec import UNSET, Struct
from msgspec.structs import replace

from leftrightcenter.engine.errors import GameError, game_over
from leftrightcenter.engine.events import GameEvent, Started
from leftrightcenter.engine.game import Game, won_by
from leftrightcenter.engine.prospects import Outlook, Purpose
from leftrightcenter.table import events as ev
from leftrightcenter.table import splits, steps
from leftrightcenter.table.amendments import Chain, Link, since
from leftrightcenter.table.dice import check_secret, is_hex
from leftrightcenter.table.ledger import Ledger, Paid, Result, renamed
from leftrightcenter.table.money import net_amounts
from leftrightcenter.table.names import stored_names


class Table(Struct, frozen=True, kw_only=True):
    """The current or last game, with the ledger, which includes that game once it is over."""

    setup: steps.Begin
    names: tuple[str, ...]
    game: Game
    ledger: Ledger
    draws: int = 0  # the count of rolls and throws so far, which labels the next draw of dice
    faces: tuple[int, ...] = (0, 0, 0, 0, 0)  # how often each of FACES fell
    last_roll: GameEvent | None = None
    offer: ev.Proposed | None = None
    waiting: tuple[int, ...] = ()  # the people who have yet to answer the offer
    result: Result | None = None
    secret: str = ""  # once it is revealed, if the game has a commitment
    undone: bool = False  # whether a roll of this game has been taken back
    # Whether the winner was named. This is also set on `before`, so that an undo knows what it takes back.
    declared: bool = False
    opened: int | None = None  # the day, if this game is the first of an evening
    amendments: Chain = None  # An undo applies these again, so they always stand.
    inherited: Chain = None  # the amendments that were made before this game began
    before: "Table | None" = None  # the state that an undo restores

    @property
    def plan(self) -> steps.Plan:
        return self.setup.plan

    @property
    def over(self) -> bool:
        return self.game.turn is None

    @property
    def binding(self) -> bool:
        """A game for stakes or a prize cannot be called off once any die has been drawn, even for a random start."""
        plan = self.setup.plan
        if not (plan.stake or plan.prize):
            return False
        drawn = self.draws > 0 or self.undone or plan.first == "random"
        return drawn and bool(self.people)  # Bots alone could never agree to a split.

    @property
    def may_declare(self) -> bool:
        """Whether naming the winner is enough to settle this game. A bot's dice are never on a real table."""
        plan = self.setup.plan
        return plan.real_dice and plan.rules.winner_takes_all and len(self.people) == len(self.names)

    @property
    def undo_drops_game(self) -> bool:
        """Whether an undo would return to the previous game."""
        return self.before is not None and self.before.setup.number < self.setup.number

    @property
    def covers_to_undo(self) -> list[Paid]:
        """The pays for another that an undo cancels, since they were for a loss that it takes back."""
        games = self.before.ledger.games if self.before else self.ledger.games
        return [mark for mark in self.ledger.marks if mark.cover and mark.games > games]

    @property
    def own_amendments(self) -> list[steps.Amendment]:
        """The amendments that were made during or after this game."""
        return since(self.amendments, self.inherited)

    @property
    def odds_purpose(self) -> Purpose:
        """The chances and the fair split both ask for this outlook, so they never contradict each other."""
        return "money" if self.plan.stake else "outlook"

    def is_bot(self, seat: int) -> bool:
        return self.setup.players[seat].bot

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.setup.players) if not player.bot]

    def seat_to_move(self) -> int:
        """Raises GameError if the game is over."""
        if self.game.turn is None:
            raise game_over()
        return self.game.turn

    def require_running(self) -> None:
        self.seat_to_move()

    def require_no_offer(self) -> None:
        self.require_running()
        if self.offer:
            raise GameError("split", "Play waits until everybody has answered the offer of a split.")

    def require_over(self) -> None:
        if not self.over:
            raise GameError("phase", "That has to wait until the game is over.")


FACES = "LCRW."
Outcome = tuple[Table, tuple[ev.TableEvent, ...]]


def apply(table: Table | None, step: steps.Step) -> Outcome:
    """The table after `step`, and what happened. A step that is not allowed raises GameError."""
    if table and isinstance(step, steps.Move):
        return _move(table, step)
    if isinstance(step, steps.Begin):
        if table and not (table.over and step.number == table.setup.number + 1):
            raise GameError("phase", "The next game cannot begin until this one is over.")
        outcome = begin(step, table.ledger if table else Ledger())
        if table and table.before:
            chain = table.amendments
            return replace(outcome[0], before=table.before, amendments=chain, inherited=chain), outcome[1]
        return outcome
    table = begun(table)
    match step:
        case steps.Clear():
            table.require_over()
            return replace(table, ledger=Ledger(), before=None), (ev.Cleared(step.name),)
        case steps.Rename() | steps.Resize() | steps.Mark() | steps.Bank():
            return _amend(table, step), ()
        case steps.Open(day):
            return replace(table, ledger=table.ledger.opened(day), opened=day, before=None), ()
        case steps.Finish(on, feats):
            table.require_over()
            evening = replace(table.ledger.evening, finished=on, feats=feats)
            return replace(table, ledger=replace(table.ledger, evening=evening)), ()
        case steps.Declare(seat):
            return _declare(table, seat)
        case steps.Undo():
            return _undo(table)
        case steps.Propose():
            return _propose(table, step)
        case steps.Answer():
            return _answer(table, step)
        case steps.Lapse():
            if not table.offer:
                raise GameError("split", "No offer of a split is waiting for that answer.")
            return replace(table, offer=None, waiting=()), (ev.Lapsed(),)
        case steps.CallOff():
            table.require_running()
            return _stopped(table), (ev.CalledOff(),)
        case steps.Reveal():
            table.require_over()
            check_secret(step.secret, table.setup.commitment or "")
            return replace(table, secret=step.secret), ()
    raise NotImplementedError(step)


def begun(table: Table | None) -> Table:
    if table is None:
        raise GameError("phase", "The game has not begun.")
    return table


def begin(setup: steps.Begin, ledger: Ledger) -> Outcome:
    """Open a game on top of `ledger`."""
    game = Game.start(len(setup.players), setup.plan.rules, "roll" if setup.first is None else setup.first)
    names = stored_names(player.name for player in setup.players)
    given = setup.contributed
    if setup.commitment is not UNSET and not (
        given.keys() <= set(names) and all(map(is_hex, (setup.commitment, *given.values())))
    ):
        raise GameError("secret", "The commitment or a contribution to the dice is malformed.")
    ledger = ledger.for_match(setup.plan.match)
    began = ev.Began(setup.number, ledger.match.played + 1 if ledger.match else None)
    events = (began,) if setup.first is None else (began, Started(setup.first))
    return Table(setup=setup, names=names, game=game, ledger=ledger), events


def positions(history: Iterable[steps.Step]) -> list[Game]:
    """Return the last game's position before its first roll and after each roll that was not undone."""
    table, games = None, dict[int, list[Game]]()
    for step in history:
        table, _ = apply(table, step)
        # A game that was stopped early ends on its last open position.
        if table.game.winners or not table.over:
            games.setdefault(table.setup.number, [])[table.game.rolls :] = [table.game]
    return games[table.setup.number] if table else []


def both_amounts(table: Table, fair: steps.Propose) -> ev.Proposed:
    """What either split would pay, to show before one is offered. The fair one may be unknown."""
    return splits.offer(table.game, table.plan, replace(fair, kind="equal"))


def proposal(table: Table, seat: int, kind: steps.SplitKind, outlook: Outlook | None) -> steps.Propose:
    return splits.proposal(table.game, table.plan, seat, kind, outlook)


def _move(table: Table, step: steps.Move) -> Outcome:
    if table.offer or step.seat != table.game.turn:
        table.require_no_offer()
        raise GameError("turn", "It is another player's turn.")
    before = table if table.setup.plan.real_dice and not table.is_bot(step.seat) else table.before
    if isinstance(step, steps.Roll):
        game, events = table.game.roll(step.faces)
        faces = tuple(map(operator.add, table.faces, _count_faces(step.faces)))
        table = replace(
            table, game=game, draws=table.draws + 1, faces=faces, last_roll=events[0], before=before
        )
    elif isinstance(step, steps.Throw):
        game, events = table.game.throw(step.pips)
        table = replace(table, game=game, draws=table.draws + 1, before=before)
    else:
        game, events = table.game.take(step.source)
        table = replace(table, game=game)
    if game.turn is not None:
        return table, events
    return _pay_out(table, events)


def _declare(table: Table, seat: int) -> Outcome:
    table.require_no_offer()
    if not table.may_declare:
        raise GameError(
            "phase",
            "A winner can be named only with real dice, without bots, and where the winner takes everything.",
        )
    game, events = won_by(table.game, seat)
    table = replace(table, declared=True)
    return _pay_out(replace(table, game=game, before=table), (ev.Declared(), *events))


def _pay_out(table: Table, events: tuple[ev.TableEvent, ...]) -> Outcome:
    game, stake = table.game, table.plan.stake
    return _settle(table, net_amounts(game.payout(), stake.amount) if stake and game.winners else (), events)


@functools.cache
def _count_faces(faces: str) -> tuple[int, ...]:
    return tuple(map(faces.count, FACES))


def _undo(table: Table) -> Outcome:
    before = table.before
    if before is None:
        raise GameError("undo", "There is no roll to take back.")
    if table.ledger.evening.finished:
        raise GameError("undo", "The evening is finished; the host must reopen it first.")
    for step in since(table.amendments, before.amendments):
        # Cash that has been paid stays paid, but an offer to pay for a loss goes with the loss.
        marks = step.debts if isinstance(step, steps.Mark) else ()
        if not (marks and all(mark.cover and mark.games > before.ledger.games for mark in marks)):
            before = _amend(before, step)
    return replace(before, undone=True, declared=False), (ev.Undone(before.seat_to_move(), before.declared),)


def _amend(table: Table, step: steps.Amendment) -> Table:
    table, ledger = replace(table, amendments=Link(step, table.amendments)), table.ledger
    if isinstance(step, steps.Resize):
        setup = replace(table.setup, plan=replace(table.plan, match=step.length))
        match = ledger.match and replace(ledger.match, length=step.length)
        return replace(table, setup=setup, ledger=replace(ledger, match=match))
    if isinstance(step, steps.Bank):
        return replace(table, ledger=replace(ledger, banker=step.name))
    if isinstance(step, steps.Mark):
        ledger = ledger.marked(step.debts, step.name) if step.paid else ledger.unmarked(step.debts)
        return replace(table, ledger=ledger)
    return replace(
        table,
        names=stored_names(renamed(table.names, step.name, step.to)),
        ledger=ledger.renamed(step.name, step.to),
        result=table.result and table.result.with_names({step.name: step.to}),
    )


def _propose(table: Table, step: steps.Propose) -> Outcome:
    table.require_no_offer()
    people = table.people
    if step.seat not in people:
        raise GameError("split", "Only a person who is playing can offer a split.")
    offer = splits.offer(table.game, table.plan, step)
    people.remove(step.seat)
    return _await_consent(table, offer, tuple(people), offer)


def _answer(table: Table, step: steps.Answer) -> Outcome:
    # Whoever has agreed, the proposer too, may still back out.
    if not table.offer or step.seat not in (table.waiting if step.agree else table.people):
        raise GameError("split", "No offer of a split is waiting for that answer.")
    if step.gone and table.offer.kind != "fair":
        raise GameError("split", "An equal split needs everybody to agree.")
    answered = ev.Excused(step.seat) if step.gone else ev.Answered(step.seat, step.agree)
    if not step.agree:
        return replace(table, offer=None, waiting=()), (answered,)
    return _await_consent(table, table.offer, tuple(s for s in table.waiting if s != step.seat), answered)


def _await_consent(
    table: Table, offer: ev.Proposed, waiting: tuple[int, ...], event: ev.TableEvent
) -> Outcome:
    if waiting:
        return replace(table, offer=offer, waiting=waiting), (event,)
    net, margin = (offer.net, offer.net_margin) if table.plan.stake else ((), 0)
    return _settle(_stopped(table), net, (event, ev.Split(offer.kind, margin)))


def _stopped(table: Table) -> Table:
    """End the game early, by a split or by calling it off. This cannot be undone."""
    return replace(
        table, game=replace(table.game, phase="over", turn=None), offer=None, waiting=(), before=None
    )


def _settle(table: Table, net: tuple[int, ...], events: tuple[ev.TableEvent, ...]) -> Outcome:
    winners = tuple(table.names[seat] for seat in table.game.winners)
    result = Result(table.setup.number, table.names, winners, table.plan.unit if net else None, net)
    ledger = table.ledger.add(result)
    if net:
        events += (ev.Settled(net),)
    if ledger.match and ledger.match.over:
        events += (ev.MatchWon(ledger.match.leaders),)
    if (prize := table.plan.prize) and (takers := _prize_winners(table, ledger)):
        events += (ev.Awarded(takers, prize),)
    return replace(table, ledger=ledger, result=result), events


def _prize_winners(table: Table, ledger: Ledger) -> tuple[str, ...]:
    if ledger.match:
        return ledger.match.leaders if ledger.match.over else ()
    return tuple(table.names[seat] for seat in table.game.pot_winners)
