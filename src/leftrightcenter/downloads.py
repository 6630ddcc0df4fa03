"""A game's record and a table's results, as files."""

import io
from collections.abc import Callable

from msgspec.structs import replace

from leftrightcenter.narration.i18n.language import Language, date_of
from leftrightcenter.online.effects import GiveWay, Task
from leftrightcenter.online.log.damage import Damage
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.load import REPLAY_AT_ONCE
from leftrightcenter.online.log.replay import find_game, replay
from leftrightcenter.online.log.results import Played, evenings, games_played, periods
from leftrightcenter.storage.record import header_line, step_line
from leftrightcenter.storage.spreadsheet import Separators, Sheet
from leftrightcenter.table.steps import Begin, Bookkeeping, Step
from leftrightcenter.table.table import Table, begun

Report = Callable[[Damage], None]
"""Is told of the damage that a download has met."""


def record(journal: Journal, number: int, report: Report = lambda _: None) -> Task[bytes]:
    """Build the record of one game on its own, without its match or any bookkeeping steps."""
    out, lines, for_header = io.BytesIO(), 0, list[Step]()

    def write(step: Step, after: Table) -> None:
        nonlocal lines
        if isinstance(step, Begin):
            step = replace(step, plan=step.plan.alone())
            for_header.append(step)
        if not isinstance(step, Bookkeeping):
            lines += 1
            out.write(step_line(lines, step, after))

    try:
        game = yield from replay(journal, (yield from find_game(journal, number)), write)
        if game.damage and not game.game_intact:
            raise game.damage
    except Damage as damage:
        report(damage)
        raise damage.of_game(number) from None
    return header_line(None, for_header) + out.getvalue()


def sheet(
    journal: Journal, separators: Separators, lang: Language | None = None, report: Report = lambda _: None
) -> Task[bytes]:
    """Build the CSV of all results. Without `lang`, it has the English headings that scripts rely on."""
    if not journal.damage:
        begun(journal.table)
    games = yield from games_played(journal)
    if damage := next((game.damage for game in games if game.damage), None):
        report(damage)
    *cleared, current = map(evenings, periods(games))
    out = Sheet(
        separators,
        ever_cleared=any(cleared),
        ever_paid=any(game.marks for game in games),
        dated=True,
        gettext=lang.gettext if lang else str,
    )
    for period in (*cleared, current):
        out.start_afresh(cleared=period is not current)
        for evening in period:
            day = evening[0].opened
            out.start_evening("" if day is None else date_of(day).isoformat())
            yield from _add_games(out, evening)
    return out.encode()


def _add_games(out: Sheet, games: list[Played]) -> Task[None]:
    for game in games:
        if game.result:
            out.add(game.result)
        elif game.lost:
            out.add_lost(game.number)
        for mark in game.marks:
            out.add_mark(game.number, mark)
        if game.number % REPLAY_AT_ONCE == 0:
            yield GiveWay()
