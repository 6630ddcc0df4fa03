"""Decides who may open a table. Joining one never needs the password."""

import hmac
import unicodedata

from leftrightcenter.engine.errors import GameError
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.limits import too_often
from leftrightcenter.server.limits import Allowance


class Password:
    """The server's password.

    A device that gives it gets a permit, which it keeps in place of the password. A permit is a keyed hash of
    the device's token, so the server stores nothing, and a new password ends all permits.
    """

    def __init__(self, text: str) -> None:
        self._key = _as_key(text)
        if not self._key:
            raise GameError("usage", "The password in --password or LRC_PASSWORD cannot be empty.")

    def permit_for(self, hello: wire.Hello, allowance: Allowance) -> str:
        """Return the device's permit, or refuse it."""
        if not (hello.password or hello.permit):
            raise _needed()
        # A permit can be computed from a guess at the password, so it is limited as a guess is.
        if allowance.wrong_passwords.left() < 1:
            raise too_often()
        permit = _permit(self._key, hello.token)
        given = _permit(_as_key(hello.password), hello.token) if hello.password else hello.permit
        if hmac.compare_digest(given.encode(), permit.encode()):
            return permit
        allowance.wrong_passwords.use()
        raise GameError("password", "That is not the password; try again.") if hello.password else _needed()


def _needed() -> GameError:
    return GameError("password", "Type this server’s password to open a table.")


def _as_key(text: str) -> bytes:
    """A phone's keyboard may add a space, or compose an accent in its own way."""
    return unicodedata.normalize("NFKC", text).strip().encode(errors="surrogateescape")


def _permit(key: bytes, token: str) -> str:
    return hmac.new(key, token.encode(), "sha256").hexdigest()
