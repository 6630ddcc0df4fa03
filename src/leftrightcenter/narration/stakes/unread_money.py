"""Tells a sum of money that could not be read from a thing to play for.

No list of number words could be complete in twelve languages. So this looks for a word for money, and takes
whatever stands beside it for an amount unless it is evidently something else. What it finds is only refused.
"""

import functools
import re
import unicodedata

from leftrightcenter.narration.i18n.language import available
from leftrightcenter.narration.stakes import vocabulary
from leftrightcenter.narration.stakes.currencies import common_names, money_named, noun_of, plain
from leftrightcenter.narration.stakes.plurals import forms

# Babel's data lacks these coins, plurals and spellings.
_ALSO_MONEY = """
    centesimo centesimi centen stuiver stuivers dubbeltje kwartje eurootjes gr grosza zloty zlote zlotych
    złotowka złotowki rupaya rupaye
    قرش قروش فلس هللة سنت سنتيم مليم دراهم دنانير पैसा पैसे सेंट रुपयों रुपैया रुपय रु रू पौंड
"""
_ALSO_UNSPACED = (
    "块 塊 圆 圓 毛 角 分钱 美分 美刀 便士 镑 港币 卢比 卢布 法郎 えん 銭 セント ペンス ポンド ウォン"
)
# These words for money also describe things, as in "pound cake".
_ALSO_DESCRIBING = """
    pound penny quarter nickel dime buck real corona coroa couronne krone kroon korona libra livre livres pond
    pfund funt frank franco
"""
# These are such common words that they are money only beside an amount that we recognise.
_SELDOM_MONEY = frozenset({"bat", "bats", "jen", "juan", "lei", "leu", "lire", "rand", "som", "sons", "won"})
# Alone, these are more often things than money.
_RATHER_THINGS = frozenset({"livre", "livres", "pond", "frank"})
# These say that the money after them is not real.
_PRETEND = frozenset({"monopoly", "play", "toy", "fake"})
# Coins and notes are things, unless a currency is named with them. German and Dutch join the two words.
_CASH = re.compile(
    r"(?:coins?|notes?|bills?|mon?edas?|munzen?|scheine?|stucke?|noten|munt(?:en|jes?)?|biljet(?:ten)?)$"
)
# The word for "new" comes before the noun in a name such as "nowy szekel izraelski".
_NEW = re.compile(r"now(?:y|e|ych|ego)|nuov[oi]|nuevos?|nouveaux?|novos?")
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
_ARABIC_VOWELS = re.compile("[\u0640\u064b-\u0652]")
# Arabic writes "the" and "and" as prefixes, and the dual and the plural as suffixes.
_ARABIC_NOUN = re.compile("(?:[وب]?ال|[وب](?=...))?(.{2,}?)[ةهت]?(?:ان|ين|ات|ا)?")


def is_unread_money(text: str, local: str, counted: bool) -> bool:
    """Whether `text`, which is not the name of a currency, is a number or a sum and so cannot be a thing.

    `counted` says that digits stood beside it.
    """
    text = _ARABIC_VOWELS.sub("", plain(text))
    if any(unicodedata.category(char) == "Sc" for char in text):
        return True
    if _UNSPACED.search(text) and _is_unspaced_money(text):
        return True
    words = re.findall(r"[^ '(),/!?.-]+", text)
    rest = [word for word in words if not _is_amount(word)]
    if not rest:
        # A fraction needs an "and" to belong to the digits, so "1 Halbe" is a beer.
        return bool(words) and not (counted and all(map(vocabulary.FRACTION.fullmatch, words)))
    things = [word for word in rest if _is_thing(word)]
    if things and not any(re.fullmatch(vocabulary.PER, word) for word in words):
        return False  # as in "chocolate euros"
    money = [word for word in rest if _is_money(word, local, alone=len(rest) == 1)]
    if not money or (words == money[:1] and money[0] in _RATHER_THINGS):
        return False
    if words[0] in _PRETEND and words[1:2] == money[:1]:
        return False
    if all(word in money or word in _index()[1] for word in rest):
        return True
    if money == words[:1] and money[0] in _ALSO_DESCRIBING.split():
        return any(_is_amount(word) or _CASH.fullmatch(word) for word in words[1:2])
    return True


def _is_thing(word: str) -> bool:
    # The Portuguese sweet "doce" is also twelve in Spanish.
    return bool(forms(word) and word != "doce" and not _CASH.fullmatch(word))


def _is_amount(word: str) -> bool:
    return word in vocabulary.NUMBERS or bool(
        vocabulary.OTHER_NUMBER.fullmatch(word) or re.fullmatch(vocabulary.AND, word)
    )


def _is_money(word: str, local: str, alone: bool) -> bool:
    if _NEW.fullmatch(word) or (not alone and (len(word) == 1 or word in _SELDOM_MONEY)):
        return False
    return bool(money_named(word, local)[0]) or _stem(word) in _index()[0] or _is_joined_cash(word, local)


def _is_joined_cash(word: str, local: str) -> bool:
    """Look for money before the end of a word such as "Fünfeuroschein". Under four letters may be chance."""
    head = _CASH.sub("", word)
    return head != word and any(_is_money(head[cut:], local, alone=False) for cut in range(len(head) - 3))


def _is_unspaced_money(text: str) -> bool:
    """Look for money in Chinese or Japanese, where numerals and particles are all that mark off a word.

    So 两元 and 两块钱 are money, but 元宵, 冰块 and キャンドル are not.
    """
    text = "".join("0" if char.isnumeric() or char in vocabulary.UNSPACED_NUMERALS else char for char in text)
    money = f"(?:{_index()[2]})+"
    return bool(
        re.fullmatch("[0个 ]+", text)
        or re.search(
            rf"(?:^|0个?|[ ・ぁ-ん]|ワン){money}(?:$|[0 /,(ぁ-ん钱錢整每的吧分玉札]|左右|硬[币貨])", text
        )
    )


def _stem(word: str) -> str:
    found = _ARABIC_NOUN.fullmatch(word) if "\u0600" <= word[0] <= "\u06ff" else None
    return found[1] if found else word


@functools.cache
def _index() -> tuple[frozenset[str], frozenset[str], str]:
    """Index the common currencies in all our languages.

    Return the stems of their nouns, all the words of their names, and a pattern for those in unspaced scripts.
    """
    nouns, words, unspaced = set(_ALSO_MONEY.split()), set(), {"元", "円", "美金", *_ALSO_UNSPACED.split()}
    for code in available():
        for name in common_names(code):
            noun = noun_of(name, code)
            words.update(name.split())
            (unspaced if _UNSPACED.search(noun) else nouns).add(noun)
    return frozenset(map(_stem, nouns)), frozenset(words), "|".join(map(re.escape, sorted(unspaced)))
