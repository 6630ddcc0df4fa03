"""Reading real dice as people type them."""

import re
import unicodedata

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.narration.sentences import face_names
from leftrightcenter.terminal.io.screen import Screen

_WORDS = {"left": "L", "center": "C", "centre": "C", "star": "C", "right": "R", "wild": "W", "dot": "."}
_MARKS = dict(zip("lcrw*★☆.d•·●∙", "LCRWCCC......", strict=True))
_SEPARATORS = re.compile(r"""[\s,;/|"'“”‘’、،؛・]+""")


def read_dice(text: str, die: str, due: int, screen: Screen) -> str | int:
    """Read the faces of `due` dice, or the pips of one plain die if `due` is 0.

    Extra dice are dropped, with a warning.
    """
    thrown = parse_faces(text, die, screen.lang) if due else parse_pips(text)
    if (surplus := len(thrown) - (due or 1)) > 0:
        message = screen.lang.ngettext(
            "Too many dice: the last one is void.", "Too many dice: the last {n} are void.", surplus
        )
        screen.warn(message.format(n=surplus))
    return thrown[:due] if isinstance(thrown, str) else thrown[0]


def _plain(text: str) -> str:
    """Normalise typed text to lower case and the digits 0 to 9, without invisible formatting characters.

    NFKC converts full-width letters, and turns the ellipsis that editors make of three dots back into dots.
    """
    letters = unicodedata.normalize("NFKC", text).lower()
    return "".join(
        str(unicodedata.decimal(char, char)) for char in letters if unicodedata.category(char) != "Cf"
    )


def _bare(word: str) -> str:
    """Remove accents, and the marks that are optional in written Arabic and Hindi."""
    return re.sub("[\u0300-\u036f\u064b-\u0655\u093c]", "", unicodedata.normalize("NFD", word)).replace(
        "ँ", "ं"
    )


def _tokens(text: str) -> list[str]:
    return [token for token in _SEPARATORS.split(_plain(text)) if token]


def parse_faces(text: str, die: str, lang: Language) -> str:
    """Read faces given as letters, words or pips.

    Words may be in English or in `lang`, with or without accents.
    """
    names = face_names(lang)
    own = {spelling: face for face, word in names.items() for spelling in (_plain(word), _bare(_plain(word)))}
    marks = _MARKS | dict(zip("123456", die, strict=True))
    # Chinese and Japanese put no spaces between words.
    marks |= {word: face for word, face in own.items() if unicodedata.east_asian_width(word[0]) == "W"}
    any_mark = "|".join(map(re.escape, sorted(marks, key=len, reverse=True)))
    faces = ""
    for token in _tokens(text):
        if face := (own | _WORDS).get(token) or own.get(_bare(token)):
            faces += face
        elif "".join(found := re.findall(any_mark, token)) == token:
            faces += "".join(marks[mark] for mark in found)
        else:
            raise GameError(
                "dice",
                'Cannot read "{text}"; type faces like L C dot, pips like 4 5 1, or help.',
                text=excerpt(token),
            )
    for face in faces:
        if face not in die:
            raise GameError("dice", 'This die has no face "{face}".', face=names[face])
    return faces


def parse_pips(text: str) -> list[int]:
    digits = "".join(_tokens(text))
    if not digits or not set(digits) <= set("123456"):
        raise GameError("dice", "A plain die shows 1 to 6, not {pips}.", pips=excerpt(text))
    return [int(digit) for digit in digits]
