"""Seats, consent and the host's role: nobody is spoken for, and nobody is trapped."""

import pytest

from leftrightcenter.online.timers.scheduler import UNOPPOSED_GRACES
from tests.online.commands.test_change_notices import QUICK, play, told_of
from tests.support.world import GRACE, World

LONG = {"chips": 10}


def newcomer(world, name, claim=None):
    phone = world.phone(name)
    assert phone.connect() is None
    assert claim is None or phone.do("claim", name=claim) is None
    return phone


@pytest.mark.parametrize("kind", ["equal", "fair"])
@pytest.mark.parametrize("locked", [False, True])
def test_a_seat_that_the_host_takes_is_told_truthfully_and_gives_no_consent(kind, locked):
    world = World()
    ann, bob = world.seat("Bob", stake="$1", rules=LONG, locked=locked)
    assert [ann.do("roll"), ann.do("claim", name="Bob"), bob.do("remove", name="Bob")] == [None] * 3
    assert told_of(ann, bob, "hand_over", device=ann.device, allow=True) == (
        "The device of Ann now plays the seat of Bob."
    )
    assert [ann.do("propose", kind=kind), ann.do("answer", seat=1, agree=True)] == [None, "turn"]
    world.wait(GRACE)
    assert (len(ann.events("lapsed")), ann.events("split")) == (1, [])
    assert ann.do("propose", kind=kind) is None
    assert bob.do("answer", seat=1, agree=True) == ("locked" if locked else None)  # once the game is over
    assert len(bob.events("split")) == 1


def test_whoever_gives_their_own_seat_away_gives_up_its_voice():
    world = World()
    ann, bob = world.seat("Bob", stake="$1")
    tablet = newcomer(world, "Bob", "Bob")
    assert [bob.do("hand_over", device=tablet.device, allow=True), ann.do("propose", kind="equal")] == [
        None,
        None,
    ]
    assert (tablet.do("answer", seat=1, agree=True), len(ann.events("split"))) == (None, 1)


def test_another_device_that_takes_up_a_line_of_the_standings_is_told_of():
    world = World()
    ann, bob = world.seat("Bob", start=False, stake="$1", **QUICK)
    play(ann, "C")
    bob.do("remove", name="Bob")
    assert told_of(bob, ann, "join", name="Bob") == "Bob takes a seat."
    bob.do("remove", name="Bob")
    assert "The device of Ann now plays the seat of Bob. It takes up" in told_of(ann, bob, "join", name="bob")


@pytest.mark.parametrize("gone_for", [0, GRACE / 2, GRACE])
def test_a_fair_split_waits_out_the_grace_and_no_longer(gone_for):
    world = World()
    ann, bob, cy = world.seat("Bob", "Cy", stake="$1", rules=LONG)
    cy.disconnect()
    world.wait(gone_for)
    assert [ann.do("propose", kind="fair"), bob.do("answer", seat=1, agree=True)] == [None, None]
    if gone_for < GRACE:
        world.wait(GRACE - gone_for - 1)
        assert ann.game["waiting"] == [2]
    world.wait(1)
    assert (
        "does not wait for Cy, who is away or no longer has a seat. The game ends in a fair split"
        in ann.said()
    )


@pytest.mark.parametrize(("kind", "splits"), [("fair", 1), ("equal", 0)])
def test_only_a_fair_split_goes_ahead_without_somebody_who_was_removed(kind, splits):
    world = World()
    ann, bob = world.seat("Bob", stake="$1")
    ann.do("remove", name="Bob")
    bob.disconnect()
    ann.do("propose", kind=kind)
    world.wait(GRACE if kind == "equal" else 0)
    assert (len(ann.events("split")), len(ann.events("lapsed"))) == (splits, 1 - splits)


@pytest.mark.parametrize("how", ["removed", "absent"])
def test_with_real_dice_the_table_rolls_for_somebody_who_is_gone(how):
    world = World()
    ann, bob = world.seat("Bob", real_dice=True, rules=LONG)
    ann.do("remove", name="Bob") if how == "removed" else bob.disconnect()
    for rolls in (2, 4):
        ann.do("roll", faces="...")
        world.wait(GRACE - 1)  # in which the host can still type what Bob threw
        assert len(ann.events("rolled")) == rolls - (how == "absent")
        world.wait(1)
        assert len(ann.events("rolled")) == rolls


