"""Validates names and other short texts: any script is allowed, but no control characters.

Those could manipulate a terminal or a page.
"""

import itertools
import re
import unicodedata
from collections.abc import Iterable, Sequence

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.table.name_matching import look_key, name_key, stored_key

MAX_NAME = 30  # visible characters
MAX_CODE_POINTS = 80  # With this many in each name, a game's first line still fits in a record.

_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")

# An emoji that is joined to the one before it, a skin tone, and the second letter of a flag.
_ATTACHED = re.compile(
    "\u200d[\u2190-\u2bff\U0001f000-\U0001faff]|[\U0001f3fb-\U0001f3ff]|([\U0001f1e6-\U0001f1ff]){2}"
)


def has_controls(text: str) -> bool:
    """Whether `text` has control characters. Joiners do not count, because Persian names and emoji need them."""
    return not text.isprintable() and any(
        unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _DIRECTION_OVERRIDES
        for char in text
    )


def visible_length(text: str) -> int:
    """Count an accented letter, a flag or a joined emoji as one character."""
    return sum(unicodedata.category(char) not in ("Mn", "Me", "Cf") for char in _ATTACHED.sub(r"\1", text))


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def clean_name(text: str, taken: Iterable[str] = ()) -> str:
    """Return a new name as it will be shown. Raises GameError if it is invalid or taken."""
    name = _well_formed(text)
    if all(unicodedata.category(char)[0] == "M" for char in name_key(name)):  # accents need a letter
        raise _empty()
    if (existing := find_name(name, taken)) is not None:
        raise name_taken(existing)
    return name


def clean_names(texts: Iterable[str], known: Sequence[str] = ()) -> tuple[str, ...]:
    """Clean the names typed for one game.

    A name that matches one in `known` takes that spelling, so the player keeps their row in the standings.
    """
    names: list[str] = []
    for text in texts:
        name = find_name(_well_formed(text), known)
        if name in names:
            raise name_taken(name)
        names.append(name or clean_name(text, names))
    return tuple(names)


def stored_names(texts: Iterable[str]) -> tuple[str, ...]:
    """Validate the names in a step.

    This is more lenient than `clean_name`, because the step may have been stored by a release in which fewer
    names counted as alike or invisible.
    """
    names: dict[str, str] = {}
    for name in map(_well_formed, texts):
        if (key := stored_key(name)) in names:
            raise name_taken(names[key])
        names[key] = name
    return tuple(names.values())


def find_name(text: str, names: Iterable[str]) -> str | None:
    """Return the name in `names` that `text` matches, or the closest match if there are several."""
    # Such a text is no name however it is spaced, and is costly to normalize.
    if len(text) > 2 * MAX_CODE_POINTS:
        return None
    names = tuple(names)
    for key in (tidy, stored_key, name_key, look_key):
        wanted = key(text)
        if wanted and (found := next((name for name in names if key(name) == wanted), None)):
            return found
    return None


def nobody_called(text: str) -> GameError:
    return GameError("name", 'Nobody here is called "{name}".', name=excerpt(text))


def bot_name(taken: Iterable[str]) -> str:
    names = tuple(taken)
    return next(name for n in itertools.count(1) if not find_name(name := f"Bot {n}", names))


def _well_formed(text: str) -> str:
    if has_controls(text):
        raise GameError("name", 'The name "{name}" has a control character; remove it.', name=excerpt(text))
    name = tidy(text)
    if len(name) > MAX_CODE_POINTS or visible_length(name) > MAX_NAME:
        raise GameError(
            "name", 'The name "{name}" is too long; use 30 characters at most.', name=excerpt(name)
        )
    if not stored_key(name):
        raise _empty()
    return name


def _empty() -> GameError:
    return GameError("name", "A name cannot be empty.")


def name_taken(name: str, code: str = "name") -> GameError:
    return GameError(code, 'The name "{name}" is taken; choose a different one.', name=name)
