"""A client of each release hears all that it heard then, in shapes that it can read.

Sentences may be reworded, so the capture leaves them out.
"""

import json
import re

import pytest

from tests.support.programs import until
from tests.support.released import RELEASES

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
            await until(lambda: len(person.received) > marks[step["who"]] or kind == "contribute", 100)  # noqa: B023
        for other in (person, *people.values()):
            if other.code:
                await other.outcome()
        news = {
            name: [message for message in other.received[marks[name] :] if message["type"] != "pong"]
            for name, other in people.items()
        }
        text = json.dumps(news)
        for commitment in re.findall('"([0-9a-f]{64})"', text):
            stand_ins.setdefault(commitment, f"<commitment {len(stand_ins)}>")
        for real, stand_in in stand_ins.items():
            text = text.replace(real, stand_in)
        heard.append(json.loads(text))
    return heard


@pytest.mark.parametrize("release", RELEASES, ids=str)
async def test_an_evening_sounds_as_it_did(release, serve, devices):
    script, released_client = release.captured("evening"), release.reader("response")
    heard = await play_evening(script, serve(grace_seconds=600), devices)
    for step, news in zip(script, heard, strict=True):
        assert release.as_far_as(step["hears"], news) == step["hears"], step["sends"]
        for message in (message for messages in news.values() for message in messages):
            released_client.validate(message)


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_the_evening_has_every_kind_of_message(release):
    sent = {step["sends"]["type"] for step in release.captured("evening")}
    assert sent == set(release.reader("request").schema["discriminator"]["mapping"]) - {"ping"}
