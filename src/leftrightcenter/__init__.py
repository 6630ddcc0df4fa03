"""The dice game Left Right Center. What this module, `events` and `odds` export is public."""

from leftrightcenter import events
from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.game import Game
from leftrightcenter.engine.rules import Rules
from leftrightcenter.study import Played, play, read_record

__version__ = "2.0.0"

__all__ = ["Game", "GameError", "Played", "Rules", "events", "play", "read_record"]
