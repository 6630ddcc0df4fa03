"""The host's settings in a player's language."""

from typing import Literal

from msgspec import Struct

from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.table.settings import SETTING_OF_NOTICE, SETTINGS, Choice, Count, Setting, Switch


class SettingField(Struct, frozen=True):
    """All that the page's form needs to know of a setting. `off` is what an empty box for a number stands for."""

    name: str
    input: Literal["switch", "choice", "number", "text"]
    section: str
    title: str
    hint: str
    choices: dict[str, str] = {}
    off: int | None = None


def setting_form(lang: Language) -> list[SettingField]:
    return [_field(setting, lang) for setting in SETTINGS.values()]


def setting_notice(kind: str, value: str, lang: Language) -> str:
    """The sentence for a stored notice of a change. `value` is empty for a switch, and for what is off."""
    setting = SETTING_OF_NOTICE[kind]
    assert setting.notices
    on = kind == setting.name if isinstance(setting.kind, Switch) else bool(value)
    if isinstance(setting.kind, Choice):
        value = lang.gettext(setting.kind.labels[value])
    return lang.gettext(setting.notices[not on]).format(n=value)


def _field(setting: Setting, lang: Language) -> SettingField:
    name, kind, _ = setting.name, setting.kind, lang.gettext
    words = setting.section, _(setting.title), setting.hint and _(setting.hint)
    if isinstance(kind, Choice):
        return SettingField(name, "choice", *words, {value: _(label) for value, label in kind.labels.items()})
    if isinstance(kind, Count):
        return SettingField(name, "number", *words, off=kind.off)
    return SettingField(name, "switch" if isinstance(kind, Switch) else "text", *words)
