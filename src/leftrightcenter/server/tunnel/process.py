"""Starts and stops a tunnel's process, by way of the guardian."""

import asyncio
import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import AsyncIterator
from typing import Any

from leftrightcenter.server.tunnel import guardian

# These variables hold our password, and the database's.
_OURS = ("LRC_PASSWORD", "LRC_DB", "PG", "DATABASE_")


@contextlib.asynccontextmanager
async def started(command: list[str]) -> AsyncIterator[asyncio.StreamReader]:
    """Run `command` for as long as the context lasts, and yield its output and errors as one stream."""
    # Away from the terminal, the tunnel sees no Ctrl-C, and fails in words where it would have asked a question.
    options: dict[str, Any]
    if sys.platform == "win32":
        options = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
    else:
        options = {"start_new_session": True}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-I", "-S", guardian.__file__, *command),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={name: value for name, value in os.environ.items() if not name.startswith(_OURS)},
        **options,
    )
    assert process.stdin and process.stdout
    try:
        yield process.stdout
    finally:
        process.stdin.close()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(process.wait(), guardian.GRACE_SECONDS + 1)
        if sys.platform != "win32":
            with contextlib.suppress(OSError):  # The group is still there only if the guardian was killed.
                os.killpg(process.pid, signal.SIGKILL)
