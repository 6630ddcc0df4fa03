"""One game's state, and the three moves that lead to the next: roll, take and throw."""

import functools
import itertools
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, Self, SupportsIndex

from msgspec import Struct
from msgspec.structs import replace

from leftrightcenter.engine import events as ev
from leftrightcenter.engine.declaration import whole
from leftrightcenter.engine.errors import GameError, excerpt, game_over
from leftrightcenter.engine.rules import CLASSIC, MAX_DICE, MAX_RESERVE, MAX_TURNS, Rules

Phase = Literal["start", "roll", "wild", "rolloff", "over"]
Outcome = tuple["Game", tuple[ev.GameEvent, ...]]


class Game(Struct, frozen=True, kw_only=True, gc=False):
    """A position. A move never changes it, but returns the next position and what happened.

    `phase` says which move `turn` owes: `throw` in "start" and "rolloff", `roll` in "roll",
    `take` in "wild". Once it is "over", `turn` is None.
    """

    rules: Rules
    chips: tuple[int, ...]
    pot: int = 0
    reserve: int = 0
    paid_in: int  # chips bought by all players together
    phase: Phase = "roll"
    turn: int | None = 0
    first: int = 0
    turns: int = 0
    rolls: int = 0
    wilds: int = 0  # Ws still to be played
    throwers: tuple[int, ...] = ()  # the seats in a contest of plain dice, in their order
    thrown: tuple[int, ...] = ()  # the pips that they have thrown so far
    champion: int | None = None  # the winner of the game, while its roll-off lasts
    winners: tuple[int, ...] = ()
    pot_winners: tuple[int, ...] = ()

    @classmethod
    def start(
        cls, players: SupportsIndex, rules: Rules = CLASSIC, first: SupportsIndex | Literal["roll"] = 0
    ) -> Self:
        """A new game. `first` is the seat that starts, or "roll" to throw a plain die for it."""
        players = rules.check_players(players)
        game = cls(
            rules=rules,
            chips=(rules.chips,) * players,
            reserve=rules.reserve_for(players),
            paid_in=rules.chips * players,
        )
        if first == "roll":
            return replace(game, phase="start", throwers=tuple(range(players)))
        if (seat := whole(first, 0, players - 1)) is None:
            raise GameError("seat", "There is no seat {seat} at this table.", seat=excerpt(first))
        return replace(game, turn=seat, first=seat)

    @classmethod
    def at(cls, chips: Sequence[SupportsIndex], rules: Rules = CLASSIC, pot: SupportsIndex = 0) -> "Game":
        """A game in the given position, as a round begins with the first seat's turn."""
        game = cls.start(len(chips), rules)
        counts = [count for given in (*chips, pot) if (count := whole(given, 0, MAX_RESERVE)) is not None]
        if len(counts) <= len(chips) or not any(counts[:-1]):
            raise GameError(
                "position", "A position has 0 to 1000 chips in each place, and a player with a chip."
            )
        game = replace(game, chips=tuple(counts[:-1]), pot=counts[-1], paid_in=sum(counts))
        survivors = _survivors(game)
        if survivors:
            return _win(game, survivors, [])
        return game if counts[0] else _end_turn(game, 0, [])

    @property
    def over(self) -> bool:
        return self.phase == "over"

    @property
    def round(self) -> int:
        """The round that is being played, from 1; once the last roll is made, the round that had it."""
        return (self.turns - (self.phase in ("rolloff", "over") and self.turns > 0)) // len(self.chips) + 1

    @property
    def dice(self) -> int:
        """How many dice the next `roll` needs; 0 when no roll is due."""
        held = self.chips[self.turn] if self.phase == "roll" and self.turn is not None else 0
        return held if held < MAX_DICE else MAX_DICE

    @property
    def targets(self) -> tuple[int, ...]:
        """The seats that a pending W may take from: the richest first, then in turn order."""
        if self.phase != "wild" or self.turn is None:
            return ()
        side = self.side(self.turn)
        rivals = (seat for seat in _after(self, self.turn) if self.chips[seat] and seat not in side)
        return tuple(sorted(rivals, key=lambda seat: -self.chips[seat]))

    @property
    def out(self) -> tuple[int, ...]:
        """The seats that are out for good. No chip is passed to them."""
        if not self.rules.knockout:
            return ()
        playing_wilds = self.turn if self.phase == "wild" else None
        return tuple(seat for seat, count in enumerate(self.chips) if not count and seat != playing_wilds)

    @property
    def upcoming(self) -> tuple[int, ...]:
        """The seats that move after `turn` if no chip changes hands, in order and once each."""
        if self.turn is None or self.phase in ("start", "rolloff"):
            return self.throwers[len(self.thrown) + 1 :] if self.turn is not None else ()
        return tuple(seat for seat in _after(self, self.turn)[:-1] if self.chips[seat])

    def side(self, seat: int) -> tuple[int, ...]:
        """The seats that win together with `seat`, itself included."""
        return tuple(range(seat % 2, len(self.chips), 2)) if self.rules.teams else (int(seat),)

    def payout(self) -> tuple[Fraction, ...]:
        """Each seat's part of `paid_in`, in chips. A pot that nobody has won is shared equally."""
        seats = range(len(self.chips))
        takers = self.pot_winners or seats
        worth = Fraction(self.paid_in, sum(self.chips) + self.pot)  # under 1 once reserve chips are drawn
        held = (Fraction(sum(self.chips[mate] for mate in side), len(side)) for side in map(self.side, seats))
        return tuple(
            worth * (own + (Fraction(self.pot, len(takers)) if seat in takers else 0))
            for seat, own in enumerate(held)
        )

    def roll(self, faces: str) -> Outcome:
        """Play a roll such as "LC.", with one face for each of `dice`.

        The dice fall together, so their order never matters to the next position. Exact odds rely on that.
        """
        seat = self._due("roll")
        if len(faces) != self.dice:
            raise GameError(
                "dice", "Dice needed for this roll: {need}, not {got}.", need=self.dice, got=len(faces)
            )
        for face in faces:
            if face not in self.rules.die:
                raise GameError("dice", 'This die has no face "{face}".', face=excerpt(face))
        events: list[ev.GameEvent] = []
        return _roll(self, seat, "".join(faces), events), tuple(events)

    def take(self, source: SupportsIndex) -> Outcome:
        """Play a W against one of `targets`."""
        seat = self._due("wild")
        if (target := whole(source, 0, len(self.chips))) is None or target not in self.targets:
            raise GameError(
                "target", "A wild takes from an opponent who holds a chip; choose another player."
            )
        events: list[ev.GameEvent] = []
        return _play_wilds(_take(self, seat, target, events), seat, events), tuple(events)

    def throw(self, pips: SupportsIndex) -> Outcome:
        """Play one plain die, to pick who starts or in a roll-off."""
        seat = self._due("start", "rolloff")
        if (shown := whole(pips, 1, 6)) is None:
            raise GameError("dice", "A plain die shows 1 to 6, not {pips}.", pips=excerpt(pips))
        events: list[ev.GameEvent] = [ev.Threw(seat, shown)]
        return _throw(self, shown, events), tuple(events)

    def _due(self, *phases: Phase) -> int:
        if self.turn is None:
            raise game_over()
        if self.phase not in phases:
            raise GameError("phase", "The game is waiting for a different kind of move.")
        return self.turn


