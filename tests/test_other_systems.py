"""Windows, as far as a mock can stand in for it."""

import runpy
import sys

import pytest

from leftrightcenter.terminal.io import raw_keys


class Console:
    """msvcrt: a key's second part waits in a buffer for one character, which kbhit() does not see."""

    def __init__(self, *pressed):
        self.pressed, self.buffer = list(pressed), ""

    def kbhit(self):
        return bool(self.pressed)

    def getwch(self):
        assert self.buffer or self.pressed, "this would block"
        key = self.buffer or self.pressed.pop(0)
        self.buffer = key[1:]
        return key[0]

    def ungetwch(self, key):
        if self.buffer:
            raise OSError
        self.buffer = key


DELETE, F10 = "\xe0S", "\0D"


@pytest.mark.parametrize(
    ("pressed", "read"),
    [(["à"], ["à", ""]), (["à", "S"], ["à", "S"]), ([DELETE, "r"], ["", "r"]), ([F10, "à"], ["", "à"])],
)
def test_windows_tells_an_accented_letter_from_a_key_in_two_parts(monkeypatch, pressed, read):
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setitem(sys.modules, "msvcrt", console := Console(*pressed))
        read_keys = runpy.run_path(raw_keys.__file__)["read_keys"]
    assert ([read_keys(0) for _ in read], console.buffer) == (read, "")
