"""Builds the program with PyInstaller, in an environment of its own that has no numba.

The result is a folder, and an archive of it. A single file would unpack itself at every start, which is slow.
"""

import os
import platform
import runpy
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "src" / "leftrightcenter"
PYINSTALLER = "pyinstaller==6.22.3"
DATA = ("web", "narration/i18n/locale")
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)


def environment(folder: Path) -> Path:
    """Return the Python of a new environment that has what playing needs."""
    venv.create(folder, symlinks=SYSTEM != "windows")
    python = folder / ("Scripts/python.exe" if SYSTEM == "windows" else "bin/python")
    wanted = runpy.run_path(str(ROOT / "scripts" / "set_up.py"))["requirements"]([])
    pip = [sys.executable, "-m", "pip", "--python", str(python), "install", "--quiet", "--no-compile"]
    pins = ["--disable-pip-version-check", "--constraint", str(ROOT / "requirements-dev.txt")]
    subprocess.run([*pip, *pins, PYINSTALLER, *wanted], check=True)
    return python


def build(work: Path) -> Path:
    options = [
        *("--name", "lrc", "--log-level", "ERROR", "--paths", str(PACKAGE.parent)),
        *(["--strip"] if SYSTEM == "linux" else []),  # Debugging symbols are a quarter of its size there.
        *("--collect-submodules", "leftrightcenter"),  # Commands are imported by name.
        *(f"--add-data={PACKAGE / part}{os.pathsep}leftrightcenter/{part}" for part in DATA),
        *("--add-data", f"{ROOT / 'LICENSE'}{os.pathsep}."),
    ]
    command = [
        str(environment(work / "env")),
        "-m",
        "PyInstaller",
        *options,
        str(Path(__file__).with_name("lrc.py")),
    ]
    subprocess.run(command, cwd=work, env=os.environ | {"PYTHONPATH": str(PACKAGE.parent)}, check=True)
    return work / "dist" / "lrc"


def main(folder: Path) -> None:
    target = folder / "left-right-center"
    if target.exists() and not (target / "_internal" / "leftrightcenter").is_dir():
        sys.exit(f"{target} is not an earlier build; move it away, or name another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    print("Building the program. This takes a minute.", file=sys.stderr)
    with tempfile.TemporaryDirectory() as work:
        built = build(Path(work))
        shutil.rmtree(target, ignore_errors=True)
        shutil.move(built, target)
    name = folder / f"{target.name}-{SYSTEM}-{platform.machine().lower()}"
    # Python's zip files do not keep symbolic links, which the other systems' builds have.
    print(shutil.make_archive(str(name), "zip" if SYSTEM == "windows" else "gztar", folder, target.name))


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]).resolve())
    except subprocess.CalledProcessError:
        sys.exit("The build failed, as told above. It needs pip and the network, and on Linux binutils.")
    except OSError as error:
        sys.exit(f"The build failed: {error}.")
