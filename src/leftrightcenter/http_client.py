"""The HTTP client of `lrc join` and of the tunnel's check."""

import ssl

import aiohttp
import truststore


def new_session(seconds: float) -> aiohttp.ClientSession:
    """It trusts the system's authorities, since Python's own list is empty on a Mac and in the packaged program."""
    connector = aiohttp.TCPConnector(ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
    return aiohttp.ClientSession(connector=connector, timeout=aiohttp.ClientTimeout(total=seconds))
