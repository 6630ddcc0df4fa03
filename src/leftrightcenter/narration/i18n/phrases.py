"""Sentences that serve every listener at once."""

from collections.abc import Collection, Iterable

from msgspec import Struct

REMEMBERED = 8192
"""How many sentences of each common kind are kept ready."""


class Phrase(Struct, frozen=True, gc=False, omit_defaults=True):
    """One sentence. `you` has it as said to the players it is about; brief wording leaves out a `detail`.

    All listeners in one language get the same phrases, so a roll is worded and encoded once.
    """

    text: str
    you: dict[str, str] | None = None
    detail: bool = False


def about(name: str, of_them: str, to_them: str, detail: bool = False, **values: object) -> Phrase:
    """A sentence about one player, who is `{name}` in `of_them`."""
    return Phrase(of_them.format(name=name, **values), {name: to_them.format(**values)}, detail)


def say(phrases: Iterable[Phrase], mine: Collection[str] = (), brief: bool = False) -> str:
    """The words for one listener, who is "you" only when holding exactly one seat."""
    said = []
    for phrase in phrases:
        to_me = [text for name, text in (phrase.you or {}).items() if name in mine]
        if to_me or not (brief and phrase.detail):
            said.append(to_me[0] if to_me and len(mine) == 1 else phrase.text)
    return " ".join(said)
