"""Odds computed from the engine's own moves. This is slow, but right under any rules.

Nothing here knows a rule, or needs numpy, a thread or a process. Work is counted in seconds from fixed
estimates of each operation's cost, since measuring the time would make the answer depend on the machine.
"""

from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.game import Game
from leftrightcenter.odds.cost import Budget
from leftrightcenter.odds.plain import simulator, solver
from leftrightcenter.odds.result import Odds, Progress

# The solver gets this share of the time, and the simulator what is left. Only by trying can the solver learn
# for sure that a game is too large.
SOLVER_SHARE = 0.65


def chances(
    game: Game, seconds: float, most_games: int, seed: int, max_turns: int, progress: Progress | None = None
) -> Odds:
    """The best answer that takes about `seconds`: exact if possible, else simulated."""
    budget = Budget(SOLVER_SHARE * seconds)
    try:
        return solver.solve(game, budget, progress)
    except GameError:
        return simulator.simulate(game, most_games, seed, max_turns, progress, seconds - budget.spent)
