"""The table's worker, with a stand-in for its page. An error of the table never stops the worker."""

import asyncio
import json

import pytest

from leftrightcenter.app import handlers, worker
from leftrightcenter.online.room import Room
from tests.support.programs import FIXTURES

HELLO = {"type": "hello", "version": 1, "token": "ab" * 16, "name": "Ann", "languages": ["en"]}


class Page:
    """It stores one table. `failing` maps a call of the worker's to the name of the error that it ends with."""

    def __init__(self):
        self.table, self.calls, self.failing = None, [], {}
        self._receive = worker.start("table", lambda text: self._answer(*json.loads(text)))

    def _answer(self, number, name, *values):
        self.calls.append((name, *values))
        if number and name not in ("done", "failed"):
            reply = (
                ("failed", self.failing[name]) if name in self.failing else ("done", self._do(name, values))
            )
            asyncio.get_running_loop().call_soon(self._receive, json.dumps([number, *reply]))

    def _do(self, name, values):
        match name, values:
            case "create", (_, table):
                self.table = table
            case "append", (_, seq, entry, head, _):
                self.table |= head | {"entries": [*self.table["entries"], [seq, entry]]}
            case "read", (_, after, _):
                first = self.table["since"] if after is None else after + 1
                return self.table | {"entries": [row for row in self.table["entries"] if row[0] >= first]}
            case "erase", _:
                self.table = None
            case "odds", _:
                return None
        return True

    async def call(self, *call):
        """Returns the names of the calls that followed."""
        self.calls, before = [], asyncio.all_tasks()
        self._receive(json.dumps(call))
        while tasks := asyncio.all_tasks() - before:
            await asyncio.wait(tasks)
        return [name for name, *_ in self.calls]

    async def send(self, socket, **message):
        return await self.call(0, "send", socket, json.dumps(message))

    @property
    def said(self):
        return [json.loads(values[1]) for name, *values in self.calls if name == "say"]


def fail(*_):
    raise ZeroDivisionError


async def opened():
    page = Page()
    await page.send(1, **HELLO)
    return page, page.said[0]["code"]


async def test_a_room_that_raises_is_loaded_again_and_a_lasting_fault_is_told(monkeypatch):
    page, code = await opened()
    with monkeypatch.context() as patch:
        patch.setattr(Room, "_decide", fail)
        assert await page.send(1, type="add_bot") == ["fault", "hang_up"]
        assert "ZeroDivisionError" in page.calls[0][1]
        await page.send(2, **HELLO, code=code)
        assert await page.send(2, type="add_bot") == ["fault", "say", "hang_up"]
        assert (page.said[0]["code"], page.said[0]["final"]) == ("fault", True)
    await page.send(3, **HELLO, code=code)
    await page.send(3, type="add_bot")
    assert len(page.said[-1]["table"]["seats"]) == 2


async def test_an_effect_that_raises_ends_only_its_connection():
    page, _ = await opened()
    page.table["since"] = "not a number"
    assert await page.call(0, "look") == ["read", "fault", "hang_up"]


async def test_a_load_that_raises_is_refused_wherever_it_is_needed(monkeypatch):
    page, code = await opened()
    monkeypatch.setattr(handlers, "load", fail)
    assert await page.send(2, **HELLO, code=code) == ["fault", "say", "hang_up"]
    for call in (
        ("download", code, "evening.csv"),
        ("open_file", (FIXTURES / "app-table-v1.json").read_text()),
    ):
        assert (await page.call(7, *call, ["en"]))[-2:] == ["fault", "done"]
        ok, text = page.calls[-1][1]
        assert (ok, "a fault in the game" in text) == (False, True)
    assert page.table is None


async def test_any_other_call_that_raises_is_answered():
    assert await Page().call(7, "download") == ["fault", "failed"]


@pytest.mark.parametrize(
    ("failure", "code", "words"),
    [("Killed", "odds-off", "ask again in a minute"), ("Error", "odds-off", "right now"), (None, "odds", "")],
)
async def test_only_a_worker_that_has_no_answer_blames_the_position(failure, code, words):
    page, _ = await opened()
    page.failing = {"odds": failure} if failure else {}
    await page.send(1, type="join", name="Bob")
    turn = page.said[-1]["turn"]
    assert "odds_asked" not in await page.send(1, type="ask", question="length")
    await page.send(1, type="start", turn=turn)
    turn = page.said[-1]["turn"]
    assert await page.send(1, type="ask", question="odds") == ["odds_asked", "odds", "say"]
    assert (page.said[0]["code"], words in page.said[0]["text"]) == (code, True)
    # An equal split must stay possible on a phone that the odds would kill.
    assert "odds_asked" not in await page.send(1, type="propose", kind="equal", turn=turn)
    assert page.said[-1]["game"]["offer"]
