"""Words an evening: who leads it, its podium and its awards."""

import itertools
from collections.abc import Sequence
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.narration.i18n.phrases import Phrase
from leftrightcenter.narration.sentences import signed
from leftrightcenter.table.ledger import Feat, Feats, Score, Tally

MOST_AWARDS = 3
MOST_SHARING = 3  # A feat in which more players tie is not special enough for an award.


class Rank(Struct, frozen=True):
    """The players who have the same wins and the same money. `sign` is that of `net`, if it has one unit."""

    names: tuple[str, ...]
    wins: int
    net: str
    sign: int


class Award(Struct, frozen=True):
    feat: Feat
    names: tuple[str, ...]
    text: str


def net_of(name: str, score: Score, lang: Language) -> str:
    return "; ".join(signed(one.net[name], one.unit, lang) for one in score.accounts if name in one.net)


def ranks(score: Score, lang: Language, match_wins: Tally | None = None) -> list[Rank]:
    """Rank the players, the best first.

    Money counts before wins, except in a match, which wins decide, or if it is in units that cannot be compared.
    """
    wins = score.wins if match_wins is None else match_wins
    money = score.accounts[0].net if len(score.accounts) == 1 else {}

    def merit(name: str) -> tuple[int, ...]:
        won, nets = wins.get(name, 0), (-account.net.get(name, 0) for account in score.accounts)
        return -won * (match_wins is not None), -money.get(name, 0), -won, *nets

    found = []
    for (_, lost, won, *_), group in itertools.groupby(sorted(score.wins | wins, key=merit), merit):
        names = tuple(group)
        net = max(net_of(name, score, lang) for name in names)
        found.append(Rank(names, -won, net, (lost < 0) - (lost > 0)))
    return found


def places(score: Score, lang: Language) -> list[Rank]:
    """The first three ranks, as far as they have won something. With several kinds of stake, only wins count."""
    ranked = ranks(replace(score, accounts=()) if score.accounts[1:] else score, lang)
    return list(itertools.takewhile(lambda rank: rank.wins or rank.sign > 0, ranked[:3]))


def podium(placed: Sequence[Rank], lang: Language) -> list[str]:
    _ = lang.gettext
    texts = (
        _("First place: {names} ({score})."),
        _("Second place: {names} ({score})."),
        _("Third place: {names} ({score})."),
    )
    return [
        text.format(names=lang.join(rank.names), score=_score_of(rank, lang))
        for text, rank in zip(texts, placed, strict=False)
    ]


def rank_line(rank: Rank, lang: Language) -> str:
    score = _score_of(rank, lang) or lang.plural("{n} win", "{n} wins", 0)
    return f"{lang.join(rank.names)}: {score}"


def awards(feats: Feats, overlooked: set[str], lang: Language) -> list[Award]:
    """Choose the awards. Each goes to all who lead in its feat, and is preferred if one of them is `overlooked`."""
    possible = []
    for feat in (feat for feat in get_args(Feat) if feats.get(feat)):
        most = max(feats[feat].values())
        names = tuple(name for name, n in feats[feat].items() if n == most)
        if len(names) <= MOST_SHARING:
            text = _feat(feat, most, lang).format(names=lang.join(names), n=most)
            possible.append(Award(feat, names, text))
    chosen, awarded = list[Award](), set[str]()
    while possible and len(chosen) < MOST_AWARDS:
        best = min(
            possible,
            key=lambda award: (overlooked.isdisjoint(award.names), not awarded.isdisjoint(award.names)),
        )
        chosen.append(best)
        overlooked, awarded = overlooked.difference(best.names), awarded.union(best.names)
        # The greatest comeback is often the longest wait too.
        twins = {best.feat, "comeback", "wait"} if best.feat in ("comeback", "wait") else {best.feat}
        possible = [award for award in possible if award.feat not in twins]
    return chosen


def mention(names: Sequence[str], feats: Feats, lang: Language) -> Phrase:
    """Name those who have neither a place nor an award. Each of them is told something that they did."""
    _, given = lang.gettext, feats.get("given", {})

    def own(n: int) -> str:
        return lang.plural(
            "Well played! You gave {n} chip to your neighbors.",
            "Well played! You gave {n} chips to your neighbors.",
            n,
        )

    text = _("Well played, {names}!").format(names=lang.join(names))
    return Phrase(text, {name: own(given[name]) for name in names if name in given} or None)


def _score_of(rank: Rank, lang: Language) -> str:
    wins = lang.plural("{n} win", "{n} wins", rank.wins)
    score = lang.series(filter(None, (wins if rank.wins else "", rank.net)))
    return lang.gettext("{score} each").format(score=score) if score and rank.names[1:] else score


def _feat(feat: Feat, n: int, lang: Language) -> str:
    _, ngettext = lang.gettext, lang.ngettext
    return {
        "comeback": ngettext(
            "Greatest comeback: {names}, with a win after {n} roll without a chip.",
            "Greatest comeback: {names}, with a win after {n} rolls without a chip.",
            n,
        ),
        "wait": ngettext(
            "Longest wait to get back in: {names} ({n} roll).",
            "Longest wait to get back in: {names} ({n} rolls).",
            n,
        ),
        "given": _("Most chips given to the neighbors ({n}): {names}."),
        "returns": _("Most times back from no chips ({n}): {names}."),
        "potted": _("Most chips put in the pot ({n}): {names}."),
        "dots": _("Most dots rolled ({n}): {names}."),
        "received": _("Most chips from the neighbors ({n}): {names}."),
        "streak": _("Most wins in a row ({n}): {names}."),
    }[feat]
