"""Reads lines from any standard input, and single keys from a terminal. The end of input raises EOFError."""

import codecs
import contextlib
import io
import re
import sys
import time
import unicodedata
from collections import deque
from collections.abc import Iterator
from typing import Protocol

from leftrightcenter.terminal.io.raw_keys import key_mode, read_keys

MAX_LINE = 4096
_END = "\x04"  # Ctrl-D
_BACKSPACES = ("\x7f", "\b")
# An arrow or a function key is a sequence that ends in a letter, which must not be taken for a command.
_KEY = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.|.)?|.|\n")

# A terminal does not report that a key was released, so a held key is recognised by its timing: one press, a
# delay, then quick repeats.
REPEAT_DELAY = 0.7  # covers the default delay of Windows, macOS and X
LONGEST_REPEAT_DELAY = 2.0
REPEAT_GAP = 0.25


class News(Protocol):
    """Has things to print that cannot wait until a line has been typed."""

    def has_news(self) -> bool: ...

    def tell_news(self) -> None: ...


class Keyboard:
    def __init__(self) -> None:
        self.live = sys.stdin is not None and sys.stdin.isatty()
        self.by_key = False
        self.lines_read = 0
        self.news: News | None = None
        self._pressed: deque[str] = deque()
        self._editing = False
        self._rolled_at = self._last_r = self._r_before = float("-inf")

    @contextlib.contextmanager
    def single_keys(self) -> Iterator[None]:
        """Within this context, `command` reads single keys without Enter if the input is a terminal."""
        with key_mode() if self.live else contextlib.nullcontext():
            self.by_key = self.live
            try:
                yield
            finally:
                self.by_key = False

    def line(self, begun: str = "") -> str:
        """Read a line. At a terminal with `news` it is typed in an editor, and starts with the keys in `begun`."""
        if self.by_key and self.news:
            return self._edit(begun, self.news)
        if sys.stdin is None:
            raise EOFError
        if not self.lines_read and isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(
                encoding=None if self.live else _pipe_encoding(), errors="replace", newline=None
            )
        self.lines_read += 1
        with key_mode(on=False) if self.by_key else contextlib.nullcontext():
            text = rest = sys.stdin.readline(MAX_LINE)
            while len(rest) == MAX_LINE and not rest.endswith("\n"):
                rest = sys.stdin.readline(MAX_LINE)
                if rest.strip():  # The mark keeps the start of a line from being read as all of it.
                    text = text[: MAX_LINE - 1] + "\ufffd"
        if not text:
            raise EOFError
        return text.replace("\ufeff", "").strip()

    def secret(self) -> str:
        """Read a line without showing it. At a terminal, an empty one is passed over."""
        if not self.by_key:
            return self.line()
        text = ""
        while (key := self._take(None)) != "\n" or not text:
            text = text[:-1] if key in _BACKSPACES else text + key.strip("\n")
        return text

    def command(self, timeout: float | None = None) -> str:
        """In single-key mode, return the next key, or "" after `timeout` seconds.

        Otherwise return the next line that is not blank.
        """
        while True:
            text = self.key(timeout) if self.by_key else self.line()
            if (text or timeout) and not (self.by_key and text == "r" and self._is_repeat()):
                return text

    def key(self, timeout: float | None) -> str:
        """Return one key in lower case, or "" after `timeout` seconds. The space bar counts as R."""
        return _as_key(self._take(timeout))

    def _take(self, timeout: float | None) -> str:
        if not self._pressed:
            self._collect(timeout)
        key = self._pressed.popleft() if self._pressed else ""
        if key == _END:
            raise EOFError
        return key

    def is_typing(self, seconds: float) -> bool:
        """Whether a letter follows within `seconds`."""
        if not self._pressed:
            self._collect(seconds)
        return bool(self._pressed) and self._pressed[0].isalpha()

    def is_ahead(self) -> bool:
        """In single-key mode, whether something has been typed that has not been returned yet."""
        if not self._editing:
            self._collect(0)
        return self._editing or bool(self._pressed)

    def rolled(self) -> None:
        """Note that an R has been used for a move."""
        self._rolled_at = self._last_r

    def await_release(self) -> None:
        """Wait until the R of the last roll has been let go, and forget its repeats. Other keys are kept."""
        if not self.by_key:
            return
        self._collect(0)
        while (wait := max(self._rolled_at + REPEAT_DELAY, self._last_r + REPEAT_GAP) - time.monotonic()) > 0:
            self._collect(wait)
        self._pressed = deque(key for key in self._pressed if _as_key(key) != "r")

    def _edit(self, begun: str, news: News) -> str:
        from leftrightcenter.terminal.io.line_editor import edit_line

        self._editing = True
        try:
            line, later = edit_line(begun + "".join(self._pressed), news.has_news, news.tell_news)
        finally:
            self._editing = False
        # The editor keeps a byte that is not UTF-8 as a lone surrogate, which no message can carry.
        line, later = (
            text.encode(errors="surrogateescape").decode(errors="replace") for text in (line, later)
        )
        self._pressed = deque(_split(later))
        return line[:MAX_LINE].replace("\n", " ").strip()  # A paste can hold line breaks.

    def _is_repeat(self) -> bool:
        """Return whether the R just read is an auto-repeat, judging by whether another follows it.

        This catches the repeats of a held key that `await_release` missed, because they began late or stalled
        on a slow connection.
        """
        if self._last_r - self._r_before > LONGEST_REPEAT_DELAY:
            return False
        if "r" not in map(_as_key, self._pressed):
            self._collect(REPEAT_GAP * 0.8)
        if "r" not in map(_as_key, self._pressed):
            return False
        self.await_release()
        return True

    def _collect(self, timeout: float | None) -> None:
        keys = _split(read_keys(timeout))
        if "r" in map(_as_key, keys):
            self._r_before, self._last_r = self._last_r, time.monotonic()
        self._pressed.extend(keys)


def _split(typed: str) -> list[str]:
    return _KEY.findall(typed.replace("\r", "\n"))


def _as_key(char: str) -> str:
    if char.startswith("\x1b"):
        return ""
    key = unicodedata.normalize("NFKC", char).lower()  # a Chinese or Japanese keyboard types wide letters
    return "r" if key == " " else key


def _pipe_encoding() -> str:
    """Detect UTF-16, which Windows programs may write, by its byte order mark. Assume UTF-8 otherwise."""
    buffer = sys.stdin.buffer
    start = buffer.peek(2)[:2] if isinstance(buffer, io.BufferedReader) else b""
    return "utf-16" if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8"
