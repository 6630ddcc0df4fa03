"""`lrc verify`: check that a record's games follow the rules, and print their fingerprints."""

from pathlib import Path

import click

from leftrightcenter.narration.game_summary import account
from leftrightcenter.narration.i18n.language import from_environment
from leftrightcenter.storage.record import read_record
from leftrightcenter.storage.verify import summaries
from leftrightcenter.terminal.io.screen import Screen


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def verify(file: Path) -> None:
    """Check a saved game against the rules, and print its terms, result and fingerprint."""
    screen = Screen(from_environment())
    _ = screen.lang.gettext
    record = read_record(file)
    games = summaries(record)
    if record.torn:
        screen.warn_of_torn_line()
    for game in games:
        verdict = (
            _("Game {game} follows the rules, and its dice follow from the seed or secret in the record.")
            if game.dice
            else _("Game {game} follows the rules.")
        )
        screen.say(
            verdict.format(game=game.table.setup.number),
            *account(game.table, game.start + game.result, str(game.fingerprint), screen.lang),
        )
    if record.header.seed is None:
        screen.say(
            _("For a game at an online table, compare the fingerprint with the one on your own device.")
        )
    else:
        screen.say(
            _("This game was played in a terminal, where whoever could read the record could foresee it.")
        )
