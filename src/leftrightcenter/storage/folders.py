"""The user's data folder, and locking and syncing files."""

import contextlib
import os
import sys
from pathlib import Path
from typing import BinaryIO

import platformdirs


def data_folder() -> Path:
    return platformdirs.user_data_path("left-right-center", appauthor=False)


def sync_to_disk(file: BinaryIO) -> None:
    """Make what has been written survive a power cut."""
    if sys.platform == "darwin":
        import fcntl

        # On macOS, fsync leaves data in the drive's cache. Some file systems, such as SMB, have only fsync.
        with contextlib.suppress(OSError):
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
            return
    os.fsync(file.fileno())


def try_lock(file: BinaryIO) -> bool:
    """Claim `file` until it is closed or the process dies. False if another process has it."""
    try:
        if sys.platform == "win32":
            import msvcrt

            # Windows locks keep readers out, so lock a byte far beyond any data.
            position = file.tell()
            file.seek(1 << 30)
            try:
                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            finally:
                file.seek(position)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
