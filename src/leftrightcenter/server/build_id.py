"""Telling one release from the next, so that an open page can notice an upgrade."""

import functools
import hashlib
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


@functools.cache
def build() -> str:
    """A hash of the whole package as it was when first asked, since a clone changes without a new version."""
    files = sorted(
        path for path in PACKAGE.rglob("*.*") if path.suffix in (".py", ".po", ".js", ".css", ".html")
    )
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:16]
