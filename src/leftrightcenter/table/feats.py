"""Counts what each player did in an evening's games, for its awards."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from leftrightcenter.engine.events import Rolled
from leftrightcenter.table.ledger import Feat, Feats, Result


class FeatCounter:
    """Chips that a Wild takes are nobody's feat, since its player chose them."""

    def __init__(self) -> None:
        self._counts = defaultdict[Feat, Counter[str]](Counter)
        self._streaks: dict[str, int] = {}

    @property
    def feats(self) -> Feats:
        return {feat: dict(+counts) for feat, counts in self._counts.items() if +counts}

    def add_game(self, result: Result, rolls: Sequence[Rolled]) -> None:
        """Add the next game, with those of its rolls that were not taken back."""
        self._streaks = {name: self._streaks.get(name, 0) + 1 for name in result.winners}
        for name, n in self._streaks.items():
            self._record("streak", name, n * (n > 1))
        names, waits = result.names, [0] * len(result.names)
        for roll in rolls:
            received = self._count_chips(roll, names)
            for seat, chips in enumerate(roll.chips):
                had_none = seat != roll.seat and chips == received[seat]
                waits[seat] = waits[seat] + 1 if had_none else 0
                if had_none and chips:
                    self._count_return(names[seat], waits[seat], names[seat] in result.winners)

    def _count_chips(self, roll: Rolled, names: Sequence[str]) -> Counter[int]:
        """Returns how many chips each seat was passed."""
        counts, name, received = self._counts, names[roll.seat], Counter[int]()
        counts["dots"][name] += roll.faces.count(".")
        for transfer in (transfer for transfer in roll.transfers if transfer.source == roll.seat):
            if transfer.target == "pot":
                counts["potted"][name] += transfer.count
            else:
                counts["given"][name] += transfer.count
                counts["received"][names[transfer.target]] += transfer.count
                received[transfer.target] += transfer.count
        return received

    def _count_return(self, name: str, wait: int, won: bool) -> None:
        """`wait` is the number of rolls for which the player had no chip, with the one that brought them back."""
        self._counts["returns"][name] += 1
        self._record("wait", name, wait)
        self._record("comeback", name, wait * won)

    def _record(self, feat: Feat, name: str, n: int) -> None:
        self._counts[feat][name] = max(self._counts[feat][name], n)
