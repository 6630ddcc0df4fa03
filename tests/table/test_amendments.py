"""Renames reach the right people, however many there are."""

import cProfile
import sys
import tracemalloc

from leftrightcenter.storage.record import encode_record, read_record, replay
from leftrightcenter.storage.verify import summaries
from leftrightcenter.table import amendments
from leftrightcenter.table.ledger import Paid
from leftrightcenter.table.money import Debt, Unit
from leftrightcenter.table.steps import Mark, Rename
from tests.support.games import after, opened, played


def test_a_mark_does_not_follow_a_name_that_somebody_else_passed_through():
    def mark(payer):
        return Mark((Paid(Debt(payer, "Cy", 1, Unit("sweets")), 1),), True, "Cy")

    assert amendments.marks([mark("Ed"), Rename("Ed", "Cy"), Rename("Cy", "Dee")]) == (mark("Dee"),)


def renames(count):
    return [Rename(f"A{number}", f"A{number + 1}") for number in range(count)]


def work_of_replaying(count, path):
    """Count the calls that verifying makes, and the bytes of all the states, which shows any copying."""
    _, (begin, *rest) = played(opened(["A0", "B"]))
    path.write_bytes(encode_record(None, [begin, *renames(count), *rest]))
    record = read_record(path)
    with cProfile.Profile() as profile:
        assert len(summaries(record)) == 1
    tracemalloc.start()
    try:
        states = list(replay(record))
        size, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert states[-1][0].names == (f"A{count}", "B")
    return sum(entry.callcount for entry in profile.getstats()), size


def test_replaying_renames_takes_work_in_proportion_to_their_number(tmp_path):
    few, many = (work_of_replaying(count, tmp_path / "game") for count in (500, 2000))
    for little, much in zip(few, many, strict=True):
        assert much < 5 * little


def test_a_table_can_be_shown_after_any_number_of_renames():
    count = 5 * sys.getrecursionlimit()
    assert repr(after(opened(["A0", "B"]), *renames(count))).count("Rename(") == count
