"""Agreeing to a stake and sitting out, in `lrc join`.

What is typed answers only the terms that were on the screen before it was begun. Terms that are printed while a
line is being typed, or while input is waiting to be read, count as seen once all of that has been dealt with.
"""

from collections.abc import Callable

from leftrightcenter.online import protocol as wire
from leftrightcenter.terminal.remote.place import Place


class Ante:
    def __init__(self, at: Place, is_input_ahead: Callable[[], bool]) -> None:
        self._at, self._screen, self._is_input_ahead = at, at.screen, is_input_ahead
        self._shown = self.seen = ""  # keys of terms
        self._asked: object = None
        self._missing: set[str] = set()

    @property
    def plays_next(self) -> bool:
        return "in" in self._states()

    @property
    def words(self) -> tuple[str, ...]:
        """The answers that are awaited."""
        states = self._states()
        return ("in", "out") if "undecided" in states else ("in",) if "out" in states else ()

    def show_terms(self) -> None:
        key, ahead = self._at.table.ante_key, self._is_input_ahead()
        self._screen.say(*self._at.table.ante_terms)
        self._shown, self.seen = key, self.seen if ahead else key

    def catch_up(self) -> None:
        """Call this between commands."""
        if self.seen != self._shown and not self._is_input_ahead():
            self.seen = self._shown

    def ask(self) -> None:
        """Say what to type, once for each set of terms, if a seat of this terminal is not in the next game."""
        _, key, words = self._screen.lang.gettext, self._at.table.ante_key, self.words
        if self.plays_next:  # This terminal has set the terms, or agreed to some that risk as much.
            self._shown = self.seen = key
        before, self._asked = self._asked, (words, key)
        if before == self._asked or not words:
            return
        if "out" in words or key != self._shown:
            self.show_terms()
        self._screen.say(
            _("Type “in” to play for this stake, or “out” to sit out.")
            if "out" in words
            else _("You keep your seat while you sit out. Type “in” to play again."),
            bold=True,
        )

    def answer(self, on: bool, text: str) -> None:
        """Answer for the seat that `text` names, or for all of this terminal's."""
        _, table, name = self._screen.lang.gettext, self._at.table, self._at.own(text)
        names, wanted = [name] if text else self._at.mine, "in" if on else "out"
        names = [seat.name for seat in table.seats if seat.name in names and seat.next_game != wanted]
        if not names:
            self._screen.say(_("You are in.") if on else _("You sit out."))
        elif on and table.ante_key not in ("", self.seen):
            self._screen.warn(_("The terms have changed since then; look at them again."))
            self._asked = self._shown = ""
            self.ask()
        else:
            for name in names:
                self._at.send(wire.Ante(name, on, self.seen))

    def tell_host(self) -> None:
        """Say who is missing when that is news, and who is in once nobody is. The table announces each answer."""
        table, before = self._at.table, self._missing
        self._missing = {seat.name for seat in table.seats if seat.next_game in ("undecided", "away")}
        if self._missing - before or (before and not self._missing):
            self._screen.say(*self.who_is_in())

    def who_is_in(self) -> list[str]:
        table, lang = self._at.table, self._screen.lang
        names = [seat.name for seat in table.seats if seat.next_game == "in"]
        said = lang.gettext("In the next game: {names}.").format(names=lang.join(names)) if names else ""
        return [line for line in (said, table.left_out) if line]

    def _states(self) -> set[wire.NextGame]:
        return {seat.next_game for seat in self._at.table.seats if seat.device == self._at.device}
