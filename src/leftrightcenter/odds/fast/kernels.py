"""Lists the rules that each kernel supports, without importing the kernels. Any other game goes to `plain`."""

import functools
from typing import NamedTuple

from leftrightcenter.engine.rules import Rules


class Coverage(NamedTuple):
    """The rules that may differ from the classic game, and the faces that the die may have."""

    rules: set[str]
    faces: str

    def covers(self, rules: Rules) -> bool:
        return rules.changed <= self.rules and set(rules.die) <= set(self.faces)


LANE = Coverage({"chips", "die", "teams", "reserve", "rolloff"}, "LCR.")
SOLVER = Coverage({"chips", "die", "teams", "reserve", "rolloff", "round_limit"}, "LCR.")
GAME = Coverage({"chips", "die", "teams", "reserve", "rolloff", "round_limit", "dot_out"}, "LCRW.")
# `odds.endgame` covers these if the die has a C. It needs no numba, but uses the lane kernel where it can.
ENDGAME = Coverage({"chips", "die"}, "LCR.")
# These are the rules under which the formulas in contest.py hold. Every kernel relies on those formulas, so
# no kernel may support a rule that is missing here.
CONTEST = Coverage({"chips", "die", "teams", "reserve", "rolloff", "round_limit", "dot_out"}, "LCRW.")


def can_solve(rules: Rules) -> bool:
    return SOLVER.covers(rules) and installed()


def can_simulate(rules: Rules) -> bool:
    return (LANE.covers(rules) or GAME.covers(rules)) and installed()


@functools.cache
def installed() -> bool:
    """Whether kernels can run here. The first call is slow, because it imports numba."""
    try:
        import numba  # noqa: F401
        import numpy  # noqa: F401
    except Exception:  # a broken install raises whatever its libraries do, not only ImportError
        return False
    return True
