"""A phrase holds a sentence together with its "you" forms, so that one copy serves every listener."""

from collections.abc import Collection, Iterable

from msgspec import Struct

CACHE_SIZE = 8192
"""The size of the cache for each common kind of sentence."""


class Phrase(Struct, frozen=True, gc=False, omit_defaults=True):
    """One sentence, in the third person.

    `you` maps the name of each player it is about to the sentence as addressed to them. Brief mode leaves out
    a phrase that is a `detail`. All listeners in one language get the same phrases, so a roll is worded and
    encoded once.
    """

    text: str
    you: dict[str, str] | None = None
    detail: bool = False


def about(name: str, of_them: str, to_them: str, detail: bool = False, **values: object) -> Phrase:
    """Make a phrase about one player, from its third-person template `of_them` and its "you" form `to_them`."""
    return Phrase(of_them.format(name=name, **values), {name: to_them.format(**values)}, detail)


def say(phrases: Iterable[Phrase], mine: Collection[str] = (), brief: bool = False) -> str:
    """Join phrases into text for a listener who holds the seats `mine`.

    The "you" forms are used only if that is exactly one seat.
    """
    said = []
    for phrase in phrases:
        to_me = [text for name, text in (phrase.you or {}).items() if name in mine]
        if to_me or not (brief and phrase.detail):
            said.append(to_me[0] if to_me and len(mine) == 1 else phrase.text)
    return " ".join(said)
