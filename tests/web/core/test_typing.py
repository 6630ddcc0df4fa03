"""Keys and numbers, under the layouts and in the scripts of our languages."""

import json
import shutil
import subprocess

from leftrightcenter.server.page import WEB
from tests.support.programs import need

KEYS = [
    # the character, the key's place, whether Shift is down, and the shortcut
    ("R", "KeyR", True, "r"),
    *((key, f"Key{letter.upper()}", False, letter) for key, letter in zip("قؤسفمخ", "rcstlo", strict=True)),
    ("؟", "Slash", True, "?"),
    ("ظ", "Slash", False, "ظ"),
    ("ी", "KeyR", False, "r"),  # Hindi has a vowel sign there.
    ("\u095f", "Slash", True, "?"),
    ("к", "KeyR", False, "r"),
    ("p", "KeyR", False, "p"),  # Dvorak
    ("r", "KeyO", False, "r"),
    ("Z", "Slash", True, "z"),
    ("?", "KeyM", True, "?"),  # AZERTY
    ("§", "Slash", True, "§"),
    ("è", "KeyT", False, "è"),  # BÉPO
    ("Dead", "KeyR", False, "dead"),
]
NUMBERS = {" 12 ": 12, "١٢": 12, "\u200f۱۲": 12, "१२": 12, "１２": 12, "0": 0} | dict.fromkeys(
    ["", "1.5", "-1", "1 2", "²", "1" * 10]
)


def results(tmp_path, module, function, arguments):
    core = shutil.copytree(WEB / "core", tmp_path / "core")
    (core / "package.json").write_text('{"type": "module"}')
    calls = f"{json.dumps(arguments)}.map((given) => {function}(given))"
    (core / "run.js").write_text(
        f'import {{ {function} }} from "./{module}"; console.log(JSON.stringify({calls}));'
    )
    return json.loads(subprocess.check_output([need("Node", "node"), core / "run.js"]))


def test_a_latin_layout_goes_by_the_letter_and_any_other_by_the_place(tmp_path):
    events = [{"key": key, "code": code, "shiftKey": shift} for key, code, shift, _ in KEYS]
    assert results(tmp_path, "keys.js", "shortcutOf", events) == [row[-1] for row in KEYS]


def test_a_whole_number_is_read_in_any_digits(tmp_path):
    assert results(tmp_path, "digits.js", "wholeNumber", list(NUMBERS)) == list(NUMBERS.values())
