"""`lrc serve`: the online table."""

import contextlib
import functools
import ipaddress
import logging
import os
import sys

import click
import msgspec

from leftrightcenter.cli.running_page import open_in_browser, published, running_page
from leftrightcenter.cli.serve_messages import tell_of_moves, tell_of_tunnel, tell_where
from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.narration.i18n.language import from_environment
from leftrightcenter.server.addresses import Network, Site, clean_public_url, is_public
from leftrightcenter.server.limits import Limits
from leftrightcenter.server.logs import JsonLines
from leftrightcenter.server.node import Config, Node, run
from leftrightcenter.server.password import Password
from leftrightcenter.server.tasks import spawn
from leftrightcenter.server.tunnel.providers import Provider, cloudflared, from_command
from leftrightcenter.table.pace import PAUSES, Pace

PORT = 8527  # 527 spells LCR on a telephone


@click.command(context_settings={"auto_envvar_prefix": "LRC"})
@click.option("--lan", is_flag=True, help="Let other devices on this network join.")
@click.option("--share", is_flag=True, help="Let guests anywhere join, through a tunnel made by cloudflared.")
@click.option(
    "--share-command",
    metavar="'COMMAND {port}'",
    help="Share through another tunnel, which must forward to {port} and print its address.",
)
@click.option("--password", metavar="TEXT", help="Ask for this on each device that opens a table.")
@click.option("--no-password", is_flag=True, help="Let anybody open tables at a public --public-url.")
@click.option("--host", metavar="H", help="The address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(0, 65535), default=PORT, metavar="N", help=f"[default: {PORT}]")
@click.option(
    "--db", metavar="PATH|postgresql://...", help="Where tables are kept.  [default: the data folder]"
)
@click.option("--public-url", metavar="URL", help="The address that others use, through a proxy.")
@click.option(
    "--pace", type=click.Choice(list(PAUSES)), default="normal", help="The pace that new tables start with."
)
@click.option(
    "--trusted-proxy",
    multiple=True,
    metavar="ADDRESS",
    help="Believe X-Forwarded-For from this address or network.",
)
@click.option("--limit", multiple=True, metavar="NAME=N", help="Change one of the limits in docs/server.md.")
@click.option(
    "--log-level", type=click.Choice(["info", "warning"]), help="[default: warning on a terminal, else info]"
)
@click.option("--open", "open_page", is_flag=True, envvar="LRC_OPEN", help="Open the page in the browser.")
def serve(
    lan: bool,
    share: bool,
    share_command: str | None,
    password: str | None,
    no_password: bool,
    host: str | None,
    port: int,
    db: str | None,
    public_url: str | None,
    pace: Pace,
    trusted_proxy: tuple[str, ...],
    limit: tuple[str, ...],
    log_level: str | None,
    open_page: bool,
) -> None:
    """Serve tables to browsers and phones.

    Each option can also be set in the environment: LRC_PORT, LRC_DB, LRC_PUBLIC_URL and so on.
    """
    if password is None:  # click passes over an empty variable, which would leave the server open unnoticed.
        password = os.environ.get("LRC_PASSWORD")
    config = Config(
        host=host or ("0.0.0.0" if lan else "127.0.0.1"),
        port=port,
        db=db,
        site=Site(clean_public_url(public_url) if public_url else None, tuple(map(_network, trusted_proxy))),
        provider=_provider(share, share_command, public_url),
        password=None if password is None else Password(password),
        pace=pace,
        limits=_limits(limit),
    )
    _check_password(config, no_password)
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(
        handlers=[handler], level=(log_level or ("warning" if sys.stderr.isatty() else "info")).upper()
    )

    _ = from_environment().gettext
    # Options would be lost on a server that is running already.
    if open_page and db is None and not sys.argv[1:] and (url := running_page()):
        click.echo(_("Left Right Center is ready at {url}").format(url=url.partition("/#")[0]))
        open_in_browser(url, wait=True)
        return
    while_serving = contextlib.ExitStack()

    def ready(node: Node) -> None:
        if copy := node.copy_before_upgrade:
            click.echo(_("The database was upgraded. The old one is kept as {path}").format(path=copy))
        click.echo(_("Left Right Center is ready at {url}").format(url=node.url))
        tell_where(config.site, node.hub.door.path)
        page = node.operator_url or node.url
        if db is None:
            while_serving.enter_context(published(page))
        is_opened = open_page and open_in_browser(page)
        # Anything but a terminal may be a log.
        if not is_opened and node.operator_url and sys.stdout.isatty():
            click.echo(_("On this computer, open {url}").format(url=node.operator_url))
        click.echo(_("Ctrl-C stops the server; the tables are kept."))
        spawn(tell_of_moves(node.reach.moved, config.site, node.hub.door.path))
        node.reach.narrate(functools.partial(tell_of_tunnel, site=config.site, door=node.hub.door.path))

    with while_serving:
        run(config, ready)


def _check_password(config: Config, no_password: bool) -> None:
    url = config.site.public_url
    if config.password and no_password:
        raise GameError("usage", "A password is set by --password or LRC_PASSWORD; leave out --no-password.")
    if url and is_public(url) and not (config.password or no_password):
        raise GameError(
            "usage",
            "Any stranger could open tables at {url}; set LRC_PASSWORD or --password, or add --no-password.",
            url=url,
        )


def _provider(share: bool, command: str | None, public_url: str | None) -> Provider | None:
    if public_url and (share or command is not None):
        raise GameError(
            "usage", "A tunnel has an address of its own; leave out --public-url, or do not share."
        )
    if command is not None:
        return from_command(command)
    return cloudflared() if share else None


def _network(text: str) -> Network:
    try:
        return ipaddress.ip_network(text, strict=False)
    except ValueError:
        raise GameError(
            "usage", '--trusted-proxy takes an IP address or a network, not "{text}".', text=excerpt(text)
        ) from None


def _limits(settings: tuple[str, ...]) -> Limits:
    given = {
        name.replace("-", "_"): value for name, _, value in (setting.partition("=") for setting in settings)
    }
    try:
        limits = msgspec.convert(given, Limits, strict=False)
        if all(0 < (getattr(limits, name) or 0) < 1e15 for name in given):
            return limits
    except msgspec.ValidationError:
        pass
    raise GameError(
        "usage",
        "--limit takes NAME=N, with N above 0 and one of these names: {names}.",
        names=", ".join(Limits.__struct_fields__),
    )
