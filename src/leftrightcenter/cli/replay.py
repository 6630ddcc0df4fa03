"""`lrc replay`: check a record against the rules, and retell it."""

import contextlib
import sys
from pathlib import Path

import click

from leftrightcenter.engine.errors import GameError
from leftrightcenter.narration import answers, briefing
from leftrightcenter.narration.i18n.language import from_environment, regional_locale
from leftrightcenter.narration.i18n.phrases import say
from leftrightcenter.narration.i18n.regions import csv_separators
from leftrightcenter.storage import record as records
from leftrightcenter.storage.spreadsheet import evening_csv
from leftrightcenter.table.steps import Begin
from leftrightcenter.table.table import Table, positions
from leftrightcenter.terminal.io.screen import Screen
from leftrightcenter.terminal.local.odds import LocalOdds


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print events as JSON Lines.")
@click.option("--csv", "as_csv", is_flag=True, help="Print the results for a spreadsheet instead.")
@click.option("--chart", is_flag=True, help="Also show how the chances moved in the last game.")
@click.option("--plain", is_flag=True, help="No pictures of dice and chips; for screen readers.")
def replay(file: Path, as_json: bool, as_csv: bool, chart: bool, plain: bool) -> None:
    """Retell a saved game, checking every step."""
    if as_csv and (as_json or chart):
        raise GameError("usage", "--csv cannot be combined with --json or --chart.")
    screen = Screen(from_environment(), as_json=as_json, pictures=not plain)
    record = records.read_record(file)
    # Check the whole record first, so that an error is not buried under the retelling.
    end = records.final_table(record)
    if record.torn:
        screen.warn_of_torn_line()
    if as_csv:
        _print_csv(record, end)
        return
    _retell(record, screen)
    if not end.over:
        screen.chatter(screen.lang.gettext("The record ends here."), say(answers.prompt(end, screen.lang)))
    screen.chatter(*answers.summary(end.ledger, screen.lang))
    if chart:
        with contextlib.closing(LocalOdds(screen, lambda: end, wait=True)) as odds:
            odds.tell_chart(positions(line.step for line in record.lines), asked=True)
    screen.state(end)


def _retell(record: records.Record, screen: Screen) -> None:
    for line, (table, events) in zip(record.lines, records.replay(record), strict=True):
        if isinstance(line.step, Begin):
            screen.chatter(*briefing.seating(table.names, table.plan.rules.teams, screen.lang))
        screen.tell(events, table)


def _print_csv(record: records.Record, end: Table) -> None:
    # A later state of a game replaces an earlier one, since an undo can take its result back.
    results = {table.setup.number: table.result for table, _ in records.replay(record)}
    standing = [result for number, result in results.items() if result and number <= end.setup.number]
    sys.stdout.buffer.write(evening_csv(standing, csv_separators([regional_locale("LC_NUMERIC")])))
