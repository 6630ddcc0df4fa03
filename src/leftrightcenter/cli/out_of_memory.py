"""Recognises the many errors that mean that memory ran out, and avoids those that cannot be caught."""

import errno
import mmap
import os
import sys

# These are sizes of address space, which is far more than the memory that is really used.
LIBRARY_BYTES = 600 << 20  # numpy, matplotlib, and numba while it compiles
THREAD_BYTES = 128 << 20  # numpy's OpenBLAS starts one for each core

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
    """An unraisable hook that ignores errors from running out of memory.

    Closing a generator needs memory too, and Python would print a traceback for each one that fails.
    """
    if not ran_out(unraisable.exc_value):
        sys.__unraisablehook__(unraisable)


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
        # None in `sys.modules` makes an import of that module fail.
        sys.modules.setdefault("numpy", None)  # type: ignore[arg-type]


def _has_room(size: int) -> bool:
    if sys.platform != "win32":
        try:
            mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE, prot=0).close()
        except OSError:
            return False
    return True
