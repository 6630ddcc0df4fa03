import pytest

from leftrightcenter import GameError
from leftrightcenter.table.dealer import deal
from leftrightcenter.table.names import bot_name, clean_name, clean_names, find_name
from leftrightcenter.table.steps import Plan, Player, Rename
from leftrightcenter.table.table import apply
from tests.support.games import DICE


@pytest.mark.parametrize("name", ["Zoë", "奶奶", "علی‌رضا", "👩‍👧", "<b>{x}%s", "x" * 30])
def test_any_script_is_kept_as_typed(name):
    assert clean_name(f" {name} ") == name


@pytest.mark.parametrize(
    "name",
    [
        "",
        " ",
        "\u200b",
        "\u3164",
        "\ufe0f",
        "\u034f",
        "\u180b",
        "\U000e0100",
        "\u0301",
        "x" * 31,
        "a\tb",
        "a\x1b[2J",
        "a\u202eb",
        "\udcff",
    ],
)
def test_bad_names_are_refused(name):
    with pytest.raises(GameError) as refusal:
        clean_name(name)
    assert str(refusal.value).isprintable()


@pytest.mark.parametrize("name", ["ZOË ANN", "zoëann", "Zoe\u0308  Ann", "Zoë\u200b Ann"])
def test_the_same_name_is_known_through_case_spaces_and_encoding(name):
    with pytest.raises(GameError, match="taken"):
        clean_name(name, ["Zoë Ann"])


def test_a_bot_avoids_a_persons_name():
    assert bot_name(["bot1", "Bot 3"]) == "Bot 2"


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("D'Arcy", "d’arcy"),
        ("D'Arcy", "D´Arcy"),
        ("Anne-Marie", "Anne–Marie"),
        ("Bob", "Bob\ufe0f"),
        ("Bob", "B\u034fob"),
        ("Bob", "Bob\u180b"),
        ("Bob", "Bob\U000e0067"),
        ("Bob", "B\u043eb"),
        ("Bob", "\u0412\u041e\u0412"),
        ("Zoë", "\u0396o\u0451"),
        ("Вера", "ВЕРА"),
        ("Вера", "вера"),
        ("Вера", "Bepa"),
        ("❤", "❤\ufe0f"),
        ("علي", "علی"),
        ("علی\u200cرضا", "علی رضا"),
    ],
)
def test_names_that_nobody_could_tell_apart_are_one_person(name, twin):
    assert (find_name(twin, [name]), find_name(name, [twin])) == (name, twin)


def flag(region):
    return "🏴" + "".join(chr(0xE0000 + ord(char)) for char in region) + "\U000e007f"


def test_names_that_really_differ_stay_different():
    names = ("José", "Jose", "Вера", "Vera", "Вова", "Boba", "Al", "AI", "Arnie", "Amie", "Андрей", "Андреи")
    names += (
        "👩\u200d👧",
        "👩👧",
        "👍",
        "👍🏽",
        flag("gbeng"),
        flag("gbsct"),
        "力",
        "カ",
        "ガ",
        "राम",
        "रमा",
    )
    assert clean_names(names) == names


def test_players_who_were_stored_apart_stay_apart():
    names = ("D'Arcy", "D’Arcy", "\ufe0f", "Bob")
    table, _ = apply(None, deal(None, [*map(Player, names)], Plan(first="named", starter="D’Arcy"), DICE))
    assert (table.names, table.game.turn) == (names, 1)
    assert apply(table, Rename("Bob", "Rob"))[0].names == (*names[:3], "Rob")
    assert clean_names(["d’arcy", "d'arcy", "\ufe0f"], known=names) == ("D’Arcy", "D'Arcy", "\ufe0f")
    assert find_name("\u034f", names) is None
    with pytest.raises(GameError, match="taken"):
        clean_names(names[:2])
    with pytest.raises(GameError, match="taken"):
        clean_names(["bob", "Bob"], known=names)


@pytest.mark.parametrize("letter", ["👨\u200d👩\u200d👧\u200d👦", "🇮🇳", "👍🏽", "क\u0902"])
def test_a_name_is_as_long_as_it_looks(letter):
    assert clean_name(name := "x" * 26 + letter * 4) == name
    with pytest.raises(GameError, match="too long") as refusal:
        clean_name(letter * 31)
    assert "?" not in str(refusal.value)
