"""Closed-form odds for the throws of a plain die that decide who starts and who wins a roll-off.

They hold for the rules in `kernels.CONTEST`.
"""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from leftrightcenter.engine.game import Game
from leftrightcenter.odds.fast.kernels import CONTEST
from leftrightcenter.odds.result import Odds


def contest(throwers: Sequence[int], thrown: Sequence[int], champion: int | None) -> dict[int, float]:
    """Return each thrower's chance of throwing highest. The `champion` throws last and wins any tie."""
    chances = dict.fromkeys(throwers, 0.0)
    waiting = [seat for seat in throwers[len(thrown) :] if seat != champion]
    for top in range(max(thrown, default=1), 7):
        leaders = [seat for seat, pips in zip(throwers, thrown, strict=False) if pips == top]
        for joining in range(0 if leaders else 1, len(waiting) + 1):
            lower = len(waiting) - joining
            chance = math.comb(len(waiting), joining) * (top - 1) ** lower / 6 ** len(waiting)
            if champion is not None and champion in chances:
                chances[champion] += chance * (7 - top) / 6
                chance *= (top - 1) / 6
            # Those who tie throw again on equal terms.
            share = chance / (len(leaders) + joining)
            for seat in leaders:
                chances[seat] += share
            for seat in waiting:
                chances[seat] += share * joining / len(waiting)
    return chances


def openings(game: Game) -> list[tuple[Game, float]]:
    """Return each position from which the next roll may be made, with its probability.

    There are several only while the players are throwing to see who starts.
    """
    if game.phase != "start":
        return [(game, 1.0)]
    return [
        (replace(game, phase="roll", turn=seat, first=seat, throwers=(), thrown=()), chance)
        for seat, chance in contest(game.throwers, game.thrown, None).items()
        if chance
    ]


def is_settled(game: Game) -> bool:
    """Whether the last roll has been made, so that `settled_odds` can give the result."""
    return game.over or (game.phase == "rolloff" and CONTEST.covers(game.rules))


def settled_odds(game: Game) -> Odds:
    """The odds of a game that is over, or has only its roll-off left."""
    seats = range(len(game.chips))
    if game.over:
        endings = [(game, 1.0)]
    else:
        chances = contest(game.throwers, game.thrown, game.champion)
        endings = [(replace(game, pot_winners=(seat,)), chance) for seat, chance in chances.items()]
    payouts = [[chance * part for part in ending.payout()] for ending, chance in endings]
    return Odds(
        method="exact",
        win=tuple(float(seat in game.winners or seat == game.champion) for seat in seats),
        pot_win=tuple(sum(chance * (seat in end.pot_winners) for end, chance in endings) for seat in seats),
        payout=tuple(map(math.fsum, zip(*payouts, strict=True))),
        turns=float(game.turns),
        rolls=float(game.rolls),
        pot=float(game.pot),
        ended_by=((game.turns, 1.0),),
    )
