"""Reads input for `lrc join`: single keys on a terminal, and whole lines from a pipe or for host commands."""

import queue
import threading
from collections.abc import Collection

from leftrightcenter.terminal.io.keyboard import ERASE, Keyboard

TICK = 0.05
WORD_SECONDS = 0.5  # A key that another follows within this time is taken as the start of a word.


class RemoteInput:
    """Polls for input with short timeouts, so that the caller can handle the server's messages in between.

    It blocks only once the user has begun to type a line.
    """

    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self._lines: queue.Queue[str | None] = queue.Queue(1)
        self._first = ""  # a letter already typed, which may be a shortcut key or the start of a word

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
        keyboard, first = self._keyboard, self._first
        key = keyboard.key(TICK) if words or first else keyboard.command(TICK)
        if not key:
            return ""
        self._first = ""
        if first and key in ERASE:
            print("\b \b", end="", flush=True)
            return ""
        # A second key continues the word, unless the first was an R and no word begins with the two. That R
        # may be left over from the game that has just ended, so it is dropped.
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
