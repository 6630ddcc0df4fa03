"""The answer that the solver and the simulator both give."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

# Called with the share of the work that is done, from 0 to 1.
Progress = Callable[[float], None]

# A solver may leave this much probability unaccounted for. Two rounds that differ by less count as equal.
TOLERANCE = 1e-12
# Lengths under 2 * STEPS turns have a bin each. Above that, every doubling has STEPS bins.
STEPS = 512


def length_bin(turns: int) -> int:
    """Return the longest length in the same bin of `Odds.ended_by` as `turns`."""
    return turns | (1 << max(turns.bit_length() - STEPS.bit_length(), 0)) - 1


class Errors(Struct, frozen=True, kw_only=True):
    """The standard errors of the simulated figures of the same names."""

    win: tuple[float, ...]
    pot_win: tuple[float, ...]
    turns: float
    rolls: float
    pot: float


class Odds(Struct, frozen=True, kw_only=True):
    """How a game will end. Tuples of chances have one entry a seat.

    An `unfinished` game counts as won by nobody, with its length and pot as they stood when
    it was cut off. If there are any, the chances and lengths are therefore lower bounds.
    """

    method: Literal["exact", "simulation"]
    win: tuple[float, ...]
    pot_win: tuple[float, ...]  # differs from `win` only through a roll-off
    payout: tuple[float, ...]  # mean `Game.payout()`, less the stacks still to be bought
    turns: float  # This and `rolls` are means for the whole game, including what has been played.
    rolls: float
    pot: float
    ended_by: tuple[tuple[int, float], ...]  # cumulative: turns, and the chance of having ended by then
    errors: Errors | None = None
    games: int = 0
    unfinished: int = 0
    seed: int | None = None
    seconds: float = 0.0  # spent simulating, without start-up or compilation

    def __repr__(self) -> str:
        """Leave out `ended_by`, which may have a thousand pairs."""
        seats = {"win": self.win, "pot_win": self.pot_win, "payout": self.payout}
        lines = [f"Odds({self._method()},"]
        lines += [
            f"     {name}=({', '.join(f'{value:.4g}' for value in values)}),"
            for name, values in seats.items()
        ]
        return "\n".join([*lines, f"     {self._means()})"])

    def _repr_html_(self) -> str:
        """Return the table that Jupyter shows."""
        errors = [f" ± {error:.2%}" for error in self.errors.win] if self.errors else [""] * len(self.win)
        rows = "".join(
            f"<tr><th>{seat}</th><td>{win:.2%}{error}</td><td>{pot_win:.2%}</td><td>{payout:.2f}</td></tr>"
            for seat, (win, error, pot_win, payout) in enumerate(
                zip(self.win, errors, self.pot_win, self.payout, strict=True)
            )
        )
        head = "".join(f"<th>{name}</th>" for name in ("seat", "win", "pot_win", "payout"))
        return f"<table><caption>{self._method()}; {self._means()}</caption><tr>{head}</tr>{rows}</table>"

    def _method(self) -> str:
        runs = f", games={self.games}, unfinished={self.unfinished}, seed={self.seed}" if self.errors else ""
        return f"method={self.method!r}{runs}"

    def _means(self) -> str:
        return f"turns={self.turns:.6g}, rolls={self.rolls:.6g}, pot={self.pot:.4g}"

    def percentile(self, percent: float) -> int | None:
        """The turns within which `percent` of games end, or None if too many were cut off to tell."""
        # The margin keeps a rounding error from skipping a share that equals `percent` exactly.
        return next((turns for turns, share in self.ended_by if share >= percent / 100 - 1e-12), None)
