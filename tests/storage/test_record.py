import csv
import io
import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leftrightcenter import GameError, Rules
from leftrightcenter.storage import record as records
from leftrightcenter.storage.spreadsheet import evening_csv
from leftrightcenter.storage.verify import summaries
from leftrightcenter.table.dice import seeded_dice
from leftrightcenter.table.ledger import Result
from leftrightcenter.table.money import Unit
from tests.support.games import opened, played, tables
from tests.support.programs import FIXTURES

DOWNLOAD = FIXTURES / "released-1.2" / "download.jsonl"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("records") / "game.jsonl"

    def read(data):
        path.write_bytes(data)
        return records.read_record(path)

    return read


def sample():
    table, steps = played(opened(["Zoë", "奶奶", "Cy"], rules=Rules(die="wild", rolloff=True), first="roll"))
    return table, records.encode_record("test", steps)


@given(tables(), st.integers(), st.sampled_from(["next", "random", "roll"]))
def test_replaying_a_record_gives_the_same_state(read, table, seed, first):
    dice = seeded_dice(str(seed), 1)
    end, steps = played(opened("ABCDEFGHI"[: table[1]], None, dice, rules=table[0], first=first), dice)
    record = read(records.encode_record(str(seed), steps))
    assert records.final_table(record) == end
    assert [game.table for game in summaries(record)] == [end]


def test_version_1_opens_whole():
    end = records.final_table(records.read_record(FIXTURES / "record-v1.jsonl"))
    assert end.ledger.wins == {"Zoë": 1, "Bob": 0, "Cy": 0}
    assert end.ledger.accounts[0].net == {"Zoë": 53, "Bob": -27, "Cy": -26}


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.decode().encode("utf-16"),
        lambda data: data.rstrip(),
        lambda data: data.replace(b"\n", b"\n\n"),
    ],
)
def test_a_resaved_record_reads_the_same(read, resave):
    table, data = sample()
    record = read(resave(data))
    assert (records.final_table(record), record.torn) == (table, False)


def test_a_record_cut_at_any_byte_keeps_its_whole_lines(read):
    data = sample()[1]
    start = data.index(b"\n", data.index(b"\n") + 1)
    for size in range(start, len(data)):
        record = read(data[:size])
        assert len(record.lines) == data[: size + 1].count(b"\n") - 1
        assert record.torn == (b"\n" not in data[size - 1 : size + 1])


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda lines: [], "does not begin like"),
        (lambda lines: lines[:1], "no game"),
        (lambda lines: [b'{"version":5}', *lines[1:]], "newer release"),
        (lambda lines: [lines[0].replace(b"rolloff", b"fly"), *lines[1:]], "newer release"),
        (lambda lines: [*lines[:3], *lines[4:]], "line 4 .*step 3 should come"),
        (lambda lines: [*lines[:4], *lines[3:]], "line 5"),
        (lambda lines: [*lines[:3], b"{oops", *lines[3:]], "line 4 .*not valid JSON"),
        (lambda lines: [*lines[:3], b"[" * 10**6], "too long"),
        (lambda lines: [*lines[:3], b"\n" * 10**6], "too many blank lines"),
        (lambda lines: [lines[0], lines[1].replace(b"Cy", b"\\u001b")], "control character"),
        (lambda lines: [lines[0], lines[1].replace(b"Cy", b"\xe9")], "not UTF-8"),
        (lambda lines: [lines[0], lines[1].replace(b'"chips":3', b'"chips":99')], "1 to 10 chips"),
        (
            lambda lines: [line.replace(b'"pot":0', b'"pot":2') for line in lines],
            "not those that the rules give",
        ),
    ],
)
def test_damage_is_named(read, damage, cause):
    with pytest.raises(GameError, match=cause):
        records.final_table(read(b"\n".join(damage(sample()[1].splitlines())) + b"\n"))


def test_an_absurd_size_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(2**33)
    with pytest.raises(GameError, match="too large"):
        records.read_record(tmp_path / "huge")


@pytest.mark.parametrize("data", [sample()[1], DOWNLOAD.read_bytes()], ids=["seed", "secret"])
def test_altering_any_die_is_found_at_that_roll(read, data):
    lines = [json.loads(line) for line in data.splitlines()]
    rolls = [index for index, line in enumerate(lines) if "faces" in line or "pips" in line]
    for number, index in enumerate(rolls, 1):
        line = lines[index]
        faces = line.get("faces", "")
        changes = [
            {"faces": faces[:i] + new + faces[i + 1 :]}
            for i, old in enumerate(faces)
            for new in "LCRW."
            if new != old
        ]
        for change in changes or [{"pips": line["pips"] % 6 + 1}]:
            altered = [*lines[:index], line | change, *lines[index + 1 :]]
            with pytest.raises(GameError, match=f"Roll {number} of game ., .* line {index + 1}, was altered"):
                summaries(read("\n".join(map(json.dumps, altered)).encode()))


def test_dice_are_checked_only_against_the_promised_secret(read):
    lines = DOWNLOAD.read_bytes().splitlines()
    assert [bool(summaries(read(b"\n".join(kept)))[0].dice) for kept in (lines, lines[:-1])] == [True, False]
    forged = json.dumps(json.loads(lines[-1]) | {"secret": "00" * 32}).encode()
    with pytest.raises(GameError, match="not the one that was promised"):
        summaries(read(b"\n".join([*lines[:-1], forged])))


def test_fuzzed_records_give_only_clean_errors(read):
    rng, refused = random.Random(6), 0
    originals = [sample()[1], (FIXTURES / "record-v1.jsonl").read_bytes()]
    junk = [
        None,
        True,
        -1,
        0,
        1,
        7,
        10**30,
        1.5,
        "",
        "x",
        "\ud800",
        "undo",
        "begin",
        "clear",
        [],
        [0],
        {},
        {"a": "b"},
    ]

    def mutate(value):
        if isinstance(value, dict | list) and value and rng.random() < 0.85:
            key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
            value[key] = mutate(value[key])
            return value
        return rng.choice(junk)

    for _ in range(2500):
        lines = rng.choice(originals).splitlines()
        index = rng.choice([1, rng.randrange(len(lines))])
        if rng.random() < 0.7:
            lines[index] = json.dumps(mutate(json.loads(lines[index]))).encode()
        else:
            cut = rng.randrange(len(lines[index]))
            lines[index] = lines[index][:cut] + rng.randbytes(rng.randrange(3)) + lines[index][cut + 1 :]
        for check in (records.final_table, summaries):
            try:
                check(read(b"\n".join(lines)))
            except GameError as error:
                refused += 1
                assert str(error).isprintable()
    assert refused > 3000


def test_names_stay_text_in_a_spreadsheet():
    names = ("=1+1", "007", "May 5", "TRUE", 'Zoë, "Z"')
    results = [Result(n, names, ("007",), Unit("EUR", 2, True), (-25, 100, -25, -25, -25)) for n in (1, 2)]
    assert evening_csv(results).startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(evening_csv(results).decode("utf-8-sig"))))
    assert [row[1] for row in rows[1:6]] == ["'=1+1", "'007", "'May 5", "'TRUE", 'Zoë, "Z"']
    assert rows[7] == ["2", "'007", "1", "1.00", "EUR", "2", "2.00"]
    assert b"1;'=1+1;0;-0,25;EUR" in evening_csv(results, (";", ","))
