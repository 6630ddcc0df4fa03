"""The amendments that a table has had: renames, marked debts, a banker and a match's new length."""

from collections.abc import Sequence

from msgspec import Struct

from leftrightcenter.table.steps import Amendment, Mark, Rename


class Link(Struct, frozen=True):
    step: Amendment
    earlier: "Link | None"

    def __repr__(self) -> str:
        """List the steps, since nesting a long chain would exceed the recursion limit."""
        return f"<amendments {since(self, None)!r}>"


Chain = Link | None
"""The latest amendment and the chain before it. Every state of a table has its own, so adding one copies nothing."""


def since(chain: Chain, earlier: Chain) -> list[Amendment]:
    """Return the amendments that `chain` has beyond `earlier`, the oldest first."""
    found = []
    while chain and chain is not earlier:
        found.append(chain.step)
        chain = chain.earlier
    return found[::-1]


def renames(steps: Sequence[Amendment]) -> tuple[tuple[str, str], ...]:
    return tuple((step.name, step.to) for step in steps if isinstance(step, Rename))


def trace_back(latest: dict[str, str], changes: Sequence[tuple[str, str]]) -> None:
    """Make `latest`, which maps the names after the renames in `changes` to the latest ones, map those before.

    Whoever had a name before somebody was renamed to it is another person, so that name is no longer mapped.
    """
    for name, to in reversed(changes):
        latest[name] = latest.pop(to, to)


def marks(steps: Sequence[Amendment]) -> tuple[Mark, ...]:
    """Return the marks among `steps`, with the names that their players have after the last step."""
    found, latest = [], dict[str, str]()
    for step in reversed(steps):
        if isinstance(step, Rename):
            trace_back(latest, [(step.name, step.to)])
        elif isinstance(step, Mark):
            found.append(step.with_names(latest))
    return tuple(reversed(found))
