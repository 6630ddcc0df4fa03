import gettext
import re
import string
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leftrightcenter.engine.events import Skipped
from leftrightcenter.narration import answers, briefing
from leftrightcenter.narration.i18n import language
from leftrightcenter.narration.i18n.language import SOURCE, available, choose
from leftrightcenter.narration.i18n.phrases import say
from leftrightcenter.narration.sentences import face_names, narrate
from leftrightcenter.table.dealer import auto_move
from leftrightcenter.table.dice import seeded_dice
from leftrightcenter.table.money import Stake, Unit
from leftrightcenter.table.table import apply
from leftrightcenter.terminal.io.screen import Screen
from leftrightcenter.terminal.typed_dice import parse_faces
from scripts import messages
from tests.support.games import opened, tables
from tests.support.programs import lrc

AMERICAN = re.compile(r"(?<!no-)(?<!right-)\bcenter|neighbor|\bcolor|favor(?!u)", re.I)


@pytest.fixture(scope="module")
def source():
    return {message.id for message in messages.template() if message.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


OURS = {"en_GB", "es", "fr", "de", "pt", "it", "nl", "pl", "ar", "zh_Hans", "ja", "hi"}


def test_we_speak_twelve_languages_and_say_how_they_were_translated():
    assert set(available()) >= {SOURCE, *OURS}
    for code in OURS:
        assert (messages.CATALOGS / f"{code}.po").read_text("utf-8").startswith("# Model-translated")


@pytest.mark.parametrize("code", sorted(OURS))
def test_no_message_of_our_own_catalogs_is_missing_or_stale(code, source):
    catalog = messages.read(messages.CATALOGS / f"{code}.po")
    translated = {
        message.id for message in catalog if message.id and all(forms(message.string)) and not message.fuzzy
    }
    needed = source
    if code.startswith("en_"):
        needed = {text for text in source if AMERICAN.search(forms(text)[0].replace("Left Right Center", ""))}
    assert needed - translated == set(), "run scripts/messages.py, and translate these"
    assert {message.id for message in catalog if message.id} - source == set(), (
        "run scripts/messages.py to drop these"
    )


@pytest.mark.parametrize("code", [code for code in available() if code != SOURCE])
def test_every_translation_keeps_its_placeholders(code):
    """A contributor's catalog may be incomplete, but what it has must work."""
    catalog = messages.read(messages.CATALOGS / f"{code}.po")
    translated = {
        message.id: message
        for message in catalog
        if message.id and all(forms(message.string)) and not message.fuzzy
    }
    numbers_served = Counter(map(gettext.c2py(catalog.plural_expr), range(200)))
    for text, message in translated.items():
        assert len(forms(message.string)) == (catalog.num_plurals if message.pluralizable else 1), text
        for number, form in enumerate(forms(message.string)):
            # A form that serves one number alone may spell it out.
            alone = message.pluralizable and numbers_served[number] == 1
            wanted = fields(forms(text)[-1])
            assert wanted - ({"n"} if alone else set()) <= fields(form) <= wanted, text


@given(tables(), st.integers(), st.sampled_from(available()))
def test_every_event_is_a_whole_sentence_and_names_stay_text(table, seed, code):
    lang, dice = choose([code]), seeded_dice(str(seed), 1)
    names = [f"{{n}}%s{seat}" for seat in range(table[1])]
    state = opened(
        names, None, dice, rules=table[0], first="roll", match=1, stake=Stake(5, Unit("EUR", 2, True))
    )
    said = briefing.how_to_play(state.plan, lang)
    while not state.over:
        state, events = apply(state, auto_move(state, dice))
        events = [event for event in events if not (table[0].knockout and isinstance(event, Skipped))]
        for phrases in [*(narrate(event, state, lang) for event in events), answers.prompt(state, lang)]:
            said += [say(phrases), say(phrases, names[:1], brief=True)]
    for sentence in said:
        assert sentence.endswith(tuple(".!?。！？؟।"))
        assert "{" not in sentence.replace("{n}%s", "")


@pytest.mark.parametrize(
    ("wishes", "code"),
    [
        (["pt-PT"], "pt"),
        (["xx", "de_AT.UTF-8@euro"], "de"),
        (["en-AU", "fr"], "en_GB"),
        (["en", "fr"], "en_US"),
        (["../x"], "en_US"),
        *(
            ([tag], "zh_Hans")
            for tag in ("zh", "zh-CN", "zh_SG.UTF-8", "zh-Hans", "zh-hans-HK", "zh-Hans-x-words")
        ),
        *(([tag, "ja"], "ja") for tag in ("zh-Hant", "zh-TW", "zh_HK.UTF-8", "zh-Hant-CN", "hi-Latn")),
        (["ar-EG"], "ar"),
        (["de-Latn-CH"], "de"),
    ],
)
def test_the_first_language_that_we_speak_is_chosen(wishes, code):
    assert choose(wishes).code == code


def test_lists_money_and_chances_follow_the_language():
    english, french = choose(["en"]), choose(["fr"])
    assert (english.join("ABC"), choose(["en-GB"]).join("ABC"), french.join("ABC")) == (
        "A, B, and C",
        "A, B and C",
        "A, B et C",
    )
    assert french.amount(150, Unit("EUR", 2, True)) == "1,50\u00a0€"
    assert [english.percent(chance) for chance in (0, 0.001, 0.382, 0.999, 1)] == [
        "0%",
        "<1%",
        "38%",
        ">99%",
        "100%",
    ]


def test_the_terminal_takes_its_language_from_the_environment_and_reads_dice_in_it():
    done = lrc("play", "Ann", "Bob", "--real-dice", typed="links links rechts\n", env={"LANG": "de_DE.UTF-8"})
    assert "links, links, rechts" in done.stdout
    assert "rolls" not in done.stdout
    assert (
        "Ann rolls centre"
        in lrc("play", "Ann", "Bob", "--real-dice", typed="C..\n", env={"LANGUAGE": "en_GB"}).stdout
    )


def test_a_catalog_that_is_incomplete_falls_back_to_english(tmp_path, monkeypatch):
    (tmp_path / "cs.po").write_text(
        """msgid ""
msgstr "Language: cs\\nContent-Type: text/plain; charset=utf-8\\n"

msgid "left"
msgstr "vlevo"

msgid "right"
msgstr ""

#, fuzzy
msgid "dot"
msgstr "?"

msgid "{n} chip"
msgid_plural "{n} chips"
msgstr[0] "{n} žeton"
msgstr[1] ""
msgstr[2] ""
""",
        "utf-8",
    )
    monkeypatch.setattr(language, "CATALOGS", tmp_path)
    czech = language.Language("cs")
    assert [*map(czech.gettext, ("left", "right", "dot")), czech.ngettext("{n} chip", "{n} chips", 3)] == [
        "vlevo",
        "right",
        "dot",
        "{n} chips",
    ]
    assert czech.messages == {"left": "vlevo"}


def test_the_new_languages_have_their_own_lists_numbers_and_plurals():
    assert [choose([code]).series("ABC") for code in ("zh", "ja", "pl")] == ["A、B、C", "A、B、C", "A, B, C"]
    assert [choose([code]).number(1234567.5, 1) for code in ("hi", "it", "en")] == [
        "12,34,567.5",
        "1.234.567,5",
        "1,234,567.5",
    ]
    polish, arabic = choose(["pl"]).plural_forms, choose(["ar"]).plural_forms
    assert (polish[2] == polish[22] != polish[5] == polish[12], len(set(arabic))) == (True, 6)


@pytest.mark.parametrize("code", available())
def test_faces_are_read_in_the_players_language(code):
    lang = choose([code])
    names = face_names(lang)
    for between in (
        " ",
        lang.comma.strip() if code != "ar" else "،",
        *([""] if code in ("ja", "zh_Hans") else []),
    ):
        assert parse_faces(between.join(names.values()), "..WLCR", lang) == "".join(names)
    assert [parse_faces(pips, "...LCR", lang) for pips in ("٤٥١", "४ ५ १", "４５１")] == ["LC."] * 3


def test_no_direction_mark_reaches_a_terminal_as_a_question_mark(capsys):
    Screen(choose(["ar"])).say("\u2068Ann\u2069 \u200f5\u202e")
    assert capsys.readouterr().out == "Ann \u200f5?\n"
    played = lrc("play", "--bots", 3, "--stake", "$1", "--seed", 1, env={"LANGUAGE": "ar"})
    assert ("?" in played.stdout, re.findall("[a-z]{3}", played.stdout.replace("Bot", ""))) == (False, [])


@pytest.mark.parametrize("code", available())
def test_a_short_button_can_be_called_by_the_word_that_it_shows(code):
    page = (messages.PACKAGE / "web" / "index.html").read_text("utf-8")
    _, labelled = choose([code]).gettext, re.findall(r'aria-label="([^"]+)"[^>]*>([^<]+)</button>', page)
    assert labelled
    assert [shown for label, shown in labelled if _(shown).lower() not in _(label).lower()] == []
