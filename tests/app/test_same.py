"""One evening, scripted with real dice, in the app and on a server."""

import itertools
import json
import os
import random

import pytest

from leftrightcenter.engine.rules import VARIATIONS
from leftrightcenter.narration.i18n.language import available
from tests.support.app import installed
from tests.support.programs import ROOT, until

NAMES = ["Zoë", "=Bob", "李", "Di", "Ed"]
# The region's words for its money, and its decimal mark, come from the part of Babel's data that the app ships.
WISHES = ["pl-PL", "en-GB"]
STAKES = ["5 złotych", "0,25 €", "a dollar", "sweets", "50p", "2 pesos", "100 yen", "1 franc suisse"]
# Who is connected, and how long a move has been due.
OWN = (
    "code",
    "device",
    "invitation",
    "build",
    "host",
    "markers",
    "movers",
    "owner",
    "undoers",
    "voices",
    "waited",
)


class InApp:
    """A second socket to the page's worker."""

    def __init__(self, person):
        self.person, self.received = person, person.received

    async def send(self, *messages):
        calls = [json.dumps([0, "send", 99, json.dumps(message)]) for message in messages]
        await self.person.page.evaluate("(calls) => calls.forEach((call) => table.postMessage(call))", calls)

    async def get(self, path):
        return await self.person.page.evaluate(
            """(call) => new Promise((done) => {
              table.addEventListener("message", ({ data }) => data.startsWith("[999,") && done(JSON.parse(data)[2][1]));
              table.postMessage(JSON.stringify(call));
            })""",
            [999, "download", self.received[0]["code"], path, WISHES],
        )


class OnServer:
    def __init__(self, device):
        self.device, self.received = device, device.received

    async def send(self, *messages):
        for message in messages:
            if message["type"] == "hello":
                self.received.insert(0, await self.device.connect(**message))
            else:
                await self.device.socket.send_json(message)

    async def get(self, path):
        return (
            await self.device.get(f"/t/{self.device.code}/{path}?translated&languages={','.join(WISHES)}")
        )[1].decode()


async def evening(table, count):
    dice, received = random.Random(1), table.received

    def last(key):
        return next(
            message[key] for message in reversed(received) if message["type"] == "update" and key in message
        )

    async def do(kind, /, **fields):
        start = len(received)
        await table.send({"type": kind, "turn": last("turn"), **fields}, {"type": "ping"})
        await until(lambda: {"type": "pong"} in received[start:], step=0.004)
        if kind in ("ask", "propose"):
            await until(lambda: any(message["type"] != "pong" for message in received[start:]), 90)

    await table.send(
        {
            "type": "hello",
            "version": 1,
            "token": "ab" * 16,
            "name": "Ann",
            "languages": WISHES,
        }
    )
    await until(lambda: len(received) == 2)
    for name in NAMES:
        await do("join", name=name)
    await do("configure", real_dice=True, match=3)
    games = zip(itertools.cycle(VARIATIONS), itertools.cycle(STAKES), itertools.cycle(available()))
    for variation, stake, language in itertools.islice(games, count):
        await do("speak", languages=[language])
        await do("configure", variation=variation)
        await do("configure", stake=stake)
        if last("table")["plan"]["rules"][
            "round_limit"
        ]:  # The usual limit would take hundreds of rolls to reach.
            await do("configure", rules={"round_limit": 4})
        await do("ask", question="length")
        await do("start")
        for move in itertools.count():
            game = last("game")
            if game["phase"] == "over":
                break
            if game.get("targets"):
                await do("take", source=game["targets"][0])
            elif game["dice"]:
                await do(
                    "roll",
                    faces="".join(dice.choices(last("table")["setup"]["rules"]["die"], k=game["dice"])),
                )
            else:
                await do("roll", pips=dice.randint(1, 6))
            if move == 3:
                await do("undo")
                await do("ask", question="chips")
            if move == 10 and variation == "classic":
                await do("propose", kind="fair")
                for seat in last("game")["waiting"]:
                    await do("answer", seat=seat, agree=True)
        await do("mark", keys=[debt["key"] for debt in last("table")["debts"][:2]])
    await do("rename", name="Di", to="Diana")
    files = [await table.get(path) for path in ("evening.csv", "games/1.jsonl", "games/99.jsonl")]
    return [without_own(message) for message in received if message["type"] != "pong"], files


def without_own(value):
    if isinstance(value, dict):
        return {
            key: without_own(item)
            for key, item in value.items()
            if key not in OWN or value.get("type") == "error"
        }
    return [without_own(item) for item in value] if isinstance(value, list) else value


@pytest.mark.full
async def test_the_app_and_the_server_say_the_same(device, host, serve, devices, tmp_path):
    games = max(len(VARIATIONS), len(available()))
    in_app, files = await evening(InApp(await installed(device, host)), games)
    # As in the app, the odds come from the engine alone.
    (tmp_path / "numba.py").write_text("raise ImportError")
    path = os.pathsep.join([str(tmp_path), str(ROOT / "src")])
    server = serve("--pace=normal", start=False, messages_a_minute=10**6).start(
        env=os.environ | {"PYTHONPATH": path}
    )
    served, served_files = await evening(OnServer(devices(server)), games)
    for ours, theirs in zip(in_app, served, strict=True):
        assert json.dumps(ours, indent=0).splitlines() == json.dumps(theirs, indent=0).splitlines()
    assert files == served_files
    kinds = {line["event"]["type"] for message in in_app for line in message.get("lines", ())}
    assert kinds >= {"rolled", "won", "settled", "undone", "split", "matchwon"}
    assert ";PLN;" in files[0]
