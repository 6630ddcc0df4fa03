"""What `lrc serve` tells the person at its terminal: where others can join, and how the tunnel is doing."""

import asyncio
import os
import sys

import click

from leftrightcenter.narration.i18n.language import from_environment
from leftrightcenter.server.addresses import Site
from leftrightcenter.server.networks import doubts
from leftrightcenter.server.tunnel.providers import Provider
from leftrightcenter.server.tunnel.status import TunnelStatus
from leftrightcenter.terminal.io.qr import qr_text


def tell_where(site: Site, door: str) -> None:
    _ = from_environment().gettext
    if site.public_url:
        click.echo(_("Others can join at {url}").format(url=site.public_url))
    elif site.lan:
        best = site.lan[0]
        line = _("Others can try {url}") if best.doubt else _("Others can join at {url}")
        for place in site.likely:
            click.echo(line.format(url=place.url))
        _show_code(best.url + door)
        if best.doubt:
            click.echo(doubts(from_environment())[best.doubt])
    elif site.roaming:
        click.echo(_("This computer is on no network, so phones cannot reach it; connect it to the Wi-Fi."))
    elif not site.tunnel:
        click.echo(
            _(
                "Only this computer can reach the table. "
                "Let others in with the buttons in its invitation, or with --lan or --share."
            )
        )


async def tell_of_moves(moved: asyncio.Event, site: Site, door: str) -> None:
    while await moved.wait():
        moved.clear()
        click.echo("\n" + from_environment().gettext("The network has changed."))
        tell_where(site, door)


async def tell_of_tunnel(provider: Provider, status: TunnelStatus, site: Site, door: str) -> None:
    lang = from_environment()
    _, told_url = lang.gettext, None
    if provider.operator:
        route = _("Far-away guests play through the servers of {company}, under its terms.")
    else:
        route = _("Far-away guests play through the servers that {name} connects to.")
    click.echo(route.format(company=provider.operator, name=provider.name))
    async for report in status.reports():
        cause = report.cause and lang.refusal(report.cause)
        if report.last_words:
            cause = f"{cause} " + _('It said: "{words}"').format(words=report.last_words)
        match report.phase:
            case "starting":
                click.echo(_("Opening a tunnel…"))
            case "checking":
                click.echo(_("Checking that the tunnel works…"))
            case "silent":
                click.echo(f"{cause} {_('The game at home goes on.')}")
            case "failed":
                retry = _("Seconds until the next try: {n}.").format(n=round(report.retry_seconds))
                click.echo(f"{cause} {_('The game at home goes on.')} {retry}")
            case "open" if status.last_url == told_url:
                click.echo(_("Far-away guests can reach the table again."))
            case "open":
                if told_url:
                    click.echo(_("The invitation has a new address. Send it again to those far away."))
                told_url = status.last_url
                click.echo(_("Guests anywhere can join at {url}").format(url=told_url))
                # Our check reaches such an address inside the tailnet, before guests can.
                if f"{told_url}".endswith(".ts.net"):
                    click.echo(_("A new Tailscale address can take ten minutes to work for guests."))
                if not site.has_home_address:
                    _show_code(f"{told_url}{door}")


def _show_code(url: str) -> None:
    if not (sys.stdout.encoding or "").lower().startswith("utf"):
        return
    _ = from_environment().gettext
    colour = sys.stdout.isatty() and os.environ.get("TERM") != "dumb" and not os.environ.get("NO_COLOR")
    if colour:
        click.echo(_("Once you have opened a table, they can scan this code:"))
    else:
        click.echo(_("Once you have opened a table, they can scan one of these codes:"))
    click.echo(qr_text(url, colour=colour))
