"""`lrc tables`: what is in the server's database."""

import time

import click

from leftrightcenter.cli.shared_database import UNLOADABLE, db_option, with_database
from leftrightcenter.engine.errors import excerpt
from leftrightcenter.narration.i18n.language import from_environment
from leftrightcenter.online.log.load import load
from leftrightcenter.server.services import Services
from leftrightcenter.table.names import has_controls

TIME = "%Y-%m-%d %H:%M"


@click.command()
@db_option
def tables(db: str | None) -> None:
    """List the tables, newest first, even while they are served."""
    with_database(db, _list)


async def _list(services: Services) -> None:
    _ = from_environment().gettext
    listed = await services.store.listing()
    if not listed:
        click.echo(_("There are no tables."))
        return
    heads = (_("Code"), _("Last used"), _("State"), _("Games"), _("Players"))
    unlocked, locked, damaged = states = _("open"), _("locked"), _("damaged")
    # Rows are printed as their tables load, so the columns are measured beforehand.
    columns = ((listed[0][0],), (time.strftime(TIME),), states, (), ())
    widths = [max(map(len, (head, *cells))) for head, cells in zip(heads, columns, strict=True)]

    def row(*cells: str) -> None:
        click.echo("  ".join(map(str.ljust, cells, widths)).rstrip())

    row(*heads)
    for code, touched in listed:
        start = _safe(code), time.strftime(TIME, time.localtime(touched))
        try:
            journal = await services.run(code, load(code))
        except UNLOADABLE:
            row(*start, damaged)
            continue
        if journal:  # There is none if the table was deleted after it was listed.
            config, games = journal.config, journal.table.setup.number if journal.table else 0
            names = ", ".join(_safe(seat.name) for seat in config.seats)
            row(*start, unlocked if config.admitted is None else locked, str(games), names)


def _safe(text: str) -> str:
    """Make stored text safe to print.

    The server validated it, but the database file may have come from anywhere.
    """
    return excerpt(text) if has_controls(text) else text
