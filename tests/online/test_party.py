"""A large table: its sentences, its clocks, its terms and its debts."""

import csv
from decimal import Decimal

import msgspec

from leftrightcenter import downloads
from leftrightcenter.online.log.load import load
from leftrightcenter.storage.record import final_table, read_record
from leftrightcenter.table.ledger import MOST_MARKS
from tests.support.world import CODE, GRACE, World

GUESTS = [f"Guest {number}" for number in range(2, 41)]


def party(size=40, **settings):
    world = World()
    return world, world.seat(*GUESTS[: size - 1], **settings)


def won_by_last_seat(world, people):
    """With real dice and one chip each, all but the last put theirs in the pot."""
    while people[0].game["phase"] != "over":
        assert people[0].do("roll", faces="." if people[0].game["actor"] == len(people) - 1 else "C") is None
    world.settle()


def cash_game(size=4, **settings):
    world, people = party(size, real_dice=True, rules={"chips": 1}, stake="$3", rotate=False, **settings)
    won_by_last_seat(world, people)
    return world, people


def keys(phone, paid=False):
    return [debt["key"] for debt in phone.table["debts"] if debt.get("paid", False) == paid]


def sheet(world):
    text = world.disk.run(downloads.sheet(world.disk.run(load(CODE)), (",", "."))).decode("utf-8-sig")
    return list(csv.DictReader(text.splitlines()))


def test_the_41st_watches_and_a_game_of_forty_has_a_record(tmp_path):
    world, people = party()
    late = world.phone("Late")
    late.connect()
    assert late.do("join", name="Late") == "full"
    assert world.play_out(people[0])
    (tmp_path / "game").write_bytes(world.disk.run(downloads.record(world.disk.run(load(CODE)), 1)))
    record = read_record(tmp_path / "game")
    assert (record.header.version, len(final_table(record).names)) == (4, 40)


def test_a_run_of_skips_is_one_sentence():
    _, (ann, bob, *_) = party(10, real_dice=True, rules={"chips": 1})
    for faces in ".CCCCCCCC.":
        ann.do("roll", faces=faces)
    marks = [len(phone.heard) for phone in (ann, bob)]
    assert ann.game["upcoming"] == [9]
    ann.do("roll", faces=".")
    assert ann.said(marks[0]).strip().endswith("chip. 8 players have no chips and are skipped.")
    assert bob.said(marks[1]).strip().endswith("You are skipped, and 7 others.")
    assert len(ann.events("skipped")) == 8


def test_the_winner_is_told_first_and_equal_losses_together():
    _, (ann, *_, last) = cash_game(20)
    assert last.said().endswith("You win $57.00. Everybody else loses $3.00.")
    assert ann.said().endswith("Guest 20 wins $57.00. You lose $3.00.")


def test_seats_are_ordered_in_one_pass_or_shuffled_and_that_is_told_once():
    _, (ann, bob, *_) = party(6, start=False, stake="1")

    def order():
        return [seat["name"].removeprefix("Guest ") for seat in bob.table["seats"]]

    assert [bob.do("arrange"), ann.do("arrange", order=[0, 6]), ann.do("arrange", order=[-1])] == [
        "host",
        "players",
        "players",
    ]
    assert (ann.do("arrange", order=[4, 0, 2, 4]), order()) == (None, ["5", "Ann", "3", "2", "4", "6"])
    assert len(bob.events("reseated")) == 1
    firsts = {ann.do("arrange") or order()[0] for _ in range(60)}
    assert firsts == set(order())


def test_a_nudge_reaches_every_node_and_comes_seldom():
    world, (ann, bob, cy) = party(3)
    ann.connect(node=1)
    for wait in (0, 4, 2):
        world.wait(wait)
        assert [bob.do("nudge"), cy.do("nudge")] == [None, None]
    nudges = [message for message in ann.heard if message["type"] == "nudged"]
    assert [(nudge["name"], nudge["phrases"][0]["text"]) for nudge in nudges] == [
        ("Ann", "Guest 2 nudges Ann.")
    ] * 2
    assert ann.do("roll") is None  # the moment has not changed


