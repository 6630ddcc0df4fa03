"""Who may do what, and when."""

from tests.support.world import World

LONG = {"chips": 10}


def test_a_resent_or_out_of_turn_command_does_nothing():
    world = World()
    ann, bob = world.seat("Bob", rules=LONG)
    assert bob.do("roll") == "turn"
    assert ann.do("roll", faces="...") == "phase"  # nobody picks their own dice
    moment = ann.moment
    ann.send("roll")
    ann.send("roll")
    assert ann.do("roll", turn=moment) == "stale"
    assert [ann.do("undo"), ann.do("start"), ann.do("clear")] == ["undo", "phase", "phase"]
    assert len(ann.events("rolled")) == 1
    assert world.play_out(ann)
    moment = ann.moment
    assert [ann.do("start", turn=moment), ann.do("start", turn=moment)] == [None, "stale"]
    assert sum(row["wins"] for row in ann.table["standings"]) == 1


def test_nobody_acts_for_anyone_else():
    world = World()
    ann, bob = world.seat("Bob", stake="1", rules=LONG)
    watcher = world.phone("Tv")
    watcher.connect()
    for person in (bob, watcher):
        for kind in ("start", "add_bot", "configure", "delete", "call_off", "clear", "remove", "make_host"):
            assert person.do(kind, name="Ann") == "host"
        assert person.do("move", name="Ann", to=1) == "host"
        assert person.do("hand_over", device=person.device, allow=True) == "host"
        assert person.do("auto_roll", name="Ann", on=True) == "turn"
        assert person.do("answer", seat=0, agree=True) == "turn"
        assert person.do("join", name=" ANN") == "taken"
    assert watcher.do("chat", text="hello") == "chat"
    ann.do("roll")
    assert ann.do("call_off") == "phase"


def test_the_host_cannot_hand_over_the_seat_of_somebody_who_is_there():
    ann, bob = World().seat("Bob", stake="1")
    ann.do("claim", name="Bob")
    assert ann.do("hand_over", device=ann.device, allow=True) == "name"
    assert ann.table["seats"][1]["device"] == bob.device


def test_clients_are_told_who_may_move_and_who_may_undo():
    ann, bob, cy = World().seat("Bob", "Cy", real_dice=True)
    assert (cy.game["movers"], cy.game.get("undoers")) == ([ann.device], None)
    ann.do("roll", faces="...")
    assert (cy.game["movers"], cy.game["undoers"]) == ([bob.device, ann.device], [ann.device])
    assert (cy.do("roll", faces="..."), bob.do("undo")) == ("turn", "turn")
    bob.do("propose", kind="equal")
    assert (cy.game["movers"], bob.do("roll", faces="...")) == ([], "split")


def test_a_guests_requests_are_answered_in_order_and_a_slow_store_holds_up_no_other_guests_question():
    world = World()
    ann, bob = world.seat("Bob")
    ann.heard.clear()
    for person, kind in [(ann, "roll"), (ann, "ping"), (bob, "ping")]:
        person.send(kind)
    assert (ann.heard, bob.heard[-1]) == ([], {"type": "pong"})
    world.settle()
    assert [message["type"] for message in ann.heard] == ["update", "pong"]


def test_a_roll_does_not_wait_for_the_odds():
    world = World()
    ann, _ = world.seat("Bob")
    ann.send("ask", question="odds")
    ann.send("roll")
    world.nodes[0].perform(1)
    world.nodes[0].answer()
    assert (len(ann.events("rolled")), ann.heard[-1]["type"]) == (1, "update")


def test_rules_get_a_round_limit_however_they_become_endless():
    (ann,) = World().seat(start=False, rules={"knockout": True, "die": "no-center"})
    assert ann.table["plan"]["rules"]["round_limit"] is None
    ann.do("configure", rules={"knockout": False})
    assert ann.table["plan"]["rules"]["round_limit"] == 15
