"""The countdown of a turn, as a sentence."""

import math

from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.narration.i18n.phrases import Phrase
from leftrightcenter.online.timers.scheduler import Scheduler
from leftrightcenter.table.table import Table


def time_left(table: Table, scheduler: Scheduler, lang: Language) -> list[Phrase]:
    """Say how soon the table rolls for a player who is away or has a time limit. Else say nothing."""
    if (seconds := scheduler.left("cover")) is not None:
        text = lang.gettext("{name} is away. Seconds until the table rolls for them: {n}")
        return [Phrase(text.format(name=table.names[table.seat_to_move()], n=math.ceil(seconds)))]
    if (seconds := scheduler.left("timeout")) is not None:
        n = math.ceil(seconds)
        text = lang.ngettext("{n} second is left for this turn.", "{n} seconds are left for this turn.", n)
        return [Phrase(text.format(n=n))]
    return []
