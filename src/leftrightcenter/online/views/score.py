"""The score as the protocol shows it: the latest evening, those before it, and all time."""

import functools
from collections import Counter, defaultdict

from leftrightcenter.narration import evening as words
from leftrightcenter.narration.crowds import MOST_NAMED
from leftrightcenter.narration.i18n.language import Language, date_of
from leftrightcenter.narration.i18n.phrases import Phrase
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.commands.evenings import is_past, is_return
from leftrightcenter.online.effects import Task
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.results import evenings, games_played, periods
from leftrightcenter.online.views.notice_text import listed_debts
from leftrightcenter.table.debts import open_debts
from leftrightcenter.table.ledger import Ledger, Match, Score
from leftrightcenter.table.money import Debt, Unit

EVENINGS_AT_ONCE = 20


def standings(ledger: Ledger, lang: Language) -> list[wire.Standing]:
    """The standings of the evening that is under way. After a finish, that is one with no games yet."""
    return [] if ledger.evening.finished else _standings(ledger.tonight, ledger.match, lang)


def all_time(ledger: Ledger, lang: Language) -> list[wire.Standing]:
    return _standings(ledger, None, lang) if ledger.games > ledger.tonight.games else []


def dues(debts: list[Debt], lang: Language) -> dict[str, wire.Due]:
    sums = defaultdict[str, tuple[Counter[Unit], Counter[Unit]]](lambda: (Counter(), Counter()))
    for debt in debts:
        sums[debt.payer][0][debt.unit] += debt.amount
        sums[debt.payee][1][debt.unit] += debt.amount
    return {
        name: wire.Due(*(" + ".join(lang.amount(n, unit) for unit, n in side.items()) for side in sides))
        for name, sides in sums.items()
    }


def evening_view(journal: Journal, now: float, lang: Language) -> wire.EveningView | None:
    if not journal.ledger.tonight.games:
        return None
    ledger, past, returning = journal.ledger, is_past(journal, now), is_return(journal, now)
    evening, score, match = ledger.evening, ledger.tonight, ledger.match
    over = evening.finished or returning
    ranks = words.ranks(score, lang, match.wins if match and not (evening.finished or past) else None)
    places = words.places(score, lang) if over else []
    podium, placed = words.podium(places, lang), {name for rank in places for name in rank.names}
    rest = [name for name in score.played if name not in placed] if evening.finished else []
    bots = {seat.name for seat in journal.config.seats if not seat.device}
    awards = words.awards(evening.feats, {name for name in rest if not score.wins[name]} - bots, lang)
    rest = [name for name in rest if name not in bots and not any(name in award.names for award in awards)]
    return wire.EveningView(
        *_dated(evening.day, lang),
        games=score.games,
        ranks=ranks,
        places=places,
        finished=evening.finished,
        past=past,
        podium=podium,
        awards=awards,
        mention=[words.mention(rest, evening.feats, lang)] if rest else [],
        greeting=_greeting(ledger, podium, lang) if returning else [],
    )


def recall(skip: int, journal: Journal, lang: Language) -> Task[wire.Evenings]:
    """Add up the evenings before the latest from their games, since the snapshot has nothing of them."""
    ledger = journal.ledger
    played = evenings(periods((yield from games_played(journal)))[-1])
    found = [games for games in reversed(played) if any(game.result or game.lost for game in games)]
    if ledger.tonight.games:
        del found[:1]
    listed = []
    for games in found[skip : skip + EVENINGS_AT_ONCE]:
        score = functools.reduce(Score.add, (game.result for game in games if game.result), Score())
        ranks, places = words.ranks(score, lang), words.places(score, lang)
        listed.append(wire.PastEvening(*_dated(games[0].opened, lang), score.games, ranks, places))
    return wire.Evenings(skip, listed, more=len(found) > skip + EVENINGS_AT_ONCE)


def _standings(score: Score, match: Match | None, lang: Language) -> list[wire.Standing]:
    in_match = match.wins if match else {}
    # A match can outlast an evening.
    wins = score.wins | {name: score.wins.get(name, 0) for name in in_match}
    return [
        wire.Standing(
            name,
            score.played.get(name, 0),
            wins[name],
            in_match.get(name, 0) if match else None,
            words.net_of(name, score, lang),
        )
        for name in sorted(wins, key=lambda name: (-in_match.get(name, 0), -wins[name]))
    ]


def _dated(day: int | None, lang: Language) -> tuple[str, str]:
    return ("", lang.gettext("Earlier games")) if day is None else (date_of(day).isoformat(), lang.date(day))


def _greeting(ledger: Ledger, podium: list[str], lang: Language) -> list[Phrase]:
    _, day, debts = lang.gettext, ledger.evening.day, open_debts(ledger)
    last_played = [] if day is None else [_("You last played on {date}.").format(date=lang.date(day))]
    said = [Phrase(text) for text in (_("Welcome back!"), *last_played, *podium[:1])]
    return [*said, _still_owed(debts, lang)] if debts else said


def _still_owed(debts: list[Debt], lang: Language) -> Phrase:
    """Many debts are only counted, so each player is also told their own sums."""
    _ = lang.gettext
    text, own = _("Still to be paid: {debts}.").format(debts=listed_debts(debts, lang)), {}
    for name, due in dues(debts, lang).items() if len(debts) > MOST_NAMED else ():
        pays = due.pays and _("In all, you pay {amount}.").format(amount=due.pays)
        gets = due.gets and _("In all, you get {amount}.").format(amount=due.gets)
        own[name] = " ".join(filter(None, (text, pays, gets)))
    return Phrase(text, own or None)
