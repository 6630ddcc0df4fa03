"""Measures `scripts/run` in a fresh clone: the time until the first roll, and the size of its .venv.

This checkout's last commit and release 1.1 take turns, each with an empty pip cache. It needs the network.
"""

import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
COMMITS = {"ours": "HEAD", "release 1.1": "59659b5"}
ROUNDS = 3


def first_run(commit: str) -> tuple[float, float]:
    """Return the seconds and the megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        env = os.environ | {"PIP_CACHE_DIR": f"{folder}/cache", "XDG_DATA_HOME": folder, "LANGUAGE": "en"}
        command, began = [f"{folder}/scripts/run", "play", "--bots", "2"], time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=env) as game:
            next(line for line in game.stdout if b" rolls " in line)
            seconds = time.perf_counter() - began
            game.communicate()
        files = (path for path in Path(folder, ".venv").rglob("*") if not path.is_symlink())
        return seconds, sum(path.stat().st_blocks for path in files) * 512 / 1e6


if __name__ == "__main__":
    rounds = [{name: first_run(commit) for name, commit in COMMITS.items()} for _ in range(ROUNDS)]
    medians = {name: statistics.median(found[name][0] for found in rounds) for name in COMMITS}
    for name, seconds in medians.items():
        print(
            f"{name}: {seconds:.1f} s ({seconds / medians['release 1.1']:.2f}), {rounds[0][name][1]:.0f} MB"
        )
