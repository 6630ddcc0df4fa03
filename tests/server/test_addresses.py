"""Which address the invitation holds, and who may learn the others."""

import asyncio
import ipaddress
import re
import types

import aiohttp
import pytest
import segno

from leftrightcenter.cli.serve_messages import tell_where
from leftrightcenter.server.addresses import Site
from leftrightcenter.server.networks import Place, places
from leftrightcenter.server.routes import _qr_svg
from leftrightcenter.terminal.io.qr import qr_text
from tests.support.networks import DOCKER, WIFI, Machine

HYPER_V = "Hyper-V Virtual Ethernet Adapter"


@pytest.fixture
def machine(monkeypatch, tmp_path):
    return Machine(monkeypatch, tmp_path)


@pytest.mark.parametrize(
    "name",
    [
        *("bridge100", "lxdbr0", "docker0", "br-0123456789ab", "virbr0", "utun3", "tailscale0", "vboxnet0"),
        f"{HYPER_V}|vEthernet (WSL)",
        "VirtualBox Host-Only Ethernet Adapter|Ethernet 2",
        "TAP-Windows Adapter V9|Local Area Connection",
    ],
)
@pytest.mark.parametrize(
    "real",
    ["en0", "wlp3s0", "br0", "Intel(R) Wi-Fi 6 AX201|WLAN", f"{HYPER_V} #2|vEthernet (External Switch)"],
)
def test_a_real_network_comes_before_a_virtual_one(machine, name, real):
    machine.adapters = {name: "192.168.64.2", real: "10.0.0.7"}
    assert [(place.url, place.doubt) for place in places(1)] == [
        ("http://10.0.0.7:1", None),
        ("http://192.168.64.2:1", "virtual"),
    ]


def test_wifi_comes_first_and_unusable_addresses_are_left_out(machine):
    machine.adapters = {"lo": "127.0.0.1", "eth1": "169.254.1.1", "odd0": "192.168.9.1", "eth0": "10.0.0.2"}
    machine.adapters |= {"wlan0": "172.20.10.2", "en5": ("fd00::5", 0, 0), "en6": ("fe80::5", 0, 6)}
    assert [place.adapter for place in places(1)] == ["wlan0", "eth0", "odd0"]
    assert places(1, 6) == [Place("http://[fd00::5]:1", "en5")]


def test_wsl_and_containers_are_doubted_unless_they_share_the_real_network(machine):
    machine.adapters, machine.release = {"eth0": "172.28.3.4"}, "5.15.153.1-microsoft-standard-WSL2"
    assert places(1)[0].doubt == "wsl"
    machine.adapters["loopback0"] = None
    assert places(1)[0].doubt is None
    machine.enter_container()
    machine.adapters |= WIFI
    assert [place.doubt for place in places(1)] == [None, "container"]


async def get(url, headers=None, **query):
    async with aiohttp.ClientSession() as session, session.get(url, headers=headers, params=query) as answer:
        return answer.status, await answer.read()


async def test_the_code_holds_only_an_address_that_the_server_has_now(machine):
    async with machine.serving(WIFI | DOCKER) as node:
        picture = f"{node.url}/t/12345678/qr.svg"
        wifi, docker = (place.url for place in machine.site.lan)
        assert await get(picture) == (200, _qr_svg(f"{wifi}/t/12345678"))
        assert await get(picture, at=docker) == (200, _qr_svg(f"{docker}/t/12345678"))
        assert (await get(picture, at="http://other.test"))[0] == 404
        machine.adapters = DOCKER
        await asyncio.wait_for(node.reach.moved.wait(), 20)
        assert (await get(picture, at=wifi))[0] == 404


@pytest.mark.parametrize(
    "headers", [{"Host": "table.lan"}, {"X-Forwarded-For": "127.0.0.1"}, {"Forwarded": "for=unknown"}]
)
async def test_nobody_learns_an_address_through_a_tunnel(machine, devices, headers):
    async with machine.serving(WIFI | DOCKER) as node:
        assert (await get(f"{node.url}/addresses", headers))[0] == 403
        assert (await get(f"{node.url}/t/12345678/qr.svg", headers, at=machine.site.lan[0].url))[0] == 404
        assert "192.168" not in str(await devices(node).connect(name="Ann", headers=headers))


def test_the_list_is_for_the_servers_own_machine_with_no_proxy_on_it():
    def offered(remote, **site):
        request = types.SimpleNamespace(remote=remote, host="localhost:1", headers={})
        return [place.url for place in Site(lan=[Place("a"), Place("b")], **site).places_for(request)]

    assert offered("127.0.0.1") == ["a", "b"]
    assert offered("192.168.1.9") == []
    assert offered("127.0.0.1", public_url="c") == ["c"]
    assert offered("127.0.0.1", proxies=(ipaddress.ip_network("127.0.0.1"),)) == ["a"]


def test_the_terminal_names_a_doubtful_address_only_for_want_of_another(capsys):
    docker = Place("http://docker.test", doubt="virtual")
    tell_where(Site(lan=[Place("http://wifi.test"), docker]), "/go/x")
    said = capsys.readouterr().out
    assert ("join at http://wifi.test" in said, "docker.test" in said, "\x1b" in said) == (True, False, False)
    tell_where(Site(lan=[docker]), "/go/x")
    said = capsys.readouterr().out
    assert ("can join" in said, "docker.test" in said, "probably cannot" in said) == (False, True, True)


def test_the_terminals_code_is_dark_on_light_in_any_theme():
    url = "http://192.168.100.100:8527/go/abcdefghijkl"
    code = [list(row) for row in segno.make_qr(url, error="l").matrix_iter(border=2)]

    def dark(lines, ink_is_dark):
        halves = [(line, inked) for line in lines for inked in ("▀█", "▄█")]
        return [[(cell in inked) == ink_is_dark for cell in line] for line, inked in halves][: len(code)]

    black_on_white = re.findall("\x1b\\[38;5;16m\x1b\\[48;5;231m(.*)\x1b\\[0m", qr_text(url, colour=True))
    assert dark(black_on_white, True) == code
    plain = qr_text(url, colour=False).splitlines()
    assert dark([line[: len(code)] for line in plain], False) == code
    assert dark([line[-len(code) :] for line in plain], True) == code
    assert len(plain[0]) < 80


async def test_headers_that_are_not_utf_8_fail_no_route(serve, devices):
    server = serve()
    ann, _ = await devices.seated(server, server)
    names = ["Origin", "Accept-Language", "Authorization", "X-Forwarded-For", "If-None-Match"]
    headers = "".join(f"{name}: a\xff\r\n" for name in names)
    table, statuses = f"/t/{ann.code}", {"localhost": [], "a\xff": []}
    for path in (f"{table}/qr.svg", table, f"{table}/evening.csv", "/messages", "/addresses", "/ws"):
        for host, answers in statuses.items():
            reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
            writer.write(f"GET {path} HTTP/1.1\r\nHost: {host}\r\n{headers}\r\n".encode("latin-1"))
            answers.append(int((await reader.readline()).split()[1]))
            writer.close()
    assert list(statuses.values()) == [[404, 200, 200, 200, 403, 403], [403] * 6]
