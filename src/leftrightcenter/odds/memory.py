"""Fits the odds to the machine's memory: it leaves out numpy and numba, or refuses a large solve."""

import contextlib
import math
import mmap
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from leftrightcenter.engine.errors import GameError

# These are sizes of address space, which is far more than the memory that is really used.
LIBRARY_BYTES = 600 << 20  # numpy, matplotlib, and numba while it compiles
THREAD_BYTES = 128 << 20  # numpy's OpenBLAS starts one for each core
# This is real memory. A server takes about 50 MB, and a worker that compiles the kernels up to 220 MB.
SERVER_WITH_KERNELS_BYTES = 400 << 20
SOLVER_BYTES = 150_000_000  # A process that has loaded the solver takes this much beside its arrays.


def fit_libraries(*, needed: bool) -> None:
    """Block the import of numpy and numba if there may not be enough address space for them.

    They would end the process from C, where nothing can catch it. The odds then come from plain Python, as
    they do when neither is installed. If the libraries are `needed`, raise MemoryError instead.
    """
    if not _has_room(LIBRARY_BYTES + THREAD_BYTES * (os.cpu_count() or 1)):
        os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if not _has_room(LIBRARY_BYTES):
        if needed:
            raise MemoryError
        _block_libraries()


def fit_beside_server() -> None:
    """Also block them if they would not fit in the real memory that this process shares with a server.

    Trying them first is no option, since a host may end the whole container when it goes over its limit.
    """
    fit_libraries(needed=False)
    if memory_limit() < SERVER_WITH_KERNELS_BYTES:
        _block_libraries()


def require_free(size: int, root: Path = Path("/")) -> None:
    """Refuse work that would not fit, since the system would swap or end the process rather than raise an error."""
    free = max(memory_limit(root) - SOLVER_BYTES, 0)
    with contextlib.suppress(OSError):
        if found := re.search(r"MemAvailable:\s*(\d+)", (root / "proc/meminfo").read_text()):
            free = min(free, int(found[1]) * 1024)
    if size > free:
        raise GameError(
            "too-large",
            "Exact odds for this game need {needed:,} MB of memory, and {free:,} MB are free; "
            "simulate it with --games N.",
            needed=math.ceil(size / 1e6),
            free=int(free / 1e6),
        )


def memory_limit(root: Path = Path("/")) -> float:
    """Return the machine's memory in bytes, or a lower limit that a container or a service manager has set."""
    limits = [math.inf]
    if sys.platform != "win32":
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
        for path in _limit_files(root):
            # A group with no limit has no file, or says "max".
            with contextlib.suppress(OSError, ValueError):
                limits.append(int(path.read_text()))
    return min(limits)


def _limit_files(root: Path) -> Iterator[Path]:
    """Yield the files that may limit this process's control group or one above it, in cgroup v2 and v1."""
    with contextlib.suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, group = line.split(":", 2)
            if name := {"": "memory.max", "memory": "memory.limit_in_bytes"}.get(controllers):
                own = Path(group.lstrip("/"))
                yield from (root / "sys/fs/cgroup" / controllers / at / name for at in (own, *own.parents))


def _block_libraries() -> None:
    # None in `sys.modules` makes an import of that module fail.
    sys.modules.setdefault("numpy", None)  # type: ignore[arg-type]


def _has_room(size: int) -> bool:
    if sys.platform != "win32":
        try:
            mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE, prot=0).close()
        except OSError:
            return False
    return True
