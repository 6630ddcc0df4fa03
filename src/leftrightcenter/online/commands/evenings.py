"""Decides when an evening begins, and finishes it."""

from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.events import Rolled
from leftrightcenter.online.commands import ante
from leftrightcenter.online.effects import Task
from leftrightcenter.online.log.damage import Damage
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.replay import find_game, replay
from leftrightcenter.online.log.results import evenings, games_played, periods
from leftrightcenter.online.log.schema import Change, Notice
from leftrightcenter.table.feats import FeatCounter
from leftrightcenter.table.ledger import Feats
from leftrightcenter.table.steps import Finish, Open, Step
from leftrightcenter.table.table import Table, begun

MATCH_PAUSE_SECONDS = 48 * 3600
DAY_SECONDS = 24 * 3600
MOST_COUNTED_ENTRIES = 100_000  # A longer evening takes too long to replay, and has no awards.


def is_past(journal: Journal, now: float) -> bool:
    """Whether the last game is known to have ended so long ago that its evening is over."""
    table = journal.table
    if not (table and table.over) or journal.played_at is None:
        return False
    match_goes_on = _is_in_match(table) and not table.ledger.evening.finished
    return now - journal.played_at >= (MATCH_PAUSE_SECONDS if match_goes_on else ante.IDLE_SECONDS)


def is_return(journal: Journal, now: float) -> bool:
    """Whether the players are taken to be back after a long pause.

    A game that was stored before schema version 4 has no time, so only a match carries its evening on.
    """
    if journal.played_at is not None:
        return is_past(journal, now)
    return bool(journal.table and journal.table.over and not _is_in_match(journal.table))


def opening(journal: Journal, now: float, utc_offset: int) -> Open | None:
    """Return the step that opens an evening, if the game that starts `now` is the first of one."""
    ledger = journal.ledger
    goes_on = ledger.tonight.games and not ledger.evening.finished and not is_return(journal, now)
    return None if goes_on else Open(max(int(now + 60 * utc_offset) // DAY_SECONDS, 0))


def finish(on: bool, feats: Feats, journal: Journal) -> Change | None:
    table = begun(journal.table)
    table.require_over()
    if table.ledger.evening.finished == on:
        return None
    if not table.ledger.tonight.games:
        raise GameError("phase", "No game has been finished yet.")
    if any(name not in table.ledger.played for tally in feats.values() for name in tally):
        raise GameError("stale", "The game has moved on since then.")  # Somebody was renamed meanwhile.
    notice = Notice("finished" if on else "reopened")
    return Change(ante.voided(journal.config, on), (Finish(on, feats),), (notice,))


def count_feats(journal: Journal) -> Task[Feats]:
    """Replay the latest evening. Counting at each roll would make every table pay for what few ask for.

    If a game cannot be read, no award would be certain, so there is none.
    """
    table, counter, entries = begun(journal.table), FeatCounter(), 0
    if not (table.over and table.ledger.tonight.games) or table.ledger.evening.finished:
        return {}
    rolls: list[Rolled] = []

    def keep(_step: Step, after: Table) -> None:
        """After an undo, this drops the roll that was taken back."""
        if type(after.last_roll) is Rolled:
            rolls[after.game.rolls - 1 :] = [after.last_roll]
        else:
            rolls.clear()

    try:
        for tonight in evenings(periods((yield from games_played(journal)))[-1])[-1:]:
            for game in (game for game in tonight if game.result or game.lost):
                found = yield from find_game(journal, game.number)
                entries += found.last_seq - found.first_seq
                if entries > MOST_COUNTED_ENTRIES or not game.result:
                    return {}
                replayed = yield from replay(journal, found, keep)
                if replayed.damage:
                    return {}
                counter.add_game(game.result, () if begun(replayed.table).declared else rolls)
    except Damage:
        return {}
    return counter.feats


def _is_in_match(table: Table) -> bool:
    match = table.ledger.match
    return bool(match and match.played and not match.over)
