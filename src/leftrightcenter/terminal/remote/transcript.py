"""Prints what has happened at an online table: its lines, and what follows a game."""

from leftrightcenter.engine.errors import GameError
from leftrightcenter.narration.game_summary import fingerprint_line
from leftrightcenter.online import protocol as wire
from leftrightcenter.terminal.io.screen import CHIP_EVENTS
from leftrightcenter.terminal.remote.place import Place

_CHIP_TAGS = [kind.__struct_config__.tag for kind in CHIP_EVENTS]


class Transcript:
    def __init__(self, at: Place) -> None:
        self.last_id = -1  # the id of the last line that was printed
        self._at, self._screen, self._lang = at, at.screen, at.screen.lang
        self._told_fingerprint = ""

    def tell(self, update: wire.Update) -> None:
        """Print the lines that are new. The chips as they now stand follow the last line that changed them."""
        lines = self._to_replay(update.lines) if self.last_id < 0 and update.history else update.lines
        game, setup, mine = update.game, self._at.table.setup, self._at.mine
        changes = [line for line in lines if line.event.get("type") in (*_CHIP_TAGS, "began", "undone")]
        for line in lines:
            if line.id > self.last_id:
                self.last_id = line.id
                self._screen.narrate(line.phrases, mine, line.event.get("faces", ""), happening=True)
                if game and setup and line in changes[-1:] and line.event["type"] in _CHIP_TAGS:
                    self._screen.chips(setup.names, game.chips, game.pot, game.reserve)
        # Every update that has a news line also has the table, so `heard` misses none.
        if update.table:
            self._at.link.heard = max(self.last_id, 0)
        if setup and setup.staked and setup.fingerprint not in ("", self._told_fingerprint):
            self.tell_fingerprint()

    def tell_fingerprint(self) -> None:
        setup = self._at.table.setup
        if not (setup and setup.fingerprint):
            raise GameError("phase", "There is no fingerprint until a game is over.")
        self._told_fingerprint = setup.fingerprint
        self._screen.say(fingerprint_line(setup.number, setup.fingerprint, self._lang))

    def _to_replay(self, past: list[wire.Line]) -> list[wire.Line]:
        """Choose which lines of the history to print on joining: the news that was missed, and the last three."""
        heard = self._at.link.heard
        missed = [line for line in past if line.news and heard is not None and line.id > heard]
        if missed:
            self._screen.say(self._lang.gettext("While you were away"), bold=True)
        return [line for line in past if line in missed or line in past[-3:]]
