"""Starts lrc as a fork of a process that has imported the server, since imports take most of a start.

A fork is a process of its own, with its own environment and signals, and can be killed like any other.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys

CAN_FORK = sys.platform == "linux"  # The libraries of macOS do not survive a fork.


def _run(arguments, env, out, log, startup):
    os.environ.clear()
    os.environ.update(env)
    for descriptor, path in ((1, out), (2, log)):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), descriptor)
    if startup:
        runpy.run_path(startup)
    sys.argv = ["lrc", *arguments]
    runpy.run_module("leftrightcenter", run_name="__main__")


class Fork:
    """The part of `Popen` that the tests use. `startup` is a script to run first."""

    def __init__(self, arguments, env, out, log, startup=None):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([__name__, "leftrightcenter.cli.serve", "uvloop"])
        self._process = context.Process(
            target=_run, args=(arguments, dict(env), out, log, startup), daemon=True
        )
        self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("lrc", timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)
