"""How fast a table plays. Pace changes only when things are shown, never what happens."""

from collections.abc import Sequence
from typing import Literal

from leftrightcenter.table.steps import Player

Pace = Literal["relaxed", "normal", "quick", "instant"]

PAUSES: dict[Pace, float] = {"relaxed": 3.0, "normal": 1.8, "quick": 0.8, "instant": 0.02}
"""The seconds to wait before an automatic move."""

REACTION = 1.5
"""The extra seconds that a person is assumed to need for a roll, when estimating a game's length."""


def seconds_per_roll(pace: Pace, players: Sequence[Player]) -> float:
    return PAUSES[pace] + REACTION * sum(not player.bot for player in players) / len(players)
