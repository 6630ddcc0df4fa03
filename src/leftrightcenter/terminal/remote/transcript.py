"""Prints what has happened at an online table: its lines, and what follows a game."""

from collections.abc import Sequence

from leftrightcenter.engine.errors import GameError
from leftrightcenter.narration.crowds import LARGE_TABLE
from leftrightcenter.narration.game_summary import fingerprint_line
from leftrightcenter.online import protocol as wire
from leftrightcenter.terminal.io.screen import CHIP_EVENTS, Screen
from leftrightcenter.terminal.remote.host_commands import debt_line
from leftrightcenter.terminal.remote.socket import TableSocket

_CHIP_TAGS = [kind.__struct_config__.tag for kind in CHIP_EVENTS]


class Transcript:
    def __init__(self, link: TableSocket, screen: Screen) -> None:
        self.last_id = -1  # the id of the last line that was printed
        self._link, self._screen, self._lang = link, screen, screen.lang
        self._told_fingerprint = ""

    def tell(self, update: wire.Update, table: wire.TableView, mine: Sequence[str]) -> None:
        """Print the lines that are new. The chips as they now stand follow the last line that changed them."""
        lines = self._to_replay(update.lines) if self.last_id < 0 and update.history else update.lines
        game, setup = update.game, table.setup
        changes = [line for line in lines if line.event.get("type") in (*_CHIP_TAGS, "began", "undone")]
        for line in lines:
            if line.id > self.last_id:
                self.last_id = line.id
                self._screen.narrate(line.phrases, mine, line.event.get("faces", ""), happening=True)
                if game and setup and line in changes[-1:] and line.event["type"] in _CHIP_TAGS:
                    self._screen.chips(setup.names, game.chips, game.pot, game.reserve)
        # Every update that has a news line also has the table, so the bookmark misses none.
        if update.table:
            self._link.bookmark.write(max(self.last_id, 0))
        if setup and setup.staked and setup.fingerprint not in ("", self._told_fingerprint):
            self.tell_fingerprint(setup)

    def tell_fingerprint(self, setup: wire.SetupView | None) -> None:
        if not (setup and setup.fingerprint):
            raise GameError("phase", "There is no fingerprint until a game is over.")
        self._told_fingerprint = setup.fingerprint
        self._screen.say(fingerprint_line(setup.number, setup.fingerprint, self._lang))

    def payments(self, table: wire.TableView, mine: Sequence[str]) -> list[str]:
        """Return the payments that are due, after those that were marked as paid since the last game.

        If there are many, return only those that involve the players in `mine`.
        """
        debts = [debt for debt in table.debts if not (debt.paid and debt.earlier)]
        if len(debts) >= LARGE_TABLE:
            return [debt_line(debt, self._lang) for debt in debts if {debt.payer, debt.payee} & set(mine)]
        lines = [debt_line(debt, self._lang) for debt in sorted(debts, key=lambda debt: not debt.paid)]
        is_settled = all(debt.paid for debt in debts) and any(row.net for row in table.standings)
        return lines + [self._lang.gettext("Nobody owes anything.")] * is_settled

    def _to_replay(self, past: list[wire.Line]) -> list[wire.Line]:
        """Choose which lines of the history to print on joining: the news that was missed, and the last three."""
        heard = self._link.bookmark.read()
        missed = [line for line in past if line.news and heard is not None and line.id > heard]
        if missed:
            self._screen.say(self._lang.gettext("While you were away"), bold=True)
        return [line for line in past if line in missed or line in past[-3:]]
