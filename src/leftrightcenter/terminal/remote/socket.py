"""The connection to an online table. It runs in its own thread, so that reading the keyboard can block."""

import asyncio
import contextlib
import queue
import re
import secrets
import threading
import time
from pathlib import Path
from typing import get_args
from urllib.parse import urlsplit

import aiohttp
import msgspec
from msgspec.structs import replace

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.http_client import new_session
from leftrightcenter.narration.i18n.language import Language, regional_locale
from leftrightcenter.narration.i18n.regions import WORDS_ONLY
from leftrightcenter.online import protocol as wire
from leftrightcenter.storage.folders import data_folder

DOWNLOAD_SECONDS = 300
RETRY_SECONDS = (0.2, 0.5, 1, 2, 3)

_decode = msgspec.json.Decoder[wire.Response](wire.Response).decode
_KINDS = [kind.__struct_config__.tag for kind in get_args(wire.Response)]


class Lost(msgspec.Struct):
    """The connection is gone, or could not be made; the link keeps trying."""

    cause: str
    is_blocked: bool = False  # whether the server answered, but a proxy did not pass on the WebSocket


class TableSocket:
    def __init__(self, address: str, lang: Language) -> None:
        """`address` is a table's URL, or a server's URL in order to open a new table there."""
        self.origin, code = _origin_and_code(address)
        self.inbox: queue.SimpleQueue[wire.Response | Lost] = queue.SimpleQueue()
        wishes = (lang.tag + WORDS_ONLY, regional_locale("LC_MONETARY"))
        permit = "" if code else _read("permits-v1", self.origin)
        self._hello = wire.Hello(wire.VERSION, _token(self.origin), code, "", wishes, permit=permit)
        self._lang = lang
        self._loop = asyncio.new_event_loop()
        self._thread: threading.Thread | None = None
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self._refused = False

    @property
    def code(self) -> str:
        return self._hello.code

    @property
    def heard(self) -> int | None:
        """The id of the last line that this user got from the table, so that a later run can show what was missed."""
        text = _read("heard-v1", f"{self.origin}/{self.code}")
        return int(text) if text.isdecimal() else None

    @heard.setter
    def heard(self, line: int) -> None:
        _try_to_write("heard-v1", f"{self.origin}/{self.code}", str(line))

    def connect(self, name: str, password: str = "") -> None:
        """Start connecting. At a new table `name` is the host's name, and at a locked one it claims that seat.

        A final error ends the attempt, and this may then be called again.
        """
        if self._thread:
            self._thread.join()
        self._hello, self._refused = replace(self._hello, name=name, password=password), False
        self._thread = threading.Thread(
            target=self._loop.run_until_complete, args=[self._stay_connected()], daemon=True
        )
        self._thread.start()

    def send(self, message: wire.Request) -> bool:
        """Send a message, and return False if there is no connection."""
        if self._socket is None:
            return False
        sending = self._socket.send_str(msgspec.json.encode(message).decode())
        with contextlib.suppress(OSError, aiohttp.ClientError):
            asyncio.run_coroutine_threadsafe(sending, self._loop).result(5)
            return True
        return False

    async def fetch(self, path: str) -> bytes:
        """Download one of the table's files, with its headings in the user's language."""
        query = {"languages": ",".join(self._hello.languages), "translated": "1"}
        url, headers = f"{self.origin}/t/{self.code}/{path}", {"LRC-Token": self._hello.token}
        with contextlib.suppress(OSError, aiohttp.ClientError):
            async with (
                new_session(DOWNLOAD_SECONDS) as http,
                http.get(url, params=query, headers=headers) as got,
            ):
                if got.content_type == "text/html":
                    raise GameError(
                        "download",
                        "A proxy in front of the server refused the download ({status}).",
                        status=f"HTTP {got.status}",
                    )
                if not got.ok:
                    raise GameError(
                        "download", "{cause}", cause=excerpt(await got.text(errors="replace"), 300)
                    )
                return await got.read()
        raise GameError("download", "The connection is lost. Reconnecting.")

    async def _stay_connected(self) -> None:
        failures = 0
        async with new_session(8) as session:
            while True:
                is_blocked = False
                try:
                    async with session.ws_connect(f"{self.origin}/ws", heartbeat=8) as socket:
                        await socket.send_str(msgspec.json.encode(self._greeting()).decode())
                        self._socket = socket
                        async for message in socket:
                            if message.type is aiohttp.WSMsgType.TEXT:
                                failures = 0 if self._deliver(message.data) else failures
                    cause = "closed"
                except aiohttp.WSServerHandshakeError as error:
                    cause, is_blocked = f"HTTP {error.status}, no WebSocket", error.status in (400, 426)
                except (OSError, aiohttp.ClientError) as error:
                    cause = getattr(error, "strerror", None) or type(error).__name__
                self._socket = None
                if self._refused:
                    return
                self.inbox.put(Lost(cause, is_blocked))
                await asyncio.sleep(RETRY_SECONDS[min(failures, len(RETRY_SECONDS) - 1)])
                failures += 1

    def _greeting(self) -> wire.Hello:
        return replace(self._hello, utc_offset=time.localtime().tm_gmtoff // 60, heard=self.heard)

    def _deliver(self, text: str) -> bool:
        """Put a message in the inbox, and return whether it was a welcome.

        A type of message that this release does not know is ignored.
        """
        try:
            if msgspec.json.decode(text, type=dict).get("type") not in _KINDS:
                return False
            message = _decode(text)
        except msgspec.MsgspecError:
            advice = self._lang.gettext(
                "The server sent a message that this release cannot read; upgrade lrc."
            )
            message = wire.Error("version", advice, final=True)
        if isinstance(message, wire.Welcome):
            self._hello = replace(self._hello, code=message.code, password="", permit="")
            if message.permit:
                _try_to_write("permits-v1", self.origin, message.permit)
        self._refused = isinstance(message, wire.Error) and message.final
        self.inbox.put(message)
        return isinstance(message, wire.Welcome)


def _origin_and_code(address: str) -> tuple[str, str]:
    """Split an address into the server's origin and the table's code, which may be empty.

    A code is shown in two halves, and may be typed so: alone, in its link, or after the server's address.
    """
    address = re.sub(
        r"(?:^|^t/|/t/\s*|/?\s+)(\d[\d\s-]*)$",
        lambda found: "/t/" + "".join(str(int(digit)) for digit in found[1] if digit.isdecimal()),
        address,
    )
    if address.startswith("/t/"):
        raise GameError(
            "usage",
            "A code is not enough; give the table's whole address, such as {url}",
            url=f"http://192.168.1.20:8527{address}",
        )
    with contextlib.suppress(ValueError):
        url = urlsplit(address if "://" in address else f"http://{address}")
        path = re.fullmatch(r"(?:/t/([0-9]+))?/?", url.path)
        if path and url.scheme in ("http", "https") and url.hostname and url.port != 0:
            return f"{url.scheme}://{url.netloc}", path[1] or ""
    raise GameError(
        "usage",
        "\"{url}\" is neither a server's address nor a table's, which ends in /t/ and its code.",
        url=excerpt(address),
    )


def _data_file(folder: str, address: str) -> Path:
    path = data_folder() / folder / re.sub(r"\W", "_", address)
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    return path


def _read(folder: str, address: str) -> str:
    """Return the short text that is kept for `address`, or "" if there is none."""
    with contextlib.suppress(OSError):
        return _data_file(folder, address).read_text(errors="replace").strip()[:64]
    return ""


def _try_to_write(folder: str, address: str, text: str) -> None:
    with contextlib.suppress(OSError):
        _data_file(folder, address).write_text(text)


def _token(origin: str) -> str:
    """Return this user's token for a server. It must be kept, or a later run would not get the same seat."""
    token = _read("tokens-v1", origin)
    if not re.fullmatch("[0-9a-f]{32}", token):
        _data_file("tokens-v1", origin).write_text(token := secrets.token_hex(16))
    return token
