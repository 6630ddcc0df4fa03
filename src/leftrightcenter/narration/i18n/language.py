"""One language: its messages, plurals, lists and money.

Babel's dates and catalogs are imported where they are used, since many runs of `lrc` need neither.
"""

import datetime
import decimal
import functools
import gettext
import io
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, cast

from babel.core import Locale, get_global
from babel.lists import format_list
from babel.numbers import format_currency, format_decimal, format_percent

from leftrightcenter.engine.errors import GameError
from leftrightcenter.narration.stakes.plurals import counted
from leftrightcenter.table.money import Unit

if TYPE_CHECKING:
    from babel.messages import Catalog

SOURCE = "en_US"
CATALOGS = Path(__file__).with_name("locale")
_BRITISH_SPELLING = frozenset({"GB", "IE", "AU", "NZ", "CA", "IN", "ZA", "SG"})


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self.tag = code.replace("_", "-")
        if code == SOURCE:
            translations = gettext.NullTranslations()
        else:
            translations = gettext.GNUTranslations(io.BytesIO(compiled(code)))
        self.gettext = translations.gettext
        self.ngettext = translations.ngettext
        self.pgettext = translations.pgettext

    @property
    def messages(self) -> dict[str, str | list[str]]:
        """Maps each English message to its translation, for the page.

        A message with plurals has a list of forms, and its key is the English singular followed by "|".
        """
        if self.code == SOURCE:
            return {}
        found = ((message.id, message.string) for message in _catalog(self.code) if not message.context)
        return {
            key if isinstance(key, str) else f"{key[0]}|": text if isinstance(text, str) else list(text)
            for key, text in found
            if key and text
        }

    @property
    def plural_forms(self) -> list[int]:
        """The index of the plural form for each count from 0 to 199.

        In every language, a larger count takes the same form as 100 plus its last two digits.
        """
        form = gettext.c2py("n != 1" if self.code == SOURCE else _catalog(self.code).plural_expr)
        return [form(n) for n in range(200)]

    @property
    def direction(self) -> str:
        return Locale.parse(self.code).text_direction

    def plural(self, one: str, many: str, n: int, **values: object) -> str:
        """Translate a message about `n` things, and fill in `{n}` and the other `values`."""
        return self.ngettext(one, many, n).format(n=n, **values)

    def join(self, items: Iterable[str]) -> str:
        return format_list(list(items), locale=self.code)

    @functools.cached_property
    def comma(self) -> str:
        """The separator between the items of a list, other than the last two."""
        if self.code == SOURCE:
            return ", "
        return str(Locale.parse(self.code).list_patterns["standard"]["middle"]).format("", "")

    def series(self, items: Iterable[str]) -> str:
        """Join items with commas and no "and", as suits things that are in order."""
        return self.comma.join(items)

    # Babel takes a tenth of a millisecond over each, and a large table shows the same hundreds again and again.
    @functools.lru_cache(4096)  # noqa: B019 (a Language is never freed anyway)
    def amount(self, amount: int, unit: Unit | None) -> str:
        """Format an amount, given in the smallest step of `unit`, or with no unit in hundredths of a chip."""
        if unit is None:
            return self.gettext("{number} chips").format(number=self.number(amount / 100, 2))
        if unit.money:
            return format_currency(unit.decimal(amount), unit.name, locale=self.code)
        if thing := counted(unit.name, abs(amount)):
            return f"{amount} {thing}"
        return self.ngettext("{n} x {thing}", "{n} {thing}", abs(amount)).format(n=amount, thing=unit.name)

    def number(self, value: float, decimals: int = 0) -> str:
        """Format a number with the language's own grouping of digits, such as India's 1,00,000."""
        pattern = Locale.parse(self.code).decimal_formats[None].pattern.partition(".")[0]
        pattern += "." + "0" * decimals if decimals else ""
        with decimal.localcontext(prec=decimal.MAX_PREC):  # Babel fails beyond the default of 28 digits.
            return format_decimal(value, pattern, locale=self.code)

    def percent(self, chance: float, decimals: int = 0) -> str:
        """Format a chance as a percentage. An uncertain outcome is never rounded to 0% or 100%."""
        least = 10 ** -(decimals + 2)
        shown = min(max(chance, least), 1 - least) if 0 < chance < 1 else chance
        sign = "<" if chance < shown else ">" if chance > shown else ""
        text = format_percent(round(shown, decimals + 2), locale=self.code, decimal_quantization=False)
        return sign + text

    def duration(self, seconds: float) -> str:
        from babel.dates import format_timedelta

        return format_timedelta(
            max(round(seconds), 60), threshold=1.5, granularity="minute", locale=self.code
        )

    @functools.lru_cache(1024)  # noqa: B019
    def date(self, day: int) -> str:
        from babel.dates import format_date

        return format_date(date_of(day), "long", locale=self.code)

    def refusal(self, error: GameError) -> str:
        """Translate an error.

        A number written as `{n:,}` in its template gets this language's grouping of digits.
        """
        text = re.sub(
            r"\{(\w+):,\}",
            lambda found: self.number(cast(int, error.values[found[1]])),
            self.gettext(error.template),
        )
        return text.format(**error.values)


