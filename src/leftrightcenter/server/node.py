"""One server process, from opening its store to draining its connections."""

import asyncio
import contextlib
import functools
import gc
import secrets
import signal
import sys
from collections.abc import AsyncIterator, Callable

from aiohttp import WSCloseCode, web
from msgspec import Struct

from leftrightcenter.engine.errors import GameError
from leftrightcenter.odds.live.client import OddsClient
from leftrightcenter.server.addresses import EVERYWHERE, Site, TunnelSite, is_loopback
from leftrightcenter.server.gate import Gate
from leftrightcenter.server.hub import Hub
from leftrightcenter.server.limits import Limits
from leftrightcenter.server.logs import note
from leftrightcenter.server.networks import Place, places, url_of
from leftrightcenter.server.page import Page
from leftrightcenter.server.password import Password
from leftrightcenter.server.peers import follow_other_nodes
from leftrightcenter.server.routes import Routes
from leftrightcenter.server.services import Services
from leftrightcenter.server.tasks import spawn
from leftrightcenter.server.tunnel.check import CHECK_PATH, SelfCheck
from leftrightcenter.server.tunnel.providers import Provider
from leftrightcenter.server.tunnel.status import TunnelStatus
from leftrightcenter.server.tunnel.supervisor import Supervisor
from leftrightcenter.storage.database import open_store
from leftrightcenter.table.pace import Pace

EXPIRY_SECONDS = 600.0
NETWORK_SECONDS = 2.0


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

    `door` is a URL path that leads to its newest table. `moved` is set when the network changes.
    """

    hub: Hub
    url: str
    door: str
    moved: asyncio.Event


@contextlib.asynccontextmanager
async def running(config: Config) -> AsyncIterator[Node]:
    services = Services(await open_store(config.db), OddsClient(config.limits.odds_queue))
    hub, gate = Hub(services, config.limits, config.pace), Gate(config.limits, config.password)
    upkeep = [
        spawn(gate.ping_clients()),
        spawn(gate.forget_idle()),
        spawn(hub.forget_idle()),
        spawn(_expire(hub, gate)),
        spawn(follow_other_nodes(services.store, hub.drivers)),
    ]
    site, page, door = config.site, Page(), secrets.token_urlsafe(9)

    async def drain(_app: web.Application) -> None:
        for client in gate.clients:
            client.close(WSCloseCode.SERVICE_RESTART)

    runners: list[web.AppRunner] = []

    async def listen(site: Site, host: str, port: int, *more: web.RouteDef) -> int:
        """Serve the routes at one address, and return its port."""
        app = Routes(hub, gate, site, page, door).application()
        app.add_routes(more)
        app.on_shutdown.append(drain)
        runners.append(
            runner := web.AppRunner(app, access_log=None, shutdown_timeout=5, keepalive_timeout=30)
        )
        await runner.setup()
        await _bind(runner, host, port)
        return int(runner.addresses[0][1])

    try:
        port = await listen(site, config.host, config.port)
        everywhere, moved = config.host in EVERYWHERE, asyncio.Event()
        site.roaming = everywhere and not site.public_url
        if site.roaming:
            # A listener on "::" takes no IPv4.
            list_places = functools.partial(places, port, 6 if config.host == "::" else 4)
            await _refresh_places(site, list_places)
            upkeep.append(spawn(_follow_network(site, list_places, moved)))
        elif not is_loopback(config.host):
            site.lan = [Place(url_of(config.host, port))]
        if config.provider:
            site.tunnel, self_check = TunnelStatus(), SelfCheck()
            far_site = TunnelSite(tunnel=site.tunnel, sets_forwarded_for=config.provider.sets_forwarded_for)
            target = await listen(far_site, "127.0.0.1", 0, web.get(CHECK_PATH, self_check.answer))
            upkeep.append(spawn(Supervisor(config.provider, site.tunnel, self_check, target).keep_open()))
        local = "::1" if config.host == "::" else "127.0.0.1"
        note("started", port=port)
        yield Node(hub, url_of(local if everywhere else config.host, port), f"/go/{door}", moved)
    finally:
        note("draining", connections=len(gate.clients))
        await asyncio.gather(*(runner.cleanup() for runner in runners))
        for task in upkeep:
            task.cancel()
        await asyncio.wait(upkeep)
        await services.close()
        note("stopped")


async def _bind(runner: web.AppRunner, host: str, port: int) -> None:
    try:
        await web.TCPSite(runner, host, port, backlog=1024).start()
    except (OSError, UnicodeError) as error:
        raise GameError(
            "port",
            "Cannot listen on {host}, port {port}: {cause}; choose another --port or --host.",
            host=host,
            port=port,
            cause=str(getattr(error, "strerror", error)).rpartition(": ")[2],
        ) from None


async def _refresh_places(site: Site, list_places: Callable[[], list[Place]]) -> None:
    # On Windows, listing the adapters can be slow, and fails if one disappears meanwhile.
    with contextlib.suppress(OSError):
        site.lan = await asyncio.to_thread(list_places)


async def _follow_network(site: Site, list_places: Callable[[], list[Place]], moved: asyncio.Event) -> None:
    while True:
        before = site.likely
        await asyncio.sleep(NETWORK_SECONDS)
        await _refresh_places(site, list_places)
        if site.likely != before:
            moved.set()


async def _expire(hub: Hub, gate: Gate) -> None:
    while True:
        await hub.expire()
        note("status", tables=hub.stored_tables, loaded=len(hub.drivers), connections=len(gate.clients))
        await asyncio.sleep(EXPIRY_SECONDS)


def run(config: Config, ready: Callable[[Node], None], moved: Callable[[Node], None]) -> None:
    """Serve until SIGTERM or Ctrl-C."""

    async def tell_moves(node: Node) -> None:
        while await node.moved.wait():
            node.moved.clear()
            moved(node)

    async def serve() -> None:
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        async with running(config) as node:
            _tune_process()
            ready(node)
            telling = spawn(tell_moves(node))
            await stop.wait()
            telling.cancel()

    if sys.platform == "win32":
        asyncio.run(serve())
    else:
        import uvloop

        uvloop.run(serve())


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
