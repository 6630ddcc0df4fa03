"""Answers the questions that a table may ask about the odds, each within its own budget."""

import msgspec

from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.game import Game
from leftrightcenter.engine.prospects import Length, Outlook, Target
from leftrightcenter.engine.rules import Rules
from leftrightcenter.odds.fast import kernels
from leftrightcenter.odds.live.length import typical_length
from leftrightcenter.odds.live.outlook import chart, outlook, rank

LENGTH_TURNS = 200_000
OUTLOOK_SECONDS, OUTLOOK_GAMES = 0.6, 400_000
# In less time, the plain simulator would play too few games for its answer to be used to split money.
PLAIN_SPLIT_SECONDS = 4.0
TARGETS_SECONDS = 2.0
CHART_SECONDS, CHART_GAMES = 3.0, 10_000


def answer(question: bytes) -> Length | Outlook | list[Outlook] | list[Target] | None:
    """Answer a question, which is the JSON array `[kind, subject]`. Return None if there is no answer."""
    kind, subject = msgspec.json.decode(question)
    try:
        if kind == "length":
            rules, players = msgspec.convert(subject, tuple[Rules, int])
            return typical_length(rules, players, LENGTH_TURNS)
        if kind in ("outlook", "split"):
            game = msgspec.convert(subject, Game)
            slow = kind == "split" and not kernels.can_simulate(game.rules)
            return outlook(game, PLAIN_SPLIT_SECONDS if slow else OUTLOOK_SECONDS, OUTLOOK_GAMES)
        if kind == "targets":
            return rank(msgspec.convert(subject, Game), TARGETS_SECONDS, OUTLOOK_GAMES)
        return chart(msgspec.convert(subject, list[Game]), CHART_SECONDS, OUTLOOK_SECONDS, CHART_GAMES)
    except GameError:
        return None
