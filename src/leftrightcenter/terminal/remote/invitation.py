"""Tells how to invite others to an online table, and follows the server's tunnel as its link changes."""

from leftrightcenter.online import protocol as wire
from leftrightcenter.terminal.remote.place import Place


class Invitation:
    def __init__(self, at: Place) -> None:
        self._at, self._screen, self._lang = at, at.screen, at.screen.lang
        self.url: str | None = None  # None if other devices cannot reach the server
        self._tunnel: wire.Tunnel | None = None
        self._last_tunnel_link: str | None = None  # This is kept while the tunnel is down.

    @property
    def joined_through_tunnel(self) -> bool:
        return (self._last_tunnel_link or "").startswith(f"{self._at.link.origin}/")

    def show(self) -> None:
        _, code = self._lang.gettext, self._at.link.code
        said = _("The table’s code is {code}, and its address is {url}")
        url = self.url or f"{self._at.link.origin}/t/{code}"
        # The code has a no-break space, since an ordinary one lets a right-to-left line swap its halves.
        self._screen.say(said.format(code=f"{code[:4]}\u00a0{code[4:]}", url=url))
        if self.url:
            self._screen.qr_code(url)
        elif not self._tunnel:
            self._screen.say(
                _(
                    "Only this computer can reach that address; for others, run the server with --lan or --share."
                )
            )
        if not (self._tunnel and self._tunnel.link == url):
            self._tell_of_tunnel()

    def hear_tunnel(self, tunnel: wire.Tunnel) -> None:
        """The first news is told with the invitation. After that the host is told of each change."""
        before, self._tunnel, self.url = self._tunnel, tunnel, tunnel.invitation
        if before and (before.state, before.link) != (tunnel.state, tunnel.link) and self._at.is_host:
            if tunnel.link and self._last_tunnel_link not in (None, tunnel.link):
                self._screen.say(
                    self._lang.gettext("The invitation has a new address. Send it again to those far away.")
                )
            self._tell_of_tunnel()
        self._last_tunnel_link = tunnel.link or self._last_tunnel_link

    def _tell_of_tunnel(self) -> None:
        _ = self._lang.gettext
        match self._tunnel:
            case wire.Tunnel(link=str(link)):
                self._screen.say(_("Guests anywhere can join at {url}").format(url=link))
            case wire.Tunnel(state="opening"):
                self._screen.say(_("The link for far-away guests will be here in a moment."))
            case wire.Tunnel():
                self._screen.say(
                    _("Far-away guests cannot reach the table just now. The server is trying again.")
                )
