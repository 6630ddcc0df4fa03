from typing import get_args

import pytest

from leftrightcenter.online.log.schema import Notice
from tests.online.simulation import simulate

OUTCOMES = {
    "excused", "claimed", "split alone", "won", "settled", "matchwon", "fair", "equal", "lapsed", "calledoff",
    "cleared", "stale", "storage", "players", "declared", "several evenings",
}  # fmt: skip
WANTED = OUTCOMES | set(get_args(Notice.__annotations__["kind"])) - {"recounted", "unsettled"}


@pytest.mark.parametrize("first_seed", [0, 100, 200])
def test_random_evenings(first_seed):
    """Each part sees every kind by itself, so the parts can run on different workers."""
    seen = simulate(range(first_seed, first_seed + 24))
    for seed in range(first_seed + 24, first_seed + 100):  # a change to the product reshuffles the evenings
        if WANTED - set(seen):
            seen += simulate([seed])
    assert WANTED - set(seen) == set()


def test_a_seed_repeats_its_evening():
    assert simulate([1], 500) == simulate([1], 500) != simulate([2], 500)
