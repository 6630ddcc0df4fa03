"""The turn timer: nothing but lifting it gains time, it can be asked for, and nobody can hold up the table."""

import pytest

from tests.support.world import GRACE, World, throw

LIMIT = 30
LONG_WAIT = LIMIT + 6 * GRACE


def timed(*others, **settings):
    """Ann, the host, is to roll."""
    world = World()
    return world, *world.seat(*others, **{"rules": {"chips": 10}, "timer": LIMIT} | settings)


def turn_answer(phone):
    assert phone.do("ask", question="turn") is None
    return " ".join(phrase["text"] for phrase in phone.heard[-1]["phrases"])


def test_asking_whose_turn_it_is_tells_the_seconds_left():
    world, ann, bob = timed("Bob")
    world.wait(12.5)
    assert turn_answer(bob) == "Ann to roll 3 dice. 18 seconds are left for this turn."
    ann.do("untimed", name="Ann", on=True)
    assert turn_answer(bob) == "Ann to roll 3 dice."
    ann.disconnect()
    world.wait(5)
    assert turn_answer(bob).endswith("Ann is away. Seconds until the table rolls for them: 15")


@pytest.mark.parametrize("node", [0, 1])
def test_no_number_of_reloads_moves_the_deadline(node):
    world, ann, bob = timed("Bob")
    for waited in (9, 18, 27):
        world.wait(7)
        ann.disconnect()
        world.wait(2)
        ann.connect(node)
        world.settle()
        assert bob.game["timer"] == LIMIT - waited
    world.wait(2.9)
    assert bob.events("rolled") == []
    world.wait(0.2)
    assert (len(bob.events("timed_out")), len(bob.events("rolled"))) == (1, 1)
    assert bob.game["timer"] == LIMIT


def test_time_that_ran_out_during_a_short_absence_is_up_on_the_return():
    world, ann, bob = timed("Bob")
    world.wait(LIMIT - 1)
    ann.disconnect()
    world.wait(5)
    ann.connect()
    world.wait(0)
    assert len(bob.events("timed_out")) == 1


@pytest.mark.parametrize(("gone", "left"), [(2, LIMIT - 12), (3600, LIMIT)])
def test_a_lone_player_gains_nothing_by_a_reload_but_starts_afresh_after_a_pause(gone, left):
    world, ann = timed(start=False)
    ann.do("add_bot")
    ann.do("start")
    world.wait(10)
    ann.disconnect()
    world.wait(gone)
    ann.connect()
    assert ann.game["timer"] == left


def test_a_timer_that_is_put_back_on_a_seat_gives_a_whole_turn():
    world, ann, _ = timed("Bob")
    world.wait(LIMIT - 1)
    ann.do("untimed", name="Ann", on=True)
    world.wait(5)
    ann.do("untimed", name="Ann", on=False)
    assert ann.game["timer"] == LIMIT


@pytest.mark.parametrize("limit", [0, LIMIT])
def test_any_player_can_roll_for_a_host_who_has_walked_off(limit):
    world, ann, bob = timed("Bob", timer=limit)
    watcher = world.phone("Watcher")
    watcher.connect()
    ann.do("untimed", name="Ann", on=bool(limit))
    wait = limit + 6 * GRACE
    assert [seat["patience"] for seat in bob.table["seats"]] == [wait, GRACE]
    world.wait(wait - 1)
    assert bob.do("roll_for") == "early"
    world.wait(1)
    assert [watcher.do("roll_for"), bob.do("roll_for")] == ["host", None]
    assert ("Bob rolls for you." in ann.said(), "Bob rolls for Ann." in watcher.said()) == (True, True)


def test_a_guest_whose_timer_is_lifted_gets_fair_time_and_only_the_host_can_end_it():
    world, ann, bob, cy = timed("Bob", "Cy", first="named", starter="Bob")
    bob.do("untimed", name="Bob", on=True)
    world.wait(LONG_WAIT - 1)
    assert ann.do("roll_for") == "early"
    world.wait(3600)
    assert (cy.events("rolled"), cy.do("roll_for"), ann.do("roll_for")) == ([], "host", None)


def test_needing_more_time_is_told_to_all_and_ends_with_the_timer():
    ann, bob = World().seat("Bob", timer=30)
    assert bob.do("untimed", name="Bob", on=True) is None
    assert "Bob needs more time" in ann.said()
    for timer in (0, 30):
        assert ann.do("configure", timer=timer) is None
        assert not ann.table["seats"][1]["untimed"]


def test_a_game_that_ran_past_its_limit_says_why():
    ann, _ = World().seat("Bob", real_dice=True, rules={"round_limit": 1})
    throw(ann, "...", "...", "C..", "...")
    assert "The lead was tied after round 1, so play went on. Round 2 is over" in ann.said()
