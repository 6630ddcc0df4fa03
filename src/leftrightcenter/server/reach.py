"""The server's listeners: one for this computer or its whole network, and one for a tunnel. Both can be switched."""

import asyncio
import contextlib
import socket
from collections.abc import Callable, Coroutine

from aiohttp import WSCloseCode, web

from leftrightcenter.engine.errors import GameError
from leftrightcenter.server import sockets
from leftrightcenter.server.addresses import EVERYWHERE, Site, TunnelSite, is_loopback
from leftrightcenter.server.gate import Gate
from leftrightcenter.server.networks import Place, places, url_of
from leftrightcenter.server.tasks import run_within
from leftrightcenter.server.tunnel.check import CHECK_PATH, SelfCheck
from leftrightcenter.server.tunnel.providers import Provider, cloudflared
from leftrightcenter.server.tunnel.status import TunnelStatus
from leftrightcenter.server.tunnel.supervisor import Supervisor

NETWORK_SECONDS = 2.0
LOOPBACK, LAN = "127.0.0.1", "0.0.0.0"

Narrator = Callable[[Provider, TunnelStatus], Coroutine[None, None, None]]


class Reach:
    """`moved` is set when the addresses for other devices change."""

    def __init__(
        self,
        site: Site,
        gate: Gate,
        application: Callable[[Site], web.Application],
        provider: Provider | None,
    ) -> None:
        self.moved = asyncio.Event()
        self._site, self._gate, self._application, self._provider = site, gate, application, provider
        self._narrator: Narrator | None = None
        self._host, self._port = "", 0
        self._listening, self._sharing = contextlib.AsyncExitStack(), contextlib.AsyncExitStack()

    @property
    def lan(self) -> bool | None:
        """Whether phones may join, or None if --host has settled that."""
        return {LOOPBACK: False, LAN: True}.get(self._host)

    @property
    def shared(self) -> bool:
        return self._site.tunnel is not None

    async def open(self, host: str, listening: list[socket.socket], *more: web.RouteDef) -> None:
        self._near = await self._runner(self._site, *more)
        if self._provider:
            await self._open_tunnel(self._provider)
        await self._accept(host, listening)

    async def close(self) -> None:
        await asyncio.gather(self._listening.aclose(), self._sharing.aclose())
        await self._near.cleanup()

    def narrate(self, narrator: Narrator) -> None:
        """Run `narrator` for the present tunnel, and for each later one."""
        self._narrator = narrator
        if self._provider and self._site.tunnel:
            run_within(self._sharing, narrator(self._provider, self._site.tunnel))

    async def set_lan(self, on: bool) -> None:
        """Two sockets cannot listen on one port, so one replaces the other. Open connections outlast that."""
        if self.lan in (on, None):
            return
        host = LAN if on else LOOPBACK
        await self._listening.aclose()
        try:
            listening = sockets.listen(host, self._port, self._listening)
        except GameError:
            await self._accept(self._host, sockets.listen(self._host, self._port, self._listening))
            raise
        await self._accept(host, listening)
        self._reconnect_all()
        if not on and self._near.server:
            for connection in self._near.server.connections:
                transport = connection.transport
                if transport and not is_loopback(transport.get_extra_info("peername")[0]):
                    connection.force_close()
        self.moved.set()

    async def set_shared(self, on: bool) -> None:
        if on and not self.shared:
            await self._open_tunnel(self._provider or cloudflared())
            self._reconnect_all()
        elif not on:
            self._site.tunnel = None
            await self._sharing.aclose()

    async def _runner(self, site: Site, *more: web.RouteDef) -> web.AppRunner:
        async def drain(_app: web.Application) -> None:
            self._reconnect_all()

        app = self._application(site)
        app.add_routes(more)
        app.on_shutdown.append(drain)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=5, keepalive_timeout=30)
        await runner.setup()
        return runner

    def _reconnect_all(self) -> None:
        """Each device comes back at once if it still can, and its welcome then has the new invitation."""
        for client in self._gate.clients:
            client.close(WSCloseCode.SERVICE_RESTART)

    async def _accept(self, host: str, listening: list[socket.socket]) -> None:
        site, self._host, self._port = self._site, host, sockets.port_of(listening)
        if site.roaming:
            site.lan = []
        site.roaming = host in EVERYWHERE and not site.public_url
        if site.roaming:
            await self._refresh_places()
            run_within(self._listening, self._follow_network())
        elif not is_loopback(host):
            site.lan = [Place(url_of(host, self._port))]
        for each in listening:
            await (listener := web.SockSite(self._near, each, backlog=sockets.BACKLOG)).start()
            self._listening.push_async_callback(listener.stop)

    async def _open_tunnel(self, provider: Provider) -> None:
        self._provider, self._site.tunnel = provider, (status := TunnelStatus())
        far, check = sockets.listen(LOOPBACK, 0, self._sharing), SelfCheck()
        # The tunnel ends last, so that its visitors are told that their connections close.
        run_within(self._sharing, Supervisor(provider, status, check, sockets.port_of(far)).keep_open())
        far_site = TunnelSite(tunnel=status, sets_forwarded_for=provider.sets_forwarded_for)
        runner = await self._runner(far_site, web.get(CHECK_PATH, check.answer))
        self._sharing.push_async_callback(runner.cleanup)
        await web.SockSite(runner, far[0], backlog=sockets.BACKLOG).start()
        if self._narrator:
            self.narrate(self._narrator)

    async def _refresh_places(self) -> None:
        version = 6 if self._host == "::" else 4  # A listener on "::" takes no IPv4.
        # On Windows, listing the adapters can be slow, and fails if one disappears meanwhile.
        with contextlib.suppress(OSError):
            self._site.lan = await asyncio.to_thread(places, self._port, version)

    async def _follow_network(self) -> None:
        while True:
            before = self._site.likely
            await asyncio.sleep(NETWORK_SECONDS)
            await self._refresh_places()
            if self._site.likely != before:
                self.moved.set()
