"""A record names the rules that it needs, and the records of each version are read."""

import json

from tests.support.programs import FIXTURES, lrc, state


def test_a_record_with_the_rule_says_that_it_is_newer(tmp_path):
    record = tmp_path / "game"
    played = state(lrc("play", "--bots", 4, "--knockout", "--seed", 2, "--json", "--record", record))
    assert json.loads(record.read_text().splitlines()[0]) == {
        "format": "left-right-center", "version": 4, "seed": "2", "needs": ["knockout"],
    }  # fmt: skip
    assert state(lrc("replay", FIXTURES / "record-v2.jsonl", "--json")) == played
    assert lrc("verify", FIXTURES / "record-v2.jsonl").returncode == 0


def test_a_record_with_a_margin_is_read_with_it():
    assert '"version":3' in (FIXTURES / "record-v3.jsonl").read_text("utf-8")
    done = lrc("verify", FIXTURES / "record-v3.jsonl")
    assert (done.returncode, "may be off by up to €" in done.stdout) == (0, True)
