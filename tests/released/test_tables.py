"""Tables that release 1.1 stored open as they stood, and can be played on.

They are evenings of the seeded simulation, chosen so that together they hold many kinds of step and notice.
"""

import msgspec
import pytest

from leftrightcenter.online.log.load import load
from leftrightcenter.server import downloads
from leftrightcenter.table.rows import Archive
from tests.support.released import V1_1
from tests.support.world import CODE, World


def restore(stored):
    world, encode = World(), msgspec.json.encode
    world.disk.config, world.disk.since = encode(stored["house"]), stored["since"]
    world.disk.log = list(map(encode, stored["log"]))
    world.disk.games = [Archive(*numbers, result and encode(result)) for *numbers, result in stored["games"]]
    world.phones[0].device = stored["house"]["host"]
    return world, world.phones[0]


def shown(world, host):
    """All that the host is shown on arrival, but for the wording, and the evening's spreadsheet."""
    assert host.connect() is None
    table = {
        key: host.table[key] for key in ("seats", "plan", "standings", "debts", "setup", "timer", "locked")
    }
    sheet = world.disk.run(downloads.sheet(world.disk.run(load(CODE)), (",", "."), None))
    events = [line["event"] for line in host.lines.values()]
    return {"table": table, "chips": host.game["chips"], "events": events, "sheet": sheet.decode()}


@pytest.mark.parametrize("stored", V1_1.captured("tables"), ids=lambda stored: f"seed {stored['seed']}")
def test_a_stored_table_opens_whole_and_plays_on(stored):
    world, host = restore(stored)
    assert V1_1.as_far_as(stored["shown"], shown(world, host)) == stored["shown"]
    if not host.names:  # nothing is rolled before watchers alone
        assert host.do("join", name="Zed") is None
    assert host.do("start") is None
    assert world.play_out(host)
