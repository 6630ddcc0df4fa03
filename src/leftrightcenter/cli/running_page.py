"""Leads a second start of the program to the page of the server that is running on the usual data folder."""

import contextlib
import os
import re
import sys
import threading
import time
import webbrowser
from collections.abc import Iterator
from pathlib import Path

from leftrightcenter.engine.errors import GameError
from leftrightcenter.server.tickets import ticket_for
from leftrightcenter.storage.database import require_free
from leftrightcenter.storage.folders import data_folder

TRIES = 30


def _file() -> Path:
    return data_folder() / "page-v1"


@contextlib.contextmanager
def published(url: str) -> Iterator[None]:
    """The address has the operator's key, so only this user may read the file."""
    with os.fdopen(os.open(_file(), os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(url)
    try:
        yield
    finally:
        _file().unlink(missing_ok=True)


def running_page() -> str:
    """Return the address, or "" if no server is running."""
    try:
        require_free(None)
    except GameError as error:
        # After two quick double clicks, the first server may still be starting.
        for _ in range(TRIES if error.code == "served" else 0):
            with contextlib.suppress(OSError):
                if url := _file().read_text():
                    return url
            time.sleep(0.1)
    else:
        _file().unlink(missing_ok=True)  # A server that was killed has left it behind.
    return ""


def open_in_browser(url: str, *, wait: bool = False) -> bool:
    """Return whether there is a graphical desktop. Without one, a text browser would take over the terminal."""
    variables = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    has_desktop = sys.platform in ("win32", "darwin") or any(map(os.environ.get, variables))
    if has_desktop:
        url = re.sub("#operator=(.+)", lambda key: f"#ticket={ticket_for(key[1])}", url)
        threading.Thread(target=webbrowser.open, args=[url], daemon=not wait).start()
    return has_desktop
