"""Firefox and WebKitGTK as Debian ships them, which Playwright's own builds are not.

Debian has no geckodriver, so Firefox is spoken to in WebDriver BiDi and WebKit in classic WebDriver. Both
send all that is not for loopback to a proxy that refuses it.
"""

import asyncio
import base64
import contextlib
import json
import os
import signal
import socket
import subprocess

import aiohttp

from tests.support.programs import need, not_quick, until
from tests.support.servers import free_port


class Browser:
    """What the two protocols have in common. Each adds `open`, `reload`, `evaluate`, `_act` and `_picture`."""

    async def tap(self, x, y):
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        await self._act([{"type": "pointer", "id": "mouse", "actions": steps}])

    async def type(self, text):
        steps = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        await self._act([{"type": "key", "id": "keys", "actions": steps}])

    async def screenshot(self, path):
        path.write_bytes(base64.b64decode(await self._picture()))


class Firefox(Browser):
    def __init__(self, link):
        self._link = link

    async def start(self):
        await self._call("session.new", capabilities={})
        self._tab = (await self._call("browsingContext.create", type="tab"))["context"]
        await self._call(
            "browsingContext.setViewport", context=self._tab, viewport={"width": 360, "height": 640}
        )
        return self

    async def _call(self, method, **params):
        await self._link.send_json({"id": 1, "method": method, "params": params})
        answer = await self._link.receive_json(timeout=90)
        assert answer["type"] == "success", answer
        return answer["result"]

    async def open(self, url):
        await self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    async def reload(self):
        await self._call("browsingContext.reload", context=self._tab, wait="complete")

    async def evaluate(self, expression):
        answer = await self._call(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self._tab},
            awaitPromise=False,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    async def _act(self, actions):
        await self._call("input.performActions", context=self._tab, actions=actions)

    async def _picture(self):
        return (await self._call("browsingContext.captureScreenshot", context=self._tab))["data"]


class WebKit(Browser):
    def __init__(self, http):
        self._http, self._session = http, "/session"

    async def start(self, proxy):
        manual = {"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy, "noProxy": ["127.0.0.1"]}
        session = await self._call("", {"capabilities": {"alwaysMatch": {"proxy": manual}}})
        self._session += f"/{session['sessionId']}"
        return self

    async def _call(self, path, body=None):
        async with self._http.request(
            "GET" if body is None else "POST", self._session + path, json=body
        ) as reply:
            assert reply.ok, await reply.text()
            return (await reply.json())["value"]

    async def open(self, url):
        await self._call("/url", {"url": url})

    async def reload(self):
        await self._call("/refresh", {})

    async def evaluate(self, expression):
        return await self._call("/execute/sync", {"script": f"return ({expression})", "args": []})

    async def _act(self, actions):
        await self._call("/actions", {"actions": actions})

    async def _picture(self):
        return await self._call("/screenshot")


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def _refusing_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@contextlib.asynccontextmanager
async def _running(command, port, home):
    """Runs a program and its children in a home of their own, and yields an HTTP client for `port`."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home), "LANG": "C.UTF-8"}
    process = subprocess.Popen(command, env=environment, start_new_session=True)
    try:
        await until(lambda: _listens(port) or process.poll() is not None, 90, 0.1)
        async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http:
            yield http
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        await asyncio.to_thread(process.wait, 30)


@contextlib.asynccontextmanager
async def firefox(home):
    not_quick("a browser")
    program, port = need("Firefox", "firefox-esr", "firefox"), free_port()
    with _refusing_port() as proxy:
        preferences = {
            "network.proxy.type": 1,
            "network.proxy.http": "127.0.0.1",
            "network.proxy.http_port": proxy,
            "network.proxy.ssl": "127.0.0.1",
            "network.proxy.ssl_port": proxy,
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            "network.dns.forceResolve": "127.0.0.1",
            "network.trr.mode": 5,  # no DNS over HTTPS
            "network.connectivity-service.enabled": False,
        }
        (home / "user.js").write_text(
            "".join(f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
        )
        command = [program, "--headless", "--no-remote", "--profile", home, f"--remote-debugging-port={port}"]
        async with _running(command, port, home) as http, http.ws_connect("/session") as link:
            yield await Firefox(link).start()


@contextlib.asynccontextmanager
async def webkit(home):
    not_quick("a browser")
    driver, port = need("WebKitGTK's driver", "WebKitWebDriver"), free_port()
    command = [need("Xvfb", "xvfb-run"), "--auto-servernum", driver, "--host=127.0.0.1", f"--port={port}"]
    with _refusing_port() as proxy:
        async with _running(command, port, home) as http:
            yield await WebKit(http).start(f"127.0.0.1:{proxy}")
