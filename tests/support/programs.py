"""Running lrc as a user does, and finding the other programs that tests need."""

import asyncio
import contextlib
import io
import json
import os
import select
import shutil
import struct
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import pytest

from leftrightcenter.cli import main

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
LRC = [sys.executable, "-m", "leftrightcenter"]
# platformdirs reads the data folder from this variable.
DATA_HOME = "WIN_PD_OVERRIDE_LOCAL_APPDATA" if sys.platform == "win32" else "XDG_DATA_HOME"
# The other commands take over signals or leave threads behind.
IN_PROCESS = {"play", "replay", "verify", "tables", "unlock", "backup"}

quick = with_serve = False  # conftest.py sets these from the options


def lrc(*arguments, typed="", env=None):
    """Run a command to its end. It gets a process only where it needs one, since that takes most of the time.

    It needs one for its own `env`, which may be read at import, and when it is called from a thread, because
    the standard streams belong to all threads.
    """
    words, data = [*map(str, arguments)], typed if isinstance(typed, bytes) else typed.encode()
    if env is None and threading.current_thread() is threading.main_thread() and IN_PROCESS & {*words[:1]}:
        done = _in_this_process(words, data)
    else:
        environment = os.environ | (env or {})
        done = subprocess.run(
            [*LRC, *words], input=data, capture_output=True, env=environment, timeout=120, check=False
        )
    done.stdout, done.stderr = (out.decode().replace(os.linesep, "\n") for out in (done.stdout, done.stderr))
    assert "Traceback" not in done.stderr
    return done


def _in_this_process(words, data):
    stdin = io.TextIOWrapper(io.BufferedReader(io.BytesIO(data)), "utf-8")
    stdout, stderr = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    own = {"stdin": stdin, "stdout": stdout, "stderr": stderr, "unraisablehook": sys.unraisablehook}

    def status():
        try:
            main()
        except SystemExit as ended:
            return ended.code or 0

    # A command may run an event loop, and this thread has the tests' one.
    with mock.patch.multiple(sys, argv=["lrc", *words], **own):
        code = ThreadPoolExecutor(1).submit(status).result(120)
    return subprocess.CompletedProcess(words, code, stdout.buffer.getvalue(), stderr.buffer.getvalue())


def lrc_with(constants):
    """The command for lrc with other constants, such as {"storage.sqlite.BUSY_SECONDS": 0.1} to shorten a wait."""
    script = "import pkgutil; from leftrightcenter.cli import main\n"
    for path, value in constants.items():
        module, _, name = path.rpartition(".")
        script += f"module = pkgutil.resolve_name('leftrightcenter.{module}')\n"
        script += f"assert module.{name}; module.{name} = {value!r}\n"
    return [sys.executable, "-c", f"{script}main()"]


def state(done):
    assert done.returncode == 0, done.stderr
    *_, last = map(json.loads, done.stdout.splitlines())
    assert last["type"] == "state"
    return last


def need(what, *names, path=None):
    """The first of these programs that is installed. Without one, CI fails and others skip."""
    found = next(filter(None, (shutil.which(name, path=path) for name in names if name)), None)
    if not found:
        lacking(f"install {what} to run this test")
    return found


def lacking(remedy):
    (pytest.fail if os.environ.get("CI") and not quick else pytest.skip)(remedy)


def not_quick(what):
    """Whatever starts a browser, a server or a build calls this, so no test needs a marker."""
    if quick and not (with_serve and what == "lrc serve"):
        pytest.skip(f"--quick leaves out tests that need {what}")


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.03)
    return result


async def until(condition, seconds=60, step=0.01):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        await asyncio.sleep(step)


class Terminal(contextlib.AbstractContextManager):
    """lrc on a real pseudo-terminal."""

    def __init__(self, *arguments, columns=200, env=None, command=LRC):
        # Windows has none of these.
        fcntl, pty, termios = map(pytest.importorskip, ("fcntl", "pty", "termios"))
        self.fd, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 40, columns, 0, 0))
        environment = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            [*command, *map(str, arguments)],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=environment | {"TERM": "xterm"} | (env or {}),
            start_new_session=True,
        )
        os.close(theirs)
        self._bytes = b""
        self._seen = 0

    @property
    def text(self):
        return self._bytes.decode(errors="ignore")

    def press(self, keys):
        os.write(self.fd, keys.encode(errors="surrogateescape"))

    def read(self, seconds):
        with contextlib.suppress(OSError):
            if select.select([self.fd], [], [], seconds)[0]:
                self._bytes += os.read(self.fd, 65536)

    def expect(self, *texts, seconds=60):
        """Wait for the earliest of `texts` after the last one found, and return it."""
        deadline = time.monotonic() + seconds
        while not (found := [(at, text) for text in texts if (at := self.text.find(text, self._seen)) >= 0]):
            assert time.monotonic() < deadline, f"none of {texts} in:\n{self.text}"
            self.read(0.1)
        at, text = min(found)
        self._seen = at + len(text)
        return text

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.fd)
