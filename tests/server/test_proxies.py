"""The server behind a reverse proxy, whether that is set up well or not."""

import asyncio
import contextlib
import json
import os
import re
import socket
import ssl
import subprocess

import aiohttp
import pytest
from playwright.async_api import expect

from tests.support.devices import Device, play_out
from tests.support.pages import downloaded
from tests.support.programs import ROOT, lrc, need, not_quick, until
from tests.support.servers import free_port, is_listening

OUTSIDE = "https://dice.example"


async def play_over_https(url, authority):
    connector = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=authority))
    async with aiohttp.ClientSession(connector=connector) as session:
        ann = Device(session, url)
        welcome = await ann.connect(name="Ann", headers={"Origin": url})
        assert welcome["invitation"] == f"{url}/t/{ann.code}"
        await ann.do("add_bot")
        await ann.do("start")
        await play_out(ann)
        record = (await ann.get(f"/t/{ann.code}/games/1.jsonl"))[1]
        assert json.loads(record.splitlines()[-1])["type"] == "roll"


@contextlib.contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as proxy:
        try:
            yield
        finally:
            proxy.kill()


@contextlib.asynccontextmanager
async def behind_nginx(serve, tmp_path, more=""):
    """Set nginx up as the manual has it, with `more` directives. Yields its address, its certificate and our server."""
    nginx = need("nginx", "nginx", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
    port, key, certificate = free_port(), tmp_path / "key.pem", tmp_path / "cert.pem"
    url = f"https://127.0.0.1:{port}"
    server = serve("--public-url", url, "--trusted-proxy", "127.0.0.1")
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1".split()  # noqa: SIM905
    subprocess.run(
        [need("OpenSSL", "openssl"), *request, "-keyout", key, "-out", certificate],
        check=True,
        capture_output=True,
    )
    block = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "hosting.md").read_text(), re.S)[1]
    ours = {"listen 443": f"listen 127.0.0.1:{port}", ":8527": f":{server.port}"}
    for theirs, text in (ours | {"/etc/ssl/dice.pem": certificate, "/etc/ssl/dice.key": key}).items():
        block = block.replace(theirs, str(text))
    folders = "".join(
        f"{use}_temp_path {tmp_path}/{use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    conf = f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
    conf += f"http {{ access_log off; {more} {folders} {block} }}"
    (tmp_path / "nginx.conf").write_text(conf)
    with running([nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"]):
        await until(lambda: is_listening(port))
        yield url, certificate, server


async def test_https_through_nginx_as_the_manual_has_it(serve, tmp_path):
    async with behind_nginx(serve, tmp_path) as (url, certificate, _):
        await play_over_https(url, certificate)


@pytest.mark.full
async def test_behind_nginxs_sign_in_a_page_downloads_and_learns_of_its_expiry(serve, device, tmp_path):
    (users := tmp_path / "users").write_text("ann:{PLAIN}sesame\n")
    sign_in = f"auth_basic dice; auth_basic_user_file {users};"
    async with behind_nginx(serve, tmp_path, sign_in) as (url, _, server):
        credentials = {"username": "ann", "password": "sesame"}
        ann = await device(server, ignore_https_errors=True, http_credentials=credentials)
        ann.origin = url
        await ann.host("Ann", bots=1)
        await ann.press("Start")
        await ann.unfold("Are the dice fair?")
        record = await downloaded(ann, "Download the record", tmp_path / "record")
        assert "Ann" in record.read_text()
        users.write_text("ann:{PLAIN}changed\n")
        server.stop()
        await expect(ann.page.locator("#offline")).to_contain_text("sign in again")


async def test_https_through_caddy_with_our_caddyfile(serve, tmp_path):
    not_quick("a proxy")
    caddy, port = need("Caddy", "caddy"), free_port()
    url = f"https://127.0.0.1:{port}"
    server = serve("--public-url", url, "--trusted-proxy", "127.0.0.1")
    # Caddy makes its own authority here, and neither installs it nor listens anywhere but on loopback.
    settings = [
        "admin off",
        "local_certs",
        "skip_install_trust",
        "auto_https disable_redirects",
        "default_bind 127.0.0.1",
    ]
    text = "\n".join(["{", *settings, "}", (ROOT / "deploy" / "Caddyfile").read_text()])
    (tmp_path / "Caddyfile").write_text(text)
    env = {"DOMAIN": url, "UPSTREAM": f"127.0.0.1:{server.port}", "HOME": str(tmp_path)}
    data = tmp_path / ".local" / "share" / "caddy"
    with running([caddy, "run", "--config", tmp_path / "Caddyfile"], env=env):
        authority = data / "pki" / "authorities" / "local" / "root.crt"
        await until(lambda: authority.exists() and shakes_hands(port, authority))
        await play_over_https(url, authority)


def shakes_hands(port, authority):
    with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port), 10) as plain:
        ssl.create_default_context(cafile=authority).wrap_socket(plain, server_hostname="127.0.0.1").close()
        return True
    return False


async def diagnosis(person, **headers):
    async with person.session.post(f"{person.url}/diagnosis", headers=headers) as response:
        return (await response.json())["cause"]


def advice_in(server):
    return [line["advice"] for line in map(json.loads, server.log.splitlines()) if "advice" in line]


async def test_with_the_right_public_url_a_rewritten_host_works(serve, devices):
    ann = devices(server := serve("--public-url", OUTSIDE, "--no-password"))
    assert (await ann.connect(name="Ann", headers={"Origin": OUTSIDE}))[
        "invitation"
    ] == f"{OUTSIDE}/t/{ann.code}"
    async with ann.session.get(f"{server.url}/t/{ann.code}") as page:
        assert "wss://dice.example" in page.headers["Content-Security-Policy"]
    assert (await diagnosis(ann, Origin=OUTSIDE), advice_in(server)) == ("browser", [])


@pytest.mark.parametrize("options", [(), ("--public-url", "https://wrong.example", "--no-password")])
async def test_without_it_the_operator_is_told_once_what_to_give(serve, devices, options):
    ann = devices(server := serve(*options))
    for _ in range(3):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await ann.connect(name="Ann", headers={"Origin": OUTSIDE})
    assert await diagnosis(ann, Origin=OUTSIDE) == "origin"
    (advice,) = advice_in(server)
    assert (OUTSIDE in advice, "--public-url" in advice) == (True, True)


@pytest.mark.parametrize("sign", ["the upgrade is stripped", "the socket never arrives"])
async def test_a_proxy_that_passes_no_websocket_is_blamed_and_not_the_guest(serve, devices, sign):
    ann = devices(server := serve())
    await ann.get("/ws")
    assert (await diagnosis(ann), advice_in(server)) == ("browser", [])
    if sign == "the upgrade is stripped":
        assert (await ann.get("/ws", Origin=server.url))[0] == 400
    assert await diagnosis(ann, **({"Via": "proxy"} if sign == "the socket never arrives" else {})) == "proxy"
    (advice,) = advice_in(server)
    assert "Upgrade" in advice


async def test_lrc_join_blames_a_proxy_that_drops_websockets_and_not_the_address():
    async def refuse(_reader, writer):
        writer.write(b"HTTP/1.1 400 Bad Request\r\nContent-Length: 0\r\n\r\n")

    async with await asyncio.start_server(refuse, "127.0.0.1", 0) as proxy:
        url = f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}/t/12345678"
        done = await asyncio.to_thread(lrc, "join", url, "--name", "Ann")
    assert (done.returncode, done.stderr.startswith("A proxy")) == (1, True)
