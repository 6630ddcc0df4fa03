"""Structured logs, without tokens, table codes, names or chat."""

import json
import logging
import math
import time
import traceback
from pathlib import Path

from leftrightcenter.online.log.damage import Damage

QUIET_SECONDS = 60

log = logging.getLogger("lrc")


class JsonLines(logging.Formatter):
    """Writes one JSON object per line.

    For an exception it logs only the type and the stack, since the message could quote a player.
    """

    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "time": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created)),
            "level": record.levelname.lower(),
            "event": record.getMessage() if record.name == "lrc" else str(record.msg).partition("\n")[0],
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[0]:
            frames = traceback.extract_tb(record.exc_info[2])
            fields["error"] = record.exc_info[0].__name__
            fields["at"] = [f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames]
        return json.dumps(fields)


def note(event: str, level: int = logging.INFO, **fields: object) -> None:
    """Log an event. Never pass a token, a table's code, a name or chat."""
    log.log(level, event, extra={"fields": fields})


class SparingLog:
    """For trouble that every request may meet. It logs each event at most once in `QUIET_SECONDS`."""

    def __init__(self) -> None:
        self._logged_at: dict[str, float] = {}

    def note(self, event: str, level: int, **fields: object) -> None:
        if time.monotonic() - self._logged_at.get(event, -math.inf) > QUIET_SECONDS:
            self._logged_at[event] = time.monotonic()
            note(event, level, **fields)


def note_damage(damage: Damage) -> None:
    event = "table from a newer release" if damage.cause == "newer" else "table damaged"
    note(event, logging.ERROR, part=damage.part, number=damage.number, cause=damage.cause)
