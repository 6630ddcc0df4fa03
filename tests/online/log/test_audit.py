"""Standings that disagree with the games are counted again, or named as damage."""

import pytest
from msgspec.structs import replace

from leftrightcenter.online import effects
from leftrightcenter.online.log.audit import audit
from leftrightcenter.online.log.damage import Damage
from leftrightcenter.online.log.load import load
from leftrightcenter.table.money import Unit, payments
from tests.online.log.test_stored import Evening
from tests.support.world import CODE

ALTERED = [
    (b'"Ann":-200', b'"Ann":-900'),
    (b'{"Ann":-200,"Bob":200}', b'{"Ann":-100,"Bob":100}'),
    (b'"wins":{"Ann":0,"Bob":2}', b'"wins":{"Ann":1,"Bob":1}'),
    (b'"games":2', b'"games":7'),
]


def found(evening):
    try:
        return evening.disk.run(audit(CODE))
    except Damage as damage:
        return damage.args


def reopened(evening):
    evening.world.nodes[0].crash()
    return evening.ann.connect()


def harmed(old, new):
    """Ann has lost three games, and the snapshot has the first two, since the last win can still be undone."""
    evening = Evening(3)
    evening.do("start")
    assert old in evening.disk.config
    evening.disk.config = evening.disk.config.replace(old, new)
    return evening


def test_balances_that_do_not_sum_to_zero_are_an_error_and_no_endless_loop():
    with pytest.raises(ValueError, match="zero"):
        payments({"Ann": -900, "Bob": 200}, Unit("sweets"))


@pytest.mark.parametrize(("old", "new"), ALTERED)
def test_altered_standings_are_counted_again_and_that_is_told(old, new):
    evening = harmed(old, new)
    assert found(evening) == ("house", "miscounted", 0)
    assert (reopened(evening), evening.ann.payments) == (None, ["Ann pays Bob $3.00."])
    evening.world.wait(1)
    assert (len(evening.ann.events("recounted")), found(evening)) == (1, None)
    evening.do("undo")
    assert (reopened(evening), evening.ann.payments) == (None, ["Ann pays Bob $2.00."])


@pytest.mark.parametrize(("old", "new"), ALTERED)
def test_altered_standings_that_cannot_be_counted_again_are_never_shown(old, new):
    evening = harmed(old, new)
    evening.disk.log[evening.disk.games[0].first_seq] = b"garbage"
    assert "standings are damaged" in str(evening.refusal())
    assert evening.rows()[-1] == "3,Bob,1,1.00,USD,3,3.00,2026-12-25,1"


def test_a_load_that_would_start_at_another_game_counts_again():
    evening = Evening(3)
    evening.disk.since = evening.disk.games[0].first_seq
    assert (reopened(evening), evening.ann.payments) == (None, ["Ann pays Bob $3.00."])


def test_a_sound_table_is_loaded_without_reading_its_past_games(monkeypatch):
    evening = Evening(5)
    perform, read = evening.disk.perform, []
    monkeypatch.setattr(evening.disk, "perform", lambda effect: read.append(effect) or perform(effect))
    evening.disk.run(load(CODE))
    assert [effect.after for effect in read if isinstance(effect, effects.Read)] == [None]


def test_the_audit_finds_what_a_load_does_not_read():
    evening = Evening(4)
    games, log = evening.disk.games, evening.disk.log
    assert found(evening) is None
    games[1] = replace(games[1], result=games[1].result.replace(b"[-100,100]", b"[100,-100]"))
    assert found(evening) == ("archive", "invalid", 2)
    del games[1]
    assert found(evening) == ("archive", "missing", 2)
    log[games[0].first_seq] = None
    assert found(evening) == ("log", "missing", games[0].first_seq + 1)
