"""Where the terminal's dice come from, in new records and in those of earlier releases."""

import json
import shutil
import sys

import pytest

from leftrightcenter import GameError, play
from leftrightcenter.narration.i18n.language import choose
from leftrightcenter.storage import record_file
from leftrightcenter.storage.record import final_table, read_record
from leftrightcenter.storage.record_file import RecordFile
from leftrightcenter.storage.verify import summaries
from leftrightcenter.terminal.io.screen import Screen
from leftrightcenter.terminal.local.session import Session
from tests.support.programs import FIXTURES, lrc, state

OLD = FIXTURES / "released-1.2"


@pytest.fixture
def resume(tmp_path):
    """Open a new copy of a record, as `lrc play --resume` does."""
    sessions = []

    def resume(source):
        file, record = RecordFile.reopen(shutil.copyfile(source, tmp_path / f"copy-{len(sessions)}"))
        file.mend(record)
        sessions.append(Session(file, Screen(choose([])), final_table(record)))
        return sessions[-1]

    yield resume
    for session in sessions:
        session.file.close()


def finish(session):
    while not session.table.over:
        session.do(session.auto_move())
    session.reveal()
    return session


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def is_foreseen(session):
    """Whether the next roll is the same however often it is drawn. Fresh dice agree once in 10**12 times at most."""
    return len({session.auto_move() for _ in range(40)}) == 1


def test_a_new_record_holds_no_seed_and_a_copy_foretells_nothing(tmp_path, resume):
    state(lrc("play", "Ann", "Bob", "Cy", "--json", "--record", tmp_path / "game", typed="r\n"))
    header, begin, _ = lines(tmp_path / "game")
    assert (header["version"], header["seed"], "commitment" in begin) == (4, None, False)
    assert not is_foreseen(resume(tmp_path / "game"))
    assert state(lrc("play", "--resume", tmp_path / "game", "--json", typed="r\n" * 999))["winners"]


def test_the_library_plays_a_new_game_without_a_seed():
    assert play(10).events != play(10).events


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_old_game_finishes_on_its_secret_and_the_next_one_draws_afresh(resume, tmp_path, encoding):
    (tmp_path / "old").write_text((OLD / "unseeded.jsonl").read_text("utf-8"), encoding)
    session, finished = resume(tmp_path / "old"), lines(OLD / "unseeded-finished.jsonl")
    with pytest.raises(GameError, match="until this one is over"):
        session.next_game()
    finish(session).next_game()
    assert not is_foreseen(session)
    header, *steps = lines(finish(session).file.path)
    assert (header["version"], header["seed"], steps[: len(finished) - 1]) == (4, None, finished[1:])
    assert [bool(game.dice) for game in summaries(read_record(session.file.path))] == [True, True, False]
    with pytest.raises(GameError, match="another window"):
        RecordFile.reopen(session.file.path)


def test_an_old_record_with_a_chosen_seed_keeps_its_later_games(resume):
    session = resume(FIXTURES / "record-v2.jsonl")
    session.next_game()
    assert is_foreseen(session)
    record = read_record(finish(session).file.path)
    assert (record.header.version, record.header.seed, record.header.needs) == (4, "2", ("knockout",))
    assert [bool(game.dice) for game in summaries(record)] == [True, True]


def test_a_download_resumes_with_fresh_dice(resume):
    session = resume(OLD / "download.jsonl")
    finish(session).next_game()
    assert (session.table.setup.number, is_foreseen(session)) == (5, False)


def test_a_full_disk_leaves_an_old_record_as_it_was(resume, monkeypatch, tmp_path):
    def full(_):
        raise OSError(28, "No space left on device")

    session = resume(OLD / "unseeded-finished.jsonl")
    monkeypatch.setattr(record_file, "sync_to_disk", full)
    with pytest.raises(GameError, match="No space left"):
        session.next_game()
    assert session.file.path.read_bytes() == (OLD / "unseeded-finished.jsonl").read_bytes()
    assert not list(tmp_path.glob("*.tmp"))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_a_private_record_stays_private_when_it_gets_the_new_header(resume):
    session = resume(OLD / "unseeded-finished.jsonl")
    session.file.path.chmod(0o600)
    session.next_game()
    assert session.file.path.stat().st_mode & 0o777 == 0o600
