"""What real tunnel programs print and expect, from their own sources."""

import asyncio
import ssl
import subprocess
import sys

import pytest
import truststore
from aiohttp import web

from leftrightcenter.cli.serve_messages import tell_of_tunnel
from leftrightcenter.server.addresses import Site
from leftrightcenter.server.tunnel import check, process, providers
from leftrightcenter.server.tunnel.output import Output
from leftrightcenter.server.tunnel.status import Report, TunnelStatus
from tests.support.programs import need
from tests.support.servers import free_port

DATE = "2026-01-01T00:00:00Z"


@pytest.fixture
def output(cloudflared):
    return Output(providers.cloudflared(), 1)


def test_a_blocked_port_is_named_and_a_healthy_line_is_no_complaint(output):
    output.hear(f"{DATE} ERR Failed to dial a quic connection to 198.51.100.1:7844")
    assert output.hint is None
    output.hear(f'{DATE} ERR Unable to establish connection error="dial tcp 198.51.100.1:7844: i/o timeout"')
    output.hear(f"{DATE} INF precheck complete hard_fail=false")
    assert ("blocks port 7844" in str(output.hint), output.last_words.endswith('timeout"')) == (True, True)


def test_only_a_tunnel_that_has_worked_is_given_up_as_unauthorized(output):
    line = f'{DATE} ERR Register tunnel error error="Unauthorized: Tunnel not found"'
    assert output.hear(line) is None
    output.forget_words()
    assert "sleeps" in str(output.hear(line))


@pytest.mark.parametrize(
    "lines",
    [
        ["Access denied: serve config denied", "", "Use sudo.", "Or run tailscale set --operator once."],
        [
            "Funnel is not enabled on your tailnet.",
            "To enable, visit:",
            "",
            "  https://login.test/f/funnel?node=1",
        ],
    ],
)
def test_a_complaint_keeps_its_remedy(output, lines):
    for line in lines:
        output.hear(line)
    assert output.last_words.split() == " ".join(lines).split()


@pytest.mark.parametrize(("host", "is_warned"), [("den.tailnet.ts.net", True), ("tunnel.test", False)])
async def test_a_tailscale_address_may_not_work_for_guests_yet(capsys, host, is_warned):
    (status := TunnelStatus()).publish(Report("open"), f"https://{host}")
    asyncio.create_task(tell_of_tunnel(providers.Provider(("tailscale",)), status, Site(), "/"))  # noqa: RUF006
    await asyncio.sleep(0)
    said = capsys.readouterr().out
    assert (host in said, "ten minutes" in said) == (True, is_warned)


async def test_the_tunnel_gets_no_password_of_the_database(monkeypatch):
    for name in ("PGPASSWORD", "DATABASE_URL", "LRC_DB"):
        monkeypatch.setenv(name, "sesame")
    async with process.started([sys.executable, "-c", "import os; print(os.environ)"]) as stream:
        printed = await stream.read()
    assert (b"PATH" in printed, b"sesame" in printed) == (True, False)


async def test_the_check_trusts_the_systems_authorities(tmp_path, monkeypatch):
    key, certificate, port = tmp_path / "key", tmp_path / "certificate", free_port()
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        [need("OpenSSL", "openssl"), *request.split(), "-keyout", key, "-out", certificate], check=True
    )
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate, key)
    app, self_check = web.Application(), check.SelfCheck()
    app.router.add_get(check.CHECK_PATH, self_check.answer)
    await (runner := web.AppRunner(app)).setup()
    await web.TCPSite(runner, "127.0.0.1", port, ssl_context=context).start()
    try:
        assert "TLS" in str(await self_check.fault_of(f"https://127.0.0.1:{port}"))
        monkeypatch.setattr(
            truststore, "SSLContext", lambda _: ssl.create_default_context(cafile=certificate)
        )
        assert await self_check.fault_of(f"https://127.0.0.1:{port}") is None
    finally:
        await runner.cleanup()
