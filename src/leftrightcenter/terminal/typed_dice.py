"""Reading real dice as people type them."""

import re
import unicodedata

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.engine.rules import MAX_DICE
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.narration.sentences import face_names
from leftrightcenter.terminal.io.screen import Screen

_WORDS = {"left": "L", "center": "C", "centre": "C", "star": "C", "right": "R", "wild": "W", "dot": "."}
_MARKS = dict(zip("lcrw*★☆.d•·●∙", "LCRWCCC......", strict=True))
_SEPARATORS = re.compile(r"""[\s,;/|"'“”‘’、،؛・]+""")
_DASH = re.compile("[-‐-―−]")
# After anything but pips, "." may be a die, as in "LC.", so `parse_faces` decides.
_FULL_STOP = re.compile(r"(?:[!。।]|(?<=\d)\.)$")
_DOTTED = re.compile(r"(?:[^.]\.)+[^.]?")


def read_dice(text: str, die: str, due: int, screen: Screen) -> str | int:
    """Read the faces of `due` dice, or the pips of one plain die if `due` is 0.

    Extra dice are dropped, with a warning.
    """
    thrown = parse_faces(text, die, screen.lang) if due else parse_pips(text)
    if (surplus := len(thrown) - (due or 1)) > 0:
        message = screen.lang.plural(
            "Too many dice: the last one is void.", "Too many dice: the last {n} are void.", surplus
        )
        screen.warn(message)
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
    unmarked = re.sub("[\u0300-\u036f\u064b-\u0655\u093c]", "", unicodedata.normalize("NFD", word))
    return unmarked.replace("ँ", "ं")


def _tokens(text: str) -> list[str]:
    """Split a line at its separators. A dash is one only if dashes stand between all the dice.

    Any other dash may be a blank face, a bullet or the end of a line's number.
    """
    line = _FULL_STOP.sub("", _plain(text).strip())
    parts = [[token for token in _SEPARATORS.split(part) if token] for part in _DASH.split(line)]
    if parts[1:] and any(len(tokens) != 1 for tokens in parts):
        raise _unreadable(text)
    return [token for tokens in parts for token in tokens]


def parse_faces(text: str, die: str, lang: Language) -> str:
    """Read faces given as letters and words, or as pips.

    Words may be in English or in `lang`, with or without accents.
    """
    names = face_names(lang)
    own = {spelling: face for face, word in names.items() for spelling in (_plain(word), _bare(_plain(word)))}
    marks = _MARKS | dict(zip("123456", die, strict=True))
    if _plain(names["R"]).startswith("d"):  # D would be a dot, but may be meant as "derecha" or "droite".
        del marks["d"]
    # Chinese and Japanese put no spaces between words.
    marks |= {word: face for word, face in own.items() if unicodedata.east_asian_width(word[0]) == "W"}
    any_mark = "|".join(map(re.escape, sorted(marks, key=len, reverse=True)))
    tokens, groups = _tokens(text), []
    for index, token in enumerate(tokens, 1):
        word = token.removesuffix(".") if index == len(tokens) else token
        if face := (own | _WORDS).get(word) or own.get(_bare(word)):
            groups.append(face)
        elif "".join(found := re.findall(any_mark, token)) == token:
            groups.append("".join(marks[mark] for mark in found))
        else:
            raise _unreadable(token)
    if [len(group) for group in groups] == [1, 1, 2] and tokens[-1].endswith("."):
        groups[-1] = groups[-1][0]  # There is no fourth die, so this is the full stop of "L C R.".
    if not _is_one_roll(tokens, groups):
        raise _unreadable(text)
    faces = "".join(groups)
    for face in faces:
        if face not in die:
            raise GameError("dice", 'This die has no face "{face}".', face=names[face])
    return faces


def _is_one_roll(tokens: list[str], groups: list[str]) -> bool:
    """Whether the tokens, whose faces are `groups`, can be nothing but the dice of one roll.

    A number beside faces may count lines or dice, as in "1. L C dot" and "3 L". More than three dice must be
    evenly spaced, unlike "LLL CCC", and their dots must not be separators, as in "L.C.R".
    """
    if len({char.isdecimal() for char in "".join(tokens)}) > 1:
        return False
    faces = "".join(groups)
    return len(faces) <= MAX_DICE or (len(groups) in (1, len(faces)) and not _DOTTED.fullmatch(tokens[0]))


def _unreadable(text: str) -> GameError:
    return GameError(
        "dice", 'Cannot read "{text}"; type faces like L C dot, pips like 4 5 1, or help.', text=excerpt(text)
    )


def parse_pips(text: str) -> list[int]:
    digits = "".join(_tokens(text))
    if not digits or not set(digits) <= set("123456"):
        raise GameError("dice", "A plain die shows 1 to 6, not {pips}.", pips=excerpt(text))
    return [int(digit) for digit in digits]
