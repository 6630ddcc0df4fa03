"""Each event as sentences."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import assert_never

from leftrightcenter.engine import events as ev
from leftrightcenter.engine.game import is_unfinished
from leftrightcenter.engine.rules import Rules
from leftrightcenter.narration.crowds import LARGE_TABLE, gains, skipped_together
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.narration.i18n.phrases import CACHE_SIZE, Phrase, about
from leftrightcenter.table import events as table_ev
from leftrightcenter.table.money import Unit
from leftrightcenter.table.table import Table


def narrate(event: table_ev.TableEvent, table: Table, lang: Language) -> list[Phrase]:
    """`table` gives the names, the plan and who is out. A skip of somebody who is out by then has no words."""
    _, names, rules = lang.gettext, table.names, table.game.rules
    match event:
        case ev.Rolled():
            return _rolled(event, names, rules, lang)
        case ev.Skipped(seat):
            of_them, to_them = (
                _("{name} has no chips and is skipped."),
                _("You have no chips and are skipped."),
            )
            return [] if seat in table.game.out else [about(names[seat], of_them, to_them)]
        case ev.Returned(seat):
            return [about(names[seat], _("{name} is back in the game."), _("You are back in the game."))]
        case ev.KnockedOut(seat):
            return [about(names[seat], _("{name} is out of the game."), _("You are out of the game."))]
        case ev.Won():
            return _won(event, names, lang)
        case ev.Started(seat):
            return [about(names[seat], _("{name} goes first."), _("You go first."))]
        case ev.Threw(seat, pips):
            return [about(names[seat], _("{name} throws a {pips}."), _("You throw a {pips}."), pips=pips)]
        case ev.Tied(seats):
            tied = lang.join(map(names.__getitem__, seats))
            return [Phrase(_("{names} tie, and throw again.").format(names=tied))]
        case ev.Took(seat, source):
            name, other = names[seat], names[source]
            you = {
                name: _("You take a chip from {other}.").format(other=other),
                other: _("{name} takes a chip from you.").format(name=name),
            }
            return [Phrase(_("{name} takes a chip from {other}.").format(name=name, other=other), you)]
        case ev.Jackpot(seat, count):
            pot = _takes_pot(names[seat], count, lang) if count else pot_holds(0, lang)
            return [Phrase(_("Three wilds!")), pot]
        case ev.Alone(seat):
            of_them = _("Only {name} has chips, and must roll nothing but dots to finish.")
            to_them = _("Only you have chips, and must roll nothing but dots to finish.")
            return [about(names[seat], of_them, to_them)]
        case ev.Restocked(n):
            text = lang.plural(
                "Nobody has a chip, so everybody buys {n} more chip.",
                "Nobody has a chip, so everybody buys {n} more chips.",
                n,
            )
            return [Phrase(text)]
        case ev.LimitReached(number):
            decided = Phrase(_("Round {n} is over, and the most chips decide the game.").format(n=number))
            if number == rules.round_limit:
                return [decided]
            tied = _("The lead was tied after round {limit}, so play went on.")
            return [Phrase(tied.format(limit=rules.round_limit)), decided]
        case ev.RollOff(seat):
            first = about(names[seat], _("{name} has won the game."), _("You have won the game."))
            return [first, Phrase(_("Now everybody throws one die for the pot."))]
        case ev.Voided(turns):
            text = _("The game is void after {turns} turns. Nobody wins, and no money moves.")
            return [Phrase(text.format(turns=lang.number(turns)))]
    return list(_of_table(event, table, lang))


def gathered_skips(events: Sequence[object], table: Table, lang: Language) -> dict[int, list[Phrase]]:
    """The sentences that differ from `narrate`'s when these events are told together, by their index.

    At a large table the first of a run of skips tells of them all.
    """
    if len(table.names) < LARGE_TABLE:
        return {}
    out = table.game.out
    gathered: dict[int, list[Phrase]] = {}
    for _, run in itertools.groupby(enumerate(events), lambda item: type(item[1])):
        skips = {
            index: table.names[event.seat]
            for index, event in run
            if type(event) is ev.Skipped and event.seat not in out
        }
        if len(skips) > 1:
            gathered |= {index: [] for index in skips}
            gathered[min(skips)] = [skipped_together([*skips.values()], lang)]
    return gathered


def face_names(lang: Language) -> dict[str, str]:
    _ = lang.gettext
    return {"L": _("left"), "C": _("center"), "R": _("right"), "W": _("wild"), ".": _("dot")}


# A server says the sentences of a roll over and over, and wording them was a large part of its work.
@functools.cache
def _rolls(faces: str, lang: Language) -> tuple[str, str]:
    """Said of a `{name}`, and to them."""
    _, said = lang.gettext, lang.series(map(face_names(lang).__getitem__, faces))
    of_them = _("{name} rolls {faces}.").format(name="{name}", faces=said)
    return of_them, _("You roll {faces}.").format(faces=said)


@functools.lru_cache(CACHE_SIZE)
def _gets(name: str, n: int, lang: Language) -> Phrase:
    of_them = lang.ngettext("{name} gets {n} chip.", "{name} gets {n} chips.", n)
    return about(name, of_them, lang.ngettext("You get {n} chip.", "You get {n} chips.", n), True, n=n)


@functools.lru_cache(CACHE_SIZE)
def holds(name: str, n: int, lang: Language, detail: bool = False) -> Phrase:
    _, ngettext = lang.gettext, lang.ngettext
    if not n:
        return about(name, _("{name} has no chips."), _("You have no chips."), detail)
    of_them = ngettext("{name} has {n} chip.", "{name} has {n} chips.", n)
    return about(name, of_them, ngettext("You have {n} chip.", "You have {n} chips.", n), detail, n=n)


@functools.lru_cache(CACHE_SIZE)
def pot_holds(n: int, lang: Language, detail: bool = False) -> Phrase:
    if not n:
        return Phrase(lang.gettext("The pot is empty."), detail=detail)
    return Phrase(lang.plural("The pot holds {n} chip.", "The pot holds {n} chips.", n), detail=detail)


def _rolled(event: ev.Rolled, names: Sequence[str], rules: Rules, lang: Language) -> list[Phrase]:
    seat, faces, name = event.seat, event.faces, names[event.seat]
    of_them, to_them = _rolls(faces, lang)
    phrases = [Phrase(of_them.replace("{name}", name), {name: to_them})]
    for transfer in event.transfers:
        if transfer.target == "pot":
            phrases.append(pot_holds(event.pot, lang, True))
        elif transfer.source == "reserve":
            phrases.append(_draws(names[transfer.target], transfer.count, lang))
        else:
            phrases.append(_gets(names[transfer.target], transfer.count, lang))
    if not is_unfinished(event, rules):
        phrases.append(holds(name, event.chips[seat], lang, True))
    return phrases


def _draws(name: str, n: int, lang: Language) -> Phrase:
    if not n:
        return Phrase(lang.gettext("The reserve is empty."), detail=True)
    of_them = lang.ngettext(
        "{name} draws {n} chip from the reserve.", "{name} draws {n} chips from the reserve.", n
    )
    to_them = lang.ngettext("You draw {n} chip from the reserve.", "You draw {n} chips from the reserve.", n)
    return about(name, of_them, to_them, True, n=n)


def _won(event: ev.Won, names: Sequence[str], lang: Language) -> list[Phrase]:
    _, ngettext = lang.gettext, lang.ngettext
    winners, n = [names[seat] for seat in event.winners], event.pot
    if len(winners) > 1:
        team = lang.join(winners)
        yours = _("You win with your team: {names}!").format(names=team)
        won = Phrase(_("The team of {names} wins!").format(names=team), dict.fromkeys(winners, yours))
        return [pot_holds(n, lang, True), won] if n else [won]
    if n and event.pot_winners == event.winners:
        of_them = ngettext(
            "{name} wins the game and the pot of {n} chip!",
            "{name} wins the game and the pot of {n} chips!",
            n,
        )
        to_them = ngettext(
            "You win the game and the pot of {n} chip!", "You win the game and the pot of {n} chips!", n
        )
        return [about(winners[0], of_them, to_them, n=n)]
    won = about(winners[0], _("{name} wins the game!"), _("You win the game!"))
    return [_takes_pot(names[event.pot_winners[0]], n, lang), won] if n else [won]


def _takes_pot(name: str, n: int, lang: Language) -> Phrase:
    of_them = lang.ngettext("{name} takes the pot of {n} chip.", "{name} takes the pot of {n} chips.", n)
    to_them = lang.ngettext("You take the pot of {n} chip.", "You take the pot of {n} chips.", n)
    return about(name, of_them, to_them, n=n)


def _of_table(event: table_ev.OwnEvent, table: Table, lang: Language) -> Iterator[Phrase]:
    _, names, plan = lang.gettext, table.names, table.plan
    match event:
        case table_ev.Began(number, None):
            yield Phrase(_("Game {n} begins.").format(n=number))
        case table_ev.Began(match_game=number):
            yield Phrase(_("Game {n} of {length} begins.").format(n=number, length=plan.match))
        case table_ev.Declared():
            yield Phrase(_("The winner has been named. The rolls that led there were not kept."))
        case table_ev.Undone(declared=True):
            yield Phrase(_("The win is taken back, and the game goes on."))
        case table_ev.Undone(seat):
            of_them = _("The last roll by {name} is taken back.")
            yield about(names[seat], of_them, _("Your last roll is taken back."))
        case table_ev.Proposed():
            yield from _offered(event, table, lang)
        case table_ev.Answered(seat, True):
            yield about(names[seat], _("{name} agrees."), _("You agree."))
        case table_ev.Answered(seat):
            yield about(names[seat], _("{name} refuses, so play goes on."), _("You refuse, so play goes on."))
        case table_ev.Excused(seat):
            text = _("A fair split does not wait for {name}, who is away or no longer has a seat.")
            yield Phrase(text.format(name=names[seat]))
        case table_ev.Split(kind, margin):
            fair = _("The game ends in a fair split; nobody wins it outright.")
            equal = _("The game ends in an equal split; nobody wins it outright.")
            yield Phrase(fair if kind == "fair" else equal)
            if margin:
                yield Phrase(may_be_off(margin, plan.unit, lang))
            if plan.alone().prize:
                yield Phrase(_("Nobody gets the prize."))
        case table_ev.Lapsed():
            yield Phrase(_("Not everybody is here to answer the offer, so play goes on."))
        case table_ev.CalledOff():
            yield Phrase(_("The game is called off. Nobody wins, and no money moves."))
        case table_ev.Settled(net):
            yield from gains(names, net, plan.unit, lang)
        case table_ev.Awarded((name,), prize):
            of_them = _("{name} wins the prize: {prize}!")
            yield about(name, of_them, _("You win the prize: {prize}!"), prize=prize)
        case table_ev.Awarded(winners, prize):
            text = _("{names} win the prize together: {prize}!")
            yield Phrase(text.format(names=lang.join(winners), prize=prize))
        case table_ev.MatchWon(()):
            yield Phrase(_("The match is over, and nobody wins it."))
        case table_ev.MatchWon((name,)):
            yield about(name, _("{name} wins the match!"), _("You win the match!"))
        case table_ev.MatchWon(winners):
            yield Phrase(_("{names} share the match, with equal wins!").format(names=lang.join(winners)))
        case table_ev.Cleared(name):
            yield cleared(name, lang)
        case _:
            assert_never(event)


def cleared(name: str, lang: Language) -> Phrase:
    _ = lang.gettext
    if not name:
        return Phrase(_("The host clears the standings, and all that was owed."))
    return about(
        name,
        _("{name} clears the standings, and all that was owed."),
        _("You clear the standings, and all that was owed."),
    )


def both_splits(offer: table_ev.Proposed, table: Table, lang: Language) -> list[Phrase]:
    """Tell what the equal split and the fair one would do, to somebody who may offer either."""
    equal, fair = _split_amounts(offer, table, lang)
    return [Phrase(equal.text + _prize_if_split(table, lang)), fair]


def _offered(offer: table_ev.Proposed, table: Table, lang: Language) -> list[Phrase]:
    """The page shows only the first phrase beside the amounts, so that one says what becomes of a prize."""
    _, amounts, prize = lang.gettext, _split_amounts(offer, table, lang), _prize_if_split(table, lang)
    of_them, to_them = _("{name} offers an equal split."), _("You offer an equal split.")
    if offer.kind == "fair":
        of_them, to_them = _("{name} offers a fair split."), _("You offer a fair split.")
        amounts.reverse()
    return [about(table.names[offer.seat], of_them + prize, to_them + prize), *amounts]


def _prize_if_split(table: Table, lang: Language) -> str:
    """Return a sentence to append to another, with its leading space, or nothing if there is no prize."""
    _ = lang.gettext
    if not table.plan.prize:
        return ""
    if table.plan.match:
        return " " + _("Nobody wins a game that is split, and the prize goes to whoever wins the match.")
    return " " + _("Nobody gets the prize if the game is split.")


def _split_amounts(offer: table_ev.Proposed, table: Table, lang: Language) -> list[Phrase]:
    _, names, unit = lang.gettext, table.names, table.plan.unit
    equal = _("Equal split: {amounts}.").format(amounts=listed(names, offer.equal, unit, lang))
    if offer.fair:
        text = _("Fair split, estimated: {amounts}.") if offer.estimate else _("Fair split: {amounts}.")
        fair = text.format(amounts=listed(names, offer.fair, unit, lang))
        if offer.margin:
            fair += " " + may_be_off(offer.margin, unit, lang)
    else:
        fair = _("The fair split is not known precisely enough for this position; try an equal one.")
    return [Phrase(equal), Phrase(fair)]


def may_be_off(margin: int, unit: Unit | None, lang: Language) -> str:
    said = lang.gettext("Each amount is an estimate, and may be off by up to {amount}.")
    return said.format(amount=lang.amount(margin, unit))


def listed(names: Sequence[str], net: Sequence[int], unit: Unit | None, lang: Language) -> str:
    return "; ".join(f"{name} {signed(n, unit, lang)}" for name, n in zip(names, net, strict=True))


def signed(amount: int, unit: Unit | None, lang: Language) -> str:
    """In words, since screen readers often leave out a plus or a minus."""
    _ = lang.gettext
    text = _("up {amount}") if amount > 0 else _("down {amount}") if amount else _("even")
    return text.format(amount=lang.amount(abs(amount), unit))
