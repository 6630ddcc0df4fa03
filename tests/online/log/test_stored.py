"""Loads and downloads: of long games, of cleared standings, and of damaged tables."""

import pytest
from msgspec.structs import replace

from leftrightcenter import GameError, downloads
from leftrightcenter.online import effects
from leftrightcenter.online.log.damage import Damage
from leftrightcenter.online.log.journal import Journal, steps_of
from leftrightcenter.online.log.load import READ_AT_ONCE, REPLAY_AT_ONCE, Unplayable, load
from leftrightcenter.storage.record import encode_record
from tests.support.world import CODE, World


class Evening:
    """Ann plays both seats for $1, and whoever starts a game loses it."""

    def __init__(self, games=0):
        self.world = World()
        self.disk = self.world.disk
        (self.ann,) = self.world.seat(start=False, stake="$1", real_dice=True, rules={"chips": 1})
        self.do("join", name="Bob")
        self.do("configure", first="named", starter="Ann", rotate=False)
        self.play(games)

    def do(self, kind, **fields):
        assert self.ann.do(kind, **fields) is None

    def play(self, games=1, dots=0):
        for _ in range(games):
            self.do("start")
            for faces in "." * dots + "C":
                self.do("roll", faces=faces)

    def journal(self):
        try:
            return self.disk.run(load(CODE))
        except Unplayable as refusal:
            return refusal.journal

    def rows(self):
        return self.disk.run(downloads.sheet(self.journal(), (",", "."))).decode("utf-8-sig").splitlines()

    def record(self, number):
        try:
            return self.disk.run(downloads.record(self.journal(), number))
        except GameError as error:
            return error.code

    def refusal(self):
        with pytest.raises(Unplayable) as refused:
            self.disk.run(load(CODE))
        return refused.value


def test_a_table_that_was_never_cleared_has_the_released_columns_and_then_its_evenings():
    assert Evening(2).rows() == [
        "game,player,won,net,unit,total wins,total net,date,evening",
        "1,Ann,0,-1.00,USD,0,-1.00,2026-12-25,1",
        "1,Bob,1,1.00,USD,1,1.00,2026-12-25,1",
        "2,Ann,0,-1.00,USD,0,-2.00,2026-12-25,1",
        "2,Bob,1,1.00,USD,2,2.00,2026-12-25,1",
    ]


@pytest.mark.parametrize("results_kept", [True, False], ids=["now", "release 1.0"])
def test_each_clearing_starts_the_totals_afresh_and_keeps_the_games(results_kept):
    evening = Evening(2)
    evening.do("clear")
    evening.play()
    evening.do("start")
    evening.do("call_off")
    evening.do("clear")
    evening.play(2)
    if not results_kept:
        evening.disk.games[1] = replace(evening.disk.games[1], result=None)
    assert evening.rows()[::2] == [
        "game,player,won,net,unit,total wins,total net,cleared,date,evening",
        "1,Bob,1,1.00,USD,1,1.00,1,2026-12-25,1",
        "2,Bob,1,1.00,USD,2,2.00,1,2026-12-25,1",
        "3,Bob,1,1.00,USD,1,1.00,1,2026-12-25,2",
        "5,Bob,1,1.00,USD,1,1.00,0,2026-12-25,3",
        "6,Bob,1,1.00,USD,2,2.00,0,2026-12-25,3",
    ]


def test_a_renamed_player_has_one_name_and_one_total_and_a_namesake_another():
    evening = Evening(1)
    evening.do("clear")
    evening.play(2)
    evening.do("rename", name="Bob", to="Rob")
    evening.play()
    evening.do("rename", name="Rob", to="Robert")
    evening.do("rename", name="Ann", to="Bob")
    evening.play()
    cells = [row.split(",") for row in evening.rows()[1:]]
    assert [row[1] for row in cells] == ["Bob", "Robert"] * 5
    assert [row[6] for row in cells[1::2]] == ["1.00", "1.00", "2.00", "3.00", "4.00"]


def test_taking_a_name_that_was_cleared_does_not_merge_two_people():
    evening = Evening(1)
    evening.do("clear")
    evening.do("remove", name="Bob")
    evening.do("join", name="Cy")
    evening.play()
    evening.do("rename", name="Ann", to="Bob")
    assert [row.split(",")[1] for row in evening.rows()[1:]] == ["Ann", "Bob", "Bob", "Cy"]


def test_a_long_game_is_read_and_replayed_in_slices_and_comes_out_whole(monkeypatch):
    evening = Evening()
    evening.play(dots=READ_AT_ONCE - 2)
    for _ in range(5):  # back to before the point at which a record lets go of old positions
        evening.do("undo")
    evening.do("roll", faces="C")
    followed, follow, meet = [0], Journal.follow, evening.disk.perform

    def counted(*arguments):
        followed[-1] += 1
        return follow(*arguments)

    def met(need):
        assert isinstance(need, effects.GiveWay) or need.most <= READ_AT_ONCE
        followed.append(0)
        return meet(need)

    monkeypatch.setattr(Journal, "follow", counted)
    monkeypatch.setattr(evening.disk, "perform", met)
    begin, _opening, *moves = steps_of(evening.disk.log)
    assert evening.record(1) == encode_record(None, [begin, *moves])
    assert max(followed) == REPLAY_AT_ONCE


def test_a_load_keeps_up_with_a_node_that_plays_on():
    evening = Evening()
    evening.play(dots=READ_AT_ONCE)
    task = load(CODE)
    answer = evening.disk.perform(next(task))
    evening.do("rename", name="Bob", to="Rob")
    evening.play()
    with pytest.raises(StopIteration) as end:
        while True:
            answer = evening.disk.perform(task.send(answer))
    loaded, live = end.value.value, evening.world.nodes[0].room.journal
    assert (loaded.config, loaded.seq, loaded.table.ledger) == (live.config, live.seq, live.table.ledger)


