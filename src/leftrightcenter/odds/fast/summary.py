"""Turns a kernel's tally into `Odds`, adding teams, the roll-off, means and standard errors."""

import numpy as np

from leftrightcenter.engine.game import Game
from leftrightcenter.odds.contest import contest
from leftrightcenter.odds.fast.scoring import BIN_LIMITS, WINS, Floats, Tally
from leftrightcenter.odds.result import Errors, Odds


def summarise(game: Game, tally: Tally, games: int = 0) -> Odds:
    """Return the odds from a tally of `games` simulated games, or of exact probabilities if `games` is 0."""
    count, players = games or 1, len(game.chips)
    wins, with_pot, prize, kept = tally.seats / count
    mates = np.array([[seat in game.side(winner) for seat in range(players)] for winner in range(players)])
    shares = mates / mates.sum(axis=1, keepdims=True)
    takers = _rolloff(players) if game.rules.rolloff else mates

    win = wins @ mates
    pot_win = (wins - with_pot) @ mates + with_pot @ takers
    payout = kept @ shares + prize @ (takers if game.rules.rolloff else shares)
    if game.rules.dot_out:
        # Any payout above what has been paid in so far comes from stacks that are bought later. All players
        # pay for those equally, so their cost is subtracted equally.
        payout -= (payout.sum() - game.paid_in * wins.sum()) / players
    means, squares = tally.moments / count

    errors = None
    if games:
        turns, rolls, pot = _error(means, squares, games)
        pot_win_squares = (wins - with_pot) @ mates + with_pot @ takers**2
        errors = Errors(
            win=_error(win, win, games),
            pot_win=_error(pot_win, pot_win_squares, games),
            turns=turns,
            rolls=rolls,
            pot=pot,
        )
    turns, rolls, pot = means.tolist()
    used = np.flatnonzero(tally.lengths)
    ended = tally.lengths[used].cumsum() / count
    return Odds(
        method="simulation" if games else "exact",
        win=tuple(win.tolist()),
        pot_win=tuple(pot_win.tolist()),
        payout=tuple(payout.tolist()),
        turns=turns,
        rolls=rolls,
        pot=pot,
        ended_by=tuple(zip(BIN_LIMITS[used].tolist(), ended.tolist(), strict=True)),
        errors=errors,
        games=games,
        unfinished=games and games - round(tally.seats[WINS].sum()),
    )


def _rolloff(players: int) -> Floats:
    """The chance that each seat (a column) takes the pot from each winner (a row)."""
    keeps = contest(range(players), (), players - 1)[players - 1]
    return np.where(np.eye(players, dtype=bool), keeps, (1 - keeps) / (players - 1))


def _error(means: Floats, squares: Floats, games: int) -> tuple[float, ...]:
    return tuple(np.sqrt(np.maximum(squares - means**2, 0) / games).tolist())
