"""Where this server can be reached, and who is calling."""

import ipaddress
import re
import secrets
from typing import ClassVar
from urllib.parse import urlsplit

from aiohttp import web
from msgspec import Struct

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.server.networks import Place
from leftrightcenter.server.tunnel.status import TunnelStatus

Network = ipaddress.IPv4Network | ipaddress.IPv6Network
Address = ipaddress.IPv4Address | ipaddress.IPv6Address

EVERYWHERE = ("0.0.0.0", "::", "")
_LOCAL_ENDINGS = (".localhost", ".local", ".lan", ".home.arpa", ".internal")
_FORWARDING = ("forwarded", "x-forwarded-", "x-real-ip", "via")
_HOST = re.compile(r"(?:[\w.-]+|\[[0-9A-Fa-f:.]+\])(?::[0-9]*)?")


class Site(Struct):
    """How this server is reached.

    `lan` is filled in once the port is known, and is kept up to date if `roaming`. A `tunnel` has a listener of
    its own, whose callers are judged by `TunnelSite`.
    """

    public_url: str | None = None
    proxies: tuple[Network, ...] = ()
    lan: list[Place] = []
    roaming: bool = False
    tunnel: TunnelStatus | None = None
    operator_key: str = ""

    # Whether callers need the password to open a table, even if the server has none.
    guests_only: ClassVar[bool] = False

    @property
    def outside_url(self) -> str | None:
        """The origin that browsers use, whatever a proxy makes of their Host header."""
        return self.public_url

    @property
    def has_home_address(self) -> bool:
        return any(not place.doubt for place in self.lan)

    @property
    def likely(self) -> list[Place]:
        """The addresses in `lan` that are not in doubt, or all of them if every one is."""
        return [place for place in self.lan if not place.doubt] or self.lan

    def is_our_host(self, request: web.Request) -> bool:
        """Whether the Host header is safe from DNS rebinding, in which a site points its own name at us.

        No site can do that with an IP address or a local name. Any other name must be one of ours.
        """
        if "Host" not in request.headers:  # Every browser sends one.
            return True
        name = _name_in(f"//{host_of(request)}")
        ours = (_name_in(url or "") for url in (self.outside_url, *(place.url for place in self.lan)))
        return bool(name) and (_is_local_name(name) or _parse(name) is not None or name in ours)

    def is_operator(self, request: web.Request, key: str) -> bool:
        """Whether the caller is the page that the program opened on this machine."""
        known = secrets.compare_digest(key.encode(errors="replace"), self.operator_key.encode())
        return known and bool(key) and self.is_own_machine(request)

    def is_our_origin(self, request: web.Request) -> bool:
        """Browsers always name their origin; a request without one comes from a program."""
        origin = request.headers.get("Origin")
        host = request.host.lower()
        return origin is None or origin.lower() in (self.outside_url, f"http://{host}", f"https://{host}")

    def origin_for_others(self, request: web.Request) -> str | None:
        """Return the origin to put into an invitation, or None if other devices cannot reach this server."""
        return next((place.url for place in self.places_for(request)), None)

    def places_for(self, request: web.Request) -> list[Place]:
        """List the addresses that this caller can give to other people, the best first."""
        if self.public_url:
            return [Place(self.public_url)]
        if self.is_own_machine(request):
            # Phones at home keep the Wi-Fi address: a browser's seats belong to an address, and a tunnel's changes.
            if self.tunnel and self.tunnel.url and not self.has_home_address:
                return [Place(self.tunnel.url)]
            # With a proxy on this machine, the caller may be a remote one for whom it added no header.
            return self.lan[:1] if self._is_proxy(_parse(request.remote)) else self.lan
        if _asks_for_loopback(request) or not host_of(request):
            return []
        secure = (
            self._is_proxy(_parse(request.remote)) and request.headers.get("X-Forwarded-Proto") == "https"
        )
        return [Place(f"{'https' if secure else 'http'}://{request.host}")]

    def is_own_machine(self, request: web.Request) -> bool:
        """Whether the request comes from a user of this machine.

        A proxy may also connect from loopback, but it sends its own name as the Host, or adds a forwarding
        header.
        """
        return (
            is_loopback(request.remote or "") and _asks_for_loopback(request) and not _is_forwarded(request)
        )

    def is_proxied(self, request: web.Request) -> bool:
        """Whether there is a sign of a proxy between the caller and this server."""
        origin = request.headers.get("Origin", "").lower()
        return _is_forwarded(request) or origin.startswith("https:") or origin == self.public_url

    def address_of(self, request: web.Request) -> str:
        """Return the caller's address.

        Behind our proxies, it is the last one in X-Forwarded-For that is not a proxy.
        """
        address = _parse(request.remote)
        forwarded = _forwarded_for(request)
        while self._is_proxy(address) and forwarded and (earlier := _parse(forwarded.pop())):
            address = earlier
        return _household(address)

    def _is_proxy(self, address: Address | None) -> bool:
        return address is not None and any(address in network for network in self.proxies)


