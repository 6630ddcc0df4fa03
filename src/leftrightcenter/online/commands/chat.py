"""Deciding what people say: chat and reactions."""

from leftrightcenter.engine.errors import GameError
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.online.log.schema import Change, Notice, StoredReaction
from leftrightcenter.table.names import has_controls, tidy

MAX_CHAT = 200


def decide(command: wire.Chat | wire.React, device: str, journal: Journal) -> Change | None:
    name = command.name or journal.config.display_name(device)
    if isinstance(command, wire.React):
        return Change(reaction=StoredReaction(name, command.emoji))
    text = tidy(command.text)
    if not 0 < len(text) <= MAX_CHAT or has_controls(text):
        raise GameError("chat", "A chat message is plain text of 1 to 200 characters.")
    if command.key and any(notice.key == command.key for _, notice in journal.news):
        return None
    return Change(notices=(Notice("chat", name, text, key=command.key),))
