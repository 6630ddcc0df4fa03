"""The record format: a header line, then a line for each step. See docs/record-format.md."""

import codecs
import io
import itertools
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.engine.rules import RULES
from leftrightcenter.table.events import TableEvent
from leftrightcenter.table.steps import Begin, Plan, Step
from leftrightcenter.table.table import Table, apply

VERSION = 4
# A header may name any rule or term. Versions 2 and 3 also had the last three names.
_KNOWN_NEEDS = (*RULES, *Plan.__struct_fields__, "forty-seats", "winner-first", "margin")
MAX_BYTES = 128 * 1024 * 1024
MAX_LINE = 16 * 1024
MAX_BLANK_LINES = 100


class Header(Struct, frozen=True):
    """A record's first line. Without a `seed`, the dice were drawn as they were rolled, or were real.

    `needs` names the rules that differ from the classic ones, and the terms that a plan does not always have. A
    new rule or term gets no new version, so this is how a reader tells one that it does not know from damage.
    """

    format: Literal["left-right-center"]
    version: int
    seed: str | None = None
    needs: tuple[str, ...] = ()


class Check(Struct, frozen=True):
    """Redundant fields that each line has beside its step, so that a lost, doubled or altered line is noticed."""

    n: int
    chips: tuple[int, ...]
    pot: int


class Line(Struct, frozen=True):
    number: int  # the line number in the file, from 1
    step: Step
    check: Check


class Record(Struct, frozen=True):
    """A file as read. `torn` says that a half-written last line was left out."""

    path: Path
    header: Header
    lines: list[Line]
    torn: bool


_decode_step = msgspec.json.Decoder[Step](Step).decode
_decode_check = msgspec.json.Decoder(Check).decode
_UNREADABLE = (msgspec.MsgspecError, RecursionError)


def header_line(seed: str | None, steps: Iterable[Step]) -> bytes:
    plans, usual = [step.plan for step in steps if isinstance(step, Begin)], msgspec.to_builtins(Plan())
    used = {name for plan in plans for name in (*plan.rules.changed, *msgspec.to_builtins(plan))}
    needs = used - usual.keys()
    return msgspec.json.encode(Header("left-right-center", VERSION, seed, tuple(sorted(needs)))) + b"\n"


def step_line(n: int, step: Step, after: Table) -> bytes:
    line = {"n": n, **msgspec.to_builtins(step), "chips": after.game.chips, "pot": after.game.pot}
    return msgspec.json.encode(line) + b"\n"


def encode_record(seed: str | None, steps: Sequence[Step]) -> bytes:
    lines, table = [header_line(seed, steps)], None
    for n, step in enumerate(steps, 1):
        table, _ = apply(table, step)
        lines.append(step_line(n, step, table))
    return b"".join(lines)


def read_record(path: Path) -> Record:
    """Parse a record. Whether its steps follow the rules is for `replay` to find out."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise _too_large(path)
        with path.open("rb") as file:
            return _parse(path, _text_lines(path, file))
    except OSError as error:
        raise GameError(
            "record", "Cannot read {path}: {cause}; check the file's name.", path=path, cause=error.strerror
        ) from None


def replay(record: Record) -> Iterator[tuple[Table, tuple[TableEvent, ...]]]:
    """Yield the table and events after each step, checked against the rules and against the line's `Check`."""
    table = None
    for n, line in enumerate(record.lines, 1):
        if line.check.n != n:
            raise damaged(record.path, line.number, f"step {n} should come here, not step {line.check.n}")
        try:
            table, events = apply(table, line.step)
        except GameError as error:
            raise damaged(record.path, line.number, str(error)) from None
        if (line.check.chips, line.check.pot) != (table.game.chips, table.game.pot):
            raise damaged(record.path, line.number, "its chips are not those that the rules give")
        yield table, events


def final_table(record: Record) -> Table:
    """Check a whole record, and return the table at its end."""
    return deque(replay(record), maxlen=1)[0][0]


def damaged(path: Path, line: int, cause: str) -> GameError:
    return GameError(
        "record",
        "{path} is damaged at line {line} ({cause}); restore a copy, or cut the file before that line.",
        path=path,
        line=line,
        cause=excerpt(cause, 160).rstrip("."),
    )


def _too_large(path: Path) -> GameError:
    return GameError("record", "{path} is too large to be a game record; the limit is 128 MB.", path=path)


def _text_lines(path: Path, file: io.BufferedReader) -> Iterator[tuple[int, str]]:
    utf16 = file.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    # The last line may be cut off in the middle of a character, so invalid bytes are left for `_parse` to judge.
    errors = "replace" if utf16 else "surrogateescape"
    text = io.TextIOWrapper(file, "utf-16" if utf16 else "utf-8-sig", errors)
    size = blanks = 0
    for number in itertools.count(1):
        line = text.readline(MAX_LINE)
        size += len(line)
        if size > MAX_BYTES:  # a pipe or a device has no size to ask for
            raise _too_large(path)
        if len(line) == MAX_LINE:
            raise damaged(path, number, "the line is too long")
        if not line:
            return
        blanks = 0 if line.strip() else blanks + 1
        if blanks > MAX_BLANK_LINES:
            raise damaged(path, number, "it has too many blank lines")
        if not blanks:
            yield number, line


def _parse(path: Path, texts: Iterator[tuple[int, str]]) -> Record:
    header = _parse_header(path, next(texts, (1, ""))[1])
    lines, torn = [], False
    for number, text in texts:
        try:
            data = text.encode()
            lines.append(Line(number, _decode_step(data), _decode_check(data)))
        except msgspec.ValidationError as error:
            raise damaged(path, number, str(error)) from None
        except (*_UNREADABLE, UnicodeError) as error:
            if text.endswith("\n"):
                cause = "it is not UTF-8 text" if isinstance(error, UnicodeError) else "it is not valid JSON"
                raise damaged(path, number, cause) from None
            torn = True
    if not lines:
        raise GameError("record", "{path} holds no game; start a new one.", path=path)
    return Record(path, header, lines, torn)


def _parse_header(path: Path, text: str) -> Header:
    try:
        fields = msgspec.json.decode(text.encode(), type=dict[str, object])
        # Checked first, since a later version may change any other field.
        version, needs = fields.get("version"), fields.get("needs")
        unknown = isinstance(needs, list) and any(name not in _KNOWN_NEEDS for name in needs)
        if isinstance(version, int) and (version > VERSION or unknown):
            raise GameError(
                "record",
                "{path} is a version {version} record, from a newer release; upgrade to read it.",
                path=path,
                version=excerpt(version),
            )
        header = msgspec.convert(fields, Header)
        if header.version > 0:
            return header
    except (*_UNREADABLE, UnicodeError):
        pass
    raise GameError("record", "{path} does not begin like a game record; check the file's name.", path=path)
