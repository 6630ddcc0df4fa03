"""A client of each release that plays for nothing, and never used the dice's commitments, goes on working.

It hears all that it heard then, in shapes that it can read. The capture leaves out the commitments, and the
sentences, which may be reworded.
"""

import json

import pytest

from tests.support.programs import until
from tests.support.released import RELEASES, still_sent

NAMES = ("Ann", "Bob", "Cy")


async def play_evening(script, server, devices):
    """What each device hears after each step, with stand-ins for all that the server draws at random."""
    people, stand_ins, heard = {name: devices(server) for name in NAMES}, {}, []
    for step in script:
        person, marks = people[step["who"]], {name: len(other.received) for name, other in people.items()}
        message = json.dumps(step["sends"])
        for real, stand_in in stand_ins.items():
            message = message.replace(stand_in, real)
        message = json.loads(message)
        kind = message.pop("type")
        if kind == "hello":
            person.received.append(await person.connect(**message))
            stand_ins |= {person.code: "<code>", person.id: f"<{step['who']}>"}
        else:
            await person.send(kind, **message)
            await until(lambda: len(person.received) > marks[step["who"]], 100)  # noqa: B023
        for other in (person, *people.values()):
            if other.code:
                await other.outcome()
        news = {
            name: [message for message in other.received[marks[name] :] if message["type"] != "pong"]
            for name, other in people.items()
        }
        text = json.dumps(news)
        for real, stand_in in stand_ins.items():
            text = text.replace(real, stand_in)
        heard.append(json.loads(text))
    return heard


@pytest.mark.parametrize("release", RELEASES, ids=str)
async def test_an_evening_sounds_as_it_did(release, serve, devices):
    script, released_client = release.captured("evening"), release.reader("response")
    heard = await play_evening(script, serve(grace_seconds=600), devices)
    timer_was_dropped = False
    for step, news in zip(script, heard, strict=True):
        if step["sends"]["type"] == "make_host":  # From the owner, it now hands over the table itself.
            for (update,) in news.values():
                (line,) = update["lines"]
                assert line["event"]["kind"] == "owner"
                line["event"]["kind"] = "host"
        hears = still_sent(step["hears"])
        timer_was_dropped |= step["sends"].get("timer") == 0
        if timer_was_dropped:  # A seat's exemption now ends with the timer.
            text = json.dumps(hears).replace(
                'false, "untimed": true, "patience": 3600', 'false, "untimed": false, "patience": 600'
            )
            hears = json.loads(text.replace('"untimed": true', '"untimed": false'))
        assert release.as_far_as(hears, news) == hears, step["sends"]
        for message in (message for messages in news.values() for message in messages):
            released_client.validate(message)


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_the_evening_has_every_kind_of_message_that_is_left(release):
    sent = {step["sends"]["type"] for step in release.captured("evening")}
    assert sent == set(release.reader("request").schema["discriminator"]["mapping"]) - {"ping", "contribute"}
