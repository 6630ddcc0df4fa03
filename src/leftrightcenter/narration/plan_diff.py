"""Describes how one plan differs from another."""

from leftrightcenter.narration.briefing import how_to_play, terms
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.narration.rule_words import rule_words
from leftrightcenter.narration.sentences import face_names
from leftrightcenter.table.settings import SETTINGS, Choice, Text
from leftrightcenter.table.steps import Plan


def changes(old: Plan, new: Plan, lang: Language) -> list[str]:
    """A sentence for each difference, the money first."""
    _ = lang.gettext
    before, after = _settings(old, lang), _settings(new, lang)
    lines = [
        _("{setting}: {new} (before: {old}).").format(setting=title, new=value, old=before[title])
        for title, value in after.items()
        if value != before[title]
    ]
    known = how_to_play(old, lang) + terms(new, lang)
    return lines + [line for line in how_to_play(new, lang) if line not in known]


def _settings(plan: Plan, lang: Language) -> dict[str, str]:
    """Every part of a plan, by the title that it has in the form."""
    _, stake = lang.gettext, plan.stake
    first = {
        "next": _("The next in turn"),
        "random": _("Somebody at random"),
        "roll": _("The highest throw"),
        "winner": _("The last winner"),
    }
    rules = {name: getattr(plan.rules, name) for name in rule_words(lang)}
    rules["die"] = " ".join(map(face_names(lang).__getitem__, plan.rules.die))
    declared = {name: getattr(plan, name) for name, setting in SETTINGS.items() if setting.in_plan}
    declared["stake"] = stake and lang.amount(stake.amount, stake.unit)
    for name, value in declared.items():
        if isinstance(kind := SETTINGS[name].kind, Choice):
            declared[name] = _(kind.labels[value])
    texts = {name: value for name, value in declared.items() if isinstance(SETTINGS[name].kind, Text)}
    values = {
        **{_(SETTINGS[name].title): text or _("nothing") for name, text in texts.items()},
        **{words.title: rules[name] for name, words in rule_words(lang).items()},
        _("Who goes first"): first.get(plan.first, plan.starter),
        **{_(SETTINGS[name].title): value for name, value in declared.items() if name not in texts},
    }
    switches = {"True": _("yes"), "'auto'": _("yes"), "False": _("no"), "None": _("no")}
    return {title: switches.get(repr(value), str(value)) for title, value in values.items()}
