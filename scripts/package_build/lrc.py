"""Where the packaged program starts.

It is its own `sys.executable`, so it also gets the arguments with which the server starts Python for the odds
worker and for the tunnel's guardian.
"""

import contextlib
import os
import sys


def restore_environment() -> None:
    """The browser and the tunnel must load the system's libraries, not ours. Our own children set theirs anew."""
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
            os.environ["LD_LIBRARY_PATH"] = original


def run() -> None:
    match sys.argv[1:]:
        case ["-P", "-m", "leftrightcenter.odds.live.worker"]:
            from leftrightcenter.odds.live.worker import main
        case ["-I", "-S", _, *command]:
            from leftrightcenter.server.tunnel.guardian import main

            sys.argv[1:] = command
        case _:
            from leftrightcenter.cli import main

            os.environ.setdefault("LRC_PROGRAM", sys.argv[0])
    main()


restore_environment()
try:
    run()
except SystemExit as end:
    # After a double click, Windows would close the window before the error could be read.
    if end.code and sys.platform == "win32" and not sys.argv[1:]:
        with contextlib.suppress(EOFError):
            input()
    raise
