"""Cuts Babel's 30 MB of locale data down to what narration/ reads."""

import pickle
from collections.abc import Iterator, Sequence
from pathlib import Path

from babel import localedata, numbers
from babel.core import get_global

from leftrightcenter.narration.i18n.language import available
from leftrightcenter.narration.i18n.regions import known_locale

# A player may live in any region. So every locale keeps its number symbols, and each country's main locale
# keeps the words for its own currency. Only the languages that we translate into keep more.
KEYS_FOR_ALL = ("locale_id", "plural_form", "default_numbering_system", "number_symbols")
MONEY = ("currency_names", "currency_names_plural", "currency_symbols")
KEYS_FOR_TRANSLATED = (
    *KEYS_FOR_ALL,
    *MONEY,
    "character_order",
    "list_patterns",
    "decimal_formats",
    "percent_formats",
    "currency_formats",
    "date_formats",
    "months",
)
UNITS = (
    "duration-minute",
    "duration-hour",
    "duration-day",
    "duration-week",
    "duration-month",
    "duration-year",
)


def locale_files() -> Iterator[tuple[str, bytes]]:
    ours = {"root", *(name for code in available() for name in _ancestors(code))}
    at_home: dict[str, list[str]] = {}
    for currency in sorted(numbers.list_currencies()):
        at_home.setdefault(known_locale(currency[:2]), []).append(currency)
    for name in sorted(["root", *localedata.locale_identifiers()]):
        data = pickle.loads(Path(localedata.resolve_locale_filename(name)).read_bytes())
        kept = {
            key: data[key] for key in (KEYS_FOR_TRANSLATED if name in ours else KEYS_FOR_ALL) if key in data
        }
        if name in ours:
            kept["date_fields"] = {}
            kept["unit_patterns"] = _only(data.get("unit_patterns", {}), UNITS)
        elif name in at_home:
            kept |= {key: _only(localedata.load(name)[key], at_home[name]) for key in MONEY}
        yield f"{name}.dat", pickle.dumps(kept)


def _ancestors(name: str) -> Iterator[str]:
    while name:
        yield name
        name = get_global("parent_exceptions").get(name) or name.rpartition("_")[0]


def _only(data: dict[str, object], keys: Sequence[str]) -> dict[str, object]:
    return {key: data[key] for key in keys if key in data}
