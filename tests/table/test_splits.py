"""The amounts of a fair split, and what is said of their precision."""

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from leftrightcenter import GameError, Rules
from leftrightcenter.engine.prospects import Outlook
from leftrightcenter.narration.answers import chances
from leftrightcenter.narration.chart_text import chart_text
from leftrightcenter.narration.i18n.language import choose
from leftrightcenter.narration.sentences import both_splits, narrate
from leftrightcenter.table import splits
from leftrightcenter.table.money import Stake, Unit
from leftrightcenter.table.steps import Answer, Propose
from leftrightcenter.table.table import proposal
from tests.support.games import after, opened

USD, ENGLISH = Unit("USD", 2, money=True), choose(["en"])


def estimated(payout, payout_error):
    total = sum(payout)
    return Outlook(
        tuple(share / total for share in payout), payout, False, payout_error / total, payout_error
    )


@pytest.mark.parametrize("error", [0.0005, 0.01])
def test_either_offer_shows_the_same_estimate_with_the_same_margin(error):
    table, outlook = opened("AB", stake=Stake(1000, USD)), estimated((2.2924, 3.7076), error)
    equal, fair = (proposal(table, 0, kind, outlook) for kind in ("equal", "fair"))
    assert (equal.fair, equal.margin, fair.margin > 0) == (fair.fair, fair.margin, True)


def test_a_fair_split_is_paid_as_agreed():
    table = opened("AB", stake=Stake(100, USD))
    offer = proposal(table, 0, "fair", Outlook((), (2.2924, 3.7076), True, 0))
    assert (after(table, offer, Answer(1, True)).result.net, offer.margin) == ((-71, 71), 0)
    with pytest.raises(GameError, match="not known"):
        after(opened("AB"), Propose(0, "fair", (1, 2)))


@pytest.mark.parametrize(
    ("players", "chips", "error", "known"),
    [
        (2, 3, 0.029, True),
        (2, 3, 0.031, False),
        (16, 3, 0.031, False),
        (16, 5, 0.049, True),
        (4, 1, 0.011, False),
    ],
)
def test_a_fair_split_needs_three_standard_errors_within_3_percent_of_a_buy_in(players, chips, error, known):
    table = opened([f"P{seat}" for seat in range(players)], rules=Rules(chips=chips))
    offer = proposal(table, 0, "fair", estimated((float(chips),) * players, error))
    assert bool(offer.fair) == known
    if not known:
        with pytest.raises(GameError, match=r"not known precisely enough.*try an equal one"):
            after(table, offer)


def test_a_stored_offer_with_a_wider_margin_is_still_paid():
    table = opened("AB", stake=Stake(100, USD))
    stored = Propose(0, "fair", (2_300_000, 3_700_000), True, 90)
    assert after(table, stored, Answer(1, True)).result.net == (-70, 70)


@pytest.mark.parametrize("kind", ["equal", "fair"])
@pytest.mark.parametrize(
    ("plan", "added"),
    [
        ({}, ""),
        ({"prize": "a {cake}"}, " Nobody gets the prize if the game is split."),
        (
            {"prize": "a cake", "match": 2},
            " Nobody wins a game that is split, and the prize goes to whoever wins the match.",
        ),
    ],
)
def test_an_offer_says_what_becomes_of_the_prize(plan, added, kind):
    table = opened("AB", **plan)
    offer = splits.offer(table.game, table.plan, proposal(table, 0, kind, Outlook((), (2.0, 4.0), True, 0)))
    title = narrate(offer, table, ENGLISH)[0]
    assert [text.partition("split.")[2] for text in (title.text, title.you["A"])] == [added, added]
    assert both_splits(offer, table, ENGLISH)[0].text == f"Equal split: A even; B even.{added}"


@pytest.mark.parametrize(
    ("cents", "error", "net", "margin"),
    [(100, 0.004, 71, 2), (1000, 0.005, 710, 20), (10_000, 0.004, 7100, 200), (1, 0.004, 1, 1)],
)
def test_an_estimate_has_only_the_digits_that_are_known(cents, error, net, margin):
    table = opened("AB", stake=Stake(cents, USD))
    offer = splits.offer(
        table.game, table.plan, proposal(table, 0, "fair", estimated((2.2924, 3.7076), error))
    )
    assert (offer.fair, offer.margin) == ((-net, net), margin)


