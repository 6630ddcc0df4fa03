import pytest

from leftrightcenter import GameError
from leftrightcenter.narration.i18n.language import choose
from leftrightcenter.terminal.typed_dice import parse_faces

ENGLISH = choose(["en"])


@pytest.mark.parametrize(
    "text",
    [
        "LC.",
        "l c .",
        "L, C, dot",
        "left centre dot",
        "Left;Center;•",
        "L*d",
        "451",
        "4 5 1",
        "ＬＣ．",
        "L\tC\t.",
    ],
)
def test_all_of_these_are_the_same_roll(text):
    assert parse_faces(text, "...LCR", ENGLISH) == "LC."


def test_pips_follow_the_die_and_an_ellipsis_is_three_dots():
    assert parse_faces("456", "...CLR", ENGLISH) == "CLR"
    assert parse_faces("…", "...LCR", ENGLISH) == "..."


@pytest.mark.parametrize("text", ["lft", "457", "L C W", "0"])
def test_unknown_words_and_missing_faces_are_refused(text):
    with pytest.raises(GameError):
        parse_faces(text, "...LCR", ENGLISH)
