"""On a small machine the odds come from plain Python."""

import sys
from contextlib import closing
from pathlib import Path

import pytest

from leftrightcenter import Game, GameError, Rules
from leftrightcenter.cli import odds as command
from leftrightcenter.engine.prospects import OutlookOf
from leftrightcenter.narration.i18n.language import choose
from leftrightcenter.odds.live import client
from leftrightcenter.odds.memory import memory_limit, require_free

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has control groups")

CAP = 256 << 20


def machine(root, groups, files):
    for name, text in {
        "proc/self/cgroup": groups,
        **{f"sys/fs/cgroup/{k}": v for k, v in files.items()},
    }.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(f"{text}\n")
    return root


@pytest.mark.parametrize(
    ("groups", "files"),
    [
        ("0::/", {"memory.max": CAP}),
        ("0::/system.slice/lrc.service", {"system.slice/lrc.service/memory.max": CAP}),
        ("0::/small.slice/lrc", {"small.slice/lrc/memory.max": "max", "small.slice/memory.max": CAP}),
        ("5:cpu,cpuacct:/docker/1\n4:memory:/docker/1\n0::/", {"memory/memory.limit_in_bytes": CAP}),
    ],
)
def test_the_limit_of_a_container_or_a_service_is_found(tmp_path, groups, files):
    assert memory_limit(machine(tmp_path, groups, files)) == CAP


def test_without_a_limit_it_is_the_machines_memory(tmp_path):
    total = int(Path("/proc/meminfo").read_text().split()[1]) * 1024
    assert memory_limit(tmp_path) == pytest.approx(total, rel=0.01)
    assert memory_limit(machine(tmp_path, "0::/", {"memory.max": "max"})) == pytest.approx(total, rel=0.01)


def test_under_a_cap_the_worker_answers_without_the_kernels(tmp_path, monkeypatch):
    script = """
import functools, pathlib, sys
from leftrightcenter.odds import memory
from leftrightcenter.odds.live import worker
memory.memory_limit = functools.partial(memory.memory_limit, pathlib.Path(sys.argv[1]))
worker.main()
"""
    root = machine(tmp_path, "0::/", {"memory.max": CAP})
    monkeypatch.setattr(client, "WORKER", (sys.executable, "-c", script, str(root)))
    with closing(client.OddsClient()) as odds_client:
        answer = odds_client.ask(OutlookOf(Game.start(3, Rules(chips=1)))).result(120)
        assert sum(answer.win) == pytest.approx(1)
        loaded = Path(f"/proc/{odds_client._process.pid}/maps").read_text()
        assert ("numpy" in loaded, "llvmlite" in loaded) == (False, False)


def test_a_solve_that_would_not_fit_is_refused_with_both_figures(tmp_path):
    root = machine(tmp_path, "0::/", {})
    (root / "proc" / "meminfo").write_text("MemTotal: 9000000 kB\nMemAvailable:  500000 kB\n")
    require_free(500_000_000, root)
    with pytest.raises(GameError, match="need 600 MB of memory, and 512 MB are free"):
        require_free(600_000_000, root)


def test_under_a_limit_the_program_itself_needs_room_too(tmp_path):
    root = machine(tmp_path, "0::/", {"memory.max": 1_000_000_000})
    with pytest.raises(GameError, match="need 900 MB of memory, and 850 MB are free"):
        require_free(900_000_000, root)


def test_before_solving_nine_players_the_command_says_what_that_needs(monkeypatch, capsys):
    monkeypatch.setattr(command, "require_free", lambda _: None)
    for players in (8, 9, 10):
        command._tell_cost(Game.start(players), choose(["en"]))
    (said,) = capsys.readouterr().err.splitlines()
    assert said.startswith("Solving 94,143,280 positions takes about 3,100 MB of memory")
