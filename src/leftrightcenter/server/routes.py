"""The HTTP routes."""

import functools
import io

import segno
from aiohttp import web
from aiohttp.typedefs import Handler

from leftrightcenter import downloads
from leftrightcenter.engine.errors import GameError
from leftrightcenter.narration.i18n.language import Language, choose
from leftrightcenter.narration.i18n.regions import csv_separators
from leftrightcenter.narration.page_words import page_words
from leftrightcenter.online.log.journal import Journal, encode
from leftrightcenter.online.log.schema import device_of, locked_out
from leftrightcenter.server.addresses import Site, host_of
from leftrightcenter.server.build_id import build
from leftrightcenter.server.gate import Gate
from leftrightcenter.server.hub import Hub
from leftrightcenter.server.logs import note_damage
from leftrightcenter.server.networks import doubts
from leftrightcenter.server.page import File, Page
from leftrightcenter.server.proxy_advice import ProxyAdvice
from leftrightcenter.server.tunnel.check import CHECK_PATH
from leftrightcenter.server.websocket import serve_socket
from leftrightcenter.storage.store import StoreError

_STATUS = {"no-table": 404, "no-game": 404, "locked": 403, "damaged": 409, "newer": 409, "rate": 429}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' {sockets}; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class Routes:
    """One listener's routes."""

    def __init__(self, hub: Hub, gate: Gate, site: Site, page: Page) -> None:
        self._hub = hub
        self._gate = gate
        self._site = site
        self._page = page
        self._advice = ProxyAdvice()

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._known_host, _refusals], client_max_size=1024)
        app.on_response_prepare.append(self._secure)
        app.add_routes(
            [
                web.get("/ws", self._socket),
                web.get("/", self._index),
                web.get("/{tv:[tT][vV]/?}", self._index),
                web.get("/t/{code:[^/]+}", self._index),
                web.get(r"/t/{code}/{tv:[tT][vV]/?}", self._page.television),
                # An invitation in a sentence takes the punctuation after it along.
                web.get(r"/t/{code}/{punctuation:\W*}", self._index),
                web.get("/static/{name:.+}", self._page.static),
                web.get("/manifest.json", self._page.manifest),
                web.post("/diagnosis", self._diagnosis),
                web.get("/messages", self._messages),
                web.get("/healthz", self._health),
                web.get("/addresses", self._addresses),
                web.get("/go/{key}", self._door),
                web.get(r"/t/{code:[0-9]{8}}/qr.svg", self._qr_code),
                web.get("/t/{code}/evening.csv", self._evening),
                web.get(r"/t/{code}/games/{number:[0-9]{1,9}}.jsonl", self._game),
                web.get(r"/{t:([tT]/?)?}{code:[0-9][0-9 -]{0,20}}{tv:(/?[tT][vV])?/?}", _as_typed),
            ]
        )
        return app

    @web.middleware
    async def _known_host(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        # The tunnel's name is unknown until its check has passed. A hosting platform may check our health under
        # a name of its own, as Railway does. Neither answer says anything about a table.
        if not (request.path == CHECK_PATH or (request.path == "/healthz" and self._site.public_url)):
            self._advice.check_host(request, self._site)
        return await handler(request)

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        self._advice.check_handshake(request, self._site)
        return await serve_socket(request, self._hub, self._gate, self._site)

    async def _diagnosis(self, request: web.Request) -> web.Response:
        """This is a POST, since a browser names its origin in no GET to its own site."""
        return web.json_response({"cause": self._advice.diagnose(request, self._site)})

    async def _index(self, request: web.Request) -> web.Response:
        origin = self._site.origin_for_others(request) or ""
        # A television, like a guest, has only a table's code to type.
        by_code = "tv" in request.match_info or (self._site.guests_only and not self._gate.password)
        return self._page.index(request, origin, by_code=by_code)

    async def _messages(self, request: web.Request) -> web.Response:
        return _page_messages(choose(_wishes(request))).answer(request)

    async def _health(self, _request: web.Request) -> web.Response:
        await self._hub.services.store.check()
        return web.Response(text="ok\n", headers={"Cache-Control": "no-store"})

    async def _door(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(self._hub.door.follow(request.match_info["key"]))

    async def _addresses(self, request: web.Request) -> web.Response:
        if not self._site.is_own_machine(request):
            raise web.HTTPForbidden(text="Only the server's own computer may list its addresses.\n")
        places, words = self._site.places_for(request), doubts(choose(_wishes(request)))
        body = encode({"places": places, "roaming": self._site.roaming, "doubts": words})
        return web.Response(body=body, content_type="application/json", headers={"Cache-Control": "no-store"})

    async def _qr_code(self, request: web.Request) -> web.Response:
        ours = (place.url for place in self._site.places_for(request))
        origin = next((url for url in ours if request.query.get("at", url) == url), None)
        if origin is None or len(origin) > 300:
            raise web.HTTPNotFound
        self._gate.allowance(self._site.address_of(request)).connects.use()
        return web.Response(
            body=_qr_svg(f"{origin}/t/{request.match_info['code']}"), content_type="image/svg+xml"
        )

    async def _evening(self, request: web.Request) -> web.Response:
        journal, separators = await self._journal(request), csv_separators(_wishes(request))
        lang = choose(_wishes(request)) if "translated" in request.query else None
        task = downloads.sheet(journal, separators, lang, note_damage)
        body = await self._hub.services.share(journal.code, ("sheet", separators, lang, journal.seq), task)
        return _file(body, "text/csv", "lrc-evening.csv")

    async def _game(self, request: web.Request) -> web.Response:
        journal, number = await self._journal(request), int(request.match_info["number"])
        moment = journal.moment if journal.table and number >= journal.table.setup.number else None
        purpose, task = ("record", number, moment), downloads.record(journal, number, note_damage)
        body = await self._hub.services.share(journal.code, purpose, task)
        return _file(body, "application/jsonl", f"lrc-game-{number}.jsonl")

    async def _journal(self, request: web.Request) -> Journal:
        # Our own clients leave Authorization to a proxy's sign-in.
        code, headers = request.match_info["code"], request.headers
        token = headers.get("LRC-Token") or headers.get("Authorization", "").removeprefix("Bearer ")
        token = token if token.isascii() else ""
        allowance = self._gate.allowance(self._site.address_of(request))
        allowance.downloads.use()
        journal = await self._hub.journal(code, token, allowance)
        if not journal.admits(device_of(code, token)):
            raise locked_out()
        return journal

    async def _secure(self, request: web.Request, response: web.StreamResponse) -> None:
        if isinstance(response, web.WebSocketResponse):
            return
        # Safari before 15.4 does not count a WebSocket to the same host as 'self'. A proxy may have rewritten
        # the Host header, and a policy cannot name an IPv6 address.
        hosts = dict.fromkeys([host_of(request), (self._site.outside_url or "").partition("://")[2]])
        sockets = " ".join(f"ws://{host} wss://{host}" for host in hosts if host and "[" not in host)
        response.headers.update(
            {
                "Content-Security-Policy": _POLICY.format(sockets=sockets),
                "X-Content-Type-Options": "nosniff",
                "Referrer-Policy": "same-origin",
                "X-Robots-Tag": "noindex",
            }
        )


async def _as_typed(request: web.Request) -> web.Response:
    """Lead an address that was typed with a remote control to its table."""
    code = "".join(filter(str.isdecimal, request.match_info["code"]))
    raise web.HTTPFound(f"/t/{code}{'/tv' if request.match_info['tv'].strip('/') else ''}")


def _wishes(request: web.Request) -> list[str]:
    return request.query.get("languages", "").split(",")


def _file(body: bytes, kind: str, name: str) -> web.Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return web.Response(body=body, content_type=kind, charset="utf-8", headers=headers)


@functools.cache
def _page_messages(lang: Language) -> File:
    return File(encode({"build": build(), **page_words(lang)}), "application/json")


@functools.lru_cache(256)
def _qr_svg(url: str) -> bytes:
    out = io.BytesIO()
    segno.make_qr(url, error="m").save(out, kind="svg", scale=6, border=3, light="#fff")
    return out.getvalue()


@web.middleware
async def _refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except GameError as error:
        return web.Response(status=_STATUS.get(error.code, 400), text=choose(_wishes(request)).refusal(error))
    except StoreError:
        return web.Response(status=503, text="The database is not answering.\n")
