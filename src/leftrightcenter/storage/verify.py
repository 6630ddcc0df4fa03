"""Checking a record's dice against the secret that was promised before the game."""

from collections.abc import Iterator

from msgspec import Struct, field

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.engine.events import Started, Voided, Won
from leftrightcenter.storage.record import Line, Record, replay
from leftrightcenter.table.dealer import auto_move, random_seat
from leftrightcenter.table.dice import check_secret, secret_dice, secret_from_seed
from leftrightcenter.table.events import CalledOff, Settled, Split, TableEvent
from leftrightcenter.table.fingerprint import Fingerprint
from leftrightcenter.table.steps import Begin, Reveal, Roll, Throw
from leftrightcenter.table.table import Table


class Summary(Struct):
    """One game of a record: where it ends, who started it, and the events that tell its result."""

    table: Table
    start: tuple[TableEvent, ...] = ()
    result: tuple[TableEvent, ...] = ()
    fingerprint: Fingerprint = field(default_factory=Fingerprint)


def summaries(record: Record) -> list[Summary]:
    """Summarize each game.

    Steps are checked against the rules but not the secret, so this works for real dice too.
    """
    games: list[Summary] = []
    for line, (table, events) in zip(record.lines, replay(record), strict=True):
        if isinstance(line.step, Begin):
            games.append(Summary(table))
        while games[-1].table.setup.number != table.setup.number:  # an undo reached back into an earlier game
            games.pop()
        game = games[-1]
        game.table = table
        game.fingerprint.add(line.step)
        game.start = tuple(event for event in events if isinstance(event, Started)) or game.start
        told = tuple(
            event for event in events if isinstance(event, Won | Split | CalledOff | Voided | Settled)
        )
        game.result = game.result + told if table.over else ()
    return games


def audit(record: Record) -> Iterator[Table]:
    """Yield each game's final table, once its dice are checked against the secret. A fault raises GameError."""
    tables = replay(record)
    table, secret = None, ""
    for index, line in enumerate(record.lines):
        step = line.step
        if isinstance(step, Roll | Throw) and table and not table.over:
            # Check the dice before applying the step, so that an altered die is not reported as damage.
            _check_dice(table, secret, line, step)
        last, (table, _) = table, next(tables)
        if isinstance(step, Begin):
            if last:
                yield last
            secret = _secret(record, index, step)
    if table:
        yield table


def _secret(record: Record, index: int, setup: Begin) -> str:
    if setup.plan.real_dice:
        raise GameError("verify", "This game was played with real dice, which cannot be verified.")
    steps = (record.lines[later].step for later in range(index + 1, len(record.lines)))
    reveal = next((step for step in steps if isinstance(step, Reveal | Begin)), None)
    if isinstance(reveal, Reveal):
        secret = reveal.secret
    elif record.header.seed is not None:
        secret = secret_from_seed(record.header.seed, setup.number)
    else:
        raise GameError(
            "verify", "The secret is revealed when the game ends; download the record again then."
        )
    if setup.commitment:
        check_secret(secret, setup.commitment)
    if setup.plan.first == "random" and setup.first != random_seat(
        secret_dice(secret, setup.contributed.values()), len(setup.players)
    ):
        raise GameError("verify", "The player who started is not the one that the secret gives.")
    return secret


def _check_dice(table: Table, secret: str, line: Line, step: Roll | Throw) -> None:
    due = auto_move(table, secret_dice(secret, table.setup.contributed.values()))
    if isinstance(due, Roll | Throw) and due.seat == step.seat and due != step:
        raise GameError(
            "verify",
            'Roll {n} of game {game}, by {name} on line {line}, was altered: it shows "{shown}", not "{due}".',
            n=table.draws + 1,
            game=table.setup.number,
            name=table.names[due.seat],
            line=line.number,
            shown=excerpt(_dice(step)),
            due=_dice(due),
        )


def _dice(step: Roll | Throw) -> str:
    return step.faces if isinstance(step, Roll) else str(step.pips)
