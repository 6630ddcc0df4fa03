"""Refuses other sites, works out why a page cannot open its WebSocket, and tells the operator what to change."""

import logging
import math
import time
from typing import Literal

from aiohttp import web

from leftrightcenter.server.addresses import Site, host_of, origin_in
from leftrightcenter.server.logs import SparingLog

RECENT_SECONDS = 30

Cause = Literal["origin", "proxy", "browser"]


class ProxyAdvice:
    def __init__(self) -> None:
        self._log = SparingLog()
        self._stripped_at = -math.inf
        self._proxy_works = False

    def check_host(self, request: web.Request, site: Site) -> None:
        if not site.is_our_host(request):
            advice = (
                f"This server does not answer to the name {host_of(request)[:300] or '(unreadable)'}. "
                "Open it by its IP address, or start it with --public-url and the address that has this name."
            )
            self._advise("host refused", advice)
            raise web.HTTPForbidden(text=f"{advice}\n")

    def check_handshake(self, request: web.Request, site: Site) -> None:
        """Refuse a request for a WebSocket that comes from another site, or that is no longer one."""
        if not site.is_our_origin(request):
            self._advise_on_origin(request)
            raise web.HTTPForbidden(
                text="This page belongs to another site. Behind a proxy, set --public-url."
            )
        if not web.WebSocketResponse().can_prepare(request):
            if "Origin" in request.headers or "Sec-WebSocket-Key" in request.headers:  # It began as one.
                self._stripped_at = time.monotonic()
                self._advise_on_proxy()
            raise web.HTTPBadRequest(text="This is a WebSocket. A proxy must pass on Upgrade and Connection.")
        self._proxy_works |= site.is_proxied(request)

    def diagnose(self, request: web.Request, site: Site) -> Cause:
        """Judge by a plain request from a page whose WebSocket has never opened."""
        if not site.is_our_origin(request):
            self._advise_on_origin(request)
            return "origin"
        stripped = time.monotonic() - self._stripped_at < RECENT_SECONDS
        if stripped or (site.is_proxied(request) and not self._proxy_works):
            self._advise_on_proxy()
            return "proxy"
        return "browser"

    def _advise_on_origin(self, request: web.Request) -> None:
        origin = origin_in(request.headers.get("Origin", "")[:300]) or "another site"
        self._advise(
            "origin refused",
            f"A page at {origin} could not connect. If that is this server's address, "
            "give it as --public-url, or make the proxy pass on the Host header.",
        )

    def _advise_on_proxy(self) -> None:
        self._advise(
            "websocket blocked",
            "A page could not open its WebSocket. Make the proxy pass WebSockets at /ws: "
            "it needs HTTP/1.1, and must pass on the headers Upgrade and Connection.",
        )

    def _advise(self, event: str, advice: str) -> None:
        self._log.note(event, logging.WARNING, advice=advice)
