"""Under a real limit on its address space, a command answers or says one sentence."""

import errno
import subprocess
import sys

import pytest

from leftrightcenter.cli.out_of_memory import ran_out
from tests.support.programs import LRC, lrc

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")

REFUSED = (1, "There is not enough memory for that; free some, or ask for less.\n")


def within(megabytes, *arguments):
    command = ["sh", "-c", f'ulimit -v {megabytes * 1024}; exec "$@"', "sh", *LRC, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    return done.returncode, done.stderr


# Left to load, OpenBLAS would exit at the first and raise SIGINT at the second, and LLVM abort at the fourth.
@pytest.mark.parametrize("megabytes", [100, 130, 340, 400, 700])
def test_the_odds_do_without_libraries_that_would_not_fit(megabytes):
    assert within(megabytes, "odds", "--players", 3, "--games", 1000) == (0, "")


def test_a_plot_cannot(tmp_path):
    assert within(130, "odds", "--players", 3, "--plot", tmp_path / "odds.png") == REFUSED


def test_a_solver_that_runs_out():
    """The libraries fit, but not beside this position's 545 MB of arrays."""
    assert within(700, "odds", "--position", "4,4,3,3,3,3,3,3", "--exact") == REFUSED


def test_a_record_that_does_not_fit(tmp_path):
    lrc("play", "--bots", 2, "--seed", 1, "--record", tmp_path / "game")
    header, begin, roll, *_ = (tmp_path / "game").read_bytes().splitlines(keepends=True)
    (tmp_path / "game").write_bytes(header + begin + roll * (40_000_000 // len(roll)))
    assert within(70, "replay", tmp_path / "game") == REFUSED


def test_the_symptoms_are_told_from_other_errors():
    wrapped = ImportError("numpy is broken")
    wrapped.__cause__ = ImportError("libopenblas.so: failed to map segment from shared object")
    assert all(map(ran_out, [wrapped, RuntimeError("can't start new thread"), OSError(errno.ENOMEM, "")]))
    assert not any(map(ran_out, [ImportError("numpy"), RuntimeError(), OSError(errno.ENOSPC, "")]))
