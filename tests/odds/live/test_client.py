import asyncio
import os
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from leftrightcenter import Game, GameError, Rules
from leftrightcenter.engine.prospects import ChartOf, LengthOf, OutlookOf
from leftrightcenter.odds import simulate, solve
from leftrightcenter.odds.live import client as module
from leftrightcenter.odds.live.client import OddsClient
from leftrightcenter.odds.live.length import typical_length
from leftrightcenter.odds.live.outlook import outlook
from tests.odds.positions import random_rules, seeded, step
from tests.support.programs import wait_until

WAIT = 120
OVER = Game.at([2, 0], pot=4)

# Answers each question with its number, once the file named by its argument exists.
GATED_WORKER = """
import json, os, sys, time
for number, _ in enumerate(sys.stdin, 1):
    while not os.path.exists(sys.argv[1]):
        time.sleep(0.01)
    print(json.dumps({"rolls": number, "turns": 0, "at_least": False}), flush=True)
"""


@pytest.fixture(scope="module")
def odds_client():
    with closing(OddsClient()) as shared:
        yield shared


@pytest.fixture
def gate(tmp_path, monkeypatch):
    path = tmp_path / "gate"
    monkeypatch.setattr(module, "WORKER", (sys.executable, "-c", GATED_WORKER, str(path)))
    return path


def assert_unavailable(future, wait=WAIT):
    assert future.result(wait) is None


def test_a_small_game_is_exact(odds_client):
    answer = odds_client.ask(OutlookOf(Game.at([2, 1]))).result(WAIT)
    assert (answer.exact, answer.error) == (True, 0)
    assert answer.win == pytest.approx((0.4712643678, 0.5287356322))
    assert answer.payout == pytest.approx([3 * chance for chance in answer.win])


def test_a_large_game_is_simulated(odds_client):
    answer = odds_client.ask(OutlookOf(Game.start(12))).result(WAIT)
    assert not answer.exact
    assert 0 < answer.error < 0.002
    assert answer.win == pytest.approx([1 / 12] * 12, abs=0.01)


def test_a_game_that_cannot_be_finished_has_no_odds(odds_client):
    assert_unavailable(odds_client.ask(OutlookOf(Game.start(8, Rules(die="no-center")))))


def test_even_a_few_games_cut_off_give_no_odds(monkeypatch):
    monkeypatch.setattr("leftrightcenter.odds.live.outlook.TURNS_A_SECOND", 45)
    game = Game.start(3, Rules(die="wild"))
    assert 0 < simulate(game, 20_000, seed=1, max_turns=45).unfinished < 200
    with pytest.raises(GameError):
        outlook(game, 1, 20_000)


def test_a_chart_follows_a_game_to_its_end(odds_client):
    rng, games = seeded("chart"), [Game.start(3, Rules(rolloff=True), first="roll")]
    while not games[-1].over:
        games.append(step(games[-1], rng))
    chart = odds_client.ask(ChartOf(games)).result(WAIT)
    for point, game in zip(chart, games, strict=True):
        assert point.win == pytest.approx(solve(game).win, abs=4 * point.error + 1e-12)
    assert chart[-1].payout == tuple(map(float, games[-1].payout()))
    assert odds_client.ask(ChartOf([])).result(WAIT) == []


@pytest.mark.parametrize("seed", range(12))
def test_every_phase_has_an_outlook_that_shares_out_the_stakes(seed):
    rng = seeded("phases", seed)
    rules = random_rules(rng, round_limit=[2, 5])
    game = Game.start(7 if rules.teams else 3, rules, first="roll")
    while True:
        answer = outlook(game, 0.05, 300)
        assert sum(answer.payout) == pytest.approx(game.paid_in)
        assert sum(answer.win[:2] if rules.teams else answer.win) == pytest.approx(1)
        if game.over:
            break
        game = step(game, rng)


async def test_it_can_be_awaited(odds_client):
    assert await asyncio.wrap_future(odds_client.ask(LengthOf(Rules(), 4))) == typical_length(Rules(), 4)


