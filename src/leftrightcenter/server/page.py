"""The page's files, served so that a visit takes few round trips and few bytes.

Each page is rewritten to ask for its files at addresses that change with their content, and to preload its
translations. Its advice for a browser that is too old is translated here, since no script would run to do that.
So is the preview that a messenger shows for an invitation, which is the same for every table.
"""

import functools
import gzip
import hashlib
import re
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import quote

from aiohttp import web

from leftrightcenter.narration.i18n.language import choose

WEB = Path(__file__).parent.with_name("web")
# Not mimetypes, which on Windows takes a wrong type for .js from the registry.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_ADDRESS = re.compile(r'(?<="/static/)(?<!content="/static/)[\w./-]+(?=")')
_BUNDLED = re.compile(r"(/static/bundle/\w+\.(\w+)\?v=\w+)")
_ADVICE = re.compile(r'(<p id="unstarted"[^>]*)>([^<]+)')
_MOST_WISHES = 10  # as in core/i18n.js


@dataclass(frozen=True)
class File:
    body: bytes
    content_type: str

    @functools.cached_property
    def version(self) -> str:
        return hashlib.sha256(self.body).hexdigest()[:16]

    @functools.cached_property
    def _compressed(self) -> bytes:
        return gzip.compress(self.body, mtime=0)  # browsers take nothing better over plain http

    def answer(self, request: web.Request) -> web.Response:
        # During an upgrade another node's version may be asked for, and ours must not be kept as that.
        lasting = request.query.get("v") == self.version
        is_text = self.content_type != _TYPES[".png"]
        compress = is_text and "gzip" in accepted(request, "Accept-Encoding")
        tag = f"{self.version}-gzip" if compress else self.version
        headers = {
            "ETag": f'"{tag}"',
            "Cache-Control": "max-age=31536000, immutable" if lasting else "no-cache",
            "Vary": "Accept-Encoding",
        }
        if any(known.value == tag for known in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        if compress:
            headers["Content-Encoding"] = "gzip"
        body = self._compressed if compress else self.body
        charset = "utf-8" if is_text else None
        return web.Response(body=body, content_type=self.content_type, charset=charset, headers=headers)


class Page:
    def __init__(self) -> None:
        self._files = {
            path.relative_to(WEB).as_posix(): File(path.read_bytes(), _TYPES[path.suffix])
            for path in WEB.rglob("*")
            if path.suffix in _TYPES
        }
        self._index, self._television = self._rewritten("index.html"), self._rewritten("tv.html")
        self._manifest = File((WEB / "manifest.json").read_bytes(), "application/manifest+json")

    def index(self, request: web.Request, origin: str, *, by_code: bool) -> web.Response:
        """`origin` is where a messenger can fetch the preview's picture. `by_code` offers no new table."""
        html = self._index.replace("<html ", '<html class="guests-only" ') if by_code else self._index
        picture = f"{escape(origin)}/static/preview.png?v={self._files['preview.png'].version}"
        return self._answer(html.replace("/static/preview.png", picture), request)

    async def manifest(self, request: web.Request) -> web.Response:
        return self._manifest.answer(request)

    async def television(self, request: web.Request) -> web.Response:
        return self._answer(self._television, request)

    def _rewritten(self, name: str) -> str:
        html = self._files[name].body.decode()
        return _ADDRESS.sub(lambda name: f"{name[0]}?v={self._files[name[0]].version}", html)

    def _answer(self, html: str, request: web.Request) -> web.Response:
        wishes = ",".join(accepted(request, "Accept-Language")[:_MOST_WISHES])
        response = _with_words(html, wishes).answer(request)
        response.headers["Vary"] += ", Accept-Language"
        # With this, a browser asks for the scripts and the style sheet before it has read any of the page.
        response.headers["Link"] = ", ".join(
            f"<{address}>; rel=preload; as={'script' if suffix == 'js' else 'style'}"
            for address, suffix in _BUNDLED.findall(html)
        )
        return response

    async def static(self, request: web.Request) -> web.Response:
        if file := self._files.get(request.match_info["name"]):
            return file.answer(request)
        raise web.HTTPNotFound


@functools.lru_cache(64)
def _with_words(html: str, wishes: str) -> File:
    """The page, with a guess at the words that core/i18n.js will fetch. A wrong guess costs only that request."""
    link = f'<link rel="preload" as="fetch" crossorigin href="/messages?languages={quote(wishes)}">'
    lang = choose(wishes.split(","))
    attributes = f'lang="{lang.tag}" dir="{lang.direction}"'
    html = _ADVICE.sub(lambda advice: f"{advice[1]} {attributes}>{escape(lang.gettext(advice[2]))}", html)
    line = lang.gettext("You are invited to a game of dice. It needs no app and no account.")
    html = html.replace('"og:description" content=""', f'"og:description" content="{escape(line)}"')
    return File(html.replace("</head>", f"{link}</head>").encode(), _TYPES[".html"])


def accepted(request: web.Request, header: str) -> list[str]:
    """What a header such as "fr-CH, fr;q=0.9, en;q=0" names, without what it refuses."""
    items = request.headers.get(header, "").replace(" ", "").split(",")
    found = (re.fullmatch(r"([A-Za-z0-9-]{1,35})(?:;q=(?:1|0\.0*[1-9])[0-9.]*)?", item) for item in items)
    return [match[1] for match in found if match]
