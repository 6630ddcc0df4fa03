"""Time from launch to the first prompt on a terminal, as a multiple of a bare `python -c pass`.

It also times `lrc serve` until it is ready. Each argument is the src/ of another checkout, to be measured by turns.
"""

import os
import pty
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 21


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
    runs = [(name, source) for name in cases for source in sources]
    with tempfile.TemporaryDirectory() as home:
        rounds = [[seconds(*cases[name], home, source) for name, source in runs] for _ in range(RUNS)]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    for (name, source), median in zip(runs, medians, strict=True):
        print(f"{name:18} {median * 1000:6.1f} ms  {median / medians[0]:4.1f} times  {source}")


if __name__ == "__main__":
    main()
