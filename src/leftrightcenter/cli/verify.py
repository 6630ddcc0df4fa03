"""`lrc verify`: check that a record's dice are the ones that were promised."""

from pathlib import Path

import click

from leftrightcenter.narration.game_summary import account
from leftrightcenter.narration.i18n.language import from_environment
from leftrightcenter.storage.record import read_record
from leftrightcenter.storage.verify import Summary, audit, summaries
from leftrightcenter.table.steps import Begin
from leftrightcenter.terminal.io.screen import Screen


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def verify(file: Path) -> None:
    """Check every die of a saved game against its secret, and print its terms, result and fingerprint."""
    screen = Screen(from_environment())
    _, ngettext = screen.lang.gettext, screen.lang.ngettext
    record = read_record(file)
    if any(isinstance(line.step, Begin) and line.step.plan.real_dice for line in record.lines):
        # The audit refuses a record with real dice, so print its games and their fingerprints first.
        for game in summaries(record):
            screen.say(*_account(game, screen))
    tables = list(audit(record))
    if record.torn:
        screen.warn_of_torn_line()
    for table, game in zip(tables, summaries(record), strict=True):
        verified = ngettext(
            "Game {game} is verified: its {n} roll follows from the secret.",
            "Game {game} is verified: its {n} rolls follow from the secret.",
            table.draws,
        )
        screen.say(
            verified.format(game=table.setup.number, n=table.draws),
            *_account(game, screen),
            _("Commitment: {hash}").format(hash=table.setup.commitment),
            *(
                _("Contribution from {name}: {hash}").format(name=name, hash=contribution)
                for name, contribution in table.setup.contributed.items()
            ),
        )
    if record.header.seed is None:
        screen.say(_("Compare the fingerprint with the one that your own device showed."))
    else:
        screen.say(
            _("This game was played in a terminal, where whoever could read the record could foresee it.")
        )


def _account(game: Summary, screen: Screen) -> list[str]:
    return account(game.table, game.start + game.result, str(game.fingerprint), screen.lang)