def is_unfinished(roll: ev.Rolled, _rules: Rules) -> bool:
    """Whether the same turn may yet change the roller's chips, so that the count in `roll` is not the last word."""
    return "W" in roll.faces


@functools.lru_cache(64)
def distinct_rolls(die: str, dice: int) -> list[tuple[str, int]]:
    """Each roll with the number of ways to throw it, ignoring the order of the dice as `Game.roll` does."""
    return list(Counter("".join(sorted(faces)) for faces in itertools.product(die, repeat=dice)).items())


def won_by(game: Game, seat: int) -> Outcome:
    """End a game as if `seat` had gone on to win it. The rules must be those of `Rules.winner_takes_all`."""
    if seat not in range(len(game.chips)) or seat in game.out:
        raise GameError("target", "The winner must be somebody who is still in the game.")
    chips = tuple((sum(game.chips) + game.pot) * (other == seat) for other in range(len(game.chips)))
    events: list[ev.GameEvent] = []
    ended = replace(game, chips=chips, pot=0, wilds=0, throwers=(), thrown=())
    return _finish(ended, game.side(seat), game.side(seat), events), tuple(events)


def _after(game: Game, seat: int) -> tuple[int, ...]:
    """All seats in turn order, from the left of `seat` round to `seat` itself."""
    return (*range(seat + 1, len(game.chips)), *range(seat + 1))


