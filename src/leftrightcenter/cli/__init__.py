"""The `lrc` command. Each subcommand has a file, with its options and its wiring."""

import contextlib
import importlib
import io
import os
import re
import sys
from typing import NoReturn

import click

from leftrightcenter import __version__
from leftrightcenter.cli.out_of_memory import ran_out, report_unless_ran_out
from leftrightcenter.engine.errors import GameError

COMMANDS = ("serve", "play", "replay", "verify", "odds", "join", "tables", "unlock", "backup")

# These error codes mean that the command line asked for something impossible. They exit with status 2.
USAGE_CODES = frozenset(
    {"usage", "rules", "players", "position", "name", "stake", "prize", "match", "too-large"}
)


class Commands(click.Group):
    """Imports a command only when it is called, so that `lrc play` never spends time loading the server."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        is_for_serve = not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version"))
        # When a shell completes the first word, that is the name of a command.
        if is_for_serve and (args or not ctx.resilient_parsing):
            args = ["serve", "--open", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        # click would end silently on a closed pipe, and print a stray line on Ctrl-C.
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise GameError("pipe", "Stopped, because the program that read the output closed it.") from None
        except KeyboardInterrupt:
            raise GameError("interrupted", "Stopped by Ctrl-C.") from None
        return result


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def lrc() -> None:
    """Play the dice game Left Right Center.

    With no command, lrc opens a table in your browser, where buttons let phones on your Wi-Fi or guests
    anywhere join it.
    """


def main() -> None:
    """Run `lrc`, turning every expected error into one sentence and an exit status."""
    # Python sets a standard stream to None if it was closed.
    sys.stdout, sys.stderr = (stream or io.StringIO() for stream in (sys.stdout, sys.stderr))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    sys.unraisablehook = report_unless_ran_out
    try:
        _run()
    except Exception as error:
        if not ran_out(error):
            raise
    # This is outside the `except` block, because until that ends the traceback keeps alive whatever filled
    # the memory.
    refusal = GameError("memory", "There is not enough memory for that; free some, or ask for less.")
    sentence = str(refusal)
    with contextlib.suppress(Exception):  # Loading a translation can run out of memory too.
        sentence = _translated(refusal)
    _fail(sentence, 1)


def _run() -> NoReturn:
    try:
        sys.exit(lrc.main(prog_name="lrc", standalone_mode=False))
    except click.ClickException as error:
        _fail(f"{_with_sources(error.format_message())} See lrc --help.", error.exit_code)
    except GameError as error:
        _fail(_with_sources(_translated(error)), 2 if error.code in USAGE_CODES else 1)
    except OSError as error:
        if ran_out(error):
            raise
        _fail(f"Stopped by a system error: {error}.", 1)


def _with_sources(sentence: str) -> str:
    """Say which of the options that an error names were not typed, but came from the environment."""
    typed = {word.partition("=")[0] for word in sys.argv}
    for option in dict.fromkeys(re.findall(r"--[a-z][a-z-]+", sentence)):
        variable = f"LRC_{option[2:].upper().replace('-', '_')}"
        if variable in os.environ and option not in typed:
            source = GameError(
                "usage", "{option} comes from the variable {variable}.", option=option, variable=variable
            )
            sentence += f" {_translated(source)}"
    return sentence


def _translated(error: GameError) -> str:
    from leftrightcenter.narration.i18n.language import from_environment

    return from_environment().refusal(error)


def _fail(sentence: str, status: int) -> NoReturn:
    click.echo(sentence, err=True)
    sys.exit(status)
