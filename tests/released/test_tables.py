"""Tables that releases 1.1 and 1.2 stored open as they stood, and can be played on.

They are evenings of the seeded simulation, chosen so that together they hold many kinds of step and notice.
"""

import msgspec
import pytest

from leftrightcenter import downloads
from leftrightcenter.online.log.load import load
from leftrightcenter.table.rows import Archive
from tests.support.released import V1_1, V1_2, steps_in, still_sent, verified, with_evenings
from tests.support.world import CODE, World

each_table = pytest.mark.parametrize(
    ("release", "stored"),
    [
        pytest.param(release, stored, id=f"{release} seed {stored['seed']}")
        for release in (V1_1, V1_2)
        for stored in release.captured("tables")
    ],
)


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


def phone_of(world, device):
    phone = world.phone(device)
    phone.device = device
    return phone


def record_of(world, number):
    return world.disk.run(downloads.record(world.disk.run(load(CODE)), number)).decode()


@each_table
def test_a_stored_table_opens_whole_and_plays_on(release, stored, tmp_path):
    world, host = restore(stored)
    expected = still_sent(stored["shown"])
    expected["sheet"] = with_evenings(expected["sheet"])
    # In a match, the standings are now in the order of its wins.
    expected["table"]["standings"].sort(key=lambda row: -(row["match_wins"] or 0))
    assert release.as_far_as(expected, shown(world, host)) == expected
    if not host.names:  # nothing is rolled before watchers alone
        assert host.do("join", name="Zed") is None
    number = host.table["setup"]["number"]
    assert world.play_out(host)
    (record := tmp_path / "game").write_text(record_of(world, number), "utf-8")
    assert verified(record) == [host.table["setup"]["fingerprint"]]

    assert host.do("configure", stake="") is None
    assert host.do("start") is None
    assert world.play_out(host)
    assert "commitment" not in steps_in(record_of(world, number + 1))[0]


@each_table
def test_the_original_host_owns_a_stored_table_and_nobody_has_agreed_to_its_stake(release, stored):
    (world, host), config = restore(stored), stored["house"]
    host.connect()
    assert host.table["owner"] == (config["owner"] or config["host"]), release
    people = {seat["next_game"] for seat in host.table["seats"] if not seat["bot"]}
    assert people == {"undecided" if config["plan"]["stake"] else "in"}

    welcome = {seat["device"] for seat in config["seats"]} | {config["owner"], config["host"]}
    for device in config["admitted"] or ():
        assert phone_of(world, device).connect() == (None if device in welcome else "locked")