def test_after_the_grace_time_the_host_rolls_the_very_dice_of_an_idle_guest():
    rolled = []
    for by_host in (False, True):
        world, (ann, bob, cy) = party(3, first="named", starter="Guest 2")
        world.wait(GRACE - 1)
        assert ann.do("roll_for") == "early"
        world.wait(1)
        cy.connect()
        assert (cy.game["waited"], cy.do("roll_for")) == (GRACE, "host")
        assert (ann.do("roll_for") if by_host else bob.do("roll")) is None
        assert (ann.do("roll_for"), "The host rolls for you." in bob.said()) == ("early", by_host)
        rolled.append(bob.events("rolled"))
    assert rolled[0] == rolled[1]


def test_the_timer_is_off_until_it_is_set_and_can_be_lifted_for_a_seat():
    world, (ann, bob, cy) = party(3, rules={"chips": 9})
    world.wait(3600)
    assert (ann.events("rolled"), "timer" in ann.game) == ([], False)
    assert [ann.do("configure", timer=seconds) for seconds in (4, 601, -1, 10)] == ["timer"] * 3 + [None]
    assert (ann.game["timer"], "limit of 10 seconds" in cy.said()) == (10, True)
    assert [cy.do("untimed", name="Guest 2", on=True), bob.do("untimed", name="Guest 2", on=True)] == [
        "host",
        None,
    ]
    world.wait(3600)
    assert [event["seat"] for event in cy.events("rolled")] == [0]
    assert "Time was up, so the table rolled for you." in ann.said()


def test_a_television_is_not_its_owner_being_there_and_respects_the_lock():
    world, (ann, bob) = party(2, first="named", starter="Guest 2")
    screens = [world.phone("TV") for _ in range(3)]
    screens[0].device = bob.device
    for screen in screens:
        screen.hello = msgspec.structs.replace(screen.hello, screen=True)
    assert [screen.connect() for screen in screens[:2]] == [None, None]
    ann.do("configure", locked=True)
    assert [screen.connect() for screen in screens] == [None, None, "locked"]
    bob.disconnect()
    world.wait(GRACE)
    assert ann.events("away")


def test_the_last_winner_starts_or_else_the_start_moves_left():
    world, people = cash_game(first="winner")
    ann = people[0]
    ann.do("configure", stake="")
    starters = []
    for leave in (False, False, True):
        if leave:
            ann.do("start")
            won_by_last_seat(world, people)
            ann.do("remove", name="Guest 4")
        ann.do("start")
        starters.append(ann.table["setup"]["names"][ann.game["actor"]])
        ann.do("call_off")
    # The winner; the left of that, since nobody won; and again the left of whoever began, since the winner has gone.
    assert starters == ["Guest 4", "Ann", "Guest 3"]


def test_a_prize_replaces_the_stake():
    world, people = party(3, start=False, real_dice=True, rules={"chips": 1}, stake="1", first="winner")
    ann, old = people[0], world.phone("Old")
    old.connect()
    assert [ann.do("configure", prize=text) for text in ("x" * 61, "\x1b", " a  $20 gift card ")] == [
        "prize",
        "prize",
        None,
    ]
    assert (ann.table["stake"], old.table["terms"]) == ("", ["The prize: a $20 gift card."])
    ann.do("start")
    ann.do("roll", faces="C")
    assert ann.do("call_off") == "phase"
    won_by_last_seat(world, people)
    assert old.said().endswith("Guest 3 wins the prize: a $20 gift card!")
    assert ann.payments == ann.table["debts"] == []
    ann.do("configure", stake="1")
    assert "prize" not in ann.table["plan"]


def test_the_prize_of_a_match_is_not_won_by_one_game_nor_by_its_download(tmp_path):
    world, people = party(3, real_dice=True, rules={"chips": 1}, prize="cake", match=2, rotate=False)
    won_by_last_seat(world, people)
    assert people[0].events("awarded") == []
    (tmp_path / "game").write_bytes(world.disk.run(downloads.record(world.disk.run(load(CODE)), 1)))
    assert not final_table(read_record(tmp_path / "game")).plan.prize
    people[0].do("start")
    won_by_last_seat(world, people)
    assert [event["winners"] for event in people[0].events("awarded")] == [["Guest 3"]]


