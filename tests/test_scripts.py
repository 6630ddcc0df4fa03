"""The shell scripts, on stand-ins for the systems that they meet."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from packaging.requirements import Requirement

from tests.support.programs import ROOT, not_quick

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


def test_the_image_declares_no_volume_which_railway_would_refuse():
    instructions = {line.partition(" ")[0] for line in (ROOT / "Dockerfile").read_text().splitlines()}
    assert ("FROM" in instructions, "VOLUME" in instructions) == (True, False)


def test_the_units_home_is_a_folder_that_protect_home_does_not_deny():
    unit = (ROOT / "deploy" / "lrc.service").read_text()
    home, state = (re.search(rf"{name}=(\S+)", unit)[1] for name in ("HOME", "StateDirectory"))
    assert home == f"/var/lib/{state}"


@pytest.mark.full
@pytest.mark.parametrize("version", ["3.11", "3.14", "3.15"])
def test_the_pins_that_are_slow_to_compile_have_wheels(tmp_path, version):
    not_quick("downloads")
    lines = (ROOT / "requirements-dev.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if line.startswith(("numpy=", "contourpy=", "llvmlite="))]
    system = {"python_version": version, "sys_platform": "linux", "platform_machine": "x86_64"}
    wanted = [f"{pin.name}{pin.specifier}" for pin in pins if pin.marker.evaluate(system)]
    options = [
        "--python-version",
        version,
        "--platform",
        "manylinux_2_28_x86_64",
        "--platform",
        "manylinux2014_x86_64",
    ]
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", tmp_path]
    subprocess.run([*pip, "--no-deps", "--only-binary", ":all:", *options, *wanted], check=True)
    assert len(list(tmp_path.glob("*.whl"))) == 3
