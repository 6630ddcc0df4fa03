"""The terms of play as short labels, which a screen keeps in view at all times."""

import functools

from leftrightcenter.engine.rules import CLASSIC, VARIATIONS
from leftrightcenter.narration.briefing import draws_chips
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.narration.rule_words import rules_label, variations
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.commands.settings import with_limit
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.table.steps import Plan

VARIATION_OF = {with_limit(rules): name for name, rules in VARIATIONS.items()}


def term_labels(journal: Journal, lang: Language) -> list[wire.Term]:
    """The terms of the game under way and then any change for the next, or else the terms of the next game.

    A term is `changed` if it differs from the last game's or, before the first game, from the default.
    """
    plan, match = journal.config.plan, journal.ledger.match
    last = journal.table.plan if journal.table else Plan()
    # A match that was made longer or shorter goes on, with its new length.
    length, played = (match.length, match.played) if match and not match.over else (last.match, 0)
    changed = {
        "stake": _stake_label(plan, lang) != _stake_label(last, lang),
        "rules": plan.rules != last.rules,
        "match": plan.match != length,
    }
    coming = _labels(plan, plan.match, 0 if changed["match"] else played, lang)
    if not journal.running:
        return [wire.Term(coming[key], changed[key]) for key in coming if changed[key] or _applies(key, plan)]
    current = _labels(last, length, played, lang)
    terms = [wire.Term(text) for key, text in current.items() if _applies(key, last)]
    if news := [text for key, text in coming.items() if changed[key]]:
        terms.append(wire.Term(lang.gettext("Next game: {terms}").format(terms=lang.series(news)), True))
    return terms


def _applies(key: str, plan: Plan) -> bool:
    """The classic rules, and the lack of a stake or a match, need no label unless they are news."""
    return {"stake": plan.for_something, "rules": plan.rules != CLASSIC, "match": bool(plan.match)}[key]


@functools.lru_cache(256)
def _labels(plan: Plan, length: int | None, played: int, lang: Language) -> dict[str, str]:
    _, variation = lang.gettext, VARIATION_OF.get(plan.rules)
    return {
        "stake": _stake_label(plan, lang),
        "rules": variations(lang)[variation][0] if variation else rules_label(plan.rules, lang),
        "match": _("Game {n} of {length}").format(n=played + 1, length=length) if length else _("No match"),
    }


def _stake_label(plan: Plan, lang: Language) -> str:
    _, stake = lang.gettext, plan.stake
    if not stake:
        return _("Prize: {prize}").format(prize=plan.prize) if plan.prize else _("No stake")
    if draws_chips(plan.rules):
        return _("Buy-in: {amount}").format(amount=lang.amount(stake.amount * plan.rules.chips, stake.unit))
    return _("{amount} a chip").format(amount=lang.amount(stake.amount, stake.unit))
