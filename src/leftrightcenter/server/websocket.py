"""Serves one WebSocket from hello to close: it reads messages, applies the limits, and passes them to a table."""

import asyncio
from typing import get_args

from aiohttp import WSCloseCode, WSMessage, WSMsgType, web

from leftrightcenter.engine.errors import GameError
from leftrightcenter.narration.answers import Question
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.decoding import malformed, read_request, subject_of, type_in
from leftrightcenter.online.log.schema import device_of, not_stored
from leftrightcenter.server.addresses import Site
from leftrightcenter.server.build_id import build
from leftrightcenter.server.client import Client, frame, pong_frame
from leftrightcenter.server.door import Opener
from leftrightcenter.server.driver import Driver
from leftrightcenter.server.gate import Gate
from leftrightcenter.server.hub import Hub
from leftrightcenter.server.limits import Allowance, Bucket, Limits
from leftrightcenter.server.page import accepted
from leftrightcenter.server.tasks import spawn
from leftrightcenter.storage.store import StoreError

HELLO_SECONDS = 10.0
# This many requests are read ahead, so that a failure of the store refuses them all at once.
LONGEST_BACKLOG = 32

_TEXT, _PING, _PONG = WSMsgType.TEXT, WSMsgType.PING, WSMsgType.PONG  # Enum attributes are slow to look up.
_ENDINGS = (WSMsgType.CLOSE, WSMsgType.CLOSING, WSMsgType.CLOSED, WSMsgType.ERROR)


async def serve_socket(request: web.Request, hub: Hub, gate: Gate, site: Site) -> web.StreamResponse:
    limits = gate.limits
    # Up to a point, an oversized message is read so that it can be answered with a coded error.
    socket = web.WebSocketResponse(
        compress=False, autoping=False, max_msg_size=limits.message_bytes * 16, timeout=2
    )
    await socket.prepare(request)
    if request.transport is None:
        return socket
    languages = accepted(request, "Accept-Language")
    allowance = gate.allowance(site.address_of(request))
    client = Client(socket, request.transport, limits.unsent_bytes, languages, allowance)
    try:
        with gate.admit(client):
            async with asyncio.timeout(HELLO_SECONDS):
                hello = _read(await socket.receive(), limits)
            if not isinstance(hello, wire.Hello):
                raise malformed("the first message must be hello")
            client.greet(hello)
            client.operator = site.is_operator(request, hello.operator)
            permit = "" if hello.code else _permit_to_open(hello, allowance, gate, site)
            driver = await _enter(hello, client, hub, site.origin_for_others(request), permit)
            hub.door.offer(driver.room.journal.code, _opener(request, client, driver, site))
            telling = spawn(_tell_of_tunnel(request, client, driver, site)) if site.tunnel else None
            try:
                # Listening is a separate task, so that each message does not resume all of aiohttp's coroutines.
                await asyncio.create_task(_listen(socket, client, driver, limits))
            finally:
                if telling:
                    telling.cancel()
                driver.leave(client)
    except TimeoutError:
        pass
    except (GameError, StoreError) as error:
        refusal = error if isinstance(error, GameError) else not_stored()
        client.send(frame(client.error(refusal, "hello", final=refusal.code not in wire.PASSING)))
        await asyncio.sleep(0)  # This lets the queued frame be written before the close.
    await socket.close(code=WSCloseCode.POLICY_VIOLATION)
    return socket


def _read(message: WSMessage, limits: Limits) -> wire.Request:
    if message.type is not _TEXT:
        raise malformed("not text")
    data = message.data.encode()
    if len(data) > limits.message_bytes:
        raise GameError("too-large", "A message may have {n} bytes at most.", n=limits.message_bytes)
    return read_request(data)


def _permit_to_open(hello: wire.Hello, allowance: Allowance, gate: Gate, site: Site) -> str:
    """Refuse a device that may not open a table. Otherwise return its permit, or "" if it needs none."""
    if gate.password:
        return gate.password.permit_for(hello, allowance)
    if site.guests_only:
        raise GameError("guests-only", "Only the host can open a table here. Ask for an invitation.")
    return ""


async def _enter(hello: wire.Hello, client: Client, hub: Hub, origin: str | None, permit: str) -> Driver:
    if hello.code:
        driver = await hub.find(hello.code, hello.token, client.allowance)
    else:
        driver = await hub.create(hello.name, hello.look or 0, hello.token, client.allowance)
    journal = driver.room.journal
    client.device = device_of(journal.code, hello.token)
    if hello.name and not client.may_see(journal) and client.device not in journal.config.claims:
        # A new claim at a locked table counts as a wrong code: it guesses at a name, and interrupts the players.
        client.allowance.wrong_codes.use()
    link = _link(origin, journal.code)
    welcome = wire.Welcome(wire.VERSION, journal.code, client.device, link, build(), permit, client.operator)
    driver.arrive(client, welcome)
    return driver


def _opener(request: web.Request, client: Client, driver: Driver, site: Site) -> Opener:
    if client.device != driver.room.journal.config.owner:
        return Opener.NOBODY
    if client.operator:
        return Opener.OPERATOR
    return Opener.OWN_MACHINE if site.is_own_machine(request) else Opener.OTHER_DEVICE


def _link(origin: str | None, code: str) -> str | None:
    return origin and f"{origin}/t/{code}"


async def _tell_of_tunnel(request: web.Request, client: Client, driver: Driver, site: Site) -> None:
    """Once a client has been welcomed, tell it how the tunnel is doing, and then of each change."""
    assert site.tunnel
    await driver.until(lambda: client in driver.room.connections.local)
    code, tunnel, told = driver.room.journal.code, site.tunnel, None
    async for _ in tunnel.reports():
        news = wire.Tunnel(
            "open" if tunnel.url else "down" if tunnel.has_failed else "opening",
            link=_link(tunnel.url, code),
            invitation=_link(site.origin_for_others(request), code),
        )
        if news != told:
            client.send(frame(told := news))


async def _listen(socket: web.WebSocketResponse, client: Client, driver: Driver, limits: Limits) -> None:
    messages, chats = Bucket(limits.messages_a_minute), Bucket(limits.chats_a_minute)
    # Changing language costs as much as connecting.
    costly = {
        wire.Chat: chats,
        wire.Claim: chats,
        wire.Rename: chats,
        wire.React: Bucket(limits.chats_a_minute),
        wire.Nudge: Bucket(limits.chats_a_minute),
        wire.Speak: client.allowance.connects,
        wire.Propose: client.allowance.odds,
    }
    while True:
        message, request = await socket.receive(), None
        if len(client.backlog) >= LONGEST_BACKLOG or message.type in _ENDINGS:
            # Stop reading, so that a flood waits in the network and not in memory.
            await driver.until(lambda: not client.backlog)
        if message.type in _ENDINGS or not client.open:
            return
        client.silent = False
        try:
            messages.use()
            if message.type is _PING:
                client.send(pong_frame(message.data))
            elif message.type is not _PONG:
                request = _read(message, limits)
                if bucket := costly.get(type(request)):
                    bucket.use()
                elif type(request) is wire.Ask and request.question not in get_args(Question):
                    client.allowance.odds.use()
                driver.receive(client, request)
        except GameError as error:
            await driver.until(lambda: not client.backlog)  # Answers keep the order of the requests.
            client.send(frame(client.error(error, subject_of(request) if request else type_in(message.data))))
            if messages.left() < 1:
                return
