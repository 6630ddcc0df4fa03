"""An evening's beginning, its finish, settling up, and the memory of it."""

import csv
import io
import re

import pytest
from msgspec.structs import replace

from leftrightcenter import downloads
from leftrightcenter.online.log.load import load
from tests.released.test_tables import restore
from tests.support.released import V1_2, steps_in, verified
from tests.support.world import CODE, World, throw

HOUR, YEAR = 3600, 365 * 24 * 3600
FAMILY = ["Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou", "Mia"]


def family(*guests, **settings):
    return World().seat(
        *guests, start=False, **{"real_dice": True, "stake": "$1", "rotate": False} | settings
    )


def win(phones, *winners):
    for winner in winners:
        for phone in phones:
            phone.agree()
        assert phones[0].do("start") is None
        assert phones[0].do("declare", seat=phones[0].table["setup"]["names"].index(winner)) is None


def come_back(phones, seconds):
    phones[0].world.slept += seconds
    phones[0].world.nodes[0].crash()
    for phone in phones:
        phone.connect()
    phones[0].world.wait(0)


def ranks(evening):
    return [(" ".join(rank["names"]), rank["wins"], rank["net"]) for rank in evening["ranks"]]


def recalled(phone, **fields):
    assert phone.do("recall", **fields) is None
    return phone.heard[-1]


def sheet(world):
    text = world.disk.run(downloads.sheet(world.disk.run(load(CODE)), (",", "."))).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def keys_of(phone, payer):
    return [debt["key"] for debt in phone.table["debts"] if debt["payer"] == payer and not debt.get("paid")]


def test_thirteen_play_three_games_finish_settle_and_come_back_a_year_later():
    ann, ben, cy, *_, mia = phones = family(*FAMILY)
    win(phones, "Ben")
    winnings = ann.table["result"]["winnings"]
    assert (winnings["phrase"]["text"], winnings["buy_in"]) == (
        "Ben takes $39.00",
        "Each player paid in $3.00.",
    )
    assert winnings["headline"][0]["text"] == "Ben wins the game!"
    win(phones, "Cy", "Ben")
    assert (ben.do("finish"), ann.do("finish")) == ("host", None)
    assert (mia.table["standings"], mia.table["carried"], mia.table["dues"]["Ben"]) == (
        [],
        "",
        {"gets": "$69.00"},
    )
    assert mia.table["evening"]["podium"] == [
        "First place: Ben (2 wins, up $69.00).",
        "Second place: Cy (1 win, up $30.00).",
    ]
    assert ranks(mia.table["evening"])[2] == (" ".join(["Ann", *FAMILY[2:]]), 0, "down $9.00")

    assert ann.do("cover", name="Ann", keys=keys_of(ann, "Mia")) is None
    assert cy.do("bank", name="Cy") is None
    others = [f"{name} pays Cy $9.00." for name in FAMILY[2:-1]]
    assert ann.payments == ["Cy pays Ben $69.00.", "Ann pays Cy $18.00.", *others]
    assert cy.do("mark", keys=[key for name in ("Ann", *FAMILY[3:]) for key in keys_of(cy, name)]) is None
    assert ben.do("mark", keys=keys_of(ben, "Cy")) is None

    come_back(phones, YEAR)
    assert " ".join(phrase["text"] for phrase in mia.table["evening"]["greeting"]) == (
        "Welcome back! You last played on December 25, 2026. First place: Ben (2 wins, up $69.00). "
        "Still to be paid: $9.00 from Di to Cy."
    )
    assert ann.do("start") == "players"
    win(phones, "Mia")
    assert (mia.table["evening"]["date"], mia.table["banker"]) == ("2027-12-25", "")
    assert [(row["name"], row["played"], row["net"]) for row in mia.table["standings"][:2]] == [
        ("Mia", 1, "up $36.00"),
        ("Ann", 1, "down $3.00"),
    ]
    assert [(row["name"], row["wins"], row["net"]) for row in mia.table["all_time"][:4]] == [
        ("Ben", 2, "up $66.00"),
        ("Cy", 1, "up $27.00"),
        ("Mia", 1, "up $27.00"),
        ("Ann", 0, "down $12.00"),
    ]
    assert {"Di pays Mia $12.00.", "Ann pays Mia $3.00."} < set(mia.payments)
    assert (mia.table["dues"]["Di"], "earlier evenings" in mia.table["carried"]) == ({"pays": "$12.00"}, True)
    (past,) = recalled(mia)["evenings"]
    assert (past["date"], past["games"], ranks(past)[0]) == ("2026-12-25", 3, ("Ben", 2, "up $69.00"))
    dates = {(row["game"], row["date"], row["evening"]) for row in sheet(ann.world)}
    assert dates == {(game, "2026-12-25", "1") for game in "123"} | {("4", "2027-12-25", "2")}


