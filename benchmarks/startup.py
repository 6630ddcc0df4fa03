"""Time from launch to the first prompt on a terminal, as a multiple of a bare `python -c pass`.

It also times `lrc serve` until it is ready. Each argument is the src/ of another checkout, to be measured by turns.
"""

import os
import pty
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 41


def seconds(arguments: list[str], prompt: bytes, home: str, source: str) -> float:
    """Until `prompt` is printed, or with no prompt until the process ends."""
    ours, theirs = pty.openpty()
    start = time.perf_counter()
    environment = os.environ | {"XDG_DATA_HOME": home, "LANGUAGE": "en", "PYTHONPATH": source}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    with subprocess.Popen(
        [sys.executable, *arguments], stdin=theirs, stdout=theirs, stderr=theirs, env=environment
    ) as process:
        os.close(theirs)
        seen = b""
        while prompt not in seen:
            seen += os.read(ours, 4096)
        if not prompt:
            process.wait()
        elapsed = time.perf_counter() - start
        process.kill()
    os.close(ours)
    return elapsed


def main() -> None:
    cases = {
        "python -c pass": (["-c", "pass"], b""),
        "lrc play": (["-m", "leftrightcenter", "play"], b"Who is playing"),
        "lrc play Ann Bob": (["-m", "leftrightcenter", "play", "Ann", "Bob"], b"Press R"),
        "lrc serve": (["-m", "leftrightcenter", "serve", "--port=0"], b"Ctrl-C"),
    }
    sources = [str(Path(__file__).parents[1] / "src"), *sys.argv[1:]]
    times: dict[tuple[str, str], list[float]] = {(name, source): [] for name in cases for source in sources}
    with tempfile.TemporaryDirectory() as home:
        for _ in range(RUNS):
            # A run is affected by the one before it, so their order changes each time.
            for name, source in random.sample(list(times), len(times)):
                # Each has its own home, since an older release cannot open a newer one's database.
                own_home = f"{home}/{sources.index(source)}"
                times[name, source].append(seconds(*cases[name], own_home, source))
    bare = statistics.median(times["python -c pass", sources[0]])
    for (name, source), runs in times.items():
        median = statistics.median(runs)
        print(f"{name:18} {median * 1000:6.1f} ms  {median / bare:4.1f} times  {source}")


if __name__ == "__main__":
    main()