def _neighbours(game: Game, seat: int) -> tuple[int, int]:
    """The seats that get the chips of an L and of an R."""
    if out := game.out:
        others = [other for other in _after(game, seat)[:-1] if other not in out]
        return others[0], others[-1]
    return (seat + 1) % len(game.chips), (seat - 1) % len(game.chips)


@functools.lru_cache(8192)
def _transfers(seat: int, left: int, right: int, faces: str, reserve: int | None) -> tuple[ev.Transfer, ...]:
    """Where L, R and C send chips. With no `reserve`, C feeds the pot."""
    passed = {left: faces.count("L")}
    passed[right] = passed.get(right, 0) + faces.count("R")
    found = [ev.Transfer(seat, neighbour, count) for neighbour, count in passed.items() if count]
    if centres := faces.count("C"):
        if reserve is None:
            found.append(ev.Transfer(seat, "pot", centres))
        else:
            found.append(ev.Transfer("reserve", seat, min(centres, reserve)))
    return tuple(found)


@functools.lru_cache(8192)
def _reached(left: int, right: int, faces: str) -> tuple[int, ...]:
    """The neighbours who are passed a chip, in the order of the dice."""
    return tuple(dict.fromkeys(left if face == "L" else right for face in faces if face in "LR"))


def chip_of_each_die(faces: str, transfers: Sequence[ev.Transfer]) -> list[ev.Transfer | None]:
    """Share out a roll's transfers among its dice. They are in the order in which `_transfers` lists them."""
    chips = iter([replace(transfer, count=1) for transfer in transfers for _ in range(transfer.count)])
    moved = {die: next(chips, None) for face in "LRC" for die, shown in enumerate(faces) if shown == face}
    return [moved.get(die) for die in range(len(faces))]


def _roll(game: Game, seat: int, faces: str, events: list[ev.GameEvent]) -> Game:
    chips, pot, drawn = list(game.chips), game.pot, 0
    left, right = _neighbours(game, seat)
    reserve = None if game.rules.reserve is None else min(game.reserve, MAX_DICE)
    transfers = _transfers(seat, left, right, faces, reserve)
    for transfer in transfers:
        source, target, count = transfer.source, transfer.target, transfer.count
        if type(source) is int:
            chips[source] -= count
        else:
            drawn += count
        if type(target) is int:
            chips[target] += count
        else:
            pot += count
    events.append(ev.Rolled(seat, faces, tuple(chips), pot, drawn, transfers=transfers))
    if not (game.chips[left] and game.chips[right]):
        for neighbour in _reached(left, right, faces):
            if not game.chips[neighbour]:
                events.append(ev.Returned(neighbour))
    was_alone = game.rules.dot_out and _holders(game) == [seat]
    wilds = faces.count("W")
    if wilds == MAX_DICE:
        events.append(ev.Jackpot(seat, pot, transfers=(ev.Transfer("pot", seat, pot),)))
        chips[seat] += pot
        pot = wilds = 0
    game = replace(
        game, chips=tuple(chips), pot=pot, reserve=game.reserve - drawn, rolls=game.rolls + 1, wilds=wilds
    )
    if was_alone and not faces.strip("."):
        return _win(replace(game, turns=game.turns + 1), (seat,), events)
    return _play_wilds(game, seat, events)


def _take(game: Game, seat: int, source: int, events: list[ev.GameEvent]) -> Game:
    chips = list(game.chips)
    chips[source] -= 1
    chips[seat] += 1
    events.append(ev.Took(seat, source, transfers=(ev.Transfer(source, seat, 1),)))
    if game.rules.knockout and not chips[source]:
        events.append(ev.KnockedOut(source))
    return replace(game, chips=tuple(chips), wilds=game.wilds - 1)