def test_a_finish_destroys_nothing_and_can_be_taken_back_until_the_next_game():
    ann, ben = phones = family("Ben", match=3)
    assert ann.do("finish") == "phase"
    win(phones, "Ben")
    before, moment = (ann.table, ann.game), ann.moment
    assert (ann.do("finish"), ann.do("finish", turn=moment), ann.do("finish")) == (None, "stale", None)
    assert [seat["next_game"] for seat in ann.table["seats"]] == ["undecided"] * 2
    assert (ann.table["debts"], ann.game.get("undoers"), ann.do("undo")) == (before[0]["debts"], None, "undo")
    assert ann.do("finish", on=False) is None
    assert (ann.table, ann.game) == before

    assert ann.do("finish") is None
    win(phones, "Ben")
    assert ann.do("finish", on=False) is None
    assert [(row["wins"], row["match_wins"]) for row in ben.table["standings"]] == [(1, 2), (0, 0)]
    assert ann.do("start") is None
    assert ann.do("finish") == "phase"


@pytest.mark.parametrize(
    ("match", "pause", "games"),
    [
        (None, 8 * HOUR - 1, 2),
        (None, 8 * HOUR, 1),
        (3, 48 * HOUR - 1, 2),
        (3, 48 * HOUR, 1),
        (1, 8 * HOUR, 1),
    ],
)
def test_an_evening_ends_by_itself_after_a_long_pause_since_its_last_game_ended(match, pause, games):
    ann, _ = phones = family("Ben", stake="", match=match)
    assert ann.do("start") is None
    ann.world.slept += 20 * HOUR
    assert ann.do("declare", seat=0) is None
    come_back(phones, pause)
    assert (ann.table["evening"]["past"], len(ann.table["standings"])) == (games == 1, 2)
    win(phones, "Ben")
    assert ann.table["evening"]["games"] == games


@pytest.mark.parametrize(
    ("offset", "date"), [(0, "2026-12-25"), (5 * 60, "2026-12-26"), (-8 * 60, "2026-12-25")]
)
def test_the_date_is_the_hosts_own_when_the_evening_began(offset, date):
    ann, _ = phones = family("Ben", stake="")
    ann.hello = replace(ann.hello, utc_offset=offset)
    ann.connect()
    win(phones, "Ben")
    come_back(phones, 7 * HOUR)
    win(phones, "Ben")
    assert ann.table["evening"]["date"] == date


def test_the_awards_are_true_of_the_rolls_that_stood_and_mention_those_who_won_nothing():
    ann, _, _, di = family("Ben", "Cy", "Di", stake="", rules={"chips": 1})
    assert ann.do("start") is None
    throw(ann, "L", "LL")
    assert ann.do("undo") is None
    throw(ann, "CC", ".", "L", ".", "C")  # Ann waits for three rolls, until Di brings her back.
    assert ann.do("rename", name="Cy", to="Cyd") is None
    assert ann.do("finish") is None
    assert [award["text"] for award in di.table["evening"]["awards"]] == [
        "Most chips given to the neighbors (1): Ann and Di.",
        "Most chips put in the pot (2): Ben.",
        "Most dots rolled (1): Ann and Cyd.",
    ]
    assert ann.world.nodes[0].room.journal.table.ledger.evening.feats["comeback"] == {"Ann": 3}


