"""What is typed into `lrc join`: single keys on a terminal, and lines from a pipe or from a host."""

import queue
import threading
from collections.abc import Collection

from leftrightcenter.terminal.io.keyboard import ERASE, Keyboard

TICK = 0.05
WORD_SECONDS = 0.5  # a key that another follows so soon begins a word


class RemoteInput:
    """Nothing here waits for long, so that the table is heard meanwhile, until a line has been begun."""

    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self._lines: queue.Queue[str | None] = queue.Queue(1)
        self._first = ""  # a letter that may be a key, or the beginning of a word

    def start(self) -> None:
        if not self._keyboard.by_key:
            threading.Thread(target=self._read_lines, daemon=True).start()

    def line(self) -> str:
        """From a pipe."""
        try:
            line = self._lines.get(timeout=TICK)
        except queue.Empty:
            return ""
        if line is None:
            raise EOFError
        return line

    def key(self, words: Collection[str], long_number: bool) -> str:
        """A key, or after a slash a line. Where `words` may be typed outright, no word is ever taken for its keys."""
        keyboard, first = self._keyboard, self._first
        key = keyboard.key(TICK) if words or first else keyboard.command(TICK)
        if not key:
            return ""
        self._first = ""
        if first and key in ERASE:
            print("\b \b", end="", flush=True)
            return ""
        # An R may be left over from the game that has just ended.
        if first and key != "\n" and (first != "r" or any(word.startswith(first + key) for word in words)):
            return keyboard.finish_line(key, shown=first)
        if first:
            print(flush=True)
            if key == "\n":
                return first
        if key == "/" or (key.isdecimal() and long_number):
            return keyboard.finish_line(key)
        if any(word[0] == key for word in words):
            print(key, end="", flush=True)
            self._first = key
            return ""
        if words and key.isalpha() and key not in "yn" and keyboard.is_typing(WORD_SECONDS):
            return keyboard.finish_line(key)
        return key.strip()

    def _read_lines(self) -> None:
        try:
            while True:
                self._lines.put(self._keyboard.line())
        except EOFError:
            self._lines.put(None)
