"""Tickets stand in for the operator's key on a browser's command line, which other users of a computer can read.

A ticket is signed with the key, so a second start of the program can make one without asking the server.
"""

import hmac
import time

SECONDS = 300  # for which a ticket waits for a slow browser


def ticket_for(key: str, issued: str = "") -> str:
    issued = issued or str(time.time_ns())
    return f"{issued}-{hmac.new(key.encode(), issued.encode(), 'sha256').hexdigest()[:24]}"


def is_valid(ticket: str, key: str) -> bool:
    issued = ticket.partition("-")[0]
    is_signed = ticket.isascii() and hmac.compare_digest(ticket, ticket_for(key, issued))
    return is_signed and time.time() - int(issued) / 1e9 < SECONDS