def test_everybody_is_on_the_podium_has_an_award_or_is_mentioned():
    ann, *_ = World().seat(*FAMILY, rules={"chips": 1})
    assert ann.world.play_out(ann)
    assert ann.do("finish") is None
    evening = ann.table["evening"]
    said = " ".join([*evening["podium"], *(part["text"] for part in evening["awards"] + evening["mention"])])
    assert (len(evening["awards"]), [name for name in ("Ann", *FAMILY) if name not in said]) == (3, [])


def test_only_a_player_can_offer_their_own_money_and_either_side_can_end_that():
    ann, ben, cy, di = phones = family("Ben", "Cy", "Di")
    win(phones, "Di")
    assert (ben.do("join", name="Sock"), ben.do("cover", name="Sock", keys=keys_of(ben, "Ben"))) == (
        None,
        "debt",
    )
    assert ann.do("cover", name="Ben", keys=keys_of(ann, "Cy")) == ann.do("bank", name="Ben") == "turn"
    assert ben.do("cover", name="Ben", keys=keys_of(ben, "Ben")) == "debt"
    keys = keys_of(ben, "Cy")
    assert (ben.do("cover", name="Ben", keys=keys), ben.do("cover", name="Ben", keys=keys)) == (None, "debt")
    assert di.payments == ["Ann pays Di $3.00.", "Ben pays Di $6.00."]
    assert "Ben pays for Cy: $3.00." in di.said()
    offer = [debt["key"] for debt in di.table["debts"] if debt.get("cover")]
    assert (di.do("mark", keys=offer, paid=False), cy.do("mark", keys=offer, paid=False)) == ("debt", None)
    assert len(di.payments) == 3

    assert (ben.do("bank", name="Ben"), cy.do("bank", name="Cy")) == (None, "debt")
    assert (
        cy.do("cover", name="Cy", keys=keys_of(cy, "Ben")) == "debt"
    )  # Most of that is other people's money.
    assert (cy.do("bank", name="Ben", on=False), ann.do("bank", name="Ben", on=False)) == ("turn", None)
    assert di.payments == [f"{name} pays Di $3.00." for name in ("Ann", "Ben", "Cy")]


def test_an_offer_to_pay_for_a_loss_goes_when_the_loss_is_undone():
    ann, ben, _ = phones = family("Ben", "Cy")
    win(phones, "Ann")
    assert (ben.do("cover", name="Ben", keys=keys_of(ben, "Cy")), ann.do("undo")) == (None, None)
    assert (ann.table["debts"], "Ben no longer pays for Cy: $3.00." in ann.said()) == ([], True)


def test_an_arrival_gets_the_news_of_earlier_evenings_only_if_it_has_missed_them():
    ann, ben, cy = phones = family("Ben", "Cy")
    win(phones, "Ben")
    cy.disconnect()
    assert (ann.do("chat", text="Good night"), ann.do("mark", keys=keys_of(ann, "Cy"))) == (None, None)
    for _ in range(2):
        assert ann.do("finish") is None
        win([ann, ben], "Ben")
    newcomer = ann.world.phone("Di")
    assert (cy.connect(), newcomer.connect()) == (None, None)
    assert [len(phone.events(kind)) for phone in (cy, newcomer) for kind in ("settled", "paid", "chat")] == [
        3,
        1,
        1,
        1,
        0,
        1,
    ]
    assert [debt for debt in ann.table["debts"] if debt.get("paid")] == []
    assert "Cy" not in " ".join(ann.payments)


