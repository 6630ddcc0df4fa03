"""Keys for deciding whether two names mean the same person. Each key is more lenient than the one before."""

import functools
import re
import unicodedata

_BLANK_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")
_EMOJI = "\u2190-\u2bff\U0001f000-\U0001faff"
# These format characters change an emoji: the joiner in a family, and the tags in Britain's three flags.
_SHAPING = re.compile(
    f"((?<=[{_EMOJI}\ufe0f])\u200d(?=[{_EMOJI}])"
    "|(?<=\U0001f3f4)\U000e0067\U000e0062[\U000e0061-\U000e007a]{3}\U000e007f)"
)
# The rest of Unicode's default ignorable characters, a few other blanks, and Arabic's stretching stroke.
_INVISIBLE = re.compile(
    "[\u034f\u0640\u17b4\u17b5\u180b-\u180f\u2065\ufe00-\ufe0f\ufff0-\ufff8\ufffc"
    "\U00013441\U00013442\U00016fe4\U0001d159\U000e0000\U000e0002-\U000e001f\U000e0080-\U000e0fff]"
)


def _translation(variants: dict[str, str]) -> dict[int, str]:
    return {ord(char): plain for plain, chars in variants.items() for char in chars}


# Different keyboards produce these variants for the same key.
_KEYBOARDS = _translation({"'": "’‘‛ʼʻʹʽ′`´ꞌ׳", '"': "“”„″״", "-": "‐‑‒–—―−", "ي": "ی", "ك": "ک"})
# Letters of Cyrillic, Greek, Armenian, Cherokee, Lisu and Coptic that are drawn like Latin ones.
_LOOK_ALIKES = _translation(
    {
        "A": "АΑᎪꓮ", "B": "ВΒᏴꓐⲂ", "C": "СϹᏟꓚⲤ", "D": "Ꭰꓓ", "E": "ЕΕᎬꓰ", "F": "Ϝꓝ", "G": "ԌᏀꓖ",
        "H": "НΗҺᎻꓧⲎ", "I": "ІӀΙꓲⲒ", "J": "ЈͿᎫꓙ", "K": "КΚᏦꓗⲔ", "L": "ԼᏞꓡ", "M": "МΜϺᎷꓟⲘ",
        "N": "ΝꓠⲚ", "O": "ОΟՕꓳⲞ", "P": "РΡᏢꓑⲢ", "Q": "Ԛ", "R": "ᎡᏒꓣ", "S": "ЅՏᏚꓢ", "T": "ТΤᎢꓔⲦ",
        "U": "Սꓴ", "V": "ѴᏙꓦ", "W": "ԜᎳꓪ", "X": "ХΧꓫⲬ", "Y": "УҮΥᎩꓬⲨ", "Z": "ΖᏃꓜ",
        "a": "аαɑ", "b": "ЬᏏ", "c": "сϲᴄⲥ", "d": "ԁ", "e": "е", "g": "ɡց", "h": "һհᏂ", "i": "іιᎥ",
        "j": "јϳ", "l": "ӏǀ", "n": "ո", "o": "оοօᴏⲟ", "p": "рρⲣ", "q": "ԛ", "s": "ѕꜱ", "u": "υս",
        "v": "νѵᴠ", "w": "ԝᴡ", "x": "х", "y": "уү", "z": "ᴢ",
    }
)  # fmt: skip


@functools.lru_cache(4096)
def stored_key(name: str) -> str:
    """Return the name without case, spaces and format characters.

    Stored records rely on this key, so it must never become more lenient.
    """
    parts = _SHAPING.split(unicodedata.normalize("NFKC", name).casefold())
    parts[::2] = ["".join(char for char in part if not _is_blank(char)) for part in parts[::2]]
    return "".join(parts)


@functools.lru_cache(4096)
def name_key(name: str) -> str:
    """Return a key that also ignores invisible characters and the differences between keyboards."""
    return unicodedata.normalize("NFD", _INVISIBLE.sub("", stored_key(name.translate(_KEYBOARDS))))


@functools.lru_cache(4096)
def look_key(name: str) -> str:
    """Return a key that is also equal for names that look alike in different scripts.

    Letters are mapped before case is folded, because Cyrillic Ve looks like B only as a capital.
    """
    return name_key(unicodedata.normalize("NFD", name).translate(_LOOK_ALIKES))


def _is_blank(char: str) -> bool:
    return char.isspace() or char in _BLANK_LETTERS or unicodedata.category(char) == "Cf"
