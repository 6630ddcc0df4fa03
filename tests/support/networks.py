"""A machine whose adapters are made up. Its server believes that it listens everywhere, but is on loopback."""

import contextlib

import ifaddr

from leftrightcenter.server import networks, node, reach, sockets
from leftrightcenter.server.addresses import Site

WIFI, DOCKER = {"wlan0": "192.168.1.5"}, {"docker0": "172.17.0.1"}


class Machine:
    def __init__(self, monkeypatch, folder, switchable=False):
        """A `switchable` one starts on loopback, and only notes where else it is asked to listen."""
        self.adapters, self.release = {}, "6.8.0"
        self._db = str(folder / "db")
        monkeypatch.setattr(ifaddr, "get_adapters", self._list)
        monkeypatch.setattr(networks.platform, "release", lambda: self.release)
        monkeypatch.setattr(networks, "_CONTAINER_MARKS", [marker := folder / "container"])
        self.listened_on, listen = [], sockets.listen
        monkeypatch.setattr(
            sockets, "listen", lambda host, *rest: self.listened_on.append(host) or listen("127.0.0.1", *rest)
        )
        if not switchable:
            monkeypatch.setattr(reach, "EVERYWHERE", ("127.0.0.1",))
        monkeypatch.setattr(reach, "NETWORK_SECONDS", 0.01)
        self.enter_container = marker.touch

    def _list(self, **_):
        """A name is as on Unix, or as on Windows: "description|name in Settings"."""
        return [
            ifaddr.Adapter(name, name.split("|")[0], [ifaddr.IP(ip, 24, name.split("|")[-1])] if ip else [])
            for name, ip in self.adapters.items()
        ]

    @contextlib.asynccontextmanager
    async def serving(self, adapters, **site):
        self.adapters, self.site = adapters, Site(**site)
        async with node.running(node.Config(port=0, db=self._db, site=self.site)) as running:
            self.port = int(running.url.rpartition(":")[2])
            yield running
