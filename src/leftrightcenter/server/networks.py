"""This machine's addresses, and which of them a phone is likely to reach. They are listed, never probed."""

import ipaddress
import platform
import re
from pathlib import Path
from typing import Literal

import ifaddr
from msgspec import Struct

from leftrightcenter.narration.i18n.language import Language

# Linux and macOS name an adapter by its kind. br0 and bridge0 are left out: they hold a real port's address.
_VIRTUAL_NAME = re.compile(
    r"br-[0-9a-f]{12}|bridge\d{3}|lo\d*(:|$)|docker|podman|cni|flannel|cali|cilium|kube|veth|virbr|vnet|lx[cd]br"
    r"|incusbr|mpqemubr|waydroid|vmnet|vmenet|vnic|vboxnet|u?tun|tap|wg|tailscale|zt|feth|ppp|ipsec|nordlynx"
    r"|proton|cscotun|gpd|dummy|ww|rmnet"
)
# Windows describes it in words. Hyper-V's external switch takes over the real adapter's address.
_VIRTUAL_WORDS = re.compile(
    r"^(?!.*\(extern).*(virtual|vethernet)|vmnet|vpn|\btap-|tunnel|wintun|wireguard|tailscale|zerotier|hamachi"
    r"|anyconnect|loopback|bluetooth"
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wlan|wireless|802\.11")
# These are unreachable on any adapter: the addresses inside VirtualBox or QEMU, those inside ChromeOS's
# Linux, and those that emulate IPv4 on an IPv6 network.
_UNREACHABLE = [ipaddress.ip_network(text) for text in ("10.0.2.15", "100.115.92.0/23", "192.0.0.0/29")]

_CONTAINER_MARKS = [Path("/.dockerenv"), Path("/run/.containerenv")]

Doubt = Literal["virtual", "wsl", "container"]


class Place(Struct, frozen=True):
    """A URL at which other devices may reach this server. `doubt` is the reason why they probably cannot."""

    url: str
    adapter: str = ""
    doubt: Doubt | None = None


def places(port: int, version: int = 4) -> list[Place]:
    """List this machine's URLs, beginning with the one that a phone is most likely to reach."""
    adapters = list(ifaddr.get_adapters(include_unconfigured=True))
    enclosure = _enclosure({adapter.nice_name for adapter in adapters})
    found = []
    for adapter in adapters:
        for entry in adapter.ips:
            ip = ipaddress.ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            if ip.version != version or ip.is_loopback or ip.is_link_local or ip.is_unspecified:
                continue
            # On Windows these are the maker's description and the name in Settings; elsewhere both are "eth0".
            names = f"{adapter.nice_name} {entry.nice_name}".lower()
            doubt = enclosure if re.fullmatch(r"eth\d+", adapter.nice_name) else None
            if (
                _VIRTUAL_NAME.match(adapter.nice_name)
                or _VIRTUAL_WORDS.search(names)
                or any(ip in network for network in _UNREACHABLE)
            ):
                doubt = "virtual"
            rank = (
                doubt is not None,
                doubt == "virtual",
                not _WIRELESS.search(names),
                str(ip).endswith(".1"),  # A laptop is the gateway only of a network that it created.
                not ip.is_private,
                not str(ip).startswith("192.168."),
            )
            found.append((rank, ip.packed, Place(url_of(str(ip), port), entry.nice_name, doubt)))
    return [place for *_, place in sorted(found, key=lambda item: item[:2])]


def doubts(lang: Language) -> dict[Doubt, str]:
    """Return the warning for each kind of doubt, with its remedy."""
    _ = lang.gettext
    return {
        "virtual": _(
            "Phones probably cannot reach this address, which belongs to a virtual network or a VPN. "
            "Use this computer's address on the Wi-Fi."
        ),
        "wsl": _(
            "Phones probably cannot reach this address, which is inside WSL. "
            "Run lrc in Windows itself, or turn on WSL's mirrored networking."
        ),
        "container": _(
            "Phones probably cannot reach this address, which is inside a container. "
            "Publish the port, and give this computer's address on the Wi-Fi as --public-url."
        ),
    }


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _enclosure(adapters: set[str]) -> Doubt | None:
    """Detect a container or WSL, whose eth0 can be reached only from the same computer."""
    if any(mark.exists() for mark in _CONTAINER_MARKS):
        return "container"
    # WSL 1 shares Windows' adapters. So does WSL 2 in mirrored mode, which adds loopback0.
    if "microsoft-standard" in platform.release() and "loopback0" not in adapters:
        return "wsl"
    return None
