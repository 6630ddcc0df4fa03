"""The names that the server answers to, and which addresses count as public."""

import types

import aiohttp
import pytest

from leftrightcenter.server.addresses import Site, TunnelSite, is_public
from leftrightcenter.server.networks import Place
from leftrightcenter.server.node import Config, running
from leftrightcenter.server.tunnel.status import TunnelStatus
from tests.support.programs import lrc

LOCAL = [
    *("127.0.0.1", "192.168.1.5", "10.0.0.7", "172.16.0.1", "[::1]", "[fd00::5]"),
    *(
        "localhost",
        "den",
        "a.localhost",
        "Den.LOCAL",
        "den.local.",
        "den.lan",
        "den.home.arpa",
        "a.b.internal",
    ),
]
PUBLIC_NAMES = [
    "dice.example",
    "localhost.example",
    "127.0.0.1.example",
    "den.local.example",
    "den.plan",
    "a.arpa",
]
PUBLIC_ADDRESSES = ["8.8.8.8", "[2606:4700::1]", "[::ffff:8.8.8.8]"]


def answers_to(site, host):
    return site.is_our_host(types.SimpleNamespace(host=host, headers={"Host": host}))


@pytest.mark.parametrize("host", LOCAL + PUBLIC_NAMES + PUBLIC_ADDRESSES)
def test_which_hosts_are_public_and_which_are_answered(host):
    assert is_public(f"https://{host}:8527") == (host not in LOCAL)
    assert answers_to(Site(), host) == answers_to(Site(), f"{host}:8527") == (host not in PUBLIC_NAMES)


@pytest.mark.parametrize("host", ["", ".", "a b", "dice.example@localhost", "localhost/x", "[x]", "a..lan"])
def test_a_malformed_host_is_refused(host):
    assert not answers_to(Site(), host)


def test_the_servers_own_names_are_answered():
    tunnel = TunnelStatus()
    tunnel.last_url = "https://far.example"
    for site, host in [
        (Site("https://dice.example"), "Dice.example.:443"),
        (Site("https://würfel.example"), "xn--wrfel-kva.example"),
        (Site(lan=[Place("http://den.example:8527")]), "den.example:8527"),  # as with --host den.example
        (TunnelSite(tunnel=tunnel), "far.example"),
    ]:
        assert (answers_to(site, host), answers_to(site, f"a.{host}")) == (True, False)


async def test_a_rebound_name_reaches_nothing_and_is_told_the_remedy(devices, tmp_path, caplog):
    async with running(Config(port=0, db=str(tmp_path / "db"), site=Site())) as node:
        (ann,) = await devices.seated(node, start=False)
        paths = ["/", "/static/x", "/healthz", "/addresses", node.hub.door.path, f"/t/{ann.code}/evening.csv"]
        for path in paths:
            status, text = await ann.get(path, Host="other.example")
            assert (status, b"other.example" in text, b"--public-url" in text) == (403, True, True)
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await devices(node).connect(
                name="Eve", headers={"Host": "other.example", "Origin": "http://other.example"}
            )
        assert (node.hub.stored_tables, caplog.messages.count("host refused")) == (1, 1)
        assert [(await ann.get("/healthz", Host=host))[0] for host in ("lrc:8527", "10.0.0.7")] == [200, 200]


async def test_a_hosting_platform_may_check_health_under_its_own_name(devices, tmp_path):
    async with running(Config(port=0, db=str(tmp_path / "db"), site=Site("https://dice.example"))) as node:
        statuses = [(await devices(node).get(path, Host="checker.example"))[0] for path in ("/healthz", "/")]
        assert statuses == [200, 403]


@pytest.mark.parametrize("options", [(), ("--password", "sesame", "--no-password")])
def test_a_public_server_needs_either_a_password_or_the_word_that_it_has_none(options, tmp_path):
    done = lrc("serve", "--port", 0, "--public-url", "https://dice.example", *options)
    assert (done.returncode, "--no-password" in done.stderr, list(tmp_path.iterdir())) == (2, True, [])
