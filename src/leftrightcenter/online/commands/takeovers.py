"""Finds out from the news whether a device came by a name that another device had before it.

The config says only who has held a seat since its last game began. The news goes further back, but it keeps
a limited number of each kind of notice, so whatever it can no longer rule out counts as having happened.
"""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from leftrightcenter.online.log.missed_notices import MOST_KEPT, News


class Takeover(Struct, frozen=True):
    """It is `accepted` if the table handed the seat over, or the device has since finished a game for stakes in it."""

    accepted: bool


def takeovers(name: str, device: str, news: News) -> list[Takeover]:
    """List the times since the last clearing that `device` may have taken over the player now called `name`."""
    return list(_walk_back(name, device, news))


def _walk_back(name: str | None, device: str, news: News) -> Iterator[Takeover]:
    """`name` follows the renames back, and becomes None where they are no longer known."""
    accepted, undone, seen = False, set[str](), Counter[str]()
    for _, notice in reversed(news):
        seen[notice.kind] += 1
        older_are_lost = seen[notice.kind] >= MOST_KEPT[notice.kind]
        match notice.kind:
            case "cleared":
                return
            case "renamed" if older_are_lost:
                name = None
            case "renamed" if notice.text == name:
                name = notice.name
            case "unsettled":
                undone.add(notice.text)
            case "settled" if notice.result and str(notice.result.number) not in undone:
                accepted |= name in notice.result.names
            case "took_up" | "handed":
                handed = notice.kind == "handed"
                accepted |= handed and (notice.name, notice.device) == (name, device)
                # Release 1.1 stored these notices without the device.
                if older_are_lost or (name in (notice.name, None) and notice.device in (device, "")):
                    yield Takeover(accepted or handed)
