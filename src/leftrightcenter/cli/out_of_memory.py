"""Recognises the many errors that mean that memory ran out."""

import errno
import sys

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
