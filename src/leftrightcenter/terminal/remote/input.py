"""Reads input for `lrc join`: single keys on a terminal, and whole lines from a pipe or for host commands."""

import queue
import threading
from collections.abc import Collection

from leftrightcenter.terminal.io.keyboard import Keyboard

TICK = 0.05
WORD_SECONDS = 0.5  # A key that another follows within this time is taken as the start of a word.


class RemoteInput:
    """Polls for input with short timeouts, so that the caller can handle the server's messages in between.

    While the user types a line, the keyboard's editor passes those messages on.
    """

    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self._lines: queue.Queue[str | None] = queue.Queue(1)
        self._after_r = False

    def start(self) -> None:
        if not self._keyboard.by_key:
            threading.Thread(target=self._read_lines, daemon=True).start()

    def line(self) -> str:
        """Return the next line from a pipe, or "" if none is ready."""
        try:
            line = self._lines.get(timeout=TICK)
        except queue.Empty:
            return ""
        if line is None:
            raise EOFError
        return line

    def key(self, words: Collection[str], long_number: bool) -> str:
        """Return a key, or a whole line if it begins with a slash, or "" if nothing is ready.

        `words` are the commands that may be typed without the slash. While there are any, a typed word is
        read as a line, so that its letters are never taken for shortcut keys.
        """
        keyboard = self._keyboard
        key = keyboard.key(TICK) if words else keyboard.command(TICK)
        if not key:
            return ""
        # An R may be left over from the game that has just ended, so it begins a line only with the next
        # letter of a word.
        after_r, self._after_r = self._after_r, bool(words) and key == "r"
        if after_r and any(word.startswith("r" + key) for word in words):
            return keyboard.line("r" + key)
        if self._after_r or (after_r and not key.isprintable()):
            return ""
        if (
            key == "/"
            or (key.isdecimal() and long_number)
            or any(word[0] == key for word in words)
            or (words and key.isalpha() and key not in "yn" and keyboard.is_typing(WORD_SECONDS))
        ):
            return keyboard.line(key)
        return key.strip()

    def _read_lines(self) -> None:
        try:
            while True:
                self._lines.put(self._keyboard.line())
        except EOFError:
            self._lines.put(None)
