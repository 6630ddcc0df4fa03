"""Tunnels that begin and end on loopback: a stand-in for cloudflared, and a real ssh with its own sshd."""

import contextlib
import getpass
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

from leftrightcenter.server import node
from leftrightcenter.server.addresses import Site
from leftrightcenter.server.tasks import spawn
from leftrightcenter.server.tunnel import providers, supervisor
from tests.support.programs import need, not_quick, until, wait_until
from tests.support.servers import free_port, is_listening


def is_running(pid):
    """A process that has ended counts as ended even if nobody has reaped it."""
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True, check=False)
    return bool(state.stdout.strip()) and "Z" not in state.stdout


class Cloudflared:
    """Puts the stand-in on the PATH. `serving` runs a server in this process, with its waits cut short."""

    def __init__(self, monkeypatch, folder):
        self.home, self._monkeypatch = folder / "stand-in", monkeypatch
        self.home.mkdir()
        self.program = self.home / "cloudflared"
        script = Path(__file__).with_name("cloudflared.py")
        self.program.write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, "-I", str(script)])} "$@"\n')
        self.program.chmod(0o755)
        monkeypatch.setenv("PATH", f"{self.home}{os.pathsep}{os.environ['PATH']}")
        monkeypatch.setenv("STAND_IN_HOME", str(self.home))
        monkeypatch.setattr(providers, "DNS_SECONDS", 0)
        self.set_waits(WATCH_SECONDS=0.1, RETRY_SECONDS=0.05, BACK_OFF_SECONDS=(0.05, 0.1, 0.2))
        self.behave("well")

    def set_waits(self, **seconds):
        for name, value in seconds.items():
            self._monkeypatch.setattr(supervisor, name, value)

    def behave(self, mode):
        (self.home / "next").write_text(mode)
        (self.home / "next").replace(self.home / "mode")

    @property
    def runs(self):
        return list(map(int, (self.home / "runs").read_text().split()))

    def kill(self):
        os.kill(self.runs[-1], signal.SIGKILL)

    @contextlib.asynccontextmanager
    async def serving(self, provider=None, site=None, **config):
        self.site, self.reports, self._seen = site or Site(), [], 0
        provider = provider or providers.cloudflared()
        db = str(self.home / "db")
        async with node.running(
            node.Config(port=0, db=db, site=self.site, provider=provider, **config)
        ) as running:
            self.port = int(running.url.rpartition(":")[2])
            listening = spawn(self._listen())
            yield running
            listening.cancel()

    async def _listen(self):
        async for report in self.site.tunnel.reports():
            self.reports.append(report)

    async def next(self, phase):
        """Wait for the next report with this phase, after the one that was last waited for."""
        await until(lambda: phase in [report.phase for report in self.reports[self._seen :]])
        self._seen = [report.phase for report in self.reports].index(phase, self._seen) + 1
        return self.reports[self._seen - 1]

    @property
    def url(self):
        return self.site.tunnel.last_url


class Ssh(contextlib.AbstractContextManager):
    """An sshd on loopback, and the `command` for a tunnel through it. Like a service, it prints a banner."""

    def __init__(self, folder):
        not_quick("an ssh server")
        sshd = need("OpenSSH's server", "sshd", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
        for key in ("host", "user"):
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key], check=True)
        if os.geteuid() == 0:
            Path("/run/sshd").mkdir(exist_ok=True)  # It refuses to start as root without this folder.
        ssh_port = free_port()
        settings = {
            "ListenAddress": f"127.0.0.1:{ssh_port}",
            "HostKey": folder / "host",
            "AuthorizedKeysFile": folder / "user.pub",
            "PidFile": "none",
            "StrictModes": "no",
            "PasswordAuthentication": "no",
            "KbdInteractiveAuthentication": "no",
        }
        (folder / "sshd_config").write_text("".join(f"{name} {value}\n" for name, value in settings.items()))
        self._sshd = subprocess.Popen([sshd, "-D", "-f", folder / "sshd_config", "-E", folder / "sshd.log"])
        wait_until(lambda: is_listening(ssh_port))
        self.port, self._pid_file = free_port(), folder / "ssh.pid"
        self.url = f"http://127.0.0.1:{self.port}"
        options = {
            "IdentityFile": folder / "user",
            "IdentityAgent": "none",
            "UserKnownHostsFile": folder / "known_hosts",
            "StrictHostKeyChecking": "accept-new",
            "ExitOnForwardFailure": "yes",
            "PermitLocalCommand": "yes",
            "LocalCommand": f"echo $PPID > {self._pid_file}",
        }
        banner = f"echo Manage it at http://127.0.0.1:{ssh_port}/; echo Tunneled at {self.url}; cat"
        self.command = shlex.join(
            [
                *("ssh", "-F", "none", "-T", "-p", str(ssh_port)),
                *(f"-o{name}={value}" for name, value in options.items()),
                *(
                    "-R",
                    f"127.0.0.1:{self.port}:127.0.0.1:{{port}}",
                    f"{getpass.getuser()}@127.0.0.1",
                    banner,
                ),
            ]
        )

    @property
    def pid(self):
        return int(self._pid_file.read_text())

    def __exit__(self, *_):
        self._sshd.terminate()
        self._sshd.wait()