def test_past_evenings_come_in_pages_under_todays_names_until_they_are_cleared():
    ann, ben = phones = family("Ben", stake="")
    for _ in range(22):
        win(phones, "Ben")
        come_back(phones, 24 * HOUR)
    assert (ann.do("start"), ann.do("call_off"), ben.do("rename", name="Ben", to="Benny")) == (None,) * 3
    first, second = recalled(ben), recalled(ben, skip=20)
    assert (first["more"], first["evenings"][0]["date"], second["more"]) == (True, "2027-01-15", False)
    assert [(one["date"], ranks(one)[0][0]) for one in second["evenings"]] == [
        ("2026-12-26", "Benny"),
        ("2026-12-25", "Benny"),
    ]
    assert (ann.do("clear"), recalled(ben)["evenings"], ben.table["all_time"]) == (None, [], [])


def test_the_games_of_an_earlier_release_are_one_evening_with_no_date():
    stored = next(one for one in V1_2.captured("tables") if one["shown"]["table"]["standings"])
    world, host = restore(stored)
    host.connect()
    assert (host.table["evening"]["date"], host.table["evening"]["title"]) == ("", "Earlier games")
    assert (host.names or host.do("join", name="Zed") is None) and world.play_out(host)
    games = host.table["evening"]["games"]
    assert (host.do("finish"), host.do("configure", stake=""), host.do("start")) == (None,) * 3
    assert world.play_out(host)
    assert host.table["evening"]["date"] == "2026-12-25"
    assert [(one["date"], one["games"]) for one in recalled(host)["evenings"]] == [("", games)]


@pytest.mark.parametrize(
    ("settings", "nets"),
    [
        ({}, [-300, 1500, -300, -300, -300, -300]),
        ({"variation": "reserve", "rules": {"round_limit": None}}, [-300, 1500, -300, -300, -300, -300]),
        ({"variation": "teams"}, [-300, 300] * 3),
        *(({"rules": rules}, None) for rules in ({"rolloff": True}, {"dot_out": True}, {"round_limit": 3})),
        ({"real_dice": False}, None),
    ],
)
def test_the_host_can_name_the_winner_where_that_settles_the_game(settings, nets):
    ann, ben, *_ = family(*FAMILY[:5], **settings)
    assert (ann.do("start"), ben.do("declare", seat=1)) == (None, "host")
    assert (ann.table["setup"]["declarable"], ann.do("declare", seat=1)) == (
        bool(nets),
        None if nets else "phase",
    )
    assert [event["net"] for event in ann.events("settled")] == [nets] * bool(nets)


def test_a_named_win_can_be_undone_and_its_record_says_that_the_rolls_were_not_kept(tmp_path):
    ann, ben, _ = family("Ben", "Cy", rules={"knockout": True})
    assert ann.do("start") is None
    throw(ann, "CCC")
    assert ann.do("declare", seat=0) == ann.do("declare", seat=-1) == ann.do("declare", seat=3) == "target"
    assert (ann.do("declare", seat=1), ann.do("start"), ben.do("undo"), ann.do("undo")) == (
        None,
        None,
        "turn",
        None,
    )
    assert "The win is taken back" in ben.said()
    assert (ann.game["chips"], ann.payments, ann.do("declare", seat=2)) == ([0, 3, 3], [], None)
    record = ann.world.disk.run(downloads.record(ann.world.disk.run(load(CODE)), 1)).decode()
    assert steps_in(record)[-1] == {"n": 5, "type": "declare", "seat": 2, "chips": [0, 0, 9], "pot": 0}
    (tmp_path / "game").write_text(record, "utf-8")
    assert verified(tmp_path / "game") == [ann.table["setup"]["fingerprint"]]


def test_the_table_rolls_for_nobody_while_real_dice_are_thrown_without_it():
    ann, ben = family("Ben", first="named", starter="Ben")
    assert ann.do("start") is None
    ben.disconnect()
    ann.world.wait(HOUR)
    assert (ann.events("rolled"), ann.do("declare", seat=1)) == ([], None)


