"""`lrc unlock`: let people back into a table, or name its owner, when the devices that could are lost."""

import re
from functools import partial

import click
from msgspec.structs import replace

from leftrightcenter.cli.shared_database import UNLOADABLE, db_option, with_database
from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.narration.i18n.language import from_environment
from leftrightcenter.online.commands.ownership import name_owner
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.load import load
from leftrightcenter.online.log.schema import Change, Notice, TableConfig
from leftrightcenter.server.services import Services
from leftrightcenter.table.names import find_name
from leftrightcenter.table.settings import SETTINGS

# The write races with the server's own, and bots at the instant pace win most of those races.
ATTEMPTS = 1000


@click.command()
@click.argument("code", nargs=-1, required=True, metavar="CODE")
@click.option("--owner", metavar="NAME", help="Also give the table to the device that holds this seat.")
@db_option
def unlock(code: tuple[str, ...], owner: str | None, db: str | None) -> None:
    """Unlock a table, even while it is served. CODE may be its whole invitation."""
    with_database(db, partial(_unlock, _code(" ".join(code)), owner))


def _code(text: str) -> str:
    found = re.fullmatch(r"(?:.*/t/)?([0-9]+)(?:[/?#].*)?", re.sub(r"[\s-]", "", text))
    if not found:
        raise GameError(
            "usage", '"{text}" is not a table\'s code; lrc tables lists them.', text=excerpt(text)
        )
    return found[1]


async def _unlock(code: str, owner: str | None, services: Services) -> None:
    _ = from_environment().gettext
    journal = await _load(code, services)
    for _attempt in range(ATTEMPTS):
        config = journal.config
        name = "" if owner is None else _seat_name(owner, config)
        change = _decide(config, name)
        if change.config == config or await services.store.append(journal.draft(change).write):
            said = _("Table {code} is unlocked.") if config.locked else _("Table {code} is not locked.")
            click.echo(said.format(code=code))
            if name:
                click.echo(_("{name} now owns the table.").format(name=name))
            return
        # Another writer came first, so read only the new entries, as a server node does. Reloading a long
        # game would take so long that the next attempt would lose too.
        stored = await services.store.read(code, journal.seq)
        if stored is None:
            raise _missing(code)
        journal.follow_config(stored.config)
        for seq, entry in stored.entries:
            journal.follow(seq, entry)
    raise GameError("busy", "Table {code} kept changing, so nothing was done; try again.", code=code)


def _decide(config: TableConfig, owner: str) -> Change:
    change = name_owner(owner, config) if owner else Change(config)
    if not config.locked:
        return change
    notice = Notice.of_setting(SETTINGS["locked"], False)
    return Change(
        replace(change.config or config, admitted=None, refused={}), notices=(*change.notices, notice)
    )


def _seat_name(text: str, config: TableConfig) -> str:
    return find_name(text, (seat.name for seat in config.seats)) or config.named(text).name


async def _load(code: str, services: Services) -> Journal:
    try:
        journal = await services.run(code, load(code))
    except UNLOADABLE:
        raise GameError("damaged", "Table {code} is damaged; restore a backup.", code=code) from None
    if journal is None:
        raise _missing(code)
    return journal


def _missing(code: str) -> GameError:
    return GameError("no-table", "There is no table {code}; lrc tables lists them.", code=excerpt(code))