def date_of(day: int) -> datetime.date:
    """The date that is `day` days after the first of 1970."""
    return datetime.date(1970, 1, 1) + datetime.timedelta(day)


@functools.lru_cache(1)
def _catalog(code: str) -> "Catalog":
    from babel.messages import pofile

    with (CATALOGS / f"{code}.po").open("rb") as file:
        catalog = pofile.read_po(file)
    # A message that is untranslated, fuzzy or missing a plural form falls back to English.
    for message in list(catalog):
        forms = [message.string] if isinstance(message.string, str) else message.string or [""]
        if message.id and (message.fuzzy or not all(forms)):
            catalog.delete(message.id if isinstance(message.id, str) else message.id[0], message.context)
    return catalog


def compiled(code: str) -> bytes:
    """Return a language's catalog in .mo format.

    It is compiled from the .po file when it is read, so that it cannot go stale. Only the offline app ships
    ready-made .mo files.
    """
    if not (CATALOGS / f"{code}.po").exists():
        return (CATALOGS / f"{code}.mo").read_bytes()
    from babel.messages import mofile

    out = io.BytesIO()
    mofile.write_mo(out, _catalog(code))
    return out.getvalue()


@functools.cache
def available() -> tuple[str, ...]:
    return (SOURCE, *sorted({path.stem for path in CATALOGS.glob("*.[pm]o")}))


def own_names() -> dict[str, str]:
    """Each language's name for itself, by its tag. No catalog is read for this."""
    names = {code: Locale.parse(code).get_display_name() or code for code in available()}
    return {code.replace("_", "-"): name[0].upper() + name[1:] for code, name in names.items()}


_language = functools.cache(Language)


def choose(wishes: Sequence[str]) -> Language:
    """Return the first language in `wishes` that has a catalog, or else American English.

    A wish is a tag such as "pt-BR" or "de_AT.UTF-8".
    """
    return _language(next(filter(None, map(spoken, wishes)), SOURCE))


def spoken(wish: str) -> str | None:
    """Return the code of the catalog for `wish`, or None if there is none in the same language and script.

    For example, zh-Hant and zh-TW do not match zh_Hans, and hi-Latn does not match hi.
    """
    base, region = split_locale(wish)
    if base == "en":
        return "en_GB" if region in _BRITISH_SPELLING else SOURCE
    ours = [code for code in available() if code.partition("_")[0] == base]
    script = _script(wish)
    if ours and (script or any(map(_script, ours))):
        script = script or _script(likely_locale(f"{base}_{region}", base))
        ours = [code for code in ours if (_script(code) or _script(likely_locale(code, base))) == script]
    return next((code for code in (f"{base}_{region}", f"{base}_{script}", base) if code in ours), None)


def _subtags(name: str) -> list[str]:
    return re.split("[-_]", re.split("[.@]|-[a-z]-", name)[0])


def _script(name: str) -> str:
    return next((part.title() for part in _subtags(name)[1:] if re.fullmatch("[A-Za-z]{4}", part)), "")


def likely_locale(*names: str) -> str:
    """Complete the first of `names` that CLDR knows with its usual script and region, as in "zh_Hant_TW"."""
    likely = get_global("likely_subtags")
    return next((str(likely[name]) for name in names if name in likely), SOURCE)


def split_locale(name: str) -> tuple[str, str]:
    """The language and the region, which may be empty."""
    base, *rest = _subtags(name)
    regions = (part.upper() for part in rest if re.fullmatch("[A-Za-z]{2}|[0-9]{3}", part))
    return base.lower(), next(regions, "")


def from_environment() -> Language:
    """Choose the language from gettext's environment variables.

    Windows normally sets none, so there the user's locale is the fallback.
    """
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return choose((next(filter(None, names), None) or _windows_locale()).split(":"))


def regional_locale(category: Literal["LC_MONETARY", "LC_NUMERIC"]) -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", category, "LANG"))
    return next(filter(None, names), None) or _windows_locale("GetUserDefaultLCID")


def _windows_locale(setting: str = "GetUserDefaultUILanguage") -> str:
    if os.name != "nt":
        return ""
    import ctypes
    import locale

    return locale.windows_locale.get(getattr(ctypes.windll.kernel32, setting)(), "")  # type: ignore[attr-defined]
