"""Each way in which cloudflared is known to fail is got round, or is named and followed by a restart."""

import re
import signal

import pytest

from leftrightcenter.server.tunnel import check, providers
from tests.support.devices import play_out
from tests.support.programs import until, wait_until
from tests.support.tunnels import is_running


@pytest.mark.parametrize("mode", ["well", "no udp", "slow dns"])
async def test_the_first_tunnel_opens_despite_a_config_file_no_udp_or_slow_dns(
    cloudflared, devices, monkeypatch, mode
):
    (cloudflared.home / ".cloudflared").mkdir()
    (cloudflared.home / ".cloudflared" / "config.yaml").write_text("ingress: []")
    monkeypatch.setattr(providers, "DNS_SECONDS", 0.5)
    cloudflared.behave(mode)
    async with cloudflared.serving() as node:
        await cloudflared.next("open")
        assert [report.phase for report in cloudflared.reports] == ["starting", "checking", "open"]
        ann, bob = await devices.seated(node, cloudflared)
        await play_out(ann, bob)
    assert [is_running(pid) for pid in cloudflared.runs] == [False]


@pytest.mark.parametrize(
    ("mode", "patience", "cause"),
    [
        (
            "offline",
            45,
            r"\(cloudflared\) has ended\. failed to request quick Tunnel: .* no such host",
        ),
        ("429", 45, "Cloudflare says that too many tunnels were asked for"),
        ("hangs", 0.3, r"\(cloudflared\) has given no address"),
    ],
)
async def test_a_tunnel_that_does_not_start_is_tried_ever_more_slowly(
    cloudflared, devices, mode, patience, cause
):
    cloudflared.behave(mode)
    cloudflared.set_waits(PATIENCE_SECONDS=patience)
    async with cloudflared.serving() as node:
        failures = [await cloudflared.next("failed") for _ in range(4)]
        assert [failure.retry_seconds for failure in failures] == [0.05, 0.1, 0.2, 0.2]
        assert re.search(cause, f"{failures[0].cause} {failures[0].last_words}")
        assert "checking" not in [report.phase for report in cloudflared.reports]
        assert (await devices(node).connect(name="Ann"))["invitation"] is None
        cloudflared.set_waits(PATIENCE_SECONDS=45)
        cloudflared.behave("well")
        await cloudflared.next("open")
        assert [pid for pid in cloudflared.runs if is_running(pid)] == cloudflared.runs[-1:]


async def test_an_address_that_passes_no_websockets_is_never_given_out(cloudflared):
    cloudflared.behave("no websockets")
    cloudflared.set_waits(SILENT_SECONDS=0)
    async with cloudflared.serving():
        assert "not WebSockets" in str((await cloudflared.next("silent")).cause)
        cloudflared.set_waits(PATIENCE_SECONDS=0)
        assert "not WebSockets" in str((await cloudflared.next("failed")).cause)
        assert cloudflared.url is None


@pytest.mark.parametrize(("mishap", "cause"), [("asleep", "when a computer sleeps"), ("killed", "has ended")])
async def test_the_game_at_home_goes_on_and_everybody_learns_the_new_address(
    cloudflared, devices, mishap, cause
):
    async with cloudflared.serving() as node:
        await cloudflared.next("open")
        ann, bob = await devices.seated(node, node, rules={"chips": 9})
        old = cloudflared.url
        cloudflared.behave("asleep" if mishap == "asleep" else "offline")
        if mishap == "killed":
            cloudflared.kill()
        assert cause in str((await cloudflared.next("failed")).cause)
        assert await ann.do("roll") is None
        cloudflared.behave("well")
        await cloudflared.next("open")
        links = [f"{old}/t/{ann.code}", None, f"{cloudflared.url}/t/{ann.code}"]

        def told():
            return [(m["state"], m["link"], m["invitation"]) for m in bob.received if m["type"] == "tunnel"]

        await until(lambda: len(told()) >= 3)
        assert told() == list(zip(["open", "down", "open"], links, links, strict=True))
        assert not is_running(cloudflared.runs[0])


async def test_a_frozen_tunnel_may_recover_with_its_address_and_is_otherwise_replaced(
    cloudflared, monkeypatch
):
    async def freeze():
        cloudflared.behave("frozen")
        monkeypatch.setattr(check, "SECONDS", 0.05)
        await cloudflared.next("silent")
        assert cloudflared.site.tunnel.url is None

    async def thaw():
        monkeypatch.setattr(check, "SECONDS", 8)
        cloudflared.behave("well")
        await cloudflared.next("open")

    async with cloudflared.serving():
        await cloudflared.next("open")
        cloudflared.set_waits(SILENT_SECONDS=0)
        await freeze()
        await thaw()
        assert len(cloudflared.runs) == 1
        await freeze()
        cloudflared.set_waits(PATIENCE_SECONDS=0)
        assert "does not answer" in str((await cloudflared.next("failed")).cause)
        cloudflared.set_waits(PATIENCE_SECONDS=45)
        await thaw()
        assert not is_running(cloudflared.runs[0])


async def test_a_tunnel_that_has_worked_for_a_while_is_restarted_at_once(cloudflared):
    cloudflared.behave("offline")
    async with cloudflared.serving():
        await cloudflared.next("failed")
        cloudflared.behave("well")
        await cloudflared.next("open")
        cloudflared.set_waits(STEADY_SECONDS=0)
        await until(lambda: (cloudflared.home / "requests").read_text().count("\n") > 4)
        cloudflared.kill()
        assert (await cloudflared.next("failed")).retry_seconds == 0.05


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM, signal.SIGHUP], ids=lambda how: how.name)
def test_the_tunnel_never_outlives_the_server(cloudflared, serve, how):
    cloudflared.behave("stubborn")
    # The shell stays as the stand-in's parent, as a wrapper script would.
    server = serve("--share-command", "sh -c 'cloudflared --url http://127.0.0.1:{port}; true'")
    server.wait_to_say("Guests anywhere can join")
    assert server.stop(how) == (-how if how is signal.SIGKILL else 0)
    (pid,) = cloudflared.runs
    wait_until(lambda: not is_running(pid))
