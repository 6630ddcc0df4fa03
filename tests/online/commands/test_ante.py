"""Only those who are there, and have agreed, play for a stake."""

import pytest

from leftrightcenter.online.commands.ante import IDLE_SECONDS
from tests.online.commands.test_change_notices import QUICK, play, told_of
from tests.support.world import GRACE, World


def who(phone):
    return {seat["name"]: seat["next_game"] for seat in phone.table["seats"]}


def dealt(host):
    """Start a game and call it off, and return its players."""
    assert [host.do("start"), host.do("call_off")] == [None, None]
    return host.table["setup"]["names"]


def test_a_new_stake_binds_only_whoever_set_it_until_the_others_say_yes():
    ann, bob, cy = World().seat("Bob", "Cy", start=False)
    assert (ann.table["ante_key"], ann.table["ante_terms"], ann.table["left_out"]) == ("", [], "")
    ann.do("configure", stake="$50")
    assert who(cy) == {"Ann": "in", "Bob": "undecided", "Cy": "undecided"}
    assert "$150.00" in " ".join(bob.table["ante_terms"])
    assert (ann.do("start"), "Bob, Cy" in ann.heard[-1]["text"]) == ("players", True)
    assert told_of(bob, ann, "ante", name="Bob", on=True) == "Bob is in."
    assert ann.table["left_out"] == "Not in yet: Cy."
    assert "You were left out of a game" in told_of(ann, cy, "start")
    assert ann.table["setup"]["names"] == ["Ann", "Bob"]


@pytest.mark.parametrize(
    ("change", "asks"),
    [
        ({"stake": "$5"}, True),
        ({"stake": "1 EUR"}, True),
        ({"rules": {"chips": 5}}, True),
        ({"rules": {"dot_out": True}}, True),
        ({"real_dice": True}, True),
        ({"stake": "$0.50"}, False),
        ({"stake": ""}, False),
        ({"prize": "cake"}, False),
        ({"rules": {"die": "wild"}}, False),
        ({"match": 3}, False),
    ],
)
def test_only_a_rise_of_the_risk_asks_again(change, asks):
    ann, *_ = World().seat("Bob", start=False, stake="$1", first="named", starter="Bob")
    ann.do("add_bot")
    ann.do("configure", **change)
    assert dealt(ann) == (["Ann", "Bot 1"] if asks else ["Ann", "Bob", "Bot 1"])


def test_terms_that_return_to_what_was_agreed_ask_nothing():
    ann, _ = World().seat("Bob", start=False, stake="$5")
    for stake in ("$1", "", "$9", "$5"):
        ann.do("configure", stake=stake)
    assert dealt(ann) == dealt(ann) == ["Ann", "Bob"]


def test_a_stale_key_agrees_to_nothing_and_a_repeat_writes_nothing():
    world = World()
    ann, bob = world.seat("Bob", start=False)
    ann.do("configure", stake="$1")
    shown, cy = bob.table["ante_key"], world.phone("Cy")
    cy.connect()
    ann.do("configure", stake="$50")
    assert [bob.do("ante", name="Bob", on=True, key=key) for key in (shown, "")] == ["stale"] * 2
    assert [cy.do("join", name=name, key=key) for name, key in (("Cy", shown), ("Di", ""))] == [None] * 2
    assert cy.do("join", name="Ed") is None
    assert [name for name, status in who(ann).items() if status == "in"] == ["Ann", "Ed"]
    bob.agree()
    entries = len(world.disk.log)
    assert (bob.do("ante", name="Bob", on=True), len(world.disk.log)) == (None, entries)


def test_nobody_agrees_or_sits_out_for_another_device():
    ann, _ = World().seat("Bob", start=False)
    ann.do("configure", stake="$1")
    assert [ann.do("ante", name="Bob", on=on) for on in (True, False)] == ["turn"] * 2


def test_setting_the_terms_covers_a_shared_phone_but_another_setting_agrees_to_nothing():
    world = World()
    ann, bob = world.seat("Bob", start=False)
    assert [ann.do("join", name="Kid"), ann.do("configure", stake="$50")] == [None, None]
    ann.disconnect()
    world.wait(GRACE)
    assert bob.do("configure", rotate=False, rules={"round_limit": 9}) is None
    assert who(bob) == {"Ann": "away", "Bob": "undecided", "Kid": "away"}


@pytest.mark.parametrize(
    ("terms", "plays"), [({"stake": "$1"}, False), ({"stake": "$1", "real_dice": True}, True), ({}, True)]
)
def test_somebody_who_has_gone_is_dealt_in_only_for_nothing_or_with_real_dice(terms, plays):
    world = World()
    ann, bob, _ = world.seat("Bob", "Cy", start=False, **terms)
    world.television(of=bob)
    bob.disconnect()
    assert (who(ann)["Bob"], ann.table["left_out"]) == (("in", "") if plays else ("away", "Away: Bob."))
    assert ("Bob" in dealt(ann)) == plays
    bob.connect()
    assert "Bob" in dealt(ann)


@pytest.mark.parametrize("stake", ["", "$1"])
def test_whoever_sits_out_keeps_their_seat_and_their_wins_in_a_match(stake):
    ann, bob, cy = World().seat("Bob", "Cy", start=False, stake=stake, match=3, first="winner", **QUICK)
    play(ann, "C", "C")
    assert told_of(cy, bob, "ante", name="Cy", on=False) == "Cy sits out."
    assert (who(ann)["Cy"], ann.table["left_out"]) == ("out", "")
    play(ann, "C")
    assert (ann.table["setup"]["names"], cy.do("ante", name="Cy", on=True)) == (["Ann", "Bob"], None)
    assert {row["name"]: row["match_wins"] for row in ann.table["standings"]} == {"Ann": 1, "Bob": 0, "Cy": 1}
    assert dealt(ann) == ["Ann", "Bob", "Cy"]


def test_teams_alternate_among_those_who_are_dealt_in():
    ann, bob = World().seat("Bob", start=False, rules={"teams": True})
    assert [ann.do("add_bot") for _ in range(5)] + [bob.do("ante", name="Bob", on=False)] == [None] * 6
    assert [seat["team"] for seat in ann.table["seats"]] == [1, 0, 2, 1, 2, 1, 2]
    assert (ann.table["warnings"], len(dealt(ann)), ann.table["setup"]["teams"]) == ([], 6, [1, 2] * 3)


def test_an_agreement_lasts_while_games_are_played_and_lapses_after_eight_idle_hours():
    world = World()
    ann, bob = world.seat("Bob", start=False, stake="$1")
    for _ in range(3):
        world.wait(IDLE_SECONDS - 1)
        assert dealt(ann) == ["Ann", "Bob"]
    world.wait(IDLE_SECONDS)
    assert (set(who(bob).values()), ann.do("start")) == ({"undecided"}, "players")


@pytest.mark.parametrize("restart", [False, True])
def test_an_agreement_lapses_while_the_server_sleeps_or_is_off(restart):
    world = World()
    ann, _ = world.seat("Bob", start=False, stake="$1", real_dice=True)
    world.slept = IDLE_SECONDS
    if restart:
        world.nodes[0].crash()
        ann.connect()
    assert (ann.do("start"), set(who(ann).values())) == ("players", {"undecided"})


def test_a_seat_on_another_device_has_agreed_to_nothing():
    world = World()
    ann, _ = world.seat("Bob", start=False, stake="$1")
    tablet = world.phone("Bob")
    tablet.connect()
    assert [tablet.do("claim", name="Bob"), ann.do("hand_over", device=tablet.device, allow=True)] == [
        None
    ] * 2
    assert who(ann)["Bob"] == "undecided"