def test_with_every_player_removed_nothing_is_played_before_watchers():
    world = World()
    ann, _ = world.seat("Bob", start=False, stake="$1")
    assert [ann.do("add_bot"), ann.do("move", name="Bot 1", to=0), ann.do("start")] == [None] * 3
    assert [ann.do("remove", name=name) for name in ("Ann", "Bob")] == [None, None]
    world.wait(3600)
    assert ann.events("rolled") == []


def test_a_table_of_bots_alone_plays_on():
    world = World()
    (ann,) = world.seat(start=False)
    assert [ann.do("add_bot"), ann.do("add_bot"), ann.do("remove", name="Ann"), ann.do("start")] == [None] * 4
    assert world.play_out(ann)


@pytest.mark.parametrize("allow", [True, False])
def test_a_claim_reaches_a_locked_table_and_its_answer_is_told(allow):
    world = World()
    ann, bob = world.seat("Bob", locked=True)
    bob.disconnect()
    wiped = world.phone("Bob")
    assert [wiped.connect(claim=name) for name in ("", "Zed", "bob", "bob")] == ["locked"] * 2 + [
        "claimed"
    ] * 2
    assert [(message["type"], message["final"]) for message in wiped.heard[1:3]] == [
        ("error", True),
        ("error", False),
    ]
    assert len(ann.events("claim")) == 1
    assert told_of(ann, ann, "hand_over", device=wiped.device, allow=allow) == (
        "A new device now plays the seat of Bob."
        if allow
        else "The table has not handed over the seat of Bob."
    )
    assert [wiped.connect(claim="bob") for _ in range(2)] == (
        [None, None] if allow else ["refused", "claimed"]
    )


def test_anybody_seated_decides_a_claim_while_the_host_is_away_and_the_table_stays_the_owners():
    world = World()
    ann, bob = world.seat("Bob", locked=True)
    ann.disconnect()
    wiped = world.phone("Ann")
    wiped.connect(claim="Ann")
    assert bob.do("hand_over", device=wiped.device, allow=True) is None
    wiped.connect()
    assert (wiped.names, wiped.table["host"], wiped.table["owner"]) == (["Ann"], wiped.device, ann.device)


def test_a_lost_phone_that_is_still_online_does_not_block_its_hand_over():
    world = World()
    ann, _ = world.seat("Bob", rules=LONG)
    spare = newcomer(world, "Bob", "Bob")
    assert [ann.do("hand_over", device=spare.device, allow=True), ann.do("roll"), spare.do("roll")] == [
        None
    ] * 3


def test_nor_does_the_hosts_once_it_has_had_time_to_refuse():
    world = World()
    _, bob = world.seat("Bob")
    spare = newcomer(world, "Ann", "Ann")
    assert bob.do("hand_over", device=spare.device, allow=True) == "host"
    world.wait(GRACE)
    assert (
        spare.do("hand_over", device=spare.device, allow=True),
        bob.device in bob.table["deciders"][spare.device],
    ) == ("host", True)
    assert (bob.do("hand_over", device=spare.device, allow=True), bob.table["host"]) == (None, spare.device)


@pytest.mark.parametrize("locked", [False, True])
def test_nor_a_lone_hosts_unless_the_table_is_locked(locked):
    world = World()
    (ann,) = world.seat(start=False)
    spare = newcomer(world, "Ann", "Ann")
    ann.do("configure", locked=locked)
    world.wait(GRACE * (UNOPPOSED_GRACES + 1) - 1)
    assert spare.names == []
    world.wait(1)
    assert (spare.table["host"] == spare.device) != locked


def test_when_every_browser_is_wiped_whoever_comes_back_first_gets_the_table_going():
    world = World()
    for phone in world.seat("Bob"):
        phone.disconnect()
    bob, ann = newcomer(world, "Bob", "Bob"), newcomer(world, "Ann", "Ann")
    world.wait(2 * GRACE)
    assert bob.do("hand_over", device=ann.device, allow=True) is None
    world.wait(0)
    assert (bob.names, ann.names, ann.table["host"]) == (["Bob"], ["Ann"], bob.device)


