"""The results of all of a table's games, also those that were cleared from the standings."""

import contextlib
from collections.abc import Mapping, Sequence

import msgspec
from msgspec.structs import astuple, replace

from leftrightcenter.online.effects import ReadArchive, Task
from leftrightcenter.online.log.damage import FAULTS, Damage
from leftrightcenter.online.log.journal import Aftermath, Archived, Journal
from leftrightcenter.online.log.load import REPLAY_AT_ONCE
from leftrightcenter.online.log.replay import games_in_log, replay
from leftrightcenter.table.amendments import trace_back
from leftrightcenter.table.ledger import Result
from leftrightcenter.table.name_matching import name_key
from leftrightcenter.table.rows import Archive

_decode_result = msgspec.json.Decoder(Archived).decode


class Played(Aftermath, frozen=True, kw_only=True):
    """One game of the table. It has no `result` if it is under way, was called off, or is `lost` to damage."""

    number: int
    cleared: bool = False  # whether the standings were cleared after this game
    lost: bool = False
    damage: Damage | None = None


def games_played(journal: Journal) -> Task[list[Played]]:
    # Read the current game first, because play may continue while the archive is read.
    current = _played(journal.table.setup.number, journal) if journal.table else None
    games, last = dict[int, Played](), 0
    # Each game takes at least one entry, so a row with a higher number than the log's is damaged, and is skipped.
    while page := [g for g in (yield ReadArchive(last, REPLAY_AT_ONCE)) if g.number <= journal.seq + 1]:
        for game in page:
            games[game.number] = yield from _archived(journal, game)
        last = page[-1].number
    if current or journal.damage:  # The entry that began the current game may be the damaged one.
        last = current.number if current else last + 1
        games[last] = current or _played(last, journal)
    missing = [number for number in range(1, last) if number not in games]
    in_log = (yield from games_in_log()) if missing else {}
    for number in missing:
        row = in_log.get(number)
        found = (yield from _archived(journal, row)) if row else Played(number=number, lost=True)
        games[number] = replace(found, damage=found.damage or Damage("archive", "missing", number))
    return [games[number] for number in range(1, last + 1)]


def periods(games: Sequence[Played]) -> list[list[Played]]:
    """Split the games at each clearing of the standings, and give their players the names that they have today.

    After a clearing, a player may take a name that somebody else had before it. If that would merge two
    players of an earlier period, that whole period keeps the names that it had when it was cleared.
    """
    split: list[list[Played]] = [[]]
    for game in games:
        split[-1].append(game)
        if game.cleared:
            split.append([])
    named: list[list[Played]] = []
    today: dict[str, str] = {}
    for period in reversed(split):
        trace_back(today, period[-1].later_renames if period else ())
        at_clearing, latest = [], dict[str, str]()
        for game in reversed(period):
            at_clearing.append(_with_names(game, latest))
            trace_back(latest, game.renames)
        names = {name for game in at_clearing if game.result for name in game.result.names}
        distinct = len({name_key(today.get(name, name)) for name in names}) == len(names)
        named.append([_with_names(game, today if distinct else {}) for game in reversed(at_clearing)])
        for game in reversed(period):
            trace_back(today, game.renames)
    return named[::-1]


def evenings(period: Sequence[Played]) -> list[list[Played]]:
    """Split games into evenings. One in which no game has a result counts as part of the evening before."""
    split: list[list[Played]] = []
    for game in period:
        if game.opened is not None or not split:
            split.append([])
        split[-1].append(game)
    kept: list[list[Played]] = []
    for games in split:
        if any(game.result or game.lost for game in games):
            kept.append(games)
        elif kept:
            kept[-1] += games
        elif any(game.marks for game in games):  # Cash was paid for a win that was then undone.
            kept.append(games)
    return kept


def _with_names(game: Played, names: Mapping[str, str]) -> Played:
    result, marks = game.result, tuple(mark.with_names(names) for mark in game.marks)
    return replace(game, result=result and result.with_names(names), marks=marks)


def _archived(journal: Journal, game: Archive) -> Task[Played]:
    """Decode an archived result, or else replay the game from the log.

    The replay is needed if the result is damaged, if release 1.0 dropped it when the standings were cleared,
    or if it was stored without its renames.
    """
    decoded = None
    if game.result is not None:
        with contextlib.suppress(*FAULTS):
            result = _decode_result(game.result)
            if result.number == game.number and _adds_up(result):
                after = (result.marks, result.renames or (), result.later_renames, result.opened)
                decoded = Played(result, *after, number=game.number, cleared=result.cleared)
                if result.renames is not None:
                    return decoded
    played = _played(game.number, (yield from replay(journal, game)))
    if decoded:
        return decoded if played.damage else played
    if game.result is None or played.damage:
        return played
    return replace(played, damage=Damage("archive", "unreadable", game.number))


def _adds_up(result: Result) -> bool:
    paid = len(result.net) == (len(result.names) if result.unit else 0) and not sum(result.net)
    return paid and all(result.names) and set(result.winners) <= set(result.names)


def _played(number: int, journal: Journal) -> Played:
    after, intact = journal.aftermath(journal.table) if journal.table else Aftermath(), journal.game_intact
    return Played(
        *astuple(after if intact else replace(after, result=None)),
        number=number,
        cleared=bool(journal.cleared),
        lost=not intact,
        damage=journal.damage,
    )
