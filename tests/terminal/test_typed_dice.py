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
        "L-C-.",
        "left – center – dot",
        "4-5-1",
        "L C dot.",
        "Left, center, dot!",
        "4 5 1.",
        "L C ..",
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


@pytest.mark.parametrize(
    ("text", "faces"),
    [("dot dot dot.", "..."), ("L-C-R", "LCR"), ("L, C, R.", "LCR"), ("L C.", "LC."), ("left center.", "LC"),
     ("l c . R", "LC.R"), ("LCRL", "LCRL")],
)  # fmt: skip
def test_a_full_stop_is_a_die_only_where_it_can_be_one(text, faces):
    assert parse_faces(text, "...LCR", ENGLISH) == faces


@pytest.mark.parametrize(
    "text",
    ["1. L C dot", "1 L C dot", "1. 4 5 1", "1 - 4 5 1", "1 451", "3 L", "2 dot", "- L C dot", "L--", "L C -",
     "LLL CCC", "L.C.R", "L. C. R.", "L. C.", "dot. dot. dot."],
)  # fmt: skip
def test_what_may_be_a_number_a_blank_face_or_a_separator_is_refused(text):
    with pytest.raises(GameError, match="Cannot read"):
        parse_faces(text, "...LCR", ENGLISH)


@pytest.mark.parametrize("language", ["es", "fr", "it", "pt"])
def test_d_is_no_dot_where_it_begins_the_word_for_right(language):
    with pytest.raises(GameError, match="Cannot read"):
        parse_faces("C C D", "...LCR", choose([language]))
