"""The steps that nobody chooses: opening a game, throwing its dice, and a bot's move."""

import functools
from collections.abc import Sequence

from leftrightcenter.table.dice import Dice, draw
from leftrightcenter.table.names import find_name, nobody_called
from leftrightcenter.table.steps import Begin, Move, Plan, Player, Roll, Take, Throw
from leftrightcenter.table.table import Table


def next_number(last: Table | None) -> int:
    return last.setup.number + 1 if last else 1


def deal(last: Table | None, players: Sequence[Player], plan: Plan, dice: Dice) -> Begin:
    """The step that opens the game after `last`."""
    plan.rules.check_players(len(players))
    names = [player.name for player in players]
    first: int | None
    match plan.first:
        case "roll":
            first = None
        case "random":
            first = random_seat(dice, len(players))
        case "named":
            starter = find_name(plan.starter, names)
            if starter is None:
                raise nobody_called(plan.starter)
            first = names.index(starter)
        case "winner" if last and last.result and (won := last.result.winners) and won[0] in names:
            first = names.index(won[0])
        case "next" | "winner":
            moves_on = plan.rotate or plan.first == "winner"
            first = _left_of_last_starter(last, names) if last and moves_on else 0
    return Begin(next_number(last), tuple(players), plan, first)


def random_seat(dice: Dice, players: int) -> int:
    return draw(dice, "first", 1, players)[0] - 1


def auto_move(table: Table, dice: Dice) -> Move:
    """Make the move that is due: draw the dice, or use a W against the richest opponent."""
    game, seat = table.game, table.seat_to_move()
    if game.phase == "wild":
        return Take(seat, game.targets[0])
    pips = draw(dice, table.draws, game.dice or 1)
    if game.phase == "roll":
        return Roll(seat, _faces(game.rules.die, pips))
    return Throw(seat, pips[0])


@functools.lru_cache(4096)
def _faces(die: str, pips: bytes) -> str:
    return "".join(die[number - 1] for number in pips)


def _left_of_last_starter(last: Table, names: list[str]) -> int:
    starter = last.game.first
    if last.names[starter] in names:
        return (names.index(last.names[starter]) + 1) % len(names)
    successors = last.names[starter:] + last.names[:starter]
    return next((names.index(name) for name in successors if name in names), 0)
