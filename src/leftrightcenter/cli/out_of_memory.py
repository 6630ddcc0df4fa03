"""Running short of memory, which shows in many ways."""

import errno
import mmap
import os
import sys

# Address space, which is far more than the memory that they use.
LIBRARIES = 600 << 20  # numpy, matplotlib, and numba while it compiles
A_THREAD = 128 << 20  # numpy's OpenBLAS starts one for each core

_SYMPTOMS = (
    "can't start new thread",
    "can't allocate lock",
    "failed to map segment",
    "annot allocate memory",
)


def ran_out(error: BaseException | None) -> bool:
    while error:
        if (
            isinstance(error, MemoryError)
            or (isinstance(error, OSError) and error.errno == errno.ENOMEM)
            or (isinstance(error, ImportError | RuntimeError) and any(s in str(error) for s in _SYMPTOMS))
        ):
            return True
        error = error.__cause__ or error.__context__
    return False


def report_unless_ran_out(unraisable: "sys.UnraisableHookArgs") -> None:
    """Closing a generator needs memory too, and Python would print a traceback for each that finds none."""
    if not ran_out(unraisable.exc_value):
        sys.__unraisablehook__(unraisable)


def fit_libraries(*, needed: bool) -> None:
    """Keep numpy and numba out if they may not fit: they would end the process from C, where nothing catches it.

    The odds then come from plain Python, as they do where neither is installed.
    """
    if not _has_room(LIBRARIES + A_THREAD * (os.cpu_count() or 1)):
        os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if not _has_room(LIBRARIES):
        if needed:
            raise MemoryError
        sys.modules.setdefault("numpy", None)  # type: ignore[arg-type]  # which makes its import fail


def _has_room(size: int) -> bool:
    if sys.platform != "win32":
        try:
            mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE, prot=0).close()
        except OSError:
            return False
    return True