NEW_RULE = b'"rules":{', b'"rules":{"jokers":true,'
HARMS = {  # to a game's first entries: which of them, what becomes of it, and the cause that is found
    "garbage": (1, lambda game: b"\xff\x00", "unreadable"),
    "bad text": (1, lambda game: game[1].replace(b'"."', b'"\xff"'), "unreadable"),
    "wrong seat": (1, lambda game: game[1].replace(b'"seat":0', b'"seat":1'), "invalid"),
    "missing": (1, lambda game: None, "missing"),
    "missing start": (0, lambda game: None, "missing"),
    "doubled": (2, lambda game: game[1], "invalid"),
    "doubled start": (1, lambda game: game[0], "invalid"),
    "wild number": (0, lambda game: game[0].replace(b'"number":', b'"number":99999999'), "invalid"),
    "wrong kind": (1, lambda game: b'{"steps":[{"type":"propose","seat":0,"kind":"faiq"}]}', "unreadable"),
    "new notice": (1, lambda game: b'{"notice":{"type":"notice","kind":"paused"}}', "newer"),
    "new rule": (0, lambda game: game[0].replace(*NEW_RULE), "newer"),
}


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize("number", [2, 3], ids=["archived", "current"])
def test_damage_to_a_game_is_named_and_the_others_still_download(harm, number):
    evening, (offset, harmed, cause) = Evening(), HARMS[harm]
    evening.play(3, dots=2)
    log, records = evening.disk.log, {n: evening.record(n) for n in (1, 2, 3)}
    rows, code = evening.rows(), "newer" if cause == "newer" else "damaged"
    first = evening.disk.since if number == 3 else evening.disk.games[1].first_seq
    log[first - 1 + offset] = harmed(log[first - 1 :])
    assert {n: evening.record(n) for n in records} == records | {number: code}
    if number == 3:
        refusal = evening.refusal()
        assert (refusal.code, refusal.damage.args) == (code, ("log", cause, first + offset))
        assert f"/t/{CODE}/evening.csv" in str(refusal)
        rows[-2:] = ["3,(unreadable),,,,,,2026-12-25,1"]
    assert evening.rows() == rows


def test_a_game_that_ended_before_the_damage_is_intact():
    world = Evening()
    world.do("configure", real_dice=False)
    world.do("start")
    world.world.play_out(world.ann)
    world.do("chat", text="well played")
    before = world.record(1), world.rows()
    world.disk.log[-1] = b"garbage"
    assert (world.refusal().code, world.record(1), world.rows()) == ("damaged", *before)


@pytest.mark.parametrize("locked", [True, False])
@pytest.mark.parametrize(
    ("harm", "code"),
    [
        (NEW_RULE, "newer"),
        ((b'"real_dice":true', b'"real_dice":7'), "damaged"),
        ((b'"seats":[', b'"seats":[7,'), "damaged"),
        ((b'"admitted"', b'"admitued"'), "damaged"),
        ((b'"owner"', b'"ownur"'), "damaged"),
        ((b"{", b"?"), "damaged"),
    ],
)
def test_a_damaged_config_counts_as_locked_and_keeps_all_games_for_the_owner(harm, code, locked):
    evening = Evening(2)
    evening.do("configure", locked=locked)
    before = evening.record(1), evening.record(2), evening.rows()
    evening.disk.config = evening.disk.config.replace(*harm, 1)
    refusal = evening.refusal()
    assert (refusal.code, refusal.damage.part) == (code, "house")
    assert [refusal.journal.admits(device) for device in (evening.ann.device, "other", "")] == [
        True,
        False,
        False,
    ]
    assert (evening.record(1), evening.record(2), evening.rows()) == before


@pytest.mark.parametrize("harm", [(b"{", b"?"), (b"[-100,100]", b"[-100,900]"), (b"[-100,100]", b"[]")])
def test_a_damaged_result_is_worked_out_from_its_game_or_shown_as_lost(harm):
    evening = Evening(3)
    rows, game = evening.rows(), evening.disk.games[0]
    assert harm[0] in game.result
    evening.disk.games[0] = replace(game, result=game.result.replace(*harm))
    assert evening.rows() == rows
    evening.disk.log[game.first_seq] = b"garbage"
    assert evening.rows()[1:3] == [
        "1,(unreadable),,,,,,2026-12-25,1",
        "2,Ann,0,-1.00,USD,0,-1.00,2026-12-25,1",
    ]


@pytest.mark.parametrize("lost", [slice(1, 2), slice(0, 1), slice(None)])
def test_a_game_that_is_missing_from_the_archive_is_found_in_the_log_or_shown_as_lost(lost):
    evening = Evening(3)
    evening.do("start")
    evening.do("undo")
    evening.do("roll", faces="C")
    before, first = ([evening.record(n) for n in range(5)], evening.rows()), evening.disk.games[lost][0]
    del evening.disk.games[lost]
    assert ([evening.record(n) for n in range(5)], evening.rows()) == before
    evening.disk.log[first.first_seq - 1] = None
    assert evening.record(first.number) == "damaged"
    date = "" if first.number == 1 else "2026-12-25"  # It was stored with the evening's first game.
    assert f"{first.number},(unreadable),,,,,,{date},1" in evening.rows()


def test_damage_met_while_catching_up_ends_the_room_and_is_no_refusal():
    evening = Evening(1)
    evening.disk.log.append(evening.disk.log[-1])
    with pytest.raises(Damage):
        evening.ann.do("start")
