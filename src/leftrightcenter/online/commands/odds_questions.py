"""The questions that need the odds. Play goes on while they wait."""

import contextlib
from collections.abc import Collection
from typing import TypeVar

from msgspec.structs import replace

from leftrightcenter.engine import prospects
from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.game import Game
from leftrightcenter.engine.prospects import ChartOf, LengthOf, Outlook, OutlookOf, TargetsOf, unavailable
from leftrightcenter.narration import answers, briefing
from leftrightcenter.narration.chart_text import (
    biggest_comeback,
    chart_positions,
    chart_text,
    fell_far_behind,
)
from leftrightcenter.narration.estimates import chance
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.narration.i18n.phrases import Phrase
from leftrightcenter.narration.sentences import both_splits
from leftrightcenter.online.commands.split_votes import seat_of
from leftrightcenter.online.connection import Connection
from leftrightcenter.online.effects import Task
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.replay import current_game, replay
from leftrightcenter.online.protocol import Reply
from leftrightcenter.table.pace import seconds_per_roll
from leftrightcenter.table.steps import Step
from leftrightcenter.table.table import Table, begun, both_amounts, proposal

LONG_SECONDS = 3600
MOST_CHARTED_ROLLS = 5000  # There is a limit because each request for a chart replays the game.

T = TypeVar("T")


def answer(question: str, connection: Connection, journal: Journal, present: Collection[str]) -> Task[Reply]:
    lang = connection.lang
    if question == "length":
        return (yield from _length(journal, lang))
    table, moment = begun(journal.table), journal.moment
    if question == "chart":
        return (yield from _chart(journal, table, lang))
    table.require_running()
    if question == "split":
        return Reply(question, moment, (yield from _splits(connection, journal, table, present)))
    outlook = yield from _ask(OutlookOf(table.game, table.odds_purpose))
    reply = chances(question, moment, table, outlook, connection)
    if table.game.phase == "wild":
        with contextlib.suppress(GameError):
            targets = answers.targets(table, (yield from _ask(TargetsOf(table.game))), lang)
            return replace(reply, phrases=[*targets, *reply.phrases])
    return reply


def _ask(question: prospects.OddsQuestion[T]) -> Task[T]:
    found: T | None = yield question
    if found is None:
        raise unavailable()
    return found


def outlook_if_known(table: Table, *, needed: bool = False) -> Task[Outlook | None]:
    """If the outlook is `needed`, a failure that has nothing to do with the position is raised."""
    outlook = None
    try:
        outlook = yield OutlookOf(table.game, table.odds_purpose)
    except GameError:
        if needed:
            raise
    return outlook


def chances(question: str, moment: int, table: Table, outlook: Outlook, connection: Connection) -> Reply:
    lang = connection.lang
    phrase = Phrase(answers.chances(table, outlook, lang))
    labels = [
        chance(win, outlook.error, lang) if table.game.side(seat)[0] == seat else ""
        for seat, win in enumerate(outlook.win)
    ]
    return Reply(question, moment, [phrase], [outlook.win], labels=labels)


def _splits(
    connection: Connection, journal: Journal, table: Table, present: Collection[str]
) -> Task[list[Phrase]]:
    outlook = failure = None
    try:
        outlook = yield from outlook_if_known(table, needed=True)
    except GameError as error:
        failure = Phrase(connection.lang.refusal(error))
    offer = proposal(table, seat_of(connection.device, journal.config, table, present), "fair", outlook)
    equal, fair = both_splits(both_amounts(table, offer), table, connection.lang)
    return [equal, failure or fair]


def _length(journal: Journal, lang: Language) -> Task[Reply]:
    config, moment = journal.config, journal.moment
    rules, players = config.plan.rules, [seat.player for seat in config.seats if not seat.out]
    rules.check_players(len(players))
    each = seconds_per_roll(config.pace, players)
    length = yield from _ask(LengthOf(rules, len(players)))
    phrases = [Phrase(briefing.game_length(length.rolls, length.at_least, each, lang))]
    if rules.round_limit and not rules.has_pot:
        unlimited = yield from _ask(LengthOf(replace(rules, round_limit=None), len(players)))
        without = briefing.game_length(unlimited.rolls, unlimited.at_least, each, lang)
        text = lang.gettext("No chip leaves play, so the round limit is {n}. Without it: {length}")
        phrases.append(Phrase(text.format(n=rules.round_limit, length=without)))
    return Reply("length", moment, phrases, long=length.rolls * each > LONG_SECONDS)


def _chart(journal: Journal, table: Table, lang: Language) -> Task[Reply]:
    moment = journal.moment
    table.require_over()
    if table.draws > MOST_CHARTED_ROLLS or table.declared:
        raise unavailable()
    positions: list[Game] = []

    def keep(_step: Step, after: Table) -> None:
        # A game that was stopped early ends on its last open position.
        if after.game.winners or not after.over:
            positions[after.game.rolls :] = [after.game]

    if damage := (yield from replay(journal, current_game(journal), keep)).damage:
        raise damage
    games = chart_positions(positions)
    outlooks = yield from _ask(ChartOf(games))
    rolls, win = [game.rolls for game in games], [outlook.win for outlook in outlooks]
    phrases = list(map(Phrase, chart_text(table.names, rolls, outlooks, lang)))
    came_back = any(fell_far_behind(seat, outlooks) for seat in table.game.winners)
    comeback = came_back and biggest_comeback(table.names, rolls, outlooks, lang)
    return Reply("chart", moment, phrases, win, rolls, comeback=Phrase(comeback) if comeback else None)
