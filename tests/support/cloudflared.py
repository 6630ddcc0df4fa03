"""A stand-in for cloudflared, which forwards from a port on loopback and reaches nothing else.

The file `mode` in its home folder says how it behaves, and is read again and again. Each run appends its
process id to the file `runs` there, and each request its first line to `requests`.
Its lines are modelled on the real program's.
"""

import asyncio
import contextlib
import os
import re
import signal
import sys
import time
from pathlib import Path

HOME = Path(os.environ["STAND_IN_HOME"])
DNS_SECONDS = 0.4


def mode():
    return (HOME / "mode").read_text()


def say(level, text):
    print(f"2026-01-01T00:00:00Z {level} {text}", file=sys.stderr, flush=True)


def option(name):
    for at, word in enumerate(sys.argv):
        if word.partition("=")[0] == name:
            return word.partition("=")[2] if "=" in word else sys.argv[at + 1]
    return None


class Edge:
    def __init__(self, target):
        self.target = target
        self.in_dns_at = time.monotonic() + DNS_SECONDS * (mode() == "slow dns")
        self.lookup_failed = False

    async def serve(self, reader, writer):
        with contextlib.suppress(OSError, EOFError), contextlib.closing(writer):
            head = await reader.readuntil(b"\r\n\r\n")
            with (HOME / "requests").open("ab") as requests:
                requests.write(head.partition(b"\r")[0] + b"\n")
            self.lookup_failed |= time.monotonic() < self.in_dns_at  # and a resolver caches that
            if self.lookup_failed:
                return
            while mode() == "frozen":
                await asyncio.sleep(0.02)
            if status := self.refusal(upgrade=b"upgrade: websocket" in head.lower()):
                writer.write(b"HTTP/1.1 %d No\r\nContent-Length: 0\r\nConnection: close\r\n\r\n" % status)
                return
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
            far_writer.write(self.forwarded(head))
            await asyncio.gather(pump(reader, far_writer), pump(far_reader, writer))

    def refusal(self, upgrade):
        if (HOME / ".cloudflared" / "config.yaml").exists() and option("--config") is None:
            return 404
        if mode() == "asleep" or (mode() == "no udp" and option("--protocol") != "http2"):
            return 530
        return 400 if upgrade and mode() == "no websockets" else None

    def forwarded(self, head):
        """Append the visitor's address to the list that they sent. A test chooses it with X-Visitor."""
        visitor = re.search(rb"(?i)x-visitor: (.*)\r\n", head)
        head = head[:-2] + b"X-Forwarded-For: %s\r\n" % (visitor[1] if visitor else b"203.0.113.1")
        if b"upgrade: websocket" not in head.lower():  # so that each request comes through here
            head = re.sub(rb"(?i)connection: .*\r\n", b"", head) + b"Connection: close\r\n"
        return head + b"\r\n"


async def pump(reader, writer):
    with contextlib.closing(writer):
        while data := await reader.read(65536):
            writer.write(data)


async def main():
    if mode() == "stubborn":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    with (HOME / "runs").open("a") as runs:
        print(os.getpid(), file=runs)
    say("INF", "The terms of use apply (https://www.cloudflare.com/website-terms/).")
    if mode() == "offline":
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host')
    if mode() == "429":
        say("ERR", 'Error unmarshaling QuickTunnel response status_code="429 Too Many Requests"')
        sys.exit("failed to unmarshal quick Tunnel")
    if mode() == "hangs":
        await asyncio.sleep(600)
    edge = Edge(int(option("--url").rpartition(":")[2]))
    server = await asyncio.start_server(edge.serve, "127.0.0.1", 0)
    say("INF", f"Settings: map[url:{option('--url')}]")
    say("INF", f"|  http://127.0.0.1:{server.sockets[0].getsockname()[1]}  |")
    async with asyncio.timeout(600):
        while True:
            await asyncio.sleep(0.05)
            if mode() == "asleep":
                say("ERR", 'Register tunnel error from server side error="Unauthorized: Tunnel not found"')


if __name__ == "__main__":
    asyncio.run(main())
