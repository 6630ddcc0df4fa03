"""The events of a game. This is their public module; the engine defines them."""

# ruff: noqa: F403, F405
from leftrightcenter.engine.events import *

__all__ = [
    "Alone",
    "Event",
    "GameEvent",
    "Jackpot",
    "KnockedOut",
    "LimitReached",
    "Moved",
    "Restocked",
    "Returned",
    "RollOff",
    "Rolled",
    "Skipped",
    "Started",
    "Threw",
    "Tied",
    "Took",
    "Transfer",
    "Voided",
    "Won",
]
