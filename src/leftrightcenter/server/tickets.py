"""Tickets stand in for the operator's key on a browser's command line, which other users of a computer can read.

A ticket is signed with the key, so a second start of the program can make one without asking the server.
"""

import hmac
import secrets
import time

SECONDS = 60  # for which a ticket works once it has been used; the page exchanges it for the key at once
_NONCE = 8  # characters


def ticket_for(key: str, nonce: str = "") -> str:
    nonce = nonce or secrets.token_hex(_NONCE // 2)
    return nonce + hmac.new(key.encode(), nonce.encode(), "sha256").hexdigest()[:24]


class Tickets:
    def __init__(self) -> None:
        self._first_used: dict[str, float] = {}

    def admit(self, given: str, key: str) -> bool:
        """Whether `given` is the key, or a ticket for it that has not run out."""
        if not (key and given.isascii()):
            return False
        if hmac.compare_digest(given, ticket_for(key, given[:_NONCE])):
            now = time.monotonic()
            return now - self._first_used.setdefault(given, now) < SECONDS
        return hmac.compare_digest(given, key)
