"""How fast a table plays. Pace changes only when things are shown, never what happens."""

from collections.abc import Sequence
from typing import Literal

from leftrightcenter.table.steps import Player
from leftrightcenter.table.table import Table

Pace = Literal["relaxed", "normal", "quick", "instant"]

PAUSES: dict[Pace, float] = {"relaxed": 3.0, "normal": 1.8, "quick": 0.8, "instant": 0.02}
"""The seconds to wait before an automatic move."""

REACTION = 1.5
"""The extra seconds that a person is assumed to need for a roll, when estimating a game's length."""


BOTS_TEMPO = 0.5


def tempo(table: Table) -> float:
    """The factor on the pace's times. Play speeds up while all the people wait for a bot to pass them a chip."""
    game = table.game
    if game.phase != "roll" or not table.setup.players[game.turn or 0].bot or not table.people:
        return 1
    return 1 if any(count and not table.is_bot(seat) for seat, count in enumerate(game.chips)) else BOTS_TEMPO


def seconds_per_roll(pace: Pace, players: Sequence[Player]) -> float:
    return PAUSES[pace] + REACTION * sum(not player.bot for player in players) / len(players)
