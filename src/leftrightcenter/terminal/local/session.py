"""A local table and its record. Every step is decided, then stored, then announced."""

import secrets
from collections.abc import Iterable

from leftrightcenter.engine.game import Game
from leftrightcenter.storage.record import read_record
from leftrightcenter.storage.record_file import RecordFile
from leftrightcenter.table.dealer import auto_move, deal, next_number
from leftrightcenter.table.dice import Dice, fresh_dice, secret_from_seed, seeded_dice
from leftrightcenter.table.steps import Begin, Move, Plan, Player, Reveal, Step
from leftrightcenter.table.table import Table, apply, positions
from leftrightcenter.terminal.io.screen import Screen


class Session:
    def __init__(self, file: RecordFile, screen: Screen, table: Table) -> None:
        self.file = file
        self.table = table
        self.next_players = table.setup.players
        self._screen = screen

    def do(self, step: Step) -> None:
        table, events = apply(self.table, step)
        # Waiting for the disk at every roll would make a game of bots crawl.
        self.file.append(step, table, sync=bool(self.table.people))
        self.table = table
        self._screen.tell(events, table)

    def auto_move(self) -> Move:
        return auto_move(self.table, _dice(self.file.seed, self.table.setup.number))

    def positions(self) -> list[Game]:
        return positions(line.step for line in read_record(self.file.path).lines)

    def reveal(self) -> None:
        """Store the secret of a game that an earlier release began, since the record may lose its seed."""
        table, seed = self.table, self.file.seed
        if seed and table.setup.commitment and not (table.secret or table.plan.real_dice):
            self.do(Reveal(secret_from_seed(seed, table.setup.number)))

    def next_game(self) -> None:
        self.do(opening(self.table, self.next_players, self.table.plan.following(), self.file.chosen_seed))


def opening(last: Table | None, players: Iterable[Player], plan: Plan, seed: str | None) -> Begin:
    return deal(last, tuple(players), plan, _dice(seed, next_number(last)))


def _dice(seed: str | None, game_number: int) -> Dice:
    return fresh_dice(secrets.token_bytes) if seed is None else seeded_dice(seed, game_number)
