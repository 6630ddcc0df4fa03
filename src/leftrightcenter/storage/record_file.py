"""Writing a record as the game goes, and finding it again."""

import contextlib
import itertools
import os
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from leftrightcenter.engine.errors import GameError
from leftrightcenter.storage.folders import data_folder, sync_to_disk, try_lock
from leftrightcenter.storage.record import (
    MAX_BYTES,
    VERSION,
    Record,
    encode_record,
    header_line,
    read_record,
    step_line,
)
from leftrightcenter.table.steps import Begin, Step
from leftrightcenter.table.table import Table


class RecordFile:
    """An open record that only this process appends to. Each line goes to the OS in one unbuffered write."""

    def __init__(
        self, path: Path, file: BinaryIO, seed: str | None, steps: int, version: int = VERSION
    ) -> None:
        self.path = path
        self.seed = seed
        self._file = file
        self._steps = steps
        self._version = version

    @property
    def chosen_seed(self) -> str | None:
        """The seed for new games, which is the number that was given to `--seed`, if any.

        Before version 4, the program otherwise drew a seed of 64 hex digits. That one only finishes the game under
        way, since a copy of the file would foretell any other.
        """
        return self.seed if self.seed and self.seed.removeprefix("-").isdecimal() else None

    @classmethod
    def create(cls, path: Path | None, seed: str | None) -> "RecordFile":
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
            _lock(path, file)
            record = read_record(path)
        except GameError:
            file.close()
            raise
        return cls(path, file, record.header.seed, len(record.lines), record.header.version), record

    def mend(self, record: Record) -> None:
        """Make the file end with a whole line of UTF-8, as appending needs."""
        with _writing(self.path):
            data = self.path.read_bytes()
            if b"\0" in data[:4]:
                self._rewrite(record, self.seed)
            elif record.torn:
                self._file.truncate(max(data.rfind(b"\n"), data.rfind(b"\r")) + 1)
            elif not data.endswith(b"\n"):
                self._file.write(b"\n")

    def _rewrite(self, record: Record, seed: str | None) -> None:
        """Write the record again in today's version. The old file stays whole until the new one is on the disk."""
        target = self.path.resolve()
        draft = target.with_name(f"{target.name}.{os.getpid()}.tmp")
        try:
            with draft.open("wb") as file:
                shutil.copymode(target, draft)
                file.write(encode_record(seed, [line.step for line in record.lines]))
                file.flush()
                sync_to_disk(file)
            self._file.close()  # Windows cannot replace a file that is open.
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
        self._file, self.seed, self._version = target.open("ab", buffering=0), seed, VERSION
        _lock(self.path, self._file)

    def append(self, step: Step, after: Table, *, sync: bool) -> None:
        """Append a step.

        It survives a crash of the process at once, and with `sync` it also survives a power cut.
        """
        header = b"" if self._steps else header_line(self.seed, [step])
        line = header + step_line(self._steps + 1, step, after)
        with _writing(self.path):
            # The header of an older record does not describe a new game.
            if isinstance(step, Begin) and (self._version, self.seed) != (VERSION, self.chosen_seed):
                self._rewrite(read_record(self.path), self.chosen_seed)
            size = self._file.seek(0, os.SEEK_END)
            if size + len(line) > MAX_BYTES:
                raise GameError("record", "{path} has reached 128 MB; start a new game.", path=self.path)
            while line:
                line = line[self._file.write(line) :]
            if sync:
                sync_to_disk(self._file)
        self._steps += 1

    def close(self) -> None:
        if not self._file.closed:  # A rewrite that failed may have closed it.
            with self._file, contextlib.suppress(OSError):
                sync_to_disk(self._file)


def latest_record() -> Path:
    """The most recently played record in the data folder."""
    paths = list(_games_folder().glob("*.jsonl"))
    if not paths:
        raise GameError("record", "There is no saved game in {path}; name its file.", path=_games_folder())
    return max(paths, key=lambda path: (path.stat().st_mtime_ns, path.name))


def _lock(path: Path, file: BinaryIO) -> None:
    if not try_lock(file):
        raise GameError("record", "{path} is being played in another window; quit that one.", path=path)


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
