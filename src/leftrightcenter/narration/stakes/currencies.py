"""Recognises the words and signs for money.

Most come from Babel's data, in five languages and in the language of the currency's own country.
"""

import functools
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from babel import Locale, numbers
from babel.core import get_global

from leftrightcenter.narration.i18n.regions import known_locale
from leftrightcenter.narration.stakes.plurals import forms

_DOLLARS = "USD CAD AUD NZD SGD HKD TWD"
_CROWNS = "SEK NOK DKK ISK"
# These words and signs are missing from Babel's data. One that several currencies share means the local
# currency if that is among them, and is otherwise ambiguous. Only a plain "$" then means the US dollar.
_SIGNS = {
    "$": f"{_DOLLARS} MXN ARS CLP COP UYU BRL",
    "buck bucks": f"{_DOLLARS} ZAR",
    "dollaro dollari dolary dolarów دولار دولارات ドル डॉलर": _DOLLARS,
    "美元 美金": "USD",
    "يورو ユーロ 欧元 यूरो": "EUR",
    "रुपया रुपये रुपए": "INR NPR",
    "quid sterlina sterline": "GBP",
    "¥": "JPY CNY",
    "円": "JPY",
    "元 块 rmb": "CNY TWD HKD",
    "원": "KRW",
    "kr": _CROWNS,
    "fr sfr franken": "CHF XOF XAF XPF",
    "rs": "INR PKR LKR NPR MUR",
    "zł": "PLN",
    "kč": "CZK",
    "₽ руб rouble roubles": "RUB",
    "₺": "TRY",
    "₴ грн": "UAH",
    "฿": "THB",
    "₦": "NGN",
}
# Maps the names of a coin to its value in hundredths and the currencies that have it. "*" stands for the
# local currency, if that has cents.
_COINS = {
    "c ¢ ct cts cent cents centavo centavos": (1, "USD EUR *"),
    "centime centimes centimo centimos centesimo centesimos": (1, "EUR CHF *"),
    "eurocent eurocents": (1, "EUR"),
    "p pence": (1, "GBP"),
    "penny pennies": (1, "USD CAD GBP"),
    "rappen": (1, "CHF"),
    "øre": (1, "NOK DKK"),
    "grosz grosze groszy": (1, "PLN"),
    "paisa paise": (1, "INR"),
    "nickel nickels": (5, "USD CAD"),
    "dime dimes": (10, "USD CAD"),
    "quarter quarters": (25, "USD CAD"),
}
# These currencies are recognised by their noun alone, even abroad. Outside its own country, the noun of
# another currency is more likely to mean a thing: marks, drams, soles.
_FAMOUS = ("USD", "EUR", "GBP", "JPY", "CNY", "BRL", "INR", "PLN", "RUB", "UAH", "HUF", "ILS", "ZAR", "THB")
# Currency names are looked up only in these languages. With more, words that have been read as things would
# become money: "nowy" is Polish for the new shekel, but also for "new".
_SEARCHED = ("en", "de", "es", "fr", "pt")
_NOUN_FIRST = ("ar", "es", "fr", "it", "pl", "pt")
_ALSO_THINGS = ("livre", "livres")
# Only these codes, and the local one, are recognised in lower case. Most others are also words for things:
# cup, pen, top.
_PLAIN_CODES = frozenset(f"{_DOLLARS} {_CROWNS} CHF MXN ARS CZK".split()).union(_FAMOUS) - {"RUB"}


