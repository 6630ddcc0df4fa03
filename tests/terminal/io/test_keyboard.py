"""The rhythm of a held key, on a clock that the test keeps."""

import contextlib
import types

import pytest

from leftrightcenter.terminal.io import keyboard


@pytest.fixture
def rolls(monkeypatch):
    def rolls(presses):
        """How many rolls come of R arriving at these times."""
        now, coming, count = 0.0, list(presses), 0

        def read_keys(timeout):
            nonlocal now
            if coming and (timeout is None or coming[0] <= now + timeout):
                now = max(now, coming.pop(0))
                return "r"
            if timeout is None:
                raise EOFError
            now += timeout + 1e-9
            return ""

        monkeypatch.setattr(keyboard, "read_keys", read_keys)
        monkeypatch.setattr(keyboard, "time", types.SimpleNamespace(monotonic=lambda: now))
        keys = keyboard.Keyboard()
        keys.by_key = True
        with contextlib.suppress(EOFError):
            while keys.command() == "r":
                count += 1
                keys.rolled()
                keys.await_release()
        return count

    return rolls


def repeats(start, gap, count=100):
    return [start + gap * n for n in range(count)]


@pytest.mark.parametrize("gap", [0.02, 0.09, 0.18])
@pytest.mark.parametrize("delay", [0.25, 0.66, 1.0, 1.9])
def test_a_held_key_is_one_roll(rolls, delay, gap):
    assert rolls([0, *repeats(delay, gap)]) == 1


def test_a_stall_in_the_repeats_is_no_new_press(rolls):
    assert rolls([0, *repeats(0.5, 0.03), *repeats(4.5, 0.03)]) == 1


def test_separate_presses_all_count(rolls):
    assert rolls(repeats(0, 0.8, 5)) == 5
    assert rolls([0, *repeats(0.5, 0.03), 4]) == 2
