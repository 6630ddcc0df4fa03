"""Guesses a user's region, which decides their currency and CSV separators whatever language they read."""

import re
from collections.abc import Sequence

from babel.localedata import exists
from babel.numbers import get_decimal_symbol, get_territory_currencies

from leftrightcenter.narration.i18n.language import likely_locale, split_locale

# This suffix marks a language tag that was chosen only for its language, as in the page's menu. Such a tag
# says nothing about the user's region.
WORDS_ONLY = "-x-words"
_WIDESPREAD = ("en", "es", "pt")


def home_locale(wishes: Sequence[str]) -> str:
    """Return the first language in `wishes` with its most likely region, such as "de_DE".

    The default is "en_US".
    """
    tags = [wish.strip() for wish in wishes if re.match(r"\s*[A-Za-z]{2,3}(?![A-Za-z])", wish)]
    tags = [tag for tag in tags if not tag.endswith(WORDS_ONLY)] or ["en_US"]
    locales = [split_locale(tag) for tag in tags]
    language, area = locales[0]
    countries = [(other, region) for other, region in locales if region.isalpha()]
    regions = [region for other, region in countries if other == language]
    # These languages are spoken in many countries, so the region of another wished language is a better guess
    # than their default. English is left out, because browsers add it by themselves.
    if language in _WIDESPREAD:
        regions += [region for other, region in countries if other != "en"]
    if regions:
        return f"{language}_{regions[0]}"
    region = area or split_locale(likely_locale(tags[0].replace("-", "_"), language))[1]
    return f"{language}_{region}"


def local_currency(locale: str) -> str:
    currencies = get_territory_currencies(split_locale(home_locale([locale]))[1])
    return currencies[0] if currencies else "USD"


def csv_separators(wishes: Sequence[str]) -> tuple[str, str]:
    """Return the cell separator and the decimal mark that a spreadsheet in the user's region expects."""
    language, region = split_locale(home_locale(wishes))
    if region in ("CH", "LI"):
        return ";", "."
    return (";", ",") if get_decimal_symbol(known_locale(region, language)) == "," else (",", ".")


def known_locale(region: str, language: str = "") -> str:
    """Return the nearest locale that Babel has: `language` in `region`, or else the region's own language."""
    own = split_locale(likely_locale(f"und_{region}"))[0]
    names = (f"{language}_{region}", f"{own}_{region}", own)
    return next((name for name in names if re.fullmatch(r"\w+", name) and exists(name)), "en")
