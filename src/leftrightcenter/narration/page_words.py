"""The translations that the page loads."""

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