def test_the_light_questions_need_no_numpy():
    script = """
import sys, msgspec
from leftrightcenter import Game, Rules
from leftrightcenter.engine.prospects import ChartOf, LengthOf, OutlookOf
from leftrightcenter.odds.live import client, worker
rolloff = Game.at([2, 0], Rules(rolloff=True), pot=4)
for question in LengthOf(Rules(), 3), OutlookOf(rolloff), ChartOf([Game.at([2, 0])]):
    assert worker.answer(msgspec.json.encode(question))
print(sorted({"numpy", "numba"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_equal_questions_share_the_work_and_survive_a_cancellation(gate):
    with closing(OddsClient(queue=1)) as odds_client:
        first, second, third = (odds_client.ask(LengthOf(Rules(), 3)) for _ in range(3))
        first.cancel()
        gate.touch()
        assert second.result(WAIT).rolls == third.result(WAIT).rolls == 1
        assert odds_client.ask(LengthOf(Rules(), 3)).result(0).rolls == 1


def test_a_full_queue_refuses_at_once_and_an_answer_makes_room(gate):
    with closing(OddsClient(queue=2)) as odds_client:
        first, second = odds_client.ask(LengthOf(Rules(), 2)), odds_client.ask(LengthOf(Rules(), 3))
        assert_unavailable(odds_client.ask(LengthOf(Rules(), 4)), wait=0)
        gate.touch()
        assert (first.result(WAIT).rolls, second.result(WAIT).rolls) == (1, 2)
        assert odds_client.ask(LengthOf(Rules(), 4)).result(WAIT).rolls == 3


def test_the_cache_forgets_what_was_used_longest_ago(gate, monkeypatch):
    monkeypatch.setattr(module, "CACHE_SIZE", 2)
    gate.touch()
    with closing(OddsClient()) as odds_client:
        answers = [
            odds_client.ask(LengthOf(Rules(), players)).result(WAIT).rolls for players in (2, 3, 2, 4, 2, 3)
        ]
    assert answers == [1, 2, 1, 3, 1, 4]


def test_a_worker_that_overruns_is_replaced(gate):
    with closing(OddsClient(timeout=0.2)) as odds_client:
        assert_unavailable(odds_client.ask(LengthOf(Rules(), 3)))
        odds_client._timeout = WAIT
        gate.touch()
        assert odds_client.ask(LengthOf(Rules(), 3)).result(WAIT).rolls == 1


def test_an_idle_worker_is_ended_and_the_next_question_starts_another(gate):
    gate.touch()
    with closing(OddsClient(idle=0.05)) as odds_client:
        assert odds_client.ask(LengthOf(Rules(), 2)).result(WAIT).rolls == 1
        wait_until(lambda: odds_client._process is None)
        assert odds_client.ask(LengthOf(Rules(), 3)).result(WAIT).rolls == 1  # a new worker counts from 1


def test_a_worker_that_dies_is_replaced():
    with closing(OddsClient()) as odds_client:
        odds_client.ask(OutlookOf(OVER)).result(WAIT)
        odds_client._process.kill()
        odds_client._process.wait()
        assert odds_client.ask(LengthOf(Rules(), 2)).result(WAIT).turns > 1


def test_a_worker_that_cannot_start_fails_the_question(monkeypatch, tmp_path):
    monkeypatch.setattr(module, "WORKER", (str(tmp_path / "missing"),))
    with closing(OddsClient()) as odds_client:
        assert_unavailable(odds_client.ask(OutlookOf(OVER)))


def test_closing_fails_open_and_later_questions(gate):
    odds_client = OddsClient()
    asked = [odds_client.ask(LengthOf(Rules(), players)) for players in (2, 3)]
    odds_client.close()
    for future in (*asked, odds_client.ask(OutlookOf(OVER))):
        assert_unavailable(future, wait=0)
    odds_client._thread.join(WAIT)
    assert odds_client._process is None


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")
def test_the_worker_yields_to_the_game_and_ignores_ctrl_c(odds_client):
    odds_client.ask(LengthOf(Rules(), 5)).result(WAIT)
    worker = odds_client._process
    assert os.getpriority(os.PRIO_PROCESS, worker.pid) >= min(os.nice(0) + 10, 19)
    worker.send_signal(signal.SIGINT)
    assert odds_client.ask(LengthOf(Rules(), 6)).result(WAIT).turns > 1
    assert odds_client._process is worker


def test_the_worker_ends_when_its_parent_is_killed():
    # The worker inherits the parent's standard error here, so that pipe ends only when both have.
    script = """
import subprocess, time
from leftrightcenter import Game, Rules
from leftrightcenter.engine.prospects import OutlookOf
from leftrightcenter.odds.live.client import OddsClient
subprocess.DEVNULL = None
client = OddsClient()
client.ask(OutlookOf(Game.at([2, 0]))).result()
client.ask(OutlookOf(Game.start(8, Rules(die="no-center"))))
print("asked", flush=True)
time.sleep(300)
"""
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as parent:
        assert parent.stdout.readline().strip() == b"asked"
        parent.kill()
        assert parent.communicate(timeout=WAIT) == (b"", b"")


def test_a_program_that_forgets_to_close_still_ends():
    script = f"""
import sys, time
from leftrightcenter import Rules
from leftrightcenter.engine.prospects import LengthOf
from leftrightcenter.odds.live import client
client.WORKER = (sys.executable, "-c", "import sys; sys.stdin.read()")
client.OddsClient(timeout={10 * WAIT}).ask(LengthOf(Rules(), 3))
time.sleep(0.2)
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=WAIT, check=False).returncode == 0
