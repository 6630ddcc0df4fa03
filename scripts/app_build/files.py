"""The app's files. This runs under Pyodide, with the folders that build.mjs has mounted."""

import base64
import hashlib
import re
from pathlib import Path

import msgspec
import node
from app_build.licences import licences
from app_build.pack import pack
from babel.localedata import locale_identifiers
from pyodide.ffi import to_js

from leftrightcenter.narration.i18n.language import available, choose, spoken
from leftrightcenter.narration.page_words import page_words

PACKAGE = Path("/project/src/leftrightcenter")
PYODIDE = Path("/npm/pyodide")
POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; worker-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'"
)
TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".wasm": "application/wasm",
    ".pack": "application/octet-stream",
}
FELT = "#146c4c"


class Files:
    """Each has its content's hash in its name."""

    def __init__(self) -> None:
        self.bodies: dict[str, bytes] = {}
        self.listed: dict[str, dict[str, object]] = {}

    def add(self, name: str, body: bytes, packed: bool = False) -> str:
        """A packed file is not named .gz, which some hosts would have the browser unpack."""
        path, body = Path(name), node.gzip(to_js(body)).to_bytes() if packed else body
        digest = hashlib.sha256(body).digest()
        url = f"{path.stem}.{digest.hex()[:12]}{'.bin' if packed else path.suffix}"
        self.bodies[url] = body
        self.listed[name] = {
            "url": url,
            "bytes": len(body),
            "hash": base64.b64encode(digest).decode(),
            "type": TYPES[path.suffix],
            "packed": packed,
        }
        return url


def build() -> list[tuple[str, bytes]]:
    files = Files()
    files.add("python.pack", pack(), packed=True)
    files.add("pyodide.asm.wasm", (PYODIDE / "pyodide.asm.wasm").read_bytes(), packed=True)
    for name in ("pyodide", "pyodide.asm"):  # not every host knows that .mjs is JavaScript
        files.add(f"{name}.js", (PYODIDE / f"{name}.mjs").read_bytes())
    files.add("worker.js", _source("app/web/python/worker.js").encode())
    for lang in (choose([code]) for code in available()):
        files.add(f"{lang.tag}.json", _json(page_words(lang)).encode())
    icons = {
        size: files.add(f"icon-{size}.png", (PACKAGE / f"web/icon-{size}.png").read_bytes())
        for size in (180, 192, 512)
    }
    html = _index(files, icons[180])
    return [
        *files.bodies.items(),
        ("manifest.json", _manifest(icons).encode()),
        ("licences.txt", licences().encode()),
        # Installed apps have registered the service worker at this address, so it must not change.
        ("service.js", _source("app/web/offline/service_worker.js").encode()),
        ("index.html", html.encode()),
    ]


def _source(path: str) -> str:
    return (PACKAGE / path).read_text("utf-8")


def _index(files: Files, touch_icon: str) -> str:
    """The served page's markup, with other files in its head."""
    html = _source("web/index.html")
    style = files.add("app.css", node.bundle("app/web/app.css").encode())
    script = files.add("app.js", node.bundle("app/web/app.js").encode())
    icon = files.add("icon.svg", _source("web/icon.svg").encode())
    runtime = msgspec.json.decode((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    about = {"policy": POLICY, "pyodide": runtime, "files": files.listed, "languages": _languages()}
    about["id"] = hashlib.sha256((html + _json(about)).encode()).hexdigest()[:16]
    head = f"""<meta http-equiv="Content-Security-Policy" content="{POLICY}">
  <meta name="theme-color" content="{FELT}">
  <link rel="manifest" href="manifest.json">
  <link rel="license" href="licences.txt">
  <link rel="icon" href="{icon}">
  <link rel="apple-touch-icon" href="{touch_icon}">
  <link rel="stylesheet" href="{style}">
  <script id="build" type="application/json">{_json(about)}</script>
  <script defer src="{script}" blocking="render"></script>
"""
    html = re.sub(r'<link rel="icon".*(?=</head>)', lambda _: head, html, flags=re.DOTALL)
    return (
        html.replace("<html ", '<html class="app" ')
        .replace("/static/icon.svg", icon)
        .replace('href="/"', 'href="./"')
    )


def _languages() -> dict[str, str]:
    """The language for each tag, or "", where that is not that of the tag without its last part."""
    ours = {code.partition("_")[0] for code in available()}
    names = {*ours, *(name for name in locale_identifiers() if name.partition("_")[0] in ours)}
    names |= {re.sub("_[A-Z][a-z]{3}_", "_", name) for name in names}  # browsers say zh-TW for zh_Hant_TW
    chosen = {name: (spoken(name) or "").replace("_", "-") for name in sorted(names)}
    return {
        name.lower().replace("_", "-"): tag
        for name, tag in chosen.items()
        if tag != chosen.get(name.rpartition("_")[0])
    }


def _manifest(icons: dict[int, str]) -> str:
    return _json(
        {
            "name": "Left Right Center",
            "short_name": "Left Right",
            "start_url": "./",
            "display": "standalone",
            "background_color": FELT,
            "theme_color": FELT,
            "icons": [
                {"src": url, "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
                for size, url in icons.items()
            ],
        }
    )


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