def test_a_debt_that_is_paid_is_told_and_not_carried_forward():
    world, (ann, bob, cy, di) = cash_game()
    _, of_bob, of_cy = keys(ann)
    assert [bob.do("mark", keys=[of_bob]), di.do("mark", keys=["other"])] == ["debt", "debt"]
    assert [di.do("mark", keys=[of_bob]), di.do("mark", keys=[of_bob])] == [None, None]
    assert bob.said().count("Guest 4 marks as paid: $3.00 from Guest 2 to Guest 4.") == 1
    cy.connect(node=1)
    ann.do("start")
    assert ann.do("mark", keys=[of_cy]) is None  # in the middle of the next game
    assert cy.payments == ["Ann pays Guest 4 $3.00."]
    won_by_last_seat(world, (ann, bob, cy, di))
    assert sorted(cy.payments) == [
        f"{name} pays Guest 4 ${n}.00." for name, n in (("Ann", 6), ("Guest 2", 3), ("Guest 3", 3))
    ]
    assert cy.table["standings"][0]["net"] == "up $18.00"

    assert di.do("mark", keys=[of_bob], paid=False) is None
    assert "Guest 2 pays Guest 4 $6.00." in cy.payments
    bob.do("rename", name="Guest 2", to="=Bob")
    marks = [
        [row[key] for key in ("game", "player", "paid", "paid to", "marked by")]
        for row in sheet(world)
        if row["paid"]
    ]
    assert marks == [
        ["1", "'=Bob", "3.00", "Guest 4", "Guest 4"],
        ["2", "Guest 3", "3.00", "Guest 4", "Ann"],
        ["2", "'=Bob", "-3.00", "Guest 4", "Guest 4"],
    ]


def test_cash_that_was_paid_for_a_win_that_is_undone_is_owed_back():
    world, (ann, *_) = cash_game()
    ann.do("mark", keys=keys(ann)[:1])
    ann.do("start")
    assert ann.do("undo") is None
    assert ann.payments == ["Guest 4 pays Ann $3.00."]
    assert [row["paid"] for row in sheet(world)] == ["3.00"]


def test_a_table_that_pays_after_every_game_owes_nothing_however_many_marks_it_has_made():
    world, people = cash_game(40)
    ann = people[0]
    for _ in range(3):
        assert people[-1].do("mark", keys=keys(ann)) is None
        assert ann.payments == []
        assert ann.said().endswith("marks as paid: $3.00 from Ann to Guest 40.")
        ann.do("start")
        won_by_last_seat(world, people)
    assert (len(keys(ann, paid=True)), {debt["amount"] for debt in ann.table["debts"]}) == (
        MOST_MARKS,
        {"$3.00"},
    )
    assert sum(Decimal(row["paid"] or 0) for row in sheet(world)) == 3 * 39 * 3
    assert world.disk.run(load(CODE)).table.ledger == world.nodes[0].room.journal.table.ledger


def test_taking_back_an_earlier_mark_spoils_no_download_and_no_two_debts_share_a_key():
    world, people = cash_game(2)
    ann = people[0]
    (first,) = keys(ann)
    ann.do("mark", keys=[first])
    ann.do("start")
    won_by_last_seat(world, people)
    ann.do("mark", keys=keys(ann))
    ann.do("start")
    ann.do("mark", keys=[first], paid=False)
    assert (len(keys(ann)), len(keys(ann, paid=True)), keys(ann) != keys(ann, paid=True)) == (1, 1, True)
    ann.do("mark", keys=keys(ann, paid=True))  # as if it were sent again
    assert ann.payments == ["Ann pays Guest 2 $3.00."]
    ann.do("call_off")
    ann.do("start")
    assert world.disk.run(downloads.record(world.disk.run(load(CODE)), 3)).count(b"\n") == 3
    assert [row["paid"] for row in sheet(world) if row["paid"]] == ["3.00", "3.00", "-3.00"]


def test_a_phone_that_replaces_a_shared_one_can_still_offer_a_split():
    world = World()
    ann, bob = world.seat("Bob", start=False, stake="1")
    bob.do("join", name="Cy")
    ann.do("start")
    bob.disconnect()
    spare = world.phone("Bob")
    spare.connect()
    for name in ("Bob", "Cy"):
        spare.do("claim", name=name)
        ann.do("hand_over", device=spare.device, allow=True)
    assert (spare.do("propose", kind="equal"), spare.game["voices"][1:]) == (None, [spare.device] * 2)


def test_a_crowd_that_has_to_answer_an_offer_is_counted_and_a_few_are_named():
    _, (host, *guests) = party(9)
    host.do("propose", kind="equal")
    assert host.game["prompt"][0]["text"] == "Waiting for 8 answers to the offer."
    guests[0].do("answer", seat=1, agree=True)
    assert guests[1].name in host.game["prompt"][0]["text"]
