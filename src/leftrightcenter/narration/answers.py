"""Words the answers to a player's questions, and the prompts that ask a player to act."""

import functools
from collections.abc import Iterator, Sequence
from typing import Literal

from leftrightcenter.engine.prospects import Outlook, Target
from leftrightcenter.narration.crowds import LARGE_TABLE
from leftrightcenter.narration.estimates import chance, margin
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.narration.i18n.phrases import CACHE_SIZE, Phrase, about
from leftrightcenter.narration.sentences import holds, narrate, pot_holds
from leftrightcenter.table.debts import open_debts
from leftrightcenter.table.ledger import Ledger
from leftrightcenter.table.money import Debt
from leftrightcenter.table.table import Table

MOST_TARGETS = 5  # At most this many of a Wild's targets are listed.

Question = Literal["pot", "chips", "turn", "last", "standings"]


def answer(question: Question, table: Table, lang: Language) -> list[Phrase]:
    _, game, last = lang.gettext, table.game, table.last_roll
    match question:
        case "pot" if game.rules.reserve is not None:
            text = lang.plural("The reserve holds {n} chip.", "The reserve holds {n} chips.", game.reserve)
            return [Phrase(_("There is no pot.")), Phrase(text)]
        case "pot":
            return [pot_holds(game.pot, lang)]
        case "chips":
            return list(_chips(table, lang))
        case "turn" if game.rules.round_limit and not game.over:
            text = _("This is round {n}; the limit is {limit}.")
            return [*prompt(table, lang), Phrase(text.format(n=game.round, limit=game.rules.round_limit))]
        case "turn":
            return prompt(table, lang)
        case "last":
            return narrate(last, table, lang) if last else [Phrase(_("Nobody has rolled yet."))]
        case "standings":
            return [Phrase(text) for text in standings(table.ledger, lang)]


def prompt(table: Table, lang: Language) -> list[Phrase]:
    """Say who has to act, and how."""
    _, game = lang.gettext, table.game
    if game.turn is None:
        return [Phrase(_("The game is over."))]
    if table.waiting:
        names = [table.names[seat] for seat in table.waiting]
        n = len(names)
        if n < LARGE_TABLE:
            text = _("Waiting for {names} to answer the offer.").format(names=lang.join(names))
        else:
            text = lang.plural(
                "Waiting for {n} answer to the offer.", "Waiting for {n} answers to the offer.", n
            )
        return [Phrase(text, dict.fromkeys(names, _("Do you agree to the split?")))]
    name = table.names[game.turn]
    match game.phase:
        case "wild":
            of_them, to_them = _("{name} chooses whose chip to take."), _("Choose whose chip to take.")
        case "start":
            of_them = _("{name} throws one die to see who starts.")
            to_them = _("Your turn: throw one die to see who starts.")
        case "rolloff":
            of_them = _("{name} throws one die for the pot.")
            to_them = _("Your turn: throw one die for the pot.")
        case _:
            return [_to_roll(name, game.dice, lang)]
    return [about(name, of_them, to_them)]


@functools.lru_cache(CACHE_SIZE)
def _to_roll(name: str, n: int, lang: Language) -> Phrase:
    of_them = lang.ngettext("{name} to roll {n} die.", "{name} to roll {n} dice.", n)
    to_them = lang.ngettext("Your turn: roll {n} die.", "Your turn: roll {n} dice.", n)
    return about(name, of_them, to_them, n=n)


def seconds_left(n: int, lang: Language) -> str:
    return lang.plural("{n} second is left for this turn.", "{n} seconds are left for this turn.", n)


def chances(table: Table, outlook: Outlook, lang: Language) -> str:
    """List the chances of winning. Teammates win together, so a team is listed once."""
    _, sides = lang.gettext, dict.fromkeys(map(table.game.side, range(len(outlook.win))))
    listed = "; ".join(
        f"{lang.join(table.names[seat] for seat in side)} {chance(outlook.win[side[0]], outlook.error, lang, 1)}"
        for side in sides
    )
    if outlook.exact:
        return _("Chances of winning: {list}.").format(list=listed)
    said = _("Estimated chances of winning: {list}. Each may be off by up to {margin}.")
    return said.format(list=listed, margin=margin(outlook.error, lang, 1))


def targets(table: Table, ranked: Sequence[Target], lang: Language) -> list[Phrase]:
    """Say which player it is best for a W to take from."""
    _, names, error = lang.gettext, table.names, max(target.error for target in ranked)
    listed = "; ".join(
        f"{names[target.seat]} {chance(target.win, error, lang, 1)}" for target in ranked[:MOST_TARGETS]
    )
    of_them = _("The chance that {name} wins, by whose chip is taken: {list}.")
    yours = _("Your chance of winning, by whose chip you take: {list}.")
    best = [names[target.seat] for target in ranked if target.best]
    if len(best) == 1:
        verdict = _("It is best to take from {name}.").format(name=best[0])
    elif len(best) == len(ranked) or len(best) > MOST_TARGETS:
        verdict = _("The best choices are too close to tell apart.")
    else:
        verdict = _("{names} are the best choices, and too close to tell apart.").format(
            names=lang.join(best)
        )
    return [about(names[table.seat_to_move()], of_them, yours, list=listed), Phrase(verdict)]


def standings(ledger: Ledger, lang: Language) -> list[str]:
    """Tell the wins of the latest evening, and all that is owed."""
    if not ledger.games:
        return [lang.gettext("No game has been finished yet.")]
    score, lines = ledger.tonight, []
    for name, n in sorted(score.wins.items(), key=lambda item: -item[1]):
        text = lang.ngettext(
            "{name} has won {n} game of {played}.", "{name} has won {n} games of {played}.", n
        )
        lines.append(text.format(name=name, n=n, played=score.played[name]))
    return lines + who_pays(ledger, lang)


def summary(ledger: Ledger, lang: Language) -> list[str]:
    """Return the lines that follow a game. The list of wins is left out if only one game has been played."""
    return standings(ledger, lang) if ledger.games > 1 else who_pays(ledger, lang)


def who_pays(ledger: Ledger, lang: Language) -> list[str]:
    _ = lang.gettext
    lines = [debt_text(_("{payer} pays {payee} {amount}."), debt, lang) for debt in open_debts(ledger)]
    return [_("Nobody owes anything.")] if ledger.accounts and not lines else lines


def debt_text(text: str, debt: Debt, lang: Language) -> str:
    """Fill in a message about a debt. Those about paying for another call the payee `name`, and the payer `other`."""
    amount = lang.amount(debt.amount, debt.unit)
    return text.format(payer=debt.payer, payee=debt.payee, other=debt.payer, name=debt.payee, amount=amount)


def _chips(table: Table, lang: Language) -> Iterator[Phrase]:
    game = table.game
    for name, n in zip(table.names, game.chips, strict=True):
        yield holds(name, n, lang)
    if game.rules.teams:
        for first in (0, 1):
            n = sum(game.chips[seat] for seat in game.side(first))
            text = lang.ngettext("The team of {name} has {n} chip.", "The team of {name} has {n} chips.", n)
            yield Phrase(text.format(name=table.names[first], n=n))
