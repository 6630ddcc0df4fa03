"""Real servers on loopback: ours, PostgreSQL, and a proxy that can misbehave."""

import asyncio
import contextlib
import os
import re
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

from leftrightcenter.server.limits import Limits
from tests.support.forks import CAN_FORK, Fork
from tests.support.programs import LRC, need, not_quick, wait_until

UNHURRIED = {"messages_a_minute": 10**6, "new_tables_a_minute": 1000}
# A shared server sees all the tests of a worker come from one address.
SHARED_LIMITS = {
    name: 10**6
    for name in Limits.__struct_fields__
    if name.endswith(("_a_minute", "_a_day", "_an_address"))
    and name != "chats_a_minute"  # that is a connection's
}
STARTUP = Path(__file__).with_name("startup")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Server:
    """`lrc serve` as a process, which can be killed and started again on the same port.

    With a `seed`, the secrets behind its dice follow from that.
    """

    def __init__(self, folder, *options, db=None, seed=None, command=LRC, **limits):
        not_quick("lrc serve")
        self.db = db or str(folder / "tables.sqlite3")
        self.port, self.process = 0, None
        self._options = [
            *options,
            *(f"--limit={name}={value}" for name, value in (UNHURRIED | limits).items()),
        ]
        self._folder = Path(tempfile.mkdtemp(dir=folder))
        self.command = command
        self._seed_file = self._folder / "seed"
        self.seed = seed

    def reseed(self, seed):
        self.seed = seed
        self._seed_file.write_text(seed, "utf-8")

    def start(self, env=None, **popen):
        # Python reads some of a test's own variables as it starts, so those need a new process.
        forks = CAN_FORK and self.command == LRC and not (env or popen)
        env = dict(env or os.environ)
        if self.seed is not None:
            self.reseed(self.seed)
            env["LRC_TEST_SEED_FILE"] = str(self._seed_file)
            env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(STARTUP), env.get("PYTHONPATH")]))
        words = [
            "serve",
            f"--port={self.port}",
            f"--db={self.db}",
            "--pace=instant",
            *map(str, self._options),
        ]
        out, log = self._folder / "out", self._folder / "log"
        with out.open("w") as stdout, log.open("a") as stderr:
            if forks:
                self.process = Fork(words, env, out, log, self.seed and str(STARTUP / "sitecustomize.py"))
            else:
                self.process = subprocess.Popen(
                    [*self.command, *words], stdout=stdout, stderr=stderr, env=env, **popen
                )
        wait_until(lambda: "Ctrl-C" in out.read_text() or self.process.poll() is not None, 60)
        assert self.process.poll() is None, self.log
        self.said = out.read_text()
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.said)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        self.seed = self.seed and f"{self.seed} again"  # so that no secret repeats after a restart
        return self

    def wait_to_say(self, text):
        """Wait until `text` has been printed, and return all that has."""
        out = self._folder / "out"
        wait_until(lambda: text in out.read_text())
        return out.read_text()

    def stop(self, how=None):
        self.process.send_signal(how) if how else self.process.kill()
        return self.process.wait(30)

    @property
    def log(self):
        return (self._folder / "log").read_text()


class SharedServer:
    """One test's view of the server that a worker's tests share. It can neither stop it nor reach its database."""

    def __init__(self, server):
        self.port, self.url, self.said = server.port, server.url, server.said
        self._server, self._logged = server, len(server.log)

    @property
    def log(self):
        return self._server.log[self._logged :]

    def __getattr__(self, name):
        raise AttributeError(f"A shared server has no `{name}`; start one with serve(own=True).")


def check_log(log):
    """Fails if a server met an error that it did not expect."""
    assert '"at":' not in log, log
    assert "Traceback" not in log, log


class Postgres:
    def __init__(self):
        not_quick("a database server")
        debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
        self._bin = Path(
            need("PostgreSQL", "initdb", path=os.pathsep.join([*debian, os.environ["PATH"]]))
        ).parent
        self._user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self._folder = tempfile.mkdtemp(prefix="lrc-postgres-")
        if self._user:
            shutil.chown(self._folder, self._user)
        self.port = free_port()
        self._databases = 0
        self._run("initdb", "-D", "data", "-U", "lrc", "--auth=trust", "--no-sync")

    def _run(self, program, *arguments):
        subprocess.run(
            [self._bin / program, *arguments],
            cwd=self._folder,
            user=self._user,
            check=True,
            stdout=subprocess.DEVNULL,
        )

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self._run("pg_ctl", "start", "--wait", "-D", "data", "-l", "log", "-o", options)

    def crash(self):
        self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate")

    def new_database(self):
        self._databases += 1
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "lrc", f"test{self._databases}")
        return f"postgresql://lrc@127.0.0.1:{self.port}/test{self._databases}"

    @contextlib.asynccontextmanager
    async def behind_a_relay(self):
        """The relay, and a new database's address both directly and through it."""
        url = self.new_database()
        async with Relay(self.port, only=b"") as relay:
            yield relay, url, url.replace(f":{self.port}/", f":{relay.port}/")

    def remove(self):
        with contextlib.suppress(subprocess.CalledProcessError):
            self.crash()
        shutil.rmtree(self._folder)


class Relay(contextlib.AbstractAsyncContextManager):
    """A TCP proxy whose open connections can be made to swallow everything without closing.

    That befalls those that begin with `only`. While `outage` is set it befalls new ones too, and a client
    that sends `last_words` sets it.
    """

    def __init__(self, target, only=b"GET /ws"):
        self.outage = False
        self.last_words = None
        self._only = only
        self._target = target
        self._writers = []
        self._sockets = []
        self._dead = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    def go_silent(self, upstream=True):
        """With `upstream` false, what the client sends still arrives."""
        self._dead.update(self._sockets if upstream else self._sockets[::2])

    async def _serve(self, reader, writer):
        with contextlib.suppress(OSError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
            self._writers += [writer, far_writer]
            request = await reader.read(65536)
            if request.startswith(self._only):
                self._sockets += [writer, far_writer]
            self._pass(request, far_writer)
            await asyncio.gather(self._pump(reader, far_writer), self._pump(far_reader, writer))
        writer.close()

    def _pass(self, data, writer):
        if self.last_words and self.last_words in data and writer in self._writers[1::2]:
            self.outage, self.last_words = True, None
        if self.outage:
            self.go_silent()
        if writer not in self._dead:
            writer.write(data)

    async def _pump(self, reader, writer):
        while data := await reader.read(65536):
            self._pass(data, writer)
        if writer not in self._dead:
            writer.close()

    async def __aexit__(self, *_):
        self._server.close()
        for writer in self._writers:
            writer.transport.abort()
        await asyncio.sleep(0.05)
