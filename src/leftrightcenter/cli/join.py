"""`lrc join`: sit at an online table from a terminal, or open one."""

import contextlib

import click

from leftrightcenter.narration.i18n.language import from_environment
from leftrightcenter.terminal.io.keyboard import Keyboard
from leftrightcenter.terminal.io.screen import Screen
from leftrightcenter.terminal.prompts import Prompts
from leftrightcenter.terminal.remote.socket import TableSocket
from leftrightcenter.terminal.remote.table import RemoteTable


@click.command()
@click.argument("url", nargs=-1, required=True, metavar="URL")
@click.option("--name", help="Your name; it is asked for otherwise. At a locked table it claims that seat.")
@click.option(
    "--password",
    envvar="LRC_PASSWORD",
    default="",
    metavar="TEXT",
    help="For opening a table; it is asked for otherwise.",
)
@click.option("--plain", is_flag=True, help="No pictures of dice and chips; for screen readers.")
@click.option("--brief", is_flag=True, help="Tell only the dice, and what happens to you.")
@click.option("--bell", is_flag=True, help="Ring the terminal's bell on your turn.")
def join(url: tuple[str, ...], name: str | None, password: str, plain: bool, brief: bool, bell: bool) -> None:
    """Sit at an online table; URL is its invitation, or the server's address and then the table's code.

    A server's address alone opens a new table.
    """
    screen, keyboard = Screen(from_environment(), pictures=not plain, brief=brief, bell=bell), Keyboard()
    link = TableSocket(" ".join(url), screen.lang)  # A code may be typed with spaces.
    with contextlib.suppress(EOFError, KeyboardInterrupt), keyboard.single_keys():
        RemoteTable(link, Prompts(screen, keyboard)).run(name, password)
