"""The address in the terminal's QR code, which is printed before there is a table for it to lead to."""

import enum
import secrets


class Opener(enum.IntEnum):
    """Who has opened a table, in order of how surely that is the person who started the server."""

    NOBODY = 0
    OTHER_DEVICE = 1
    OWN_MACHINE = 2  # This may be a tab from an earlier evening, which reconnects by itself.
    OPERATOR = 3


class Door:
    """Leads to the first table of the likeliest opener. Once it has led anybody there, it never changes."""

    def __init__(self) -> None:
        self._key = secrets.token_urlsafe(9)
        self.path = f"/go/{self._key}"
        self._code = ""
        self._opener = Opener.NOBODY
        self._used = False

    def offer(self, code: str, opener: Opener) -> None:
        if opener > self._opener and not self._used:
            self._code, self._opener = code, opener

    def follow(self, key: str) -> str:
        """Return the path to which `key` leads."""
        if not (self._code and secrets.compare_digest(key.encode(errors="replace"), self._key.encode())):
            return "/"
        self._used = True
        return f"/t/{self._code}"
