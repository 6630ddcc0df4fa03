"""Writing a record as the game goes, and finding it again."""

import contextlib
import itertools
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from leftrightcenter.engine.errors import GameError
from leftrightcenter.storage.folders import data_folder, sync_to_disk, try_lock
from leftrightcenter.storage.record import (
    MAX_BYTES,
    Record,
    encode_record,
    header_line,
    read_record,
    step_line,
)
from leftrightcenter.table.steps import Step
from leftrightcenter.table.table import Table


class RecordFile:
    """An open record that only this process appends to. Each line goes to the OS in one unbuffered write."""

    def __init__(self, path: Path, file: BinaryIO, seed: str, steps: int) -> None:
        self.path = path
        self.seed = seed
        self._file = file
        self._steps = steps

    @classmethod
    def create(cls, path: Path | None, seed: str) -> "RecordFile":
        """A new file, by default in the data folder. An existing one is never replaced."""
        candidates = [path] if path else _default_paths()
        for candidate in candidates:
            with _writing(candidate), contextlib.suppress(FileExistsError):
                file = candidate.open("xb", buffering=0)
                try_lock(file)
                return cls(candidate, file, seed, 0)
        raise GameError("record", "{path} already exists; choose another name, or use --resume.", path=path)

    @classmethod
    def reopen(cls, path: Path) -> tuple["RecordFile", Record]:
        """Lock and read a record, without changing it. Call `mend` before adding to it."""
        if not path.is_file():
            raise GameError("record", "There is no file {path} to resume; check its name.", path=path)
        with _writing(path):
            file = path.open("ab", buffering=0)
        try:
            if not try_lock(file):
                raise GameError(
                    "record", "{path} is being played in another window; quit that one.", path=path
                )
            record = read_record(path)
            if record.header.seed is None:
                raise GameError("record", "{path} is from an online table; go on with it there.", path=path)
        except GameError:
            file.close()
            raise
        return cls(path, file, record.header.seed, len(record.lines)), record

    def mend(self, record: Record) -> None:
        """Make the file end with a whole line of UTF-8, as appending needs."""
        with _writing(self.path):
            data = self.path.read_bytes()
            if b"\0" in data[:4]:
                self._rewrite(record)
            elif record.torn:
                self._file.truncate(max(data.rfind(b"\n"), data.rfind(b"\r")) + 1)
            elif not data.endswith(b"\n"):
                self._file.write(b"\n")

    def _rewrite(self, record: Record) -> None:
        draft = self.path.with_name(f"{self.path.name}.{os.getpid()}.tmp")
        with draft.open("xb") as file:
            file.write(encode_record(self.seed, [line.step for line in record.lines]))
            file.flush()
            sync_to_disk(file)
        self._file.close()
        draft.replace(self.path)
        self._file = self.path.open("ab", buffering=0)
        try_lock(self._file)

    def append(self, step: Step, after: Table, *, sync: bool) -> None:
        """Append a step.

        It survives a crash of the process at once, and with `sync` it also survives a power cut.
        """
        line = (b"" if self._steps else header_line(self.seed, [step])) + step_line(
            self._steps + 1, step, after
        )
        with _writing(self.path):
            size = self._file.seek(0, os.SEEK_END)
            if size + len(line) > MAX_BYTES:
                raise GameError("record", "{path} has reached 128 MB; start a new game.", path=self.path)
            while line:
                line = line[self._file.write(line) :]
            if sync:
                sync_to_disk(self._file)
        self._steps += 1

    def close(self) -> None:
        with self._file, contextlib.suppress(OSError):
            sync_to_disk(self._file)


def latest_record() -> Path:
    """The most recently played record in the data folder."""
    paths = list(_games_folder().glob("*.jsonl"))
    if not paths:
        raise GameError("record", "There is no saved game in {path}; name its file.", path=_games_folder())
    return max(paths, key=lambda path: (path.stat().st_mtime_ns, path.name))


def _games_folder() -> Path:
    return data_folder() / "games"


def _default_paths() -> Iterator[Path]:
    folder = _games_folder()
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    stem = time.strftime("%Y-%m-%d-%H%M%S")
    yield folder / f"{stem}.jsonl"
    yield from (folder / f"{stem}-{n}.jsonl" for n in itertools.count(2))


@contextlib.contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise GameError(
            "record",
            "Cannot write {path}: {cause}; make room there, or choose another place with --record.",
            path=path,
            cause=error.strerror,
        ) from None
