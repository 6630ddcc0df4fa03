"""Turns a URL that psql accepts into arguments for asyncpg, which takes any option it lacks for a server setting."""

import ssl
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

import truststore

# These tune a connection. The pool's own time limits and heartbeat do their work.
_TUNING = ("connect_timeout", "keepalives", "tcp_user_timeout", "fallback_application_name", "sslcompression")


def connection_arguments(url: str) -> dict[str, Any]:
    address, _, query = url.partition("?")
    options = {name: value for name, value in parse_qsl(query) if not name.startswith(_TUNING)}
    if options.get("gssencmode") != "require":
        options.pop("gssencmode", None)
    # asyncpg has no channel binding. A verified certificate keeps out the same impostor.
    if options.pop("channel_binding", None) == "require":
        options = {"sslrootcert": "system"} | options | {"sslmode": "verify-full"}
    arguments: dict[str, Any] = {}
    if options.get("sslrootcert") == "system":
        del options["sslrootcert"]
        options["sslmode"] = "verify-full"
        arguments["ssl"] = context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        if "sslcert" in options:
            context.load_cert_chain(options["sslcert"], options.get("sslkey"), options.get("sslpassword"))
    return arguments | {"dsn": f"{address}?{urlencode(options, quote_via=quote)}".removesuffix("?")}