def test_a_host_who_steps_away_gets_the_role_back_whatever_the_stand_in_does():
    world = World()
    ann, bob, _ = world.seat("Bob", "Cy", start=False)
    for passed_to in (None, "Bob", "Cy"):
        ann.disconnect()
        world.wait(GRACE + 2)
        assert bob.table["host"] == bob.device
        assert not passed_to or bob.do("make_host", name=passed_to) is None
        ann.connect()
        world.wait(0)
        assert ann.table["host"] == ann.device


def test_a_name_is_corrected_with_its_standings_at_any_time():
    world = World()
    ann, marta = world.seat("marta", start=False, stake="$1", match=3, **QUICK)
    play(ann, "C")
    assert told_of(marta, ann, "rename", name="marta", to="Marta") == "marta is now called Marta."
    play(ann, "C")
    assert [marta.do("rename", name="Marta", to="Martha"), marta.do("undo"), marta.do("roll", faces=".")] == [
        None
    ] * 3
    ann.do("roll", faces="C")
    world.nodes[0].crash()
    ann.connect()
    assert ann.payments == ["Ann pays Martha $2.00."]
    assert [(row["name"], row["played"], row["match_wins"]) for row in ann.table["standings"]] == [
        ("Martha", 2, 2),
        ("Ann", 2, 0),
    ]


def test_nobody_renames_another_and_no_rename_joins_two_lines():
    world = World()
    ann, bob, cy = world.seat("Bob", "Cy", start=False, stake="$1", **QUICK)
    play(ann, "C", "C")
    assert [bob.do("rename", name="Cy", to="Di"), bob.do("rename", name="Bob", to="CY")] == ["host", "name"]
    assert [cy.do("remove", name="Cy"), cy.do("join", name="Cyrus")] == [None, None]
    play(ann, "C", "C")
    assert [bob.do("rename", name="Bob", to="Cy"), cy.do("rename", name="Cyrus", to="cy")] == ["name", "name"]


def test_a_shared_phone_is_known_by_its_owner_wherever_the_child_sits():
    world = World()
    (ann,) = world.seat(start=False)
    assert [ann.do("join", name="Kid"), ann.do("move", name="Kid", to=0)] == [None, None]
    assert [seat["host"] for seat in ann.table["seats"]] == [False, True]
    tablet = newcomer(world, "Kid", "Kid")
    assert (ann.do("hand_over", device=tablet.device, allow=True), ann.table["host"]) == (None, ann.device)


def test_a_rival_never_agrees_for_a_seat_that_it_has_taken_over_or_has_given_up():
    world = World()
    ann, bob = world.seat("Bob", stake="$1")
    bob.disconnect()
    assert [ann.do("claim", name="Bob"), ann.do("hand_over", device=ann.device, allow=True)] == [None, None]
    assert [ann.do("propose", kind="equal"), ann.do("answer", seat=1, agree=True)] == [None, "turn"]

    ann, bob = World().seat("Bob", start=False, stake="$1")
    assert [ann.do("remove", name="Bob"), ann.do("join", name="Bob"), ann.do("start")] == [None] * 3
    assert [bob.do("claim", name="Bob"), ann.do("remove", name="Bob")] == [None, None]
    assert [ann.do("hand_over", device=bob.device, allow=True), ann.do("propose", kind="equal")] == [
        None,
        None,
    ]
    assert [ann.do("answer", seat=1, agree=True), bob.do("answer", seat=1, agree=True)] == ["turn", None]


def test_a_claim_for_which_there_is_no_seat_is_refused_by_a_table_with_nobody_at_it():
    world = World()
    ann, bob = world.seat("Bob")
    assert [ann.do("remove", name="Bob"), *(ann.do("add_bot") for _ in range(39))] == [None] * 40
    spare = newcomer(world, "Bob", "Bob")
    for phone in (ann, bob):
        phone.disconnect()
    world.wait(2 * GRACE)
    assert (spare.table["claims"], len(spare.events("refused"))) == ({}, 1)


def test_an_old_claim_never_seats_a_twin():
    world = World()
    ann, bob = world.seat("bob", start=False)
    spare = newcomer(world, "bob", "bob")
    assert [bob.do("remove", name="bob"), bob.do("join", name="Bob")] == [None, None]
    assert [ann.do("hand_over", device=spare.device, allow=True), ann.do("start")] == [None, None]
    assert ann.table["setup"]["names"] == ["Ann", "Bob"]
