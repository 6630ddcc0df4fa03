"""The translations that the page loads, and the headings of its spreadsheet."""

from leftrightcenter.narration.i18n.language import Language, own_names
from leftrightcenter.narration.rule_words import rule_form, variations
from leftrightcenter.narration.sentences import face_names
from leftrightcenter.narration.setting_words import setting_form


def page_words(lang: Language) -> dict[str, object]:
    return {
        "tag": lang.tag,
        "direction": lang.direction,
        "comma": lang.comma,
        "forms": lang.plural_forms,
        "messages": lang.messages,
        "faces": face_names(lang),
        "variations": variations(lang),
        "rules": rule_form(lang),
        "settings": setting_form(lang),
        "languages": own_names(),
    }


def sheet_words(lang: Language) -> dict[str, str]:
    """The headings of the CSV."""
    _ = lang.gettext
    return {
        "game": _("game"),
        "player": _("player"),
        "won": _("won"),
        "net": _("net"),
        "unit": _("unit"),
        "total wins": _("total wins"),
        "total net": _("total net"),
        "paid": _("paid"),
        "paid to": _("paid to"),
        "marked by": _("marked by"),
        "cleared": _("cleared"),
        "date": _("date"),
        "evening": _("evening"),
        "(unreadable)": _("(unreadable)"),
    }
