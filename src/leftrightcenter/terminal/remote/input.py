"""Reads input for `lrc join`: single keys on a terminal, and whole lines from a pipe or for host commands."""

import queue
import threading
from collections.abc import Collection

from leftrightcenter.terminal.client import TurnState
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
        self.line_number = 0  # of the last line that `line` returned
        self._last_key = ""
        self._flowing = False  # whether the pipe has given a line since it last ran dry

    def start(self) -> None:
        if not self._keyboard.by_key:
            self.line_number = self._keyboard.lines_read
            threading.Thread(target=self._read_lines, daemon=True).start()

    def is_ahead(self) -> bool:
        """Whether there is input that was begun before now, and has not been acted on."""
        if self._keyboard.by_key:
            return self._keyboard.is_ahead()
        return self._flowing or not self._lines.empty()

    def line(self) -> str:
        """Return the next line from a pipe, or "" if none is ready."""
        try:
            line = self._lines.get(timeout=TICK)
        except queue.Empty:
            self._flowing = False
            return ""
        self._flowing = True
        if line is None:
            raise EOFError
        self.line_number += 1
        return line

    def key(self, words: Collection[str], state: TurnState) -> str:
        """Return a key, or a whole line if it begins with a slash, or "" if nothing is ready.

        `words` are the commands that may be typed without the slash. While there are any, and between
        games, a typed word is read as a line, so that its letters are not taken for shortcut keys.
        """
        keyboard = self._keyboard
        key = keyboard.key(TICK) if words else keyboard.command(TICK)
        if not key:
            return ""
        # An R may be left over from the game that has just ended, and an O asks for the odds. So these begin
        # a line only with the next letter of a word.
        last, self._last_key = self._last_key, key
        if last in ("r", "o") and any(word.startswith(last + key) for word in (*words, "out")):
            return keyboard.line(last + key)
        if words and (key == "r" or (last == "r" and not key.isprintable())):
            return ""
        idle = words or state.turn is None
        if (
            key == "/"
            or (key.isdecimal() and state.long_choice)
            or any(word[0] == key for word in words)
            or (idle and key.isalpha() and key not in "ynr" and keyboard.is_typing(WORD_SECONDS))
        ):
            self._last_key = ""
            return keyboard.line(key)
        return key.strip()

    def _read_lines(self) -> None:
        try:
            while True:
                self._lines.put(self._keyboard.line())
        except EOFError:
            self._lines.put(None)
