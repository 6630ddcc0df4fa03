"""The shell scripts, on stand-ins for the systems that they meet."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.programs import ROOT

pytestmark = pytest.mark.skipif(os.name == "nt", reason="they need a POSIX shell")

SET_UP = 'root=$PWD; . "$1/scripts/environment.sh"; set_up run with_pip true'


@pytest.fixture
def set_up(tmp_path):
    """Runs the set-up where the only Python is called python3.15."""
    (programs := tmp_path / "bin").mkdir()
    for name in ("cat", "cksum"):
        (programs / name).symlink_to(shutil.which(name))
    (programs / "python3.15").write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    (programs / "python3.15").chmod(0o755)
    for name in ("pyproject.toml", "requirements-dev.txt"):
        (tmp_path / name).touch()

    def run(**env):
        command, env = ["/bin/sh", "-c", SET_UP, "sh", ROOT], {"PATH": str(programs), **env}
        return subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, text=True, check=False
        ).stderr

    return run


def test_the_set_up_is_done_again_after_an_upgrade_of_python(set_up, tmp_path):
    assert [set_up(), set_up()] == ["Setting up. This happens once.\n", ""]
    (packages,) = tmp_path.glob(".venv/lib/python*")
    packages.rename(packages.with_name("python3.1"))
    assert (set_up(), packages.exists()) == ("Setting up. This happens once.\n", True)


def test_debian_without_pip_is_told_which_package_it_lacks(set_up, tmp_path):
    (lacking := tmp_path / "lacking").mkdir()
    for name in ("pip", "ensurepip"):
        (lacking / f"{name}.py").write_text("raise ImportError")
    assert set_up(PYTHONPATH=str(lacking)).endswith("sudo apt install python3-venv\n")


@pytest.mark.parametrize(("given", "port"), [("tcp://10.0.0.1:80", "9000"), ("", "9000"), ("8000", "8000")])
def test_the_containers_port_wins_over_that_of_a_kubernetes_service(given, port):
    script = (
        (ROOT / "deploy" / "container-lrc").read_text().replace("exec /opt/lrc/bin/lrc", "echo $LRC_PORT")
    )
    assert (
        subprocess.check_output(["/bin/sh", "-c", script], env={"PORT": "9000", "LRC_PORT": given}, text=True)
        == f"{port}\n"
    )
