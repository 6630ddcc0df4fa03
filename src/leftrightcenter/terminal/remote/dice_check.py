"""Checks the dice that the server reported to `lrc join`, as the page does. See docs/trusted-dice.md."""

from collections.abc import Mapping
from typing import Any

from leftrightcenter.engine.errors import GameError
from leftrightcenter.narration.game_summary import fingerprint_line
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.online import protocol as wire
from leftrightcenter.table.dealer import random_seat
from leftrightcenter.table.dice import commit_to, draw, is_hex


class DiceChecker:
    def __init__(self, given: Mapping[str, str], lang: Language) -> None:
        """`given` maps each commitment to the randomness that this device contributed to it."""
        self._contributions, self._lang = given, lang
        self._setup: wire.SetupView | None = None
        # Maps each game's number to the commitment that the server showed before that game began.
        self._commitments: dict[int, str] = {}
        # These are the current game's events, from its beginning up to the first one that this device missed.
        self._events: list[dict[str, Any]] = []
        self._last_line_id = -1  # the line id of the last of those events
        self._complete = False
        self._reported: tuple[str, str] | None = None

    def hear(self, update: wire.Update) -> list[str]:
        """Take in an update, and return the lines to print. There are some only once a game, when it ends."""
        if table := update.table:
            if table.setup and not (self._setup and self._setup.commitment == table.setup.commitment):
                self._events, self._last_line_id, self._complete = [], -1, False
            self._setup, number = table.setup, table.setup.number if table.setup else 0
            self._commitments[number + 1] = table.commitment
            # A node that was catching up may have shown the next game's commitment a game too early.
            if self._commitments.get(number) == table.commitment:
                del self._commitments[number]
        if update.history and all(line.id != self._last_line_id for line in update.lines):
            self._complete = False
        for line in update.lines:
            kind = line.event.get("type")
            self._complete |= kind == "began" and not self._events
            if (
                self._complete
                and line.id > self._last_line_id
                and kind in ("began", "started", "rolled", "threw")
            ):
                self._events.append(line.event)
                self._last_line_id = line.id
        setup = self._setup
        if not (setup and (setup.secret or setup.fingerprint)):
            return []
        reported, self._reported = self._reported, (setup.commitment, setup.fingerprint)
        if reported == self._reported:
            return []
        said = [] if setup.real_dice else self._verdict(setup)
        if setup.staked and setup.fingerprint:
            said.append(self.fingerprint())
        return said

    def fingerprint(self) -> str:
        """Return the line with the fingerprint of the game that has just ended. A server of release 1.0 has none."""
        if not (self._setup and self._setup.fingerprint):
            raise GameError("phase", "There is no fingerprint until a game is over.")
        return fingerprint_line(self._setup.number, self._setup.fingerprint, self._lang)

    def _verdict(self, setup: wire.SetupView) -> list[str]:
        _ = self._lang.gettext
        if fault := self._fault(setup):
            return [fault]
        if not self._complete:
            missed = _("This device missed part of game {game}; lrc verify can check its record.")
            return [missed.format(game=setup.number)]
        fair = _("This device has checked game {game}: every die fell as it had to.")
        said = [fair.format(game=setup.number)]
        if self._contributions.get(setup.commitment) not in setup.contributions.values():
            said.append(_("This device has no contribution in this game."))
        return said

    def _fault(self, setup: wire.SetupView) -> str:
        _, secret, game = self._lang.gettext, setup.secret, setup.number
        if not is_hex(secret) or {setup.commitment, self._commitments.get(game, setup.commitment)} != {
            commit_to(secret)
        }:
            return _("The dice of game {game} do not come from the secret that was promised.").format(
                game=game
            )
        starters = {event["seat"] for event in self._events if event["type"] == "started"}
        if setup.random_start and starters - {random_seat(secret, setup.contributions, len(setup.names))}:
            return _("In game {game}, the player who started is not the one that was drawn.").format(
                game=game
            )
        draws = (event for event in self._events if event["type"] in ("rolled", "threw"))
        for index, event in enumerate(draws):
            faces = setup.rules["die"] if "faces" in event else "123456"
            shown = event["faces"] if "faces" in event else str(event["pips"])
            pips = draw(secret, setup.contributions.values(), index, len(shown))
            if shown != (due := "".join(faces[n - 1] for n in pips)):
                wrong = _("Roll {n} of game {game}, by {name}, is wrong: it showed “{shown}”, not “{due}”.")
                return wrong.format(
                    n=index + 1, game=game, name=setup.names[event["seat"]], shown=shown, due=due
                )
        return ""
