"""A small process between the server and the tunnel, which sees to it that the tunnel never outlives the server.

Its arguments are the tunnel's command. Its standard input is a pipe from the server, which closes however the
server ends, even by `kill -9`. It leads a process group, so that it can end whatever the tunnel has started too.
It runs as a script, and uses the standard library alone.
"""

import contextlib
import os
import signal
import subprocess
import sys
import threading

GRACE_SECONDS = 2


def main() -> None:
    try:
        # The tunnel gets an input that stays open, since some services hang up at the end of it.
        tunnel = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE)
    except OSError as error:
        sys.exit(str(error))
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    ended = threading.Event()

    def watch_server() -> None:
        os.read(0, 1)
        ended.set()

    def watch_tunnel() -> None:
        tunnel.wait()
        ended.set()

    for watch in (watch_server, watch_tunnel):
        threading.Thread(target=watch, daemon=True).start()
    ended.wait()
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/t", "/f", "/pid", str(tunnel.pid)], capture_output=True, check=False)
    else:
        os.killpg(os.getpid(), signal.SIGTERM)
        with contextlib.suppress(subprocess.TimeoutExpired):
            tunnel.wait(GRACE_SECONDS)
        os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    main()
