"""Bring the catalogs up to date with the source. With a language code, such as `it`, add that language too."""

import ast
import re
import sys
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog, pofile

PACKAGE = Path(__file__).parents[1] / "src" / "leftrightcenter"
CATALOGS = PACKAGE / "narration" / "i18n" / "locale"
ARGUMENTS = {
    "_": slice(1),
    "gettext": slice(1),
    "ngettext": slice(2),
    "plural": slice(2),
    "pgettext": slice(2),
    "GameError": slice(1, 2),
    "Switch": slice(1),
    "Number": slice(1),
}

PAGE_TEXT = re.compile(r"""\bt\(\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')""")

PAGE_PLURAL = re.compile(r'\btn\(\s*("[^"]*"),\s*("[^"]*")')

Id = str | tuple[str, ...]


class InContext(NamedTuple):
    """For one English word with two meanings."""

    context: str
    text: str


class PageTexts(HTMLParser):
    """What core/i18n.js translates in index.html: all text and labels, unless marked translate="no"."""

    def __init__(self) -> None:
        super().__init__()
        self.texts: list[str] = []
        self._kept: str | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if ("translate", "no") in attrs:
            self._kept = tag
        self.texts += [value for name, value in attrs if name in ("aria-label", "alt") and value]

    def handle_endtag(self, tag: str) -> None:
        if tag == self._kept:
            self._kept = None

    def handle_data(self, data: str) -> None:
        if data.strip() and not self._kept:
            self.texts.append(data.strip())


def python_messages(source: str) -> Iterator[Id]:
    """Not Babel's extractor, which before Python 3.12 cannot see into f-strings."""
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: call.lineno):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        texts = [
            node.value for node in call.args[ARGUMENTS.get(name, slice(0))] if isinstance(node, ast.Constant)
        ]
        if texts and name == "pgettext":
            yield InContext(*texts)
        elif texts:
            yield texts[0] if len(texts) == 1 else tuple(texts)


def messages_in(path: Path) -> Iterator[Id]:
    if path.suffix == ".py":
        yield from python_messages(path.read_text("utf-8"))
    elif path.suffix == ".js" and path.parent.name != "bundle":
        source = path.read_text("utf-8")
        yield from map(ast.literal_eval, PAGE_TEXT.findall(source))
        yield from (tuple(map(ast.literal_eval, pair)) for pair in PAGE_PLURAL.findall(source))
    elif path.suffix == ".html":
        parser = PageTexts()
        parser.feed(path.read_text("utf-8"))
        yield from parser.texts


def template() -> Catalog:
    catalog = Catalog()
    for path in sorted(PACKAGE.rglob("*")):
        place = path.relative_to(PACKAGE).as_posix()
        for message in messages_in(path):
            if isinstance(message, InContext):
                catalog.add(message.text, locations=[(place, 0)], context=message.context)
            elif message != "{cause}":
                catalog.add(message, locations=[(place, 0)])
    return catalog


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file, locale=path.stem, abort_invalid=True)


def update(path: Path, source: Catalog) -> None:
    old = (
        read(path)
        if path.exists()
        else Catalog(locale=path.stem, header_comment="# Say here who translated it.")
    )
    new = Catalog(locale=path.stem)
    for message in filter(lambda message: message.id, source):
        known = old.get(message.id, message.context)
        text = known.string if known and known.id == message.id else None
        if text or not path.stem.startswith("en_"):  # another English lists only what it spells differently
            new.add(message.id, text, message.locations, context=message.context)
    headers = {
        "Language": path.stem,
        "Content-Type": "text/plain; charset=utf-8",
        "Plural-Forms": new.plural_forms,
    }
    head = [
        old.header_comment,
        'msgid ""',
        'msgstr ""',
        *(f'"{name}: {value}\\n"' for name, value in headers.items()),
    ]
    with path.open("wb") as file:
        file.write("\n".join([*head, "", ""]).encode())
        pofile.write_po(file, new, width=0, omit_header=True, include_lineno=False)


if __name__ == "__main__":
    source = template()
    for path in sorted({*CATALOGS.glob("*.po"), *(CATALOGS / f"{code}.po" for code in sys.argv[1:])}):
        update(path, source)
