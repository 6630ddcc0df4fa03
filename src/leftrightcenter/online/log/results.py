"""The results of all of a table's games, also those that were cleared from the standings."""

import contextlib
from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from leftrightcenter.online.effects import ReadArchive, Task
from leftrightcenter.online.log.damage import FAULTS, Damage
from leftrightcenter.online.log.journal import Archived, Journal
from leftrightcenter.online.log.load import REPLAY_AT_ONCE
from leftrightcenter.online.log.replay import replay
from leftrightcenter.table.ledger import Result
from leftrightcenter.table.rows import Archive
from leftrightcenter.table.steps import Mark

_decode_result = msgspec.json.Decoder(Archived).decode


class Played(Struct, frozen=True):
    """One game of the table. It has no `result` if it is under way, was called off, or is `lost` to damage."""

    number: int
    result: Result | None = None
    cleared: bool = False  # whether the standings were cleared after this game
    lost: bool = False
    damage: Damage | None = None
    marks: tuple[Mark, ...] = ()


def games_played(journal: Journal) -> Task[list[Played]]:
    # Read the current game first, because play may continue while the archive is read.
    current = _played(journal.table.setup.number, journal) if journal.table else None
    games: list[Played] = []
    # Each game takes at least one entry, so a row with a higher number than the log's is damaged, and is skipped.
    while page := [g for g in (yield ReadArchive(len(games), REPLAY_AT_ONCE)) if g.number <= journal.seq + 1]:
        for game in page:
            games += map(_missing_from_archive, range(len(games) + 1, game.number))
            games.append((yield from _archived(journal, game)))
    if current is None:  # Either no game has begun, or the entry that began it is damaged.
        return [*games, _played(len(games) + 1, journal)] if journal.damage else games
    games += map(_missing_from_archive, range(len(games) + 1, current.number))
    return [*games[: current.number - 1], current]


def names_today(games: Sequence[Played], renames: Sequence[tuple[int, str, str]]) -> list[dict[str, str]]:
    """Return, for each game, a map from its players' old names to their current ones.

    `games` are those between two clearings of the standings.
    """
    last, pending = games[-1].number, list(renames)
    current_names = _undo_renames({}, pending, last)
    # After a clearing, a player may rename themselves to a name that somebody else had before it. Renames
    # made after these games are therefore applied only if they merge no two players.
    maps = _name_maps(games, pending.copy(), {})
    names = {
        known.get(name, name)
        for game, known in zip(games, maps, strict=True)
        for name in (game.result.names if game.result else ())
    }
    distinct = len({current_names.get(name, name) for name in names}) == len(names)
    return _name_maps(games, pending, current_names) if distinct else maps


def _name_maps(
    games: Sequence[Played], renames: list[tuple[int, str, str]], current_names: dict[str, str]
) -> list[dict[str, str]]:
    maps = []
    for game in reversed(games):
        maps.append(current_names := _undo_renames(current_names, renames, game.number))
    return maps[::-1]


def _undo_renames(
    current_names: dict[str, str], renames: list[tuple[int, str, str]], number: int
) -> dict[str, str]:
    """Move the renames made after game `number` from `renames` into the map of old names to current ones.

    The game's result already reflects the renames that were made before the next game began.
    """
    while renames and renames[-1][0] > number:
        _, name, to = renames.pop()
        current_names = current_names | {name: current_names.get(to, to)}
    return current_names


def _archived(journal: Journal, game: Archive) -> Task[Played]:
    """Decode an archived result, or else replay the game from the log.

    The replay is needed if the result is damaged, or if release 1.0 dropped it when the standings were
    cleared.
    """
    if game.result is not None:
        with contextlib.suppress(*FAULTS):
            result = _decode_result(game.result)
            if result.number == game.number and _adds_up(result):
                return Played(game.number, result, result.cleared, marks=result.marks)
    played = _played(game.number, (yield from replay(journal, game)))
    if game.result is None or played.damage:
        return played
    return replace(played, damage=Damage("archive", "unreadable", game.number))


def _adds_up(result: Result) -> bool:
    paid = len(result.net) == (len(result.names) if result.unit else 0)
    return bool(paid and all(result.names) and set(result.winners) <= set(result.names)) and not sum(
        result.net
    )


def _played(number: int, journal: Journal) -> Played:
    result = journal.table.result if journal.table and journal.game_intact else None
    marks = journal.table.marks if journal.table else ()
    return Played(number, result, journal.cleared, not journal.game_intact, journal.damage, marks)


def _missing_from_archive(number: int) -> Played:
    return Played(number, lost=True, damage=Damage("archive", "missing", number))
