"""What each release printed, stored and sent, as it was captured from that release. These files never change."""

import io
import json
import re
import subprocess
import tarfile
from typing import NamedTuple

import jsonschema

from tests.support.programs import FIXTURES, ROOT, lacking, lrc, need

# The fields that served to check the dice, which the protocol no longer has.
GONE = {"payments", "commitment", "contributions", "secret", "random_start"}
PASSWORD = "sesame 42"  # of the server that gave out the captured permits


class Release(NamedTuple):
    version: str
    commit: str
    notices: str  # the kinds of notice that it had

    def __str__(self):
        return self.version

    @property
    def folder(self):
        return FIXTURES / f"released-{self.version}"

    def captured(self, name):
        text = (self.folder / f"{name}.jsonl").read_text("utf-8")
        return [json.loads(line) for line in text.splitlines()]

    def reader(self, shape):
        """Accepts what the release decoded as a "response", a "request", a record's "header" or its "step".

        It stands for a client that uses none of the fields that are gone, so it does not require them.
        """
        schema = json.loads((self.folder / "shapes.json").read_text("utf-8"))[shape]
        for view in map(schema["$defs"].get, ("TableView", "SetupView") if shape == "response" else ()):
            view["required"] = [name for name in view["required"] if name not in GONE]
        return jsonschema.Draft202012Validator(schema)

    def as_far_as(self, old, new):
        """`new` without the fields that `old` lacks and the notices that the release lacked. Both may be added."""
        if isinstance(new, dict) and "lines" in new:
            new = new | {"lines": [line for line in new["lines"] if self._knows(line["event"])]}
        if isinstance(old, dict) and isinstance(new, dict):
            return {key: self.as_far_as(old[key], new[key]) for key in old if key in new}
        if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
            return [self.as_far_as(*pair) for pair in zip(old, new, strict=True)]
        return round(new, 6) if isinstance(new, float) else new

    def _knows(self, event):
        return event["type"] != "notice" or event["kind"] in self.notices.split()

    def unpack(self, folder):
        """Put the release's own files in `folder`, from this clone's history."""
        done = subprocess.run(
            [need("git", "git"), "archive", self.commit], cwd=ROOT, capture_output=True, check=False
        )
        if done.returncode:
            lacking(f"fetch the whole git history, with commit {self.commit}, to run this test")
        with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
            archive.extractall(folder, filter="tar")
        return folder


V1_0 = Release("1.0", "759f71c", "joined left host claim returned away rules locked unlocked chat")
V1_1 = Release(
    "1.1",
    "59659b5",
    f"{V1_0.notices} renamed sits_out overdue refused handed took_up match_kept match_dropped reseated "
    "recounted settled unsettled cleared paid unpaid hurried timed_out timer",
)
V1_2 = Release("1.2", "5943c29", V1_1.notices)
RELEASES = (V1_0, V1_1, V1_2)


def still_sent(captured):
    """`captured` without the fields that are gone."""
    if isinstance(captured, dict):
        return {key: still_sent(value) for key, value in captured.items() if key not in GONE}
    return list(map(still_sent, captured)) if isinstance(captured, list) else captured


def steps_in(record):
    return [json.loads(line) for line in record.splitlines()[1:]]


def rolls_in(record):
    return [[step["seat"], step["faces"]] for step in steps_in(record) if step["type"] == "roll"]


def verified(path):
    """The fingerprints that `lrc verify` prints for a record, which must pass."""
    done = lrc("verify", path)
    assert done.returncode == 0, done.stderr
    return re.findall(r"Fingerprint of game \d+: ([\d ]{24})", done.stdout)


def with_evenings(sheet):
    """A captured spreadsheet as it is written today: the games between two clearings are an evening with no date."""
    if sheet is None:
        return None
    (head, *rows), number, last = sheet.splitlines(), 1, None
    lines = [f"{head},date,evening"]
    for row in rows:
        cells = dict(zip(head.split(","), row.split(","), strict=True))
        number += last is not None and cells.get("cleared") != last
        last = cells.get("cleared")
        lines.append(f"{row},,{number}")
    return "".join(f"{line}\r\n" for line in lines)
