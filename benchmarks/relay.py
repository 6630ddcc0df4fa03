"""The baseline for load.py: a bare aiohttp server that only forwards each message to its table."""

import asyncio
import collections
import sys

import uvloop
from aiohttp import web

tables: dict[str, list[web.WebSocketResponse]] = collections.defaultdict(list)


async def relay(request: web.Request) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(compress=False)
    await socket.prepare(request)
    table = tables[request.match_info["table"]]
    table.append(socket)
    async for message in socket:
        for other in table:
            await other.send_str(message.data)
    return socket


async def main() -> None:
    app = web.Application()
    app.router.add_get("/{table}", relay)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
    print(f"http://127.0.0.1:{runner.addresses[0][1]}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    (uvloop.run if "--uvloop" in sys.argv else asyncio.run)(main())
