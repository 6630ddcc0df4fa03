"""Answers the questions that a table may ask about the odds, each within its own budget."""

import contextlib

import msgspec

from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.game import Game
from leftrightcenter.engine.prospects import ChartOf, Length, LengthOf, Outlook, OutlookOf, Target, TargetsOf
from leftrightcenter.odds.fast import kernels
from leftrightcenter.odds.live.length import typical_length
from leftrightcenter.odds.live.outlook import chart, outlook, rank

LENGTH_TURNS = 200_000
OUTLOOK_SECONDS, OUTLOOK_GAMES = 0.6, 400_000
# An outlook for money gets this long in all, unless a quick one is precise enough. With a kernel, that means
# precise enough for a split. Without one, a payout's standard error must be at most this fraction of a buy-in.
MONEY_SECONDS, PRECISE_ENOUGH = 4.0, 0.005
MONEY_GAMES = 1_000_000
TARGETS_SECONDS = 2.0
CHART_SECONDS, CHART_GAMES = 3.0, 10_000

_decode = msgspec.json.Decoder(OutlookOf | ChartOf | TargetsOf | LengthOf).decode


def answer(question: bytes) -> Length | Outlook | list[Outlook] | list[Target] | None:
    """Answer an `OddsQuestion`, which is given as JSON."""
    with contextlib.suppress(GameError):
        match _decode(question):
            case LengthOf(rules, players):
                return typical_length(rules, players, LENGTH_TURNS)
            case OutlookOf(game, "money"):
                return for_money(game)
            case OutlookOf(game):
                return outlook(game, OUTLOOK_SECONDS, OUTLOOK_GAMES)
            case TargetsOf(game):
                return rank(game, TARGETS_SECONDS, OUTLOOK_GAMES)
            case ChartOf(games):
                return chart(games, CHART_SECONDS, OUTLOOK_SECONDS, CHART_GAMES)
    return None


def for_money(game: Game) -> Outlook:
    compiled, buy_in = kernels.can_simulate(game.rules), game.rules.chips
    with contextlib.suppress(GameError):
        quick = outlook(game, OUTLOOK_SECONDS, OUTLOOK_GAMES)
        if quick.can_split(buy_in) if compiled else quick.payout_error <= PRECISE_ENOUGH * buy_in:
            return quick
    return outlook(game, MONEY_SECONDS - OUTLOOK_SECONDS, MONEY_GAMES)
