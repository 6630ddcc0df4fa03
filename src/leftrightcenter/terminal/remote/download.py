"""Saves the evening's results, or a game's record, in the current folder."""

import asyncio
import itertools
from pathlib import Path

from leftrightcenter.engine.errors import GameError
from leftrightcenter.terminal.local.setup_questions import whole_number
from leftrightcenter.terminal.remote.place import Place


def download(at: Place, number: str) -> None:
    """Download game `number` or, if that is empty, the results. An earlier download is never replaced."""
    game = whole_number(number) if number else None
    body = asyncio.run(at.link.fetch("evening.csv" if game is None else f"games/{game}.jsonl"))
    first = Path(f"lrc-{at.link.code}-" + ("evening.csv" if game is None else f"game-{game}.jsonl"))
    numbered = (first.with_stem(f"{first.stem}_{n}") for n in itertools.count(2))
    path = next(path for path in itertools.chain([first], numbered) if not path.exists())
    try:
        with path.open("xb") as file:
            file.write(body)
    except OSError as error:
        raise GameError(
            "download", "Cannot write {path}: {cause}.", path=path, cause=error.strerror
        ) from None
    at.screen.say(at.screen.lang.gettext("Saved as {path}.").format(path=path))
