"""Starting the server, and reaching it."""

import ipaddress
import types

import pytest

from leftrightcenter.server import addresses
from leftrightcenter.server.limits import Limits
from leftrightcenter.server.networks import Place
from leftrightcenter.server.node import Config, running
from tests.support.programs import Terminal, lrc, until


def test_a_second_server_on_one_file_or_port_is_refused(serve, tmp_path):
    server = serve()
    for options, cause in [
        (("--db", server.db, "--port", 0), "already serving"),
        (("--db", server.db, "--port", server.port), "already serving"),
        (("--port", server.port), "--port"),
    ]:
        done = lrc("serve", *options, "--log-level", "warning")
        assert (done.returncode, len(done.stderr.splitlines()), cause in done.stderr) == (1, 1, True)


@pytest.mark.parametrize(
    "setting",
    [
        "LRC_LIMIT=tables=0",
        "LRC_LIMIT=x=1",
        "LRC_LIMIT=keep_days=0",
        "LRC_PUBLIC_URL=dice.example",
        "LRC_TRUSTED_PROXY=x",
        "LRC_DB=mysql://x",
        "LRC_PACE=x",
    ],
)
def test_settings_come_from_the_environment_too_and_are_checked(setting):
    name, _, value = setting.partition("=")
    done = lrc(env={name: value, "LRC_PORT": "0"})
    assert (done.returncode, "--" + name[4:].lower().replace("_", "-") in done.stderr) == (2, True)


def test_one_household_of_ipv6_addresses_counts_as_one():
    site = addresses.Site(proxies=(ipaddress.ip_network("::1"),))

    def caller(address):
        return site.address_of(
            types.SimpleNamespace(remote="::1", headers=types.SimpleNamespace(getall=lambda *_: [address]))
        )

    assert caller("2001:db8::1") == caller("2001:db8::2") != caller("2001:db8:0:1::1")


async def test_the_terminals_code_leads_to_the_hosts_table_and_idle_tables_leave_memory(devices, tmp_path):
    site = addresses.Site()
    async with running(
        Config(port=0, db=str(tmp_path / "db"), site=site, limits=Limits(idle_seconds=0.05))
    ) as node:
        site.lan = [Place("http://table.test")]
        ann = devices(node)
        assert (await ann.connect(name="Ann"))["invitation"] == f"http://table.test/t/{ann.code}"
        for path, leads_to in [(node.hub.door.path, f"/t/{ann.code}"), ("/go/guess", "/")]:
            async with ann.session.get(node.url + path) as response:
                assert response.url.path == leads_to
        assert b"<svg" in (await ann.get(f"/t/{ann.code}/qr.svg"))[1]
        await ann.socket.close()
        await until(lambda: not node.hub.drivers)


def test_port_and_database_url_are_for_the_container_alone():
    env = {"PORT": "none", "DATABASE_URL": "mysql://x"}
    with Terminal("serve", "--port", 0, env=env) as terminal:
        assert terminal.expect("is ready", "--db") == "is ready"


def test_an_error_names_the_variable_that_is_at_fault():
    env = {"LRC_PORT": "tcp://10.0.0.1:80"}
    assert "--port comes from the variable LRC_PORT." in lrc("serve", env=env).stderr
    assert "LRC_PORT" not in lrc("serve", "--port=x", env=env).stderr