def test_a_seat_that_was_taken_up_cannot_be_made_to_pay():
    ann, ben, cy, di = phones = family("Ben", "Cy", "Di")
    win(phones, "Di")
    assert (di.do("remove", name="Di"), ben.do("join", name="Di")) == (None, None)
    assert ben.do("cover", name="Di", keys=keys_of(ben, "Cy")) == ben.do("bank", name="Di") == "debt"
    win([ann, ben, cy], "Ann")
    assert ben.do("cover", name="Di", keys=keys_of(ben, "Ben")) == "debt"


def test_a_parent_pays_for_a_child_on_the_same_phone():
    ann, ben = phones = family("Ben")
    assert ben.do("join", name="Mia") is None
    win(phones, "Ann")
    assert (ben.do("cover", name="Ben", keys=keys_of(ben, "Mia")), ann.payments) == (
        None,
        ["Ben pays Ann $6.00."],
    )


def test_offers_that_build_on_each_other_are_cancelled_from_the_last():
    ann, ben, _, di = phones = family("Ben", "Cy", "Di")
    win(phones, "Di")
    assert ben.do("cover", name="Ben", keys=keys_of(ben, "Cy")) is None
    assert ann.do("cover", name="Ann", keys=keys_of(ann, "Ben")) is None
    offers = {debt["payer"]: [debt["key"]] for debt in di.table["debts"] if debt.get("cover")}
    assert [ben.do("mark", keys=offers[name], paid=False) for name in ("Cy", "Ben", "Cy")] == [
        "debt",
        None,
        None,
    ]
    assert di.payments == [f"{name} pays Di $3.00." for name in ("Ann", "Ben", "Cy")]


def test_a_banker_stays_through_a_rename_and_goes_with_the_seat():
    ann, ben, _ = phones = family("Ben", "Cy")
    win(phones, "Ann")
    assert (ben.do("bank", name="Ben"), ben.do("rename", name="Ben", to="Benny")) == (None, None)
    assert (ann.table["banker"], ben.do("remove", name="Benny"), ann.table["banker"]) == ("Benny", None, "")


def test_with_two_kinds_of_stake_the_podium_goes_by_wins_alone():
    ann, *_ = phones = family("Ben", "Cy", stake="$5")
    win(phones, "Ann")
    assert ann.do("configure", stake="sweets") is None
    win(phones, "Ben")
    assert (ann.do("finish"), ann.table["evening"]["podium"]) == (
        None,
        ["First place: Ann and Ben (1 win each)."],
    )


def test_calling_off_a_game_that_was_left_open_does_not_carry_its_evening_on():
    ann, _ = phones = family("Ben")
    win(phones, "Ben")
    assert ann.do("start") is None
    come_back(phones, YEAR)
    assert (ann.do("call_off"), ann.table["evening"]["past"]) == (None, True)
    win(phones, "Ben")
    assert (ann.table["evening"]["date"], ann.table["evening"]["games"]) == ("2027-12-25", 1)


def test_a_table_whose_games_have_no_time_greets_its_players_and_invents_no_date():
    ann, _ = phones = family("Ben")
    win(phones, "Ben")
    log = ann.world.disk.log
    log[:] = [re.sub(rb',"at":\d+|,\{"type":"open","day":\d+\}', b"", entry) for entry in log]
    come_back(phones, 0)
    assert [phrase["text"] for phrase in ann.table["evening"]["greeting"]] == [
        "Welcome back!",
        "First place: Ben (1 win, up $3.00).",
        "Still to be paid: $3.00 from Ann to Ben.",
    ]
    assert (ann.do("finish"), ann.table["evening"]["greeting"]) == (None, [])
    come_back(phones, YEAR)
    assert ann.table["evening"]["past"]
