"""The project as a stranger gets it: from a wheel or a git URL, outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib

import pytest
from packaging.requirements import Requirement
from playwright.async_api import expect

from tests.support.devices import play_out
from tests.support.programs import ROOT, need, not_quick


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def new_environment(folder):
    """Returns the command that installs in it."""
    not_quick("a build")
    run(sys.executable, "-m", "venv", "--without-pip", "env", cwd=folder)
    return [
        sys.executable,
        "-m",
        "pip",
        "--python",
        folder / "env/bin/python",
        "install",
        "-q",
        "--no-compile",
    ]


@pytest.mark.timeout(600)
@pytest.mark.parametrize("source", ["wheel", pytest.param("git", marks=pytest.mark.full)])
async def test_an_installed_copy_plays_in_the_terminal_and_the_page(source, tmp_path, serve, browser):
    clone = tmp_path / "clone"
    shutil.copytree(ROOT / "src", clone / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, clone)
    if source == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, cwd=clone)
        (target,) = tmp_path.glob("*.whl")
    else:
        git = [
            need("git", "git"),
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@test.invalid",
            "-c",
            "commit.gpgsign=false",
        ]
        for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "test"]):
            run(*git, *command, cwd=clone)
        target = f"git+{clone.as_uri()}"
    install = new_environment(tmp_path)
    # The wheel shows that the dependencies are declared, so this borrows those of the tests.
    if source == "git":
        (packages,) = tmp_path.glob("env/lib/*/site-packages")
        (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
        install += ["--no-deps", "--ignore-installed"]
    run(*install, "--constraint", ROOT / "requirements-dev.txt", target, cwd=tmp_path)
    shutil.rmtree(clone)

    lrc, where = tmp_path / "env/bin/lrc", "import leftrightcenter; print(leftrightcenter.__file__)"
    assert run(tmp_path / "env/bin/python", "-c", where, cwd=tmp_path).startswith(str(tmp_path / "env"))
    version = "import importlib.metadata; print(importlib.metadata.version('left-right-center'))"
    assert run(lrc, "--version", cwd=tmp_path).endswith(
        run(tmp_path / "env/bin/python", "-c", version, cwd=tmp_path)
    )
    assert "wins the game" in run(lrc, "play", "--bots", "4", cwd=tmp_path).splitlines()[-1]
    server = serve(start=False)
    server.command = [lrc]
    async with browser() as device:
        ann = await (await device(server.start(cwd=tmp_path))).host("Ann", bots=1)
        await ann.press("Start")
        await ann.roll.click()
        await expect(ann.log).to_contain_text("You roll")
        await ann.unfold("On this device")
        await ann.control("Language").select_option("de")
        await expect(ann.page.locator("#legend")).to_contain_text("links")


@pytest.mark.full
@pytest.mark.timeout(600)
def test_the_first_run_installs_only_what_its_command_needs(tmp_path):
    not_quick("a build")
    clone = tmp_path / "a clone"
    for name in ("src", "scripts"):
        shutil.copytree(ROOT / name, clone / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "requirements-dev.txt"):
        shutil.copy(ROOT / name, clone)

    def first(*words, **env):
        """Return the output, and the packages that were fetched."""
        done = subprocess.run(
            [clone / "scripts/run", *words],
            cwd=tmp_path,
            input="",
            env=os.environ | env,
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout, set(re.findall(r"fetching (\S+)", done.stderr))

    played, fetched = first("play", "--bots", "2", "--json")
    assert (json.loads(played.splitlines()[-1])["type"], "aiohttp" in fetched, "numba" in fetched) == (
        "state",
        True,
        False,
    )
    assert "scripts/run' play --resume" in first("play", "Ann", "Bob")[0]
    assert first("serve", "--help")[1] == first("odds", "--help")[1] == set()
    assert "30.68%" in first("odds", "--players", "3", PIP_NO_INDEX="1")[0]  # as if there were no network
    odds, fetched = first("odds", "--players", "3")
    assert ("30.68%" in odds, "numba" in fetched, "aiohttp" in fetched) == (True, True, False)


def lowest_versions(declared):
    project = declared["project"]
    lists = (
        declared["build-system"]["requires"],
        project["dependencies"],
        *project["optional-dependencies"].values(),
    )
    for requirement in (Requirement(line) for lines in lists for line in lines):
        if not requirement.marker or requirement.marker.evaluate():
            bounds = {bound.operator: bound.version for bound in requirement.specifier}
            if set(bounds) != {"<"}:  # which only caps another line
                yield f"{requirement.name}=={bounds['>=']}"


@pytest.mark.full
@pytest.mark.timeout(600)
async def test_the_lowest_versions_that_we_declare_work(tmp_path, serve, devices, postgres):
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())
    oldest = declared["project"]["requires-python"].removeprefix(">=")
    if not sys.version.startswith(f"{oldest}."):
        pytest.skip(f"the lowest versions have wheels for Python {oldest}")
    install = new_environment(tmp_path)
    run(*install, "--only-binary=:all:", *lowest_versions(declared), cwd=tmp_path)
    run(*install, "--no-build-isolation", "--no-deps", ROOT, cwd=tmp_path)

    def lrc(words):
        return run(tmp_path / "env/bin/lrc", *words.split(), cwd=tmp_path)

    assert "unlock" in lrc("--help")
    assert "wins the game" in lrc("play --bots 4 --stake €1 --reserve --seed 1 --record game")
    assert "wins the game" in lrc("replay game")
    # Without numba the odds would come all the same, from plain Python.
    run(tmp_path / "env/bin/python", "-c", "import numba", cwd=tmp_path)
    assert "30.68%" in lrc("odds --players 3 --exact --plot odds.png")
    assert '"games": 1000' in lrc("odds --players 3 --games 1000 --json")
    server = serve(db=postgres.new_database(), start=False)
    server.command = [tmp_path / "env/bin/lrc"]
    ann, bob = await devices.seated(server.start(cwd=tmp_path), server, stake="€1")
    await play_out(ann, bob)
    assert ann.payments
    assert "Ann, Bob" in lrc(f"tables --db {server.db}")
