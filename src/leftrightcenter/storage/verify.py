"""Checks a record's games against the rules, and against their seed or secret where the record has one."""

from msgspec import Struct, field

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.engine.events import Started, Voided, Won
from leftrightcenter.storage.record import Line, Record, replay
from leftrightcenter.table.dealer import auto_move, random_seat
from leftrightcenter.table.dice import Dice, check_secret, secret_dice, secret_from_seed
from leftrightcenter.table.events import CalledOff, Declared, Settled, Split, TableEvent
from leftrightcenter.table.fingerprint import Fingerprint
from leftrightcenter.table.steps import Begin, Reveal, Roll, Throw
from leftrightcenter.table.table import Table

_Ending = Declared | Won | Split | CalledOff | Voided | Settled


class Summary(Struct):
    """One game of a record: where it ends, who started it, and the events that tell its result."""

    table: Table
    dice: Dice | None  # what its dice were checked against, if anything
    start: tuple[TableEvent, ...] = ()
    result: tuple[TableEvent, ...] = ()
    fingerprint: Fingerprint = field(default_factory=Fingerprint)


def summaries(record: Record) -> list[Summary]:
    """Check and summarize each game. A fault raises GameError."""
    games: list[Summary] = []
    outcomes = replay(record)
    for index, line in enumerate(record.lines):
        if games and isinstance(line.step, Roll | Throw):
            # Check the dice before applying the step, so that an altered die is not reported as damage.
            _check_dice(games[-1], line, line.step)
        table, events = next(outcomes)
        if isinstance(line.step, Begin):
            games.append(Summary(table, _known_dice(record, index, line.step)))
        while games[-1].table.setup.number != table.setup.number:  # an undo reached back into an earlier game
            games.pop()
        game = games[-1]
        game.table = table
        game.fingerprint.add(line.step)
        game.start = tuple(event for event in events if isinstance(event, Started)) or game.start
        told = tuple(event for event in events if isinstance(event, _Ending))
        game.result = game.result + told if table.over else ()
    return games


def _known_dice(record: Record, index: int, setup: Begin) -> Dice | None:
    """Return the dice of the game that begins at line `index`, if the record has its secret or a seed."""
    steps = (record.lines[later].step for later in range(index + 1, len(record.lines)))
    reveal = next((step for step in steps if isinstance(step, Reveal | Begin)), None)
    if setup.plan.real_dice:
        return None
    if isinstance(reveal, Reveal):
        secret = reveal.secret
        check_secret(secret, setup.commitment or "")
    elif record.header.seed is None:
        return None
    else:
        secret = secret_from_seed(record.header.seed, setup.number)
        if setup.commitment:
            check_secret(secret, setup.commitment)
    dice = secret_dice(secret, setup.contributed.values())
    if setup.plan.first == "random" and setup.first != random_seat(dice, len(setup.players)):
        raise GameError("verify", "The player who started is not the one that the secret gives.")
    return dice


def _check_dice(game: Summary, line: Line, step: Roll | Throw) -> None:
    table = game.table
    if table.over or not game.dice:
        return
    due = auto_move(table, game.dice)
    if isinstance(due, Roll | Throw) and due.seat == step.seat and due != step:
        raise GameError(
            "verify",
            'Roll {n} of game {game}, by {name} on line {line}, was altered: it shows "{shown}", not "{due}".',
            n=table.draws + 1,
            game=table.setup.number,
            name=table.names[due.seat],
            line=line.number,
            shown=excerpt(_shown(step)),
            due=_shown(due),
        )


def _shown(step: Roll | Throw) -> str:
    return step.faces if isinstance(step, Roll) else str(step.pips)
