"""Where this server can be reached, and who is calling."""

import ipaddress
import re
from urllib.parse import urlsplit

from aiohttp import web
from msgspec import Struct

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.server.networks import Place

Network = ipaddress.IPv4Network | ipaddress.IPv6Network
Address = ipaddress.IPv4Address | ipaddress.IPv6Address

EVERYWHERE = ("0.0.0.0", "::", "")
_FORWARDING = ("forwarded", "x-forwarded-", "x-real-ip", "via")


class Site(Struct):
    """How this server is reached.

    `lan` is filled in once the port is known, and is kept up to date if `roaming`.
    """

    public_url: str | None = None
    proxies: tuple[Network, ...] = ()
    lan: list[Place] = []
    roaming: bool = False

    @property
    def likely(self) -> list[Place]:
        """The addresses in `lan` that are not in doubt, or all of them if every one is."""
        return [place for place in self.lan if not place.doubt] or self.lan

    def is_our_origin(self, request: web.Request) -> bool:
        """Browsers always name their origin; a request without one comes from a program."""
        origin = request.headers.get("Origin")
        return origin is None or origin.lower() in (
            self.public_url,
            *(f"{scheme}://{request.host.lower()}" for scheme in ("http", "https")),
        )

    def origin_for_others(self, request: web.Request) -> str | None:
        """Return the origin to put into an invitation, or None if other devices cannot reach this server."""
        return next((place.url for place in self.places_for(request)), None)

    def places_for(self, request: web.Request) -> list[Place]:
        """List the addresses that this caller can give to other people, the best first."""
        if self.public_url:
            return [Place(self.public_url)]
        if self.is_own_machine(request):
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

        A tunnel also connects from loopback, but it sends its own name as the Host, or adds a forwarding
        header.
        """
        return (
            is_loopback(request.remote or "")
            and _asks_for_loopback(request)
            and not any(name.lower().startswith(_FORWARDING) for name in request.headers)
        )

    def address_of(self, request: web.Request) -> str:
        """Return the caller's address.

        Behind our proxies, it is the last one in X-Forwarded-For that is not a proxy.
        """
        address = _parse(request.remote)
        forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
        while self._is_proxy(address) and forwarded and (earlier := _parse(forwarded.pop())):
            address = earlier
        if isinstance(address, ipaddress.IPv6Address):  # one household has a whole /64
            return str(ipaddress.IPv6Address(int(address) >> 64 << 64))
        return str(address)

    def _is_proxy(self, address: Address | None) -> bool:
        return address is not None and any(address in network for network in self.proxies)


def clean_public_url(text: str) -> str:
    """Normalize --public-url to the form that a browser sends in the Origin header."""
    try:
        url = urlsplit(text.strip().lower())
        if (
            url.scheme in ("http", "https")
            and url.hostname
            and not (url.path.strip("/") or url.query or url.username)
        ):
            usual = url.port == {"http": 80, "https": 443}[url.scheme]
            return f"{url.scheme}://{url.netloc.rpartition(':')[0] if usual else url.netloc}"
    except ValueError:
        pass
    raise GameError(
        "usage",
        '--public-url takes an address with no path, like https://dice.example, not "{url}".',
        url=excerpt(text),
    )


def host_of(request: web.Request) -> str:
    """Return the Host header, or "" unless it is a name or an address that is safe to repeat in an answer."""
    return request.host if re.fullmatch(r"(?:[\w.-]+|\[[0-9A-Fa-f:.]+\])(?::[0-9]*)?", request.host) else ""


def is_loopback(host: str) -> bool:
    address = _parse(host)
    return address.is_loopback or address.is_unspecified if address else host == "localhost"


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
