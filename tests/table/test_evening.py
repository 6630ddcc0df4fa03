from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from leftrightcenter import GameError, Rules
from leftrightcenter.engine.prospects import Outlook
from leftrightcenter.table import steps
from leftrightcenter.table.dealer import auto_move
from leftrightcenter.table.dice import seeded_dice
from leftrightcenter.table.money import Stake, Unit, payments, round_shares
from leftrightcenter.table.steps import Answer, Player, Propose, Roll, Undo
from leftrightcenter.table.table import positions, proposal
from tests.support.games import after, opened, played, tables

USD = Unit("USD", 2, money=True)
DOLLAR = Stake(100, USD)
SWEET = Stake(1, Unit("sweets"))


@given(st.data())
def test_the_ledger_sums_to_zero_over_any_evening(data):
    table = None
    for number in range(data.draw(st.integers(1, 4))):
        rules, players = data.draw(tables())
        names = data.draw(st.permutations("ABCDEFGHIJK"))[:players]
        stake = Stake(data.draw(st.integers(1, 333)), data.draw(st.sampled_from([USD, SWEET.unit])))
        dice = seeded_dice(str(data.draw(st.integers())), number)
        table = opened(names, table, dice, rules=rules, stake=stake)
        for _ in range(data.draw(st.integers(0, 30))):
            table = table if table.over else after(table, auto_move(table, dice))
        kind = data.draw(st.sampled_from([None, "equal", "fair"]))
        if kind and table.game.phase in ("roll", "wild"):
            weights = data.draw(st.lists(st.floats(0.01, 9), min_size=players, max_size=players))
            table = after(table, proposal(table, 0, kind, Outlook((), weights, True, 0)))
            table = after(table, *(Answer(seat, True) for seat in table.waiting))
        table, _ = played(table, dice)
        assert sum(table.result.net) == 0
        assert min(table.result.net) >= -stake.amount * table.game.paid_in // players
        for account in table.ledger.accounts:
            left = dict(account.net)
            assert len(payments(left, account.unit)) < len(left)
            for payment in payments(account.net, account.unit):
                assert payment.amount > 0
                left[payment.payer] += payment.amount
                left[payment.payee] -= payment.amount
            assert not any(left.values())
        assert table.ledger.games == number + 1


def test_rounding_is_by_largest_remainder_then_earliest_seat():
    assert round_shares([Fraction(n, 4) for n in (1, 2, 2, 3)]) == [0, 1, 0, 1]


def test_fresh_stacks_are_paid_for():
    table = opened("AB", rules=Rules(chips=1, dot_out=True), stake=DOLLAR)
    table = after(table, Roll(0, "C"), Roll(1, "C"), Roll(0, "C"), Roll(1, "."))
    assert table.ledger.net(USD) == {"A": -200, "B": 200}


def test_a_match_is_played_out_with_the_start_moving_left_and_ties_shared():
    table, starters = None, []
    for _ in range(2):
        table = opened("AB", table, rules=Rules(chips=1), match=2)
        starters.append(table.game.first)
        table = after(table, Roll(table.game.first, "C"))
    assert (starters, table.ledger.match.leaders) == ([0, 1], ("A", "B"))
    assert opened("AB", table, match=2).ledger.match.played == 0


def test_the_start_passes_on_when_seats_change_or_the_starter_leaves():
    table, _ = played(opened("ABC"))
    assert opened("CAB", table).game.first == 2
    assert opened("DCB", table).game.first == 2
    assert opened("ABC", table, rotate=False).game.first == 0


def test_a_split_takes_every_persons_consent_and_stops_play_meanwhile():
    table = after(
        opened(["A", "B", "C", Player("Bot", True)], stake=DOLLAR), Roll(0, "LCC"), Propose(1, "equal")
    )
    assert table.waiting == (0, 2)
    with pytest.raises(GameError, match="waits"):
        after(table, Roll(1, "..."))
    table = after(table, Answer(0, True))
    assert not table.over
    assert after(table, Answer(2, False), Roll(1, "...")).ledger.games == 0
    assert after(table, Answer(2, True)).result.net == (-250, 150, 50, 50)


def test_undo_takes_back_a_typed_roll_with_the_bots_moves_the_result_and_the_next_game():
    start = opened(["A", Player("Bot", True)], rules=Rules(chips=1), real_dice=True, stake=SWEET)
    table = after(start, Roll(0, "."), Roll(1, "C"))
    assert table.ledger.net(SWEET.unit) == {"A": 1, "Bot": -1}
    assert after(opened("AB", table, real_dice=True), Undo()) == replace(start, undone=True)
    with pytest.raises(GameError, match="no roll"):
        after(start, Undo())


def test_the_games_own_dice_cannot_be_undone_or_rolled_out_of_turn():
    with pytest.raises(GameError, match="no roll"):
        after(opened(), Roll(0, "..."), Undo())
    with pytest.raises(GameError, match="another player"):
        after(opened(), Roll(1, "..."))


def test_calling_off_and_clearing():
    table = after(opened(stake=DOLLAR), Roll(0, "LLL"), steps.CallOff())
    assert (table.over, table.ledger.games) == (True, 0)
    assert after(played(opened())[0], steps.Clear()).ledger.wins == {}


def test_an_agreed_split_is_final_and_leaves_the_chances_open():
    start = opened("AB", real_dice=True)
    history = [start.setup, Roll(0, "C.."), Propose(0, "equal"), Answer(1, True)]
    with pytest.raises(GameError, match="no roll"):
        after(start, *history[1:], Undo())
    assert [(game.chips, game.over) for game in positions(history)] == [((3, 3), False), ((2, 3), False)]


def test_a_game_that_is_won_cannot_be_split_during_its_roll_off():
    with pytest.raises(GameError, match="won already"):
        after(opened("AB", rules=Rules(chips=1, rolloff=True)), Roll(0, "C"), Propose(0, "equal"))
