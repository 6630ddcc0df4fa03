"""Single keys from the operating system's terminal, without Enter."""

import codecs
import contextlib
import os
import sys
from collections.abc import Iterator

if sys.platform == "win32":
    import msvcrt
    import time

    @contextlib.contextmanager
    def key_mode(on: bool = True) -> Iterator[None]:
        os.system("")  # switches on colours in older consoles
        yield

    def read_keys(timeout: float | None) -> str:
        """The keys pressed, or "" if none were within `timeout` seconds."""
        deadline = time.monotonic() + (timeout if timeout is not None else float("inf"))
        while not msvcrt.kbhit():
            if time.monotonic() >= deadline:
                return ""
            time.sleep(0.01)
        key = msvcrt.getwch()
        if key in "\0\xe0":
            # An arrow or function key arrives as two characters, of which the first may be "\xe0". But that
            # is also à, and kbhit() cannot see the second character, which waits in a one-character buffer.
            # Pushing the key back succeeds only if that buffer is empty, so reading the same key again proves
            # that it was really typed.
            with contextlib.suppress(OSError):
                msvcrt.ungetwch(key)
            return key if msvcrt.getwch() == key else ""
        return key

else:
    import select
    import signal
    import termios

    _decode = codecs.getincrementaldecoder("utf-8")("ignore").decode

    @contextlib.contextmanager
    def key_mode(on: bool = True) -> Iterator[None]:
        """Make the terminal deliver keys at once and without echo, or whole lines if `on` is false."""
        before, mode = termios.tcgetattr(0), termios.tcgetattr(0)
        by_line = termios.ICANON | termios.ECHO
        mode[3] = mode[3] & ~by_line if on else mode[3] | by_line
        mode[6][termios.VMIN], mode[6][termios.VTIME] = 1, 0

        def enter(*_: object) -> None:
            termios.tcsetattr(0, termios.TCSANOW, mode)

        on_continue = signal.signal(signal.SIGCONT, enter)  # the shell resets the mode at Ctrl-Z
        enter()
        try:
            yield
        finally:
            signal.signal(signal.SIGCONT, on_continue)
            with contextlib.suppress(termios.error):
                termios.tcsetattr(0, termios.TCSANOW, before)

    def read_keys(timeout: float | None) -> str:
        """The keys pressed, or "" if none were within `timeout` seconds."""
        if not select.select([0], [], [], timeout)[0]:
            return ""
        data = os.read(0, 1024)
        if not data:
            raise EOFError
        return _decode(data)
