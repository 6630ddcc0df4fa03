"""One server process, from opening its store to draining its connections."""

import asyncio
import contextlib
import gc
import logging
import os
import secrets
import signal
import sys
from collections.abc import AsyncIterator, Callable
from pathlib import Path

from aiohttp import web
from msgspec import Struct

from leftrightcenter.engine.errors import GameError
from leftrightcenter.odds.live.client import OddsClient
from leftrightcenter.server import sockets
from leftrightcenter.server.addresses import EVERYWHERE, Site, is_loopback
from leftrightcenter.server.build_id import build
from leftrightcenter.server.controls import Controls
from leftrightcenter.server.gate import Gate
from leftrightcenter.server.hub import Hub
from leftrightcenter.server.limits import Limits
from leftrightcenter.server.logs import note
from leftrightcenter.server.networks import url_of
from leftrightcenter.server.page import Page
from leftrightcenter.server.password import Password
from leftrightcenter.server.peers import follow_other_nodes
from leftrightcenter.server.reach import Reach
from leftrightcenter.server.routes import Routes
from leftrightcenter.server.services import Services
from leftrightcenter.server.tasks import run_within
from leftrightcenter.server.tunnel.providers import Provider
from leftrightcenter.storage.database import open_store, require_free
from leftrightcenter.table.pace import Pace

EXPIRY_SECONDS = 600.0


class Config(Struct, frozen=True, kw_only=True):
    host: str = "127.0.0.1"
    port: int
    db: str | None
    site: Site
    provider: Provider | None = None
    password: Password | None = None
    pace: Pace = "normal"
    limits: Limits = Limits()


class Node(Struct, frozen=True):
    """A running server.

    `operator_url` opens the page with the operator's key, if there is one.
    """

    hub: Hub
    url: str
    operator_url: str | None
    copy_before_upgrade: Path | None
    reach: Reach


@contextlib.asynccontextmanager
async def running(config: Config, stop: asyncio.Event | None = None) -> AsyncIterator[Node]:
    """Run a server. Opening the store may migrate it, so whatever else can fail comes first."""
    page = Page()
    build()  # now, while the files are those that are running
    async with contextlib.AsyncExitStack() as opened:
        try:
            listening = sockets.listen(config.host, config.port, opened)
        except GameError:
            require_free(config.db)  # If a first lrc has both, another port would not help.
            raise
        store = await open_store(config.db)
        store.on_loss = lambda advice: note("database lost", logging.ERROR, advice=advice)
        services = Services(store, OddsClient(config.limits.odds_queue))
        opened.callback(note, "stopped")
        opened.push_async_callback(services.close)
        hub, gate = Hub(services, config.limits, config.pace), Gate(config.limits, config.password)
        for upkeep in (gate.ping_clients(), gate.forget_idle(), hub.forget_idle(), _expire(hub, gate)):
            run_within(opened, upkeep)
        run_within(opened, follow_other_nodes(store, hub.drivers))

        site, port = config.site, sockets.port_of(listening)
        reach = Reach(site, gate, lambda site: Routes(hub, gate, site, page).application(), config.provider)
        host = ("::1" if config.host == "::" else "127.0.0.1") if config.host in EVERYWHERE else config.host
        url, operator_url, controls = url_of(host, port), None, []
        # Behind a proxy, a stranger's request can look like one from this machine.
        if is_loopback(host) and not (site.public_url or site.proxies):
            site.operator_key = secrets.token_urlsafe(16)
            operator_url = f"{url}/#operator={site.operator_key}"
            controls = [web.post("/controls", Controls(site, reach, stop or asyncio.Event()).answer)]
        opened.push_async_callback(reach.close)
        opened.callback(lambda: note("draining", connections=len(gate.clients)))
        await reach.open(config.host, listening, *controls)
        note("started", port=port)
        yield Node(hub, url, operator_url, store.copy_before_upgrade, reach)


async def _expire(hub: Hub, gate: Gate) -> None:
    while True:
        await hub.expire()
        note("status", tables=hub.stored_tables, loaded=len(hub.drivers), connections=len(gate.clients))
        await asyncio.sleep(EXPIRY_SECONDS)


def run(config: Config, ready: Callable[[Node], None]) -> None:
    """Serve until SIGTERM, Ctrl-C, the closing of the terminal or the page's button."""

    async def serve() -> None:
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        _on_stop_signals(lambda: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
        async with running(config, stop) as node:
            _tune_process()
            ready(node)
            await stop.wait()

    if sys.platform == "win32":
        asyncio.run(serve())
    else:
        import uvloop

        uvloop.run(serve())


def _on_stop_signals(stop: Callable[[], object]) -> None:
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop())
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # as under nohup
        terminals = [descriptor for descriptor in (1, 2) if os.isatty(descriptor)]

        def hang_up(*_: object) -> None:
            stop()
            for descriptor in terminals:  # Every write to a closed terminal would fail.
                os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)

        signal.signal(signal.SIGHUP, hang_up)


def _tune_process() -> None:
    # A full garbage collection walks every connection while all rolls wait. So exclude the objects from
    # start-up, and collect less often.
    gc.freeze()
    gc.set_threshold(5_000)
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):  # Each connection needs a file descriptor.
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard if hard > 0 else max(soft, 10_240), hard))
