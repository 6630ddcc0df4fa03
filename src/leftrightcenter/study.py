"""The public functions that return whole games, played from a seed or read from a record."""

import operator
import os
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import SupportsIndex

from msgspec import Struct

from leftrightcenter.engine.events import GameEvent
from leftrightcenter.engine.game import Game
from leftrightcenter.engine.rules import CLASSIC, Rules
from leftrightcenter.storage import record
from leftrightcenter.table.dealer import auto_move, deal
from leftrightcenter.table.dice import fresh_dice, seeded_dice
from leftrightcenter.table.events import Undone
from leftrightcenter.table.steps import Plan, Player
from leftrightcenter.table.table import Outcome, apply


class Played(Struct, frozen=True):
    """A game as it ended, or as far as it went, with its events except those that were undone."""

    names: tuple[str, ...]
    game: Game
    events: tuple[GameEvent, ...]


def play(players: SupportsIndex, rules: Rules = CLASSIC, seed: SupportsIndex | None = None) -> Played:
    """Play a whole game between bots. It is the same game that `lrc play --bots` plays with that seed."""
    bots = [Player(f"Bot {seat + 1}", bot=True) for seat in range(rules.check_players(players))]
    if isinstance(seed, bool):
        raise TypeError("a seed is an integer, not a boolean")
    dice = fresh_dice(secrets.token_bytes) if seed is None else seeded_dice(str(operator.index(seed)), 1)
    table, events = apply(None, deal(None, bots, Plan(rules=rules), dice))
    outcomes = [(table, events)]
    while not table.over:
        table, events = apply(table, auto_move(table, dice))
        outcomes.append((table, events))
    return _games(outcomes)[0]


def read_record(path: str | os.PathLike[str]) -> list[Played]:
    """The games of a record, checked against the rules. Rolls that were taken back are left out."""
    return _games(record.replay(record.read_record(Path(path))))


def _games(outcomes: Iterable[Outcome]) -> list[Played]:
    steps: list[Outcome] = []
    for table, events in outcomes:
        if events and type(events[0]) is Undone:
            while (steps[-1][0].setup.number, steps[-1][0].draws) > (table.setup.number, table.draws):
                steps.pop()
        steps.append((table, events))
    last = {table.setup.number: table for table, _ in steps}
    stood: dict[int, list[GameEvent]] = {number: [] for number in last}
    for table, events in steps:
        stood[table.setup.number] += [event for event in events if isinstance(event, GameEvent)]
    return [Played(table.names, table.game, tuple(stood[number])) for number, table in last.items()]
