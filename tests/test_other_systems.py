"""macOS and Windows, as far as mocks can stand in for them."""

import errno
import fcntl
import os
import runpy
import sys

import pytest

from leftrightcenter.storage.record_file import RecordFile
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


@pytest.mark.parametrize("supported", [True, False])
def test_macos_flushes_a_record_through_the_drives_cache_where_it_can(monkeypatch, tmp_path, supported):
    calls = []

    def control(_file, command):
        calls.append(command)
        if not supported:
            raise OSError(errno.ENOTSUP, "Operation not supported")

    with monkeypatch.context() as mac:
        mac.setattr(sys, "platform", "darwin")
        mac.setattr(fcntl, "F_FULLFSYNC", "full", raising=False)
        mac.setattr(fcntl, "fcntl", control)
        mac.setattr(os, "fsync", lambda _: calls.append("fsync"))
        RecordFile.create(tmp_path / "game", "seed").close()
    assert calls == (["full"] if supported else ["full", "fsync"])