def plain(text: str) -> str:
    """Normalise text by removing case, accents, full-width forms and the dots of abbreviations."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]|(?<=[^\\W\\d])\\.", "", letters))


def money_named(word: str, local: str) -> tuple[tuple[str, ...], int]:
    """Return the currencies that `word` could mean, and its value in hundredths.

    `local` is the user's own currency.
    """
    for coins, (hundredths, owners) in _COINS.items():
        if plain(word) in coins.split():
            has_cents = local != "GBP" and numbers.get_currency_precision(local) == 2
            return _local_or_all(owners.replace("*", local if has_cents else "").split(), local), hundredths
    if part := re.fullmatch(r"(?:centavos?|c[eé]ntim[eo]s?) d[e'’] ?(.+)|(.+)[ -]cents?", word.lower()):
        return _currencies(part[1] or part[2].replace("us", "usd"), local), 1
    return _currencies(word, local), 100


def _currencies(word: str, local: str) -> tuple[str, ...]:
    key, code = plain(word).replace("-", " "), word.upper()
    if not word:
        return (local,)
    if numbers.is_currency(code) and (word == code or code == local or code in _PLAIN_CODES):
        return (code,)
    if forms(word):  # A known thing, such as sweets, need not wait for five languages to load.
        return ()
    if key in _local_words(local):
        return (local,)
    for signs, owners in _SIGNS.items():
        if key in plain(signs).split():
            shared = _local_or_all(owners.split(), local)
            return shared[:1] if key == "$" else shared
    names, nouns = _name_index()
    if key in names:
        return (names[key],)
    codes = nouns.get(key, [])
    if local in codes:
        return (local,)
    if key in _ALSO_THINGS:
        return ()
    famous = [code for code in _FAMOUS if code in codes]
    return tuple(dict.fromkeys(famous + codes)) if famous or len(codes) > 1 else ()


def _local_or_all(owners: list[str], local: str) -> tuple[str, ...]:
    return (local,) if local in owners else tuple(owners)


@functools.cache
def _local_words(code: str) -> frozenset[str]:
    """Return the words for a currency in its own country. A currency's code begins with its country's code."""
    locale = Locale.parse(known_locale(code[:2]))
    words = [word for name in _names(code, locale) for word in (name, *_nouns(name, locale.language))]
    return frozenset([*words, plain(locale.currency_symbols.get(code, code))]) - {"k"}  # 5k is a number


@functools.cache
def _name_index() -> tuple[dict[str, str], dict[str, list[str]]]:
    """Index the currencies' names in the `_SEARCHED` languages.

    The first map gives the currency for each full name or sign, and the second gives the currencies for each
    noun.
    """
    names: dict[str, str] = {}
    nouns: dict[str, list[str]] = {}
    for language in _SEARCHED:
        locale = Locale(language)
        for code in _current():
            if not (sign := locale.currency_symbols.get(code, code)).isalpha():
                names.setdefault(plain(sign), code)
            for name in _names(code, locale):
                if " " in name:
                    names.setdefault(name, code)
                for noun in _nouns(name, language):
                    if code not in nouns.setdefault(noun, []):
                        nouns[noun].append(code)
    return names, nouns


def common_names(language: str) -> list[str]:
    """Return the names of the currencies that are famous, or whose noun several currencies share."""
    locale = Locale.parse(language)
    named = {(name, code) for code in _current() for name in _names(code, locale, (1, 2, 5, 0.5))}
    owners = Counter(noun for noun, _ in {(noun_of(name, language), code) for name, code in named})
    # A Chinese name is one word that includes the country, so it is never a thing.
    if locale.language == "zh":
        return [name for name, _ in named]
    return [name for name, code in named if code in _FAMOUS or owners[noun_of(name, language)] > 1]


def noun_of(name: str, language: str) -> str:
    """Return the noun of a currency's name in one of our languages."""
    return re.split("[ ・]", name)[0 if language[:2] in _NOUN_FIRST else -1]


@functools.cache
def _current() -> list[str]:
    territories: Iterable[str] = get_global("territory_currencies")
    return sorted({code for area in territories for code in numbers.get_territory_currencies(area)})


def _names(code: str, locale: Locale, counts: Iterable[float] = (1, 2, 5)) -> Iterator[str]:
    """Yield the forms of a currency's name, except a dual such as جنيهان, which is an amount as well."""
    for count in counts:
        if locale.plural_form(count) != "two":
            yield plain(numbers.get_currency_name(code, count, locale)).replace("-", " ")


def _nouns(name: str, language: str) -> list[str]:
    """Return the noun of a currency's name, such as "peso" in "Mexican peso" or "peso mexicano".

    If the language's word order is unknown, return both the first word and the last.
    """
    words = name.split()
    first, last = words[:1], words[-1:]
    return {"en": last, "de": last, "es": first, "fr": first, "pt": first}.get(language, first + last)
