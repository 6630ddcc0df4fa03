"""Telling one release from the next, so that an open page can notice an upgrade."""

import functools
import hashlib
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


@functools.cache
def build() -> str:
    """Hash the package's files, on the first call.

    A version number would not do, since a clone changes without one.
    """
    files = sorted(
        path for path in PACKAGE.rglob("*.*") if path.suffix in (".py", ".po", ".js", ".css", ".html")
    )
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:16]
