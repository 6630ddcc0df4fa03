"""The page's arithmetic, run in Node and held against Python's."""

import hashlib
import hmac
import json
import random
import shutil
import subprocess

import pytest

from leftrightcenter import Rules
from leftrightcenter.storage.record import encode_record
from leftrightcenter.table.dealer import deal
from leftrightcenter.table.fingerprint import Fingerprint
from leftrightcenter.table.money import Stake, Unit
from leftrightcenter.table.steps import Plan
from leftrightcenter.table.table import apply
from tests.support.games import SECRET, people, played
from tests.support.programs import ROOT, need

NAMES = ("Zoë", "7", "10", "🎲", "ﷲ", 'a"\\b', "Bob")  # which JavaScript would sort in an order of its own


@pytest.fixture
def node(tmp_path):
    """The value of a JavaScript function for each of some cases."""
    web = shutil.copytree(ROOT / "src" / "leftrightcenter" / "web", tmp_path / "web")
    (web / "package.json").write_text('{"type": "module"}')

    def run(function, cases):
        (web / "run.js").write_text(
            'import { readFileSync } from "node:fs";'
            'import { fromHex, hmac, sha256, toHex } from "./core/sha256.js";'
            'import { firstFault, isOrdinary, readRecord } from "./fairness/verify.js";'
            'import { Recording } from "./fairness/recorder.js";'
            f"console.log(JSON.stringify(await Promise.all(JSON.parse(readFileSync(0)).map({function}))));"
        )
        command = [need("Node", "node"), web / "run.js"]
        done = subprocess.run(command, input=json.dumps(cases).encode(), stdout=subprocess.PIPE, check=True)
        return json.loads(done.stdout)

    return run


def game(first, die="classic"):
    plan = Plan(rules=Rules(die=die, rolloff=True), first=first, stake=Stake(25, Unit("EUR", 2, True)))
    given = {name: random.Random(name).randbytes(16).hex() for name in NAMES}
    return played(apply(None, deal(None, people(*NAMES), plan, SECRET, given))[0])[1]


def test_the_hashes_are_pythons_at_every_length_of_padding(node):
    rng = random.Random(1)
    cases = [(rng.randbytes(n % 90), rng.randbytes(n)) for n in (*range(260), 100_000)]
    found = node(
        "([key, text]) => [sha256(fromHex(text)), hmac(fromHex(key), fromHex(text))].map(toHex)",
        [(key.hex(), text.hex()) for key, text in cases],
    )
    assert found == [
        [hashlib.sha256(text).hexdigest(), hmac.digest(key, text, "sha256").hex()] for key, text in cases
    ]


@pytest.mark.parametrize(("first", "die"), [("next", "classic"), ("random", "wild"), ("roll", ".LLCCR")])
def test_a_true_record_has_no_fault_and_pythons_fingerprint(node, first, die):
    steps, fingerprint = game(first, die), Fingerprint()
    for step in steps:
        fingerprint.add(step)
    assert node(
        "async (text) => [await firstFault(readRecord(text)), readRecord(text).fingerprint]",
        [encode_record(None, steps).decode()],
    ) == [[None, str(fingerprint)]]


def test_whatever_is_altered_is_named(node):
    lines = [json.loads(line) for line in encode_record(None, game("random")).splitlines()]
    begin = lines[1]
    cases = [
        (1, {"first": (begin["first"] + 1) % len(NAMES)}, {"kind": "start"}),
        (1, {"commitment": "00" * 32}, {"kind": "secret"}),
        (len(lines) - 1, {"secret": "00" * 32}, {"kind": "secret"}),
    ]
    for index, line in enumerate(lines[2:-1], 2):
        due = line.get("faces") or str(line["pips"])
        change = {"faces": due[:-1] + "W"} if "faces" in line else {"pips": line["pips"] % 6 + 1}
        fault = {"kind": "roll", "n": index - 1, "name": NAMES[line["seat"]], "due": due}
        cases.append((index, change, fault | {"shown": str(*change.values())}))
    records = [
        "\n".join(map(json.dumps, [*lines[:index], lines[index] | change, *lines[index + 1 :]]))
        for index, change, _ in cases
    ]
    assert node("(text) => firstFault(readRecord(text))", records) == [fault for *_, fault in cases]
    true = "\n".join(map(json.dumps, lines))
    assert node('(text) => firstFault(readRecord(text), "00")', [true]) == [{"kind": "secret"}]


def test_draws_keep_their_numbers_across_reconnections(node):
    lines = [{"id": 0, "event": {"type": "began"}}]
    lines += [{"id": n + 1, "event": {"type": "threw", "seat": 0, "pips": n}} for n in range(9)]
    spans = [[(0, 4), (2, 10)], [(0, 4), (6, 10)], [(5, 10)], [(0, 5), (0, 2), (0, 10)]]
    found = node(
        """(histories) => {
          const heard = new Recording({ rules: {} });
          for (const lines of histories) heard.record({ lines, history: true });
          const { draws } = heard.evidence(9);
          return [heard.isWhole, draws.every(([n, { pips }]) => n === pips), new Set(draws.map(([n]) => n)).size];
        }""",
        [[lines[start:end] for start, end in case] for case in spans],
    )
    assert found == [[True, True, 9], [False, True, 7], [False, True, 5], [False, True, 9]]


def test_counts_are_unusual_from_where_the_manual_says(node):
    cases = [[0, 0, 0, 0, 17], [0, 0, 0, 0, 18], [0, 7, 0, 0, 0], [0, 8, 0, 0, 0], [0] * 5, [2, 11, 4, 0, 13]]
    assert node('(counts) => isOrdinary("...LCR", counts)', cases) == [True, False, True, False, True, True]


def test_fair_dice_are_seldom_called_unusual_and_loaded_ones_soon(node):
    def alarms(sides, games):
        rng = random.Random(1)
        return node(
            """(dice) => {
              const counts = [0, 0, 0, 0, 0];
              return [...dice].some((face) => ++counts["LCRW.".indexOf(face)] && !isOrdinary("...LCR", counts));
            }""",
            ["".join(rng.choices(sides, k=200)) for _ in range(games)],
        ).count(True)

    assert alarms("...LCR", 5000) <= 5
    assert alarms("..LCCCR", 100) >= 95
