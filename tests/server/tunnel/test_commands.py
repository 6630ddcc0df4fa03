"""The command that makes a tunnel, and what it prints."""

import asyncio
import os
import re
import shlex
import sys
import types

import pytest

from leftrightcenter import GameError
from leftrightcenter.server.tunnel import providers
from leftrightcenter.server.tunnel.output import Output
from leftrightcenter.server.tunnel.providers import Provider, from_command
from tests.support.programs import ROOT, lrc, until
from tests.support.servers import Relay


def heard(*lines, provider=None):
    output = Output(provider or Provider(("tunnel",)), 5000)
    for line in lines:
        output.hear(line)
    return output


@pytest.mark.parametrize(
    "line",
    [
        "a.test tunneled with tls termination, https://a.test\r\n",
        "|  https://a.test      |",
        "\x1b[32mhttps://a.test\x1b[0m",
        "Forwarding HTTPS://A.test:443/ -> http://localhost:5000",
        '{"addr":"http://127.0.0.1:5000","url":"https://a.test"}',
        "Visit (https://a.test). The manual is at https://b.test/docs/ and <https://b.test/faq>.",
        "It is at https://a.test. \ufffd http://[::1]:5000 http:// https://[ https://x:port",
    ],
)
def test_an_address_is_found_however_it_is_printed(line):
    assert heard(line).addresses == ["https://a.test"]


def test_https_is_tried_first_and_then_the_newest():
    output = heard("https://old.test", "https://new.test", "http://new.test", "https://old.test")
    assert output.addresses == ["https://new.test", "https://old.test", "http://new.test"]


@pytest.mark.usefixtures("cloudflared")
def test_cloudflares_own_site_is_not_the_tunnel():
    output = heard("ERR no answer from https://api.trycloudflare.com", provider=providers.cloudflared())
    assert output.addresses == []


def test_a_quotation_is_the_last_complaint_without_addresses_or_control_characters():
    assert heard("one", "two", "+---+", "at https://a.test \x07").last_words == "two at ... ?"
    output = heard("Funnel is not enabled: see https://a.test/enable", "12:00:01 Goodbye")
    assert output.last_words == "Funnel is not enabled: see https://a.test/enable"
    output.forget_words()
    output.hear("Connection closed.")
    assert output.last_words == "Connection closed."


async def test_an_endless_line_is_passed_over():
    stream, output = asyncio.StreamReader(), heard()
    stream.feed_data(b"x" * 200_000 + b"\n\xff https://a.test")
    stream.feed_eof()
    assert (await output.follow(stream), output.addresses) == (None, ["https://a.test"])


async def test_of_several_addresses_the_one_that_leads_here_is_used_and_followed_when_it_changes(
    cloudflared, serve, tmp_path
):
    other, lines = serve(), tmp_path / "lines"
    lines.touch()
    script = f"echo $0 > {tmp_path}/port; exec tail -f {lines}"
    async with cloudflared.serving(from_command(shlex.join(["sh", "-c", script, "{port}"]))) as node:
        await until(lambda: (tmp_path / "port").exists() and (tmp_path / "port").read_text())
        port = int((tmp_path / "port").read_text())
        for _ in range(2):
            async with Relay(port) as relay:
                with lines.open("a") as file:
                    print(
                        f"http://127.0.0.1:{relay.port} {other.url} {node.url} http://127.0.0.1:{port}",
                        file=file,
                    )
                await cloudflared.next("open")
                assert cloudflared.url == f"http://127.0.0.1:{relay.port}"
        assert "failed" not in [report.phase for report in cloudflared.reports]


def test_no_shell_sees_the_command_and_the_tunnel_does_not_get_the_password(serve, tmp_path):
    script = "import os, sys; print(sys.argv[1:], os.environ.get('LRC_PASSWORD'))"
    command = f"{shlex.join([sys.executable, '-c', script])} x{{port}} $HOME ; 'a b' {{other}}"
    server = serve("--share-command", command, start=False).start(env=os.environ | {"LRC_PASSWORD": "sesame"})
    said = server.wait_to_say("The game at home goes on.")
    assert re.search(r"""It said: "\['x\d+', '\$HOME', ';', 'a b', '{other}'\] None\"""", said)
    assert ("Only this computer" in said, "$HOME" in server.log) == (False, False)


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        (["--share"], 1, "needs cloudflared"),
        (["--share-command", "no-such-tunnel {port}"], 1, 'no program called "no-such-tunnel"'),
        (["--share-command", "ssh -R 80:localhost:8527"], 2, "with {port} in it"),
        (["--share-command", "ssh '{port}"], 2, "quotes closed"),
        (["--share-command", ""], 2, "with {port} in it"),
        (["--share", "--public-url", "https://dice.example"], 2, "leave out --public-url"),
    ],
)
def test_a_tunnel_that_can_never_start_is_refused_at_once(tmp_path, options, status, cause):
    done = lrc("serve", "--port", 0, *options, env={"PATH": str(tmp_path)})
    assert (done.returncode, done.stdout, cause in done.stderr) == (status, "", True)


@pytest.mark.parametrize(("system", "way"), [("darwin", "brew"), ("win32", "winget"), ("linux", "/releases")])
def test_each_system_is_told_its_own_way_to_install_cloudflared(monkeypatch, system, way):
    monkeypatch.setattr(providers.shutil, "which", lambda _: None)
    monkeypatch.setattr(providers, "sys", types.SimpleNamespace(platform=system))
    with pytest.raises(GameError, match=way):
        providers.cloudflared()


def test_the_manuals_recipes_are_commands_that_forward_to_the_port(monkeypatch):
    monkeypatch.setattr(providers.shutil, "which", lambda name: name)
    recipes = re.findall(r'--share-command "(.*?)"', (ROOT / "docs" / "hosting.md").read_text())
    commands = [from_command(recipe).command(5000) for recipe in recipes]
    assert [(words[0], "5000" in " ".join(words)) for words in commands] == [
        ("ssh", True),
        ("tailscale", True),
    ]
