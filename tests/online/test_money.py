"""Splits, debts and the CSV stay true through renames and clearings, and an arrival stays small."""

import csv
import io
import json

import pytest

from leftrightcenter import GameError, downloads
from leftrightcenter.engine.prospects import OutlookOf
from leftrightcenter.online.commands import seats, settings
from leftrightcenter.online.log.load import load
from tests.support.world import CODE, World


def table(*guests, stake="$1"):
    world = World()
    return world, *world.seat(*guests, start=False, stake=stake, real_dice=True, rules={"chips": 1})


def play(host):
    """Everybody loses their chip to the pot, so the last in turn order wins."""
    assert host.do("configure", first="named", starter=host.table["seats"][0]["name"]) is None
    assert host.do("start") is None
    while host.game["phase"] != "over":
        assert host.do("roll", faces="C") is None


def download(world, task, *arguments):
    return world.disk.run(task(world.disk.run(load(CODE)), *arguments)).decode("utf-8-sig")


def totals(world):
    rows = csv.DictReader(io.StringIO(download(world, downloads.sheet, (",", "."))))
    return [(row["game"], row["player"], row["total net"]) for row in rows if row["won"]]


def keys(phone):
    return [debt["key"] for debt in phone.table["debts"] if not debt.get("paid")]


@pytest.mark.parametrize("play_on", [False, True])
def test_a_name_taken_after_a_clearing_merges_nobody(play_on):
    world, ann, bob, _ = table("Bob", "Cy")
    play(ann)
    ann.do("remove", name="Cy")
    play(ann)
    before = totals(world)
    assert [ann.do("clear"), bob.do("rename", name="Bob", to="Cy")] == [None, None]
    if play_on:
        play(ann)
    assert totals(world)[:5] == before
    assert before[2::2] == [("1", "Cy", "2.00"), ("2", "Bob", "0.00")]


def test_a_name_that_was_only_passed_through_takes_nobodys_games():
    world, ann, bob, cy = table("Bob", "Cy")
    play(ann)
    before = totals(world)
    assert [cy.do("remove", name="Cy"), bob.do("remove", name="Bob"), ann.do("clear")] == [None] * 3
    assert bob.do("join", name="Ed") is None
    play(ann)
    assert [bob.do("rename", name="Ed", to="Cy"), bob.do("rename", name="Cy", to="Dee")] == [None, None]
    assert totals(world) == [*before, ("2", "Ann", "-1.00"), ("2", "Dee", "1.00")]


@pytest.mark.parametrize("stored_by", ["1.1", "now"])
def test_a_player_stays_one_person_through_any_number_of_renames(stored_by):
    world, ann, bob = table("Bob")
    play(ann)
    for number in range(210):
        if number % 70 == 0:
            play(ann)
        assert ann.do("rename", name=bob.names[0], to=f"Bob {number}") is None
    if stored_by == "1.1":
        world.disk.games = [
            type(game)(game.number, game.first_seq, game.last_seq, without_renames(game.result))
            for game in world.disk.games
        ]
    assert totals(world)[1::2] == [(str(n), "Bob 209", f"{n}.00") for n in range(1, 5)]


def without_renames(result):
    return json.dumps({key: value for key, value in json.loads(result).items() if key != "renames"}).encode()


@pytest.mark.parametrize("separators", [(",", "."), (";", ",")])
@pytest.mark.parametrize("name", ["a;=1+1", "a,=1+1", 'a; "=1+1"', "a,@SUM(1)", "a;-1+2"])
def test_a_name_is_no_formula_with_either_delimiter(name, separators):
    world, ann, _ = table(name)
    play(ann)
    text = download(world, downloads.sheet, separators).replace("-1.00", "").replace("-1,00", "")
    for delimiter in ",;":
        cells = [cell.strip(' "') for line in text.splitlines() for cell in line.split(delimiter)]
        assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_a_mark_that_is_sent_again_after_a_clearing_pays_nothing():
    world, ann, bob = table("Bob")
    play(ann)
    old = keys(bob)
    assert [bob.do("mark", keys=old), ann.do("clear")] == [None, None]
    play(ann)
    fresh = keys(bob)
    world.nodes[0].crash()
    bob.connect()
    assert (bob.do("mark", keys=old), keys(bob)) == ("debt", fresh)