class TunnelSite(Site):
    """How this server is reached through its tunnel. Every caller is a visitor, though all come from loopback."""

    sets_forwarded_for: bool = False

    guests_only: ClassVar[bool] = True

    @property
    def outside_url(self) -> str | None:
        return self.tunnel.last_url if self.tunnel else None

    def places_for(self, request: web.Request) -> list[Place]:
        return [Place(self.outside_url)] if self.outside_url else []

    def is_own_machine(self, request: web.Request) -> bool:
        return False

    def is_proxied(self, request: web.Request) -> bool:
        """A tunnel is never to blame for a WebSocket that does not open, since it has been checked."""
        return False

    def address_of(self, request: web.Request) -> str:
        """Return the address that the provider added, since a visitor can write any other.

        Where there is none, all visitors share one address, which is not that of anybody at home.
        """
        address = _parse(_forwarded_for(request)[-1]) if self.sets_forwarded_for else None
        return f"tunnel {_household(address)}"


def origin_in(text: str) -> str | None:
    """Return an address in the form of a browser's Origin header, or None if it is no address or has a path."""
    try:
        url = urlsplit(text.strip().lower())
        if (
            url.scheme in ("http", "https")
            and url.hostname
            and _HOST.fullmatch(url.netloc)
            and not (url.path.strip("/") or url.query)
        ):
            usual = url.port == {"http": 80, "https": 443}[url.scheme]
            return f"{url.scheme}://{url.netloc.rpartition(':')[0] if usual else url.netloc}"
    except ValueError:
        pass
    return None


def clean_public_url(text: str) -> str:
    if origin := origin_in(text):
        return origin
    raise GameError(
        "usage",
        '--public-url takes an address with no path, like https://dice.example, not "{url}".',
        url=excerpt(text),
    )


def is_public(url: str) -> bool:
    """Whether strangers on the internet may be able to reach this address."""
    name = _name_in(url)
    address = _parse(name)
    return not (address.is_private if address else _is_local_name(name))


def host_of(request: web.Request) -> str:
    """Return the Host header, or "" unless it is a name or an address that is safe to repeat in an answer."""
    return request.host if _HOST.fullmatch(request.host) else ""


def is_loopback(host: str) -> bool:
    address = _parse(host)
    return address.is_loopback or address.is_unspecified if address else host == "localhost"


def _name_in(url: str) -> str:
    """Return a URL's host in the form in which DNS compares names, or "" if it has none."""
    try:
        return (urlsplit(url).hostname or "").removesuffix(".").encode("idna").decode()
    except ValueError:
        return ""


def _is_local_name(name: str) -> bool:
    return bool(name) and ("." not in name or name.endswith(_LOCAL_ENDINGS))


def _is_forwarded(request: web.Request) -> bool:
    return any(name.lower().startswith(_FORWARDING) for name in request.headers)


def _forwarded_for(request: web.Request) -> list[str]:
    return ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")


def _household(address: Address | None) -> str:
    if isinstance(address, ipaddress.IPv6Address):  # one household has a whole /64
        return str(ipaddress.IPv6Address(int(address) >> 64 << 64))
    return str(address)


def _asks_for_loopback(request: web.Request) -> bool:
    try:
        return is_loopback(urlsplit(f"//{request.host}").hostname or "localhost")
    except ValueError:
        return True


def _parse(text: str | None) -> Address | None:
    try:
        address = ipaddress.ip_address((text or "").strip())
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, ipaddress.IPv6Address) else address
