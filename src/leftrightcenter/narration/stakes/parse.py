"""Reading a stake as people type it: 1, $1, 0,25, 1€50, 50p, 2 EUR, a dollar, sweets, none."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal, localcontext

from babel import numbers

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.narration.stakes import vocabulary as words
from leftrightcenter.narration.stakes.currencies import money_named, plain
from leftrightcenter.narration.stakes.plurals import forms, same_thing
from leftrightcenter.narration.stakes.unread_money import is_unread_money
from leftrightcenter.table.money import Stake, Unit
from leftrightcenter.table.names import has_controls, tidy

MAX_TEXT = 60

_AMOUNT = re.compile(
    # A dot may end an abbreviation, as in Fr. 1 and Rs.10; in USD.50 it begins the number.
    r"(?P<before>(?:[^\d.,]|(?<=[^\W\d])\.(?!\d+(?![\d.,]))|(?<=\b[^\W\d]{2})\.)*)"
    r"(?P<number>[.,٫]?\d(?:[\d.,٫]|[ '](?=\d{3}))*)(?P<after>\D*)"
)
_WITH_CENTS = re.compile(rf"(\d+) ?([^\d.,]+?\.?)(?: (?:{words.AND}))? ?(\d\d?)(\D*)")
_GROUPED = re.compile(r"[1-9]\d{0,2}([., '])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3}")
_NO_CENTS = re.compile(r"(?<=\d)[.,:/][-–—]{1,2}(?![\d.,])")
_MARKS = str.maketrans("．，’٬", ".,''")


def parse_stake(
    text: str,
    currency: str | None = None,
    local: str = "USD",
    last: Stake | None = None,
    known: Sequence[Unit] = (),
) -> Stake | None:
    """Parse a typed stake. Return None if the text means that there is no stake.

    `currency` is one that the user asked for separately, and the text must agree with it. If neither names a
    currency, that of the `last` stake is used, or else `local`. A thing that matches the last stake or one of
    the `known` units keeps that unit's name, so that it adds to the same total.
    """
    shown, home = excerpt(text), local
    if last:
        local, known = last.unit.name if last.unit.money else local, (last.unit, *known)
    if currency is not None:
        local = currency = currency.strip().upper()
    if not numbers.is_currency(local):
        raise GameError(
            "stake", 'There is no currency "{code}"; use a code such as USD.', code=excerpt(local)
        )
    if has_controls(text) or len(text) > MAX_TEXT:
        raise _unreadable(shown)
    if words.NO_STAKE.fullmatch(plain(tidy(text))):
        return None
    with localcontext(prec=2 * MAX_TEXT):  # No typed digit may be rounded away.
        value, unit = _read(tidy(text), local, home, [unit for unit in known if not unit.money], shown)
        amount = value.scaleb(unit.digits)
    if not value:
        return None
    if currency and not (unit.money and unit.name == currency):
        raise GameError(
            "stake", 'The stake "{text}" is not in {code}; give only one of them.', text=shown, code=currency
        )
    if amount != amount.to_integral_value():
        raise GameError(
            "stake",
            'The stake "{text}" is finer than the smallest step of {unit}, which is {step}.',
            text=shown,
            unit=unit.name,
            step=unit.decimal(1),
        )
    return Stake(int(amount), unit)


def stake_text(stake: Stake) -> str:
    """Text that `parse_stake` reads back as `stake`."""
    number = f"{stake.unit.decimal(stake.amount):f}"
    if stake.unit.digits == 3:
        number += "0"  # three decimals could be taken for thousands
    return f"{number} {stake.unit.name}"


def _read(text: str, local: str, home: str, things: list[Unit], shown: str) -> tuple[Decimal, Unit]:
    # A thing that is already in use stays a thing, even if its name would now be read as money.
    for thing in things:
        if found := re.fullmatch(rf"(?:([0-9]+) ?)?{re.escape(thing.name)}", text):
            return Decimal(found[1] or 1), thing
    number, word = _split(_normalised(text), local, shown)
    codes, hundredths = money_named(word, local)
    if home in codes:  # The last stake was in another currency, so `local` did not settle a shared word.
        codes = (home,)
    if len(codes) > 1:
        raise GameError(
            "stake",
            'The stake "{text}" could be in several currencies; type its code, such as {code}.',
            text=shown,
            code=next((code for code in ("MXN", "CHF", "SEK") if code in codes), codes[0]),
        )
    if codes:
        if not (number or word[-1:].isalpha()):
            raise _unreadable(shown)
        unit = Unit(codes[0], numbers.get_currency_precision(codes[0]), money=True)
        return _number(number or "1", shown, whole_only=not unit.digits) * hundredths / 100, unit
    _require_thing(word, local, shown, counted=any(map(str.isdecimal, text)))
    named = (thing for thing in things if same_thing(thing.name, word))
    return _number(number or "1", shown), min(named, key=lambda thing: thing.name != word, default=Unit(word))


def _normalised(text: str) -> str:
    """Convert digits and separators to ASCII, and drop filler such as the dash of "1,-" or a final "each"."""
    text = tidy(re.sub("[\u061c\u200b\u200e\u200f\u2060\ufeff]", "", text))
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    text = re.sub(r"(?<=\d).(?=\d)", lambda mark: mark[0].translate(_MARKS), text)
    return words.FOR_EACH_CHIP.sub("", _NO_CENTS.sub("", text))


def _split(text: str, local: str, shown: str) -> tuple[str, str]:
    """Split a stake into its number and the word or sign beside it. Either may be empty, but not both."""
    if found := _WITH_CENTS.fullmatch(text):
        whole, word, cents, coin = map(str.strip, found.groups())
        codes, hundredths = money_named(word, local)
        in_cents = money_named(coin, codes[0]) == (codes[:1], 1) if coin and codes else len(cents) == 2
        if word and codes and hundredths == 100 and in_cents:
            return f"{whole}.{cents:0>2}", word
    found = _AMOUNT.fullmatch(text)
    if found is None:
        if not text or any(char.isnumeric() for char in text) or words.HUNDREDS.fullmatch(plain(text)):
            raise _unreadable(shown)
        return _spelled(text, local)
    before, after = found["before"].strip(), re.sub("^[x×] ", "", found["after"].strip())
    if set(before + after[:1]) & set("-−–－("):
        raise GameError("stake", 'The stake "{text}" is negative; type what one chip is worth.', text=shown)
    if before and after:  # as in $1 CAD
        _require_per_chip(after, local, shown)
        codes, hundredths = money_named(after, local)
        if not (codes and money_named(before, codes[0]) == (codes, 100) and hundredths == 100):
            raise _unreadable(shown)
    return found["number"], after or before


def _spelled(text: str, local: str) -> tuple[str, str]:
    """Split a stake that has no digits into its number and its word.

    A number word other than one counts only before money or a known thing, because "six pack" is a single
    thing.
    """
    if len(text) > 1 and plain(text) in words.NUMBERS:
        return words.NUMBERS[plain(text)], ""
    parts = text.split()
    for cut in range(len(parts) - 1, 0, -1):
        number, word = words.NUMBERS.get(plain(" ".join(parts[:cut]))), " ".join(parts[cut:])
        if number and (number == "1" or forms(word) or money_named(word, local)[0]):
            return number, word
    return "", text


def _require_thing(word: str, local: str, shown: str, counted: bool) -> None:
    """Refuse `word` unless it names a thing.

    It must be a word or an emoji, and not a sum of money that we failed to parse.
    """
    _require_per_chip(word, local, shown)
    # One Latin letter, as in 5k, is more likely meant as part of the number.
    is_word = word[0].isalpha() and not (len(word) == 1 and word.isascii())
    if not (is_word or unicodedata.category(word[0]) == "So"):
        raise _unreadable(shown)
    if is_unread_money(word, local, counted):
        raise _unreadable(shown)


def _require_per_chip(word: str, local: str, shown: str) -> None:
    found = words.FOR_SOMETHING_ELSE.fullmatch(plain(word))
    if found and money_named("".join(found.groups("")).strip(), local)[0]:
        raise GameError(
            "stake", 'The stake "{text}" is not for one chip; type what one chip is worth.', text=shown
        )


def _number(text: str, shown: str, whole_only: bool = False) -> Decimal:
    if re.fullmatch(r"\d*٫\d+", text):  # The Arabic decimal separator never separates thousands.
        return Decimal(text.replace("٫", "."))
    text = text.replace("٫", ".")
    if not whole_only and re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
        raise GameError(
            "stake",
            'The stake "{text}" could be thousands or a fraction; type it like 1000 or like 1.50.',
            text=shown,
        )
    whole, mark, fraction = text, "", ""
    if not _GROUPED.fullmatch(text) and (cut := max(text.rfind("."), text.rfind(","))) >= 0:
        whole, mark, fraction = text[:cut], text[cut], text[cut + 1 :]
    if mark and (mark in whole or not fraction.isdecimal()):
        raise _unreadable(shown)
    if whole and not (whole.isdecimal() or _GROUPED.fullmatch(whole)):
        raise _unreadable(shown)
    return Decimal(re.sub(r"\D", "", whole) + "." + (fraction or "0"))


def _unreadable(shown: str) -> GameError:
    return GameError(
        "stake",
        'Cannot read the stake "{text}"; type the amount in digits, like 1, 0.25 USD or 2 sweets.',
        text=shown,
    )
