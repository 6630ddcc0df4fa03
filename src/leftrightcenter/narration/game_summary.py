"""Summarises a game in a few lines, which its players can compare with what they remember."""

from collections.abc import Iterable

from leftrightcenter.narration import briefing
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.narration.i18n.phrases import say
from leftrightcenter.narration.plan_diff import changes
from leftrightcenter.narration.sentences import narrate
from leftrightcenter.table.events import TableEvent
from leftrightcenter.table.steps import Plan
from leftrightcenter.table.table import Table


def account(table: Table, events: Iterable[TableEvent], fingerprint: str, lang: Language) -> list[str]:
    """Describe a game's seating, stake, rules, `events` and fingerprint."""
    _, plan = lang.gettext, table.plan
    unusual = changes(Plan(stake=plan.stake, prize=plan.prize, match=plan.match), plan, lang)
    return [
        *briefing.seating(table.names, plan.rules.teams, lang),
        *([] if plan.stake else [_("There is no stake.")]),
        *briefing.terms(plan, lang),
        " ".join([_("The rules differ from the classic ones."), *unusual])
        if unusual
        else _("The rules are the classic ones."),
        *(say(narrate(event, table, lang)) for event in events),
        *([] if table.over else [_("The record ends here.")]),
        fingerprint_line(table.setup.number, fingerprint, lang),
    ]


def fingerprint_line(number: int, fingerprint: str, lang: Language) -> str:
    return lang.gettext("Fingerprint of game {game}: {digits}").format(game=number, digits=fingerprint)
