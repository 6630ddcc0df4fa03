"""The buttons on the server's own computer, which let others in and stop the server."""

import asyncio

import msgspec
from aiohttp import web

from leftrightcenter.server import tickets
from leftrightcenter.server.addresses import Site
from leftrightcenter.server.reach import Reach

KEY_HEADER = "LRC-Operator"  # Another site cannot add a header to its request, even if it knew the key.


class Wish(msgspec.Struct, forbid_unknown_fields=True):
    lan: bool | None = None
    share: bool | None = None
    stop: bool = False


class Controls:
    def __init__(self, site: Site, reach: Reach, stop: asyncio.Event) -> None:
        self._site, self._reach, self._stop = site, reach, stop
        self._switching = asyncio.Lock()
        self._spent: set[str] = set()

    async def answer(self, request: web.Request) -> web.Response:
        """Do what is wished, if anything, and say how the switches stand. A page that has a ticket gets the key."""
        site, reach = self._site, self._reach
        given = request.headers.get(KEY_HEADER, "")
        key = site.operator_key if tickets.is_valid(given, site.operator_key) else given
        if given in self._spent or not (site.is_our_origin(request) and site.is_operator(request, key)):
            raise web.HTTPForbidden(text="Only the page that this program opened may do that.\n")
        self._spent |= {given} - {key}  # A ticket works once.
        try:
            wish = msgspec.json.decode(await request.read(), type=Wish)
        except msgspec.MsgspecError as error:
            raise web.HTTPBadRequest(text=f"{error}\n") from None
        async with self._switching:
            if wish.lan is not None:
                await reach.set_lan(wish.lan)
            if wish.share is not None:
                await reach.set_shared(wish.share)
        if wish.stop:
            self._stop.set()
        return web.json_response({"lan": reach.lan, "share": reach.shared, "key": key})
