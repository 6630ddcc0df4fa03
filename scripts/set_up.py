"""Installs what `scripts/run` needs in .venv, and shows its progress. That environment's Python runs this.

The arguments are the extras of pyproject.toml that are wanted, then "--", then the command that runs pip. To get
to the first roll quickly, it leaves out numba unless the `fast` extra is wanted, compiles nothing in advance, and
puts the source on the path without building a package.
"""

import re
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]


def name_of(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement, maxsplit=1)[0]


def requirements(extras: list[str]) -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    optional = project["optional-dependencies"]
    # For `fast`, the lines under `dependencies` are used, since they ask for numba only where it has wheels.
    left_out = set() if "fast" in extras else set(map(name_of, optional["fast"]))
    wanted = [line for line in project["dependencies"] if name_of(line) not in left_out]
    return wanted + [line for extra in extras if extra != "fast" for line in optional[extra]]


def install(pip: list[str], wanted: list[str]) -> int:
    """Run pip, and boil its output down to one name for each package. Its errors are shown as they are."""
    command = [*pip, "install", "--disable-pip-version-check", "--no-compile", "--progress-bar=off", *wanted]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, errors="replace") as process:
        for line in process.stdout or ():
            if line.startswith("Collecting "):
                print(f"  fetching {name_of(line.split()[1])}", flush=True)
            elif line.startswith("Installing collected"):
                print("  installing", flush=True)
    return process.returncode


if __name__ == "__main__":
    divider = sys.argv.index("--")
    Path(sysconfig.get_path("purelib"), "left-right-center-source.pth").write_text(f"{ROOT / 'src'}\n")
    sys.exit(install(sys.argv[divider + 1 :], requirements(sys.argv[1:divider])))
