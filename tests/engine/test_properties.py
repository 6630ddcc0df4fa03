import json
import math
import random
import statistics
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from leftrightcenter import Game
from leftrightcenter import events as ev
from leftrightcenter.engine.game import chip_of_each_die, is_unfinished
from tests.support.games import tables
from tests.support.programs import ROOT


def move(game, rng):
    if game.phase == "roll":
        return game.roll("".join(rng.choices(game.rules.die, k=game.dice)))
    return game.take(rng.choice(game.targets)) if game.phase == "wild" else game.throw(rng.randint(1, 6))


@given(tables(), st.integers(), st.sampled_from([0, 1, "roll"]))
def test_chips_are_conserved_and_a_game_has_one_result(table, seed, first):
    (rules, players), rng = table, random.Random(seed)
    game, seen = Game.start(players, rules, first), []
    while not game.over:
        assert not game.winners
        game, events = move(game, rng)
        seen += events
        assert min(*game.chips, game.pot, game.reserve) >= 0
        assert sum(game.chips) + game.pot + game.reserve == game.paid_in + rules.reserve_for(players)
        assert game.phase != "roll" or game.chips[game.turn]
    assert [event for event in seen if isinstance(event, ev.Won | ev.Voided)] == [seen[-1]]
    assert game.winners == game.side(game.winners[0])
    assert sum(game.payout()) == game.paid_in
    assert game.turns == sum(isinstance(event, ev.Rolled | ev.Skipped) for event in seen)


@given(tables(), st.integers())
def test_whoever_is_out_was_told_so_and_stays_out(table, seed):
    (rules, players), rng = table, random.Random(seed)
    game, told = Game.start(players, rules), set()
    while not game.over:
        game, events = move(game, rng)
        told |= {event.seat for event in events if isinstance(event, ev.KnockedOut)}
        assert (set(game.out), any(game.chips[seat] for seat in told)) == (told, False)
    assert rules.puts_out or not told


@given(tables(), st.integers())
def test_each_die_moves_the_chip_that_it_would_move_alone(table, seed):
    (rules, players), rng = table, random.Random(seed)
    game = Game.start(players, rules)
    while not game.over:
        before, (game, (roll, *_)) = game, move(game, rng)
        if isinstance(roll, ev.Rolled):
            chips = chip_of_each_die(roll.faces, roll.transfers)
            assert sum(map(bool, chips)) == sum(transfer.count for transfer in roll.transfers)
            for face, chip in zip(roll.faces, chips, strict=True):
                alone = before.roll(face.ljust(before.dice, "."))[1][0].transfers
                assert (chip,) == alone or (chip is None and face not in "LR")


@given(tables(), st.integers())
def test_the_transfers_alone_lead_to_each_position(table, seed):
    (rules, players), rng = table, random.Random(seed)
    game = Game.start(players, rules)
    while not game.over:
        places = Counter({**dict(enumerate(game.chips)), "pot": game.pot, "reserve": game.reserve})
        game, events = move(game, rng)
        for event in events:
            for transfer in getattr(event, "transfers", ()):
                places.update({transfer.source: -transfer.count, transfer.target: transfer.count})
            if isinstance(event, ev.Restocked):
                places.update(dict.fromkeys(range(players), event.chips))
        assert dict(places) == {**dict(enumerate(game.chips)), "pot": game.pot, "reserve": game.reserve}


@given(tables(), st.integers())
def test_a_roll_that_is_not_unfinished_leaves_the_roller_with_the_count_that_it_tells(table, seed):
    (rules, players), rng = table, random.Random(seed)
    game = Game.start(players, rules)
    while not game.over:
        game, (first, *rest) = move(game, rng)
        if isinstance(first, ev.Rolled) and not is_unfinished(first, rules):
            assert game.phase != "wild"
            assert game.chips[first.seat] == first.chips[first.seat] or ev.Restocked(rules.chips) in rest


def test_three_player_games_agree_with_the_exact_odds():
    exact = json.loads((ROOT / "tests" / "exact-odds.json").read_text())["cases"][1]
    assert (exact["position"], exact["die"]) == ([3, 3, 3], "...LCR")
    rng, games = random.Random(1), []
    for _ in range(12_000):
        game = Game.start(3)
        while not game.over:
            game, _ = move(game, rng)
        games.append(game)
    samples = [
        ([game.winners == (seat,) for game in games], chance) for seat, chance in enumerate(exact["win"])
    ]
    samples += [([getattr(game, name) for game in games], exact[name]) for name in ("turns", "rolls", "pot")]
    for values, expected in samples:
        assert abs(statistics.fmean(values) - expected) < 4 * statistics.stdev(values) / math.sqrt(
            len(values)
        )
