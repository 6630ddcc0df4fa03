"""A game's record and the evening's results, as files."""

import io
from collections.abc import Callable

from msgspec.structs import replace

from leftrightcenter.engine.errors import GameError
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.narration.page_words import sheet_words
from leftrightcenter.online.effects import GiveWay, ReadArchive, Task
from leftrightcenter.online.log.damage import Damage
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.load import REPLAY_AT_ONCE
from leftrightcenter.online.log.replay import current_game, games_in_log, replay
from leftrightcenter.online.log.results import games_played, periods
from leftrightcenter.storage.record import header_line, step_line
from leftrightcenter.storage.spreadsheet import Separators, Sheet
from leftrightcenter.table.rows import Archive
from leftrightcenter.table.steps import Begin, Bookkeeping, Step
from leftrightcenter.table.table import Table, begun

Report = Callable[[Damage], None]
"""Is told of the damage that a download has met."""


def _ignore(_damage: Damage) -> None:
    pass


def record(journal: Journal, number: int, report: Report = _ignore) -> Task[bytes]:
    """Build the record of one game on its own, without its match or any bookkeeping steps."""
    out, lines, for_header = io.BytesIO(), 0, list[Step]()

    def write(step: Step, after: Table) -> None:
        nonlocal lines
        if isinstance(step, Begin):
            step = replace(step, plan=step.plan.alone())
        if isinstance(step, Begin):
            for_header.append(step)
        if not isinstance(step, Bookkeeping):
            lines += 1
            out.write(step_line(lines, step, after))

    try:
        game = yield from replay(journal, (yield from _find(journal, number)), write)
        if game.damage and not game.game_intact:
            raise game.damage
    except Damage as damage:
        report(damage)
        raise damage.of_game(number) from None
    return header_line(None, for_header) + out.getvalue()


def sheet(
    journal: Journal, separators: Separators, lang: Language | None = None, report: Report = _ignore
) -> Task[bytes]:
    """Build the CSV of all results. Without `lang`, it has the English headings that scripts rely on."""
    if not journal.damage:
        begun(journal.table)
    games = yield from games_played(journal)
    if damage := next((game.damage for game in games if game.damage), None):
        report(damage)
    *cleared, current = (
        [game for game in period if game.result or game.lost or game.marks] for period in periods(games)
    )
    out = Sheet(
        separators,
        ever_cleared=any(cleared),
        ever_paid=any(game.marks for game in games),
        words=sheet_words(lang) if lang else None,
    )
    for period in (*cleared, current):
        out.start_afresh(cleared=period is not current)
        for game in period:
            if game.result:
                out.add(game.result)
            elif game.lost:
                out.add_lost(game.number)
            for mark in game.marks:
                out.add_mark(game.number, mark)
            if game.number % REPLAY_AT_ONCE == 0:
                yield GiveWay()
    return out.encode()


def _find(journal: Journal, number: int) -> Task[Archive]:
    current = journal.table.setup.number if journal.table else None
    if number == current:
        if journal.damage and not journal.game_intact:
            raise journal.damage
        return current_game(journal)
    listed: list[Archive] = yield ReadArchive(number - 1, 1)
    if listed and listed[0].number == number:
        return listed[0]
    if number > 0 and (listed or (current and number < current)):
        if found := (yield from games_in_log()).get(number):
            return found
        raise Damage("archive", "missing", number)
    if number > 0 and journal.damage and current is None:
        raise journal.damage
    raise GameError("no-game", "This table has no game {n}.", n=number)