def test_an_arrival_stays_small_however_much_was_marked():
    _, ann, bob = table("Bob")
    for number in range(38):
        ann.do("join", name=f"Guest {number}")
    bob.disconnect()
    for _ in range(3):
        play(ann)
        ann.do("mark", keys=keys(ann))
    latest = [debt["key"] for debt in ann.table["debts"] if not debt.get("earlier")]
    for tick in range(20):
        assert ann.do("mark", keys=latest, paid=tick % 2 == 1) is None
    bob.connect()
    lines = [line for line in bob.heard[-1]["lines"] if line["event"].get("kind") in ("paid", "unpaid")]
    assert len(lines) == 23
    assert max(len(json.dumps(line)) for line in lines) < 500, "with all 39 debts, each is over 7,000"
    assert "Ann marks as paid: $1.00 from Bob to Guest 37." in bob.said(len(bob.heard) - 1)
    assert "You lost $1.00 in game 1." in bob.said(len(bob.heard) - 1)
    assert {
        len(line["phrases"][0]["you"])
        for line in bob.lines.values()
        if line.get("news") and line["event"]["type"] == "settled"
    } == {1}


def test_chat_between_games_does_not_resend_the_table():
    _, ann, bob = table("Bob")
    for _ in range(2):
        ann.do("chat", text="Hello")
        assert "table" not in bob.heard[-1]
        play(ann)


def test_the_standings_hold_no_more_names_than_is_stated(monkeypatch):
    monkeypatch.setattr(seats, "MAX_STANDINGS", 4)
    _, ann, _ = table("Bob")
    play(ann)
    ann.do("remove", name="Bob")
    assert [ann.do("join", name=name) for name in ("Cy", "Di", "Ed", "Bob")] == [None, None, "full", None]
    play(ann)
    assert len(ann.table["standings"]) == 4


def test_the_kinds_of_stake_are_capped(monkeypatch):
    monkeypatch.setattr(settings, "MAX_STAKE_KINDS", 2)
    _, ann, bob = table("Bob")
    play(ann)
    assert [ann.do("configure", stake="sweets"), bob.agree(), ann.do("start")] == [None] * 3
    assert [ann.do("configure", stake=stake) for stake in ("€1", "$2", "3 sweets")] == ["full", None, None]
    assert [ann.do("roll", faces="C"), ann.do("clear"), ann.do("configure", stake="€1")] == [None] * 3


def test_an_estimated_split_says_how_far_it_may_be_off_and_agrees_with_the_odds():
    world, ann, bob = table("Bob")
    world.disk.odds_error, effects_asked = 0.005, []
    world.on_effect = lambda _, effect: effects_asked.append(effect)
    assert [ann.do("start"), ann.do("ask", question="odds"), ann.do("ask", question="split")] == [None] * 3
    said = "Each amount is an estimate, and may be off by up to $0.03."
    assert said in ann.heard[-1]["phrases"][1]["text"]
    assert (ann.do("propose", kind="fair"), bob.game["margin"]) == (None, said)
    assert len({effect for effect in effects_asked if isinstance(effect, OutlookOf)}) == 1
    bob.do("answer", seat=1, agree=True)
    world.nodes[0].crash()
    bob.connect()
    assert bob.table["result"]["headline"][1]["text"] == said
    assert json.loads(download(world, downloads.record, 1).splitlines()[2])["margin"] == 3


def test_a_split_names_a_failure_that_is_not_the_positions():
    world, ann, _ = table("Bob")
    ann.do("start")
    perform, failure = world.disk.perform, GameError("odds-off", "The odds were switched off.")
    world.disk.perform = lambda effect: failure if isinstance(effect, OutlookOf) else perform(effect)
    ann.do("ask", question="split")
    assert ann.heard[-1]["phrases"][1]["text"] == "The odds were switched off."
    assert [ann.do("propose", kind=kind) for kind in ("fair", "equal")] == ["odds-off", None]
