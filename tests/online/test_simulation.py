from typing import get_args

from leftrightcenter.online.log.schema import Notice
from tests.online.simulation import simulate


def test_random_evenings():
    seen = simulate(range(70))
    wanted = {
        "excused",
        "claimed",
        "split alone",
        "won",
        "settled",
        "matchwon",
        "fair",
        "equal",
        "lapsed",
        "calledoff",
        "cleared",
        "stale",
        "storage",
    }
    notices = set(get_args(Notice.__annotations__["kind"])) - {"recounted", "settled", "unsettled"}
    for seed in range(70, 400):  # the rarest take some luck
        if (wanted | notices) - set(seen):
            seen += simulate([seed])
    assert (wanted | notices) - set(seen) == set()


def test_a_seed_repeats_its_evening():
    assert simulate([1], 500) == simulate([1], 500) != simulate([2], 500)