@given(st.lists(st.floats(0.001, 1), min_size=2, max_size=9), st.floats(1e-5, 0.029), st.integers(1, 10**5))
def test_the_margin_covers_three_standard_errors_and_the_rounding(weights, error, cents):
    table = opened("ABCDEFGHI"[: len(weights)], stake=Stake(cents, USD))
    payout = tuple(weight * table.game.paid_in / sum(weights) for weight in weights)
    offer = splits.offer(table.game, table.plan, proposal(table, 0, "fair", estimated(payout, error)))
    assert sum(offer.fair) == 0
    for net, share in zip(offer.fair, payout, strict=True):
        assert net >= -3 * cents, "nobody loses more than they paid in"
        assert abs(net - (share - 3) * cents) + 3 * error * cents <= offer.margin + 1e-3


def team_split(players, first_teams_part, error, cents):
    """Return the offer, and the gains before they were rounded."""
    table = opened([f"P{seat}" for seat in range(players)], rules=Rules(teams=True), stake=Stake(cents, USD))
    game, parts = table.game, (first_teams_part, 1 - first_teams_part)
    payout = tuple(parts[seat % 2] * game.paid_in / len(game.side(seat)) for seat in range(players))
    offer = splits.offer(table.game, table.plan, proposal(table, 0, "fair", estimated(payout, error)))
    return offer, [(share - 3) * cents for share in payout]


@pytest.mark.parametrize(
    ("players", "part", "first", "second"),
    [
        (6, 0.591, 550, -550),
        (7, 0.665, 492, -656),
        (7, 0.68, 570, -760),
        (9, 0.63, 400, -500),
        (39, 0.6, 513, -540),
    ],
)
def test_teammates_get_the_same_from_an_estimate(players, part, first, second):
    offer, _ = team_split(players, part, 0.01, 1000)
    assert (set(offer.fair[::2]), set(offer.fair[1::2])) == ({first}, {second})


@seed(1)
@given(st.integers(6, 40), st.floats(0, 1), st.floats(1e-5, 0.029), st.integers(1, 10**5))
def test_teams_of_any_size_share_an_estimate_evenly(players, part, error, cents):
    offer, gains = team_split(players, part, error, cents)
    assert sum(offer.fair) == 0
    # Odd cents are left only if single cents are known, or if a team loses nearly all that it paid in.
    odd_cent = 3 * error * cents < 10 or min(gains) < 10 - 3 * cents
    for team in (offer.fair[::2], offer.fair[1::2]):
        assert max(team) - min(team) <= odd_cent
    for net, gain in zip(offer.fair, gains, strict=True):
        assert net >= -3 * cents, "nobody loses more than they paid in"
        assert abs(net - gain) + 3 * error * cents <= offer.margin + 1e-3
        assert abs(net - gain) <= max(3 * error * cents, 1) + 1e-3


@pytest.mark.parametrize(
    ("error", "said"),
    [
        (0, "Chances of winning: A 38.2%; B 61.8%."),
        (0.0005, "Estimated chances of winning: A 38.2%; B 61.8%. Each may be off by up to 0.2%."),
        (0.011, "Estimated chances of winning: A 38%; B 62%. Each may be off by up to 4%."),
        (0.06, "Estimated chances of winning: A 40%; B 60%. Each may be off by up to 30%."),
    ],
)
def test_chances_have_only_the_digits_that_are_known(error, said):
    assert chances(opened("AB"), Outlook((0.38207, 0.61793), (), not error, error), ENGLISH) == said


def test_a_rough_point_of_a_chart_is_told_in_tens():
    points = [
        Outlook((0.36, 0.64), (), False, 0.1),
        Outlook((0.12, 0.88), (), True, 0),
        Outlook((1, 0), (), True, 0),
    ]
    assert chart_text("AB", [0, 1, 2], points, ENGLISH)[1] == (
        "A: 40% at first, 100% at best, 12% at worst, 100% at the end."
    )