def _play_wilds(game: Game, seat: int, events: list[ev.GameEvent]) -> Game:
    """Play the Ws that leave no choice, stopping at one that does."""
    while game.wilds:
        game = replace(game, phase="wild")
        targets = game.targets
        if len(targets) > 1:
            return game
        game = _take(game, seat, targets[0], events) if targets else replace(game, wilds=0)
    if game.rules.knockout and not game.chips[seat]:
        events.append(ev.KnockedOut(seat))
    return _end_turn(game, seat, events)


def _end_turn(game: Game, seat: int, events: list[ev.GameEvent]) -> Game:
    """End `seat`'s turn, and those of the empty seats after it."""
    rules, players, turns = game.rules, len(game.chips), game.turns + 1
    survivors = _survivors(game)
    if survivors:
        return _win(replace(game, turns=turns), survivors, events)
    if rules.dot_out:
        holders = _holders(game)
        if len(holders) == 1:
            events.append(ev.Alone(holders[0]))
        elif not holders:
            events.append(ev.Restocked(rules.chips))
            game = replace(game, chips=(rules.chips,) * players, paid_in=game.paid_in + rules.chips * players)
    while True:
        if rules.round_limit and turns % players == 0 and turns // players >= rules.round_limit:
            leaders = _leaders(game)
            if leaders:
                events.append(ev.LimitReached(turns // players))
                return _win(replace(game, turns=turns), leaders, events)
        if turns >= MAX_TURNS:
            events.append(ev.Voided(turns))
            return replace(game, phase="over", turn=None, turns=turns)
        seat = (seat + 1) % players
        if game.chips[seat]:
            return replace(game, phase="roll", turn=seat, turns=turns)
        events.append(ev.Skipped(seat))
        turns += 1


def _holders(game: Game) -> list[int]:
    return [seat for seat, count in enumerate(game.chips) if count]


def _survivors(game: Game) -> tuple[int, ...]:
    """The player or team that has won by being alone with chips, if any."""
    if game.rules.teams:
        alone = not (any(game.chips[0::2]) and any(game.chips[1::2]))
    else:
        alone = not game.rules.dot_out and game.chips.count(0) == len(game.chips) - 1
    return game.side(_holders(game)[0]) if alone else ()


def _leaders(game: Game) -> tuple[int, ...]:
    """The player or team with strictly the most chips, if any."""
    totals = (sum(game.chips[0::2]), sum(game.chips[1::2])) if game.rules.teams else game.chips
    most = max(totals)
    return game.side(totals.index(most)) if totals.count(most) == 1 else ()


def _win(game: Game, winners: tuple[int, ...], events: list[ev.GameEvent]) -> Game:
    if not (game.rules.rolloff and game.pot):
        return _finish(game, winners, winners, events)
    events.append(ev.RollOff(winners[0], game.pot))
    throwers = _after(game, winners[0])
    return replace(game, phase="rolloff", turn=throwers[0], throwers=throwers, champion=winners[0])


def _finish(
    game: Game, winners: tuple[int, ...], takers: tuple[int, ...], events: list[ev.GameEvent]
) -> Game:
    events.append(ev.Won(winners, takers, game.pot))
    return replace(game, phase="over", turn=None, champion=None, winners=winners, pot_winners=takers)


def _throw(game: Game, pips: int, events: list[ev.GameEvent]) -> Game:
    thrown = (*game.thrown, pips)
    if len(thrown) < len(game.throwers):
        return replace(game, thrown=thrown, turn=game.throwers[len(thrown)])
    best = tuple(seat for seat, score in zip(game.throwers, thrown, strict=True) if score == max(thrown))
    if game.champion is not None and game.champion in best:
        best = (game.champion,)
    if len(best) > 1:
        events.append(ev.Tied(best))
        return replace(game, throwers=best, thrown=(), turn=best[0])
    game = replace(game, throwers=(), thrown=())
    if game.champion is not None:
        return _finish(game, (game.champion,), best, events)
    events.append(ev.Started(best[0]))
    return replace(game, phase="roll", turn=best[0], first=best[0])
