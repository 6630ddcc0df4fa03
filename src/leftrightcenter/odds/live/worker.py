"""The subprocess behind `OddsClient`.

It reads questions from standard input and writes answers to standard output, one on each line.
"""

import contextlib
import os
import queue
import signal
import sys
import threading
from typing import BinaryIO

import msgspec

from leftrightcenter.odds.live.requests import answer
from leftrightcenter.odds.memory import fit_beside_server


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.nice(10)
    fit_beside_server()
    # The pipes move off the standard descriptors, so that no library prints into an answer or,
    # on Windows, hangs while loading because another thread is reading standard input.
    source, sink = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    questions: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(source, questions), daemon=True).start()
    while True:
        sink.write(msgspec.json.encode(answer(questions.get())) + b"\n")
        sink.flush()


def _listen(source: BinaryIO, questions: queue.SimpleQueue[bytes]) -> None:
    for line in source:
        questions.put(line)
    # The pipe closes whenever the parent ends, for any reason. This thread then ends the worker, even in the
    # middle of an answer.
    os._exit(0)


if __name__ == "__main__":
    main()
