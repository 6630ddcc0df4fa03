"""Prints whole sentences, and never redraws them. Colour and pictures only repeat what the words say."""

import json
import math
import os
import shutil
import sys
from collections.abc import Collection, Sequence
from typing import TextIO

import click
import msgspec

from leftrightcenter.engine import events as ev
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.narration.i18n.phrases import Phrase, say
from leftrightcenter.narration.sentences import gathered_skips, narrate
from leftrightcenter.table.events import TableEvent
from leftrightcenter.table.money import payments
from leftrightcenter.table.names import has_controls
from leftrightcenter.table.table import Table

CHIP_EVENTS = (ev.Rolled, ev.Took, ev.Jackpot, ev.Restocked)

_FACES = {"L": "←", "C": "▼", "R": "→", "W": "W", ".": "•"}
_NO_ISOLATES = dict.fromkeys(range(0x2066, 0x206A))
_BARS = "▁▂▃▄▅▆▇█"
_COLOURS = {ev.Won: "green", ev.Returned: "cyan", ev.Jackpot: "yellow", ev.Alone: "yellow"}


class Screen:
    """Prints text for people. With `as_json`, events go to standard output and the text to standard error."""

    def __init__(
        self,
        lang: Language,
        *,
        as_json: bool = False,
        pictures: bool = True,
        brief: bool = False,
        bell: bool = False,
    ) -> None:
        self.lang = lang
        self.brief, self.bell = brief, bell
        self.as_json = as_json
        self._out = sys.stderr if as_json else sys.stdout
        self.live = self._out.isatty()
        fancy = self.live and os.environ.get("TERM") != "dumb"
        self._colour = fancy and not os.environ.get("NO_COLOR")
        self.pictures = fancy and pictures and self._out.encoding.lower().startswith("utf")
        self._shows_chips = self.live and pictures and not as_json
        # These phrases have just been printed, so the next `narrate` leaves them out.
        self.just_told: Sequence[Phrase] = ()

    def say(self, *lines: str, colour: str | None = None, bold: bool = False) -> None:
        for line in lines:
            self._write(self._out, line, colour, bold)

    def chatter(self, *lines: str, bold: bool = False) -> None:
        """Print lines that are meant only for a person. With `as_json` they are dropped, except on a terminal."""
        if self.live or not self.as_json:
            self.say(*lines, bold=bold)

    def warn(self, *lines: str) -> None:
        for line in lines:
            self._write(sys.stderr, line, "yellow" if sys.stderr.isatty() else None, False)

    def warn_of_torn_line(self) -> None:
        self.warn(self.lang.gettext("The last line of the record was only half written, and is left out."))

    def tell(self, events: Sequence[TableEvent], table: Table) -> None:
        gathered = gathered_skips(events, table, self.lang)
        moves = [index for index, event in enumerate(events) if isinstance(event, CHIP_EVENTS)]
        for index, event in enumerate(events):
            if self.as_json:
                fields = msgspec.to_builtins(event)
                # Users' scripts may compare a seeded game's output exactly, so this newer field is left out.
                fields.pop("transfers", None)
                _print_json(fields | {"player": table.names[fields["seat"]]} if "seat" in fields else fields)
                if not (self.live and sys.stdin.isatty()):
                    continue
            faces = event.faces if isinstance(event, ev.Rolled) else ""
            phrases = gathered[index] if index in gathered else narrate(event, table, self.lang)
            self.narrate(phrases, faces=faces, happening=True, colour=_COLOURS.get(type(event)))
            if index in moves[-1:]:
                self.chips(table.names, table.game.chips, table.game.pot, table.game.reserve)

    def chips(self, names: Sequence[str], chips: Sequence[int], pot: int, reserve: int) -> None:
        """Print everybody's chips on one line. A screen reader or a program is spared that."""
        if self._shows_chips:
            self.say(chips_line(names, chips, pot, reserve, self.lang))

    def narrate(
        self,
        phrases: Sequence[Phrase],
        mine: Collection[str] = (),
        faces: str = "",
        colour: str | None = None,
        happening: bool = False,
    ) -> None:
        """Print phrases as one line.

        Brief mode shortens only events (`happening`), never the answer to a question.
        """
        if not phrases:
            return
        told, self.just_told = self.just_told, ()
        dice = " " + "".join(f"[{_FACES.get(face)}]" for face in faces) if self.pictures and faces else ""
        fresh = [phrase for phrase in phrases if phrase not in told]
        self.say((say(fresh, mine, self.brief and happening) or say(fresh, mine)) + dice, colour=colour)

    def ring(self) -> None:
        if self.live or self.bell:
            print("\a", end="", file=self._out, flush=True)

    def qr_code(self, url: str) -> None:
        from leftrightcenter.terminal.io.qr import qr_text

        if self.pictures:
            print(qr_text(url, colour=self._colour), file=self._out, flush=True)

    def state(self, table: Table) -> None:
        if self.as_json:
            _print_json(state_of(table))

    def chips_picture(self, count: int) -> str:
        return " " + "●" * count if self.pictures and 0 < count <= 12 else ""

    def chart(self, names: Sequence[str], win: Sequence[Sequence[float]]) -> None:
        """Print a row of bars for each player's chances, with as many points in time as fit the width."""
        if not self.pictures:
            return
        room = max(shutil.get_terminal_size().columns - 2 - max(map(width, names)), 8)
        points = win[:: -math.ceil(len(win) / room)][::-1]
        for seat, name in enumerate(names):
            self.say("".join(_BARS[round(point[seat] * 7)] for point in points) + f" {name}")

    def _write(self, out: TextIO, text: str, colour: str | None, bold: bool) -> None:
        # Text from a server or a file name must not send control codes to the terminal.
        if not text.isprintable():
            # Unicode's bidirectional isolates only set the text's direction, and most terminals show them as
            # boxes.
            text = "".join("?" if has_controls(char) else char for char in text.translate(_NO_ISOLATES))
        if out.isatty():
            # Escape what the terminal cannot encode first, so that wrapping sees the real width.
            text = text.encode(out.encoding, "backslashreplace").decode(out.encoding)
            text = wrap(text, shutil.get_terminal_size().columns - 1)
        if self._colour and (colour or bold):
            text = click.style(text, fg=colour, bold=bold or None)
        # The line is written in one call, because another thread prints the answers about the odds.
        out.write(text + "\n")
        out.flush()


def chips_line(names: Sequence[str], chips: Sequence[int], pot: int, reserve: int, lang: Language) -> str:
    """List the seats in order. If they do not all fit, list the richest, and say how many are left out."""
    seats, columns = list(zip(names, chips, strict=True)), shutil.get_terminal_size().columns
    middle = [f"{lang.gettext('Pot')}:{pot}", *([f"{lang.gettext('Reserve')}:{reserve}"] if reserve else [])]

    def line(shown: Sequence[tuple[str, int]]) -> str:
        rest = [f"(+{len(seats) - len(shown)})"] if len(shown) < len(seats) else []
        return "  ".join(["|", *(f"{name}:{count}" for name, count in shown), *rest, "|", *middle])

    richest = sorted(seats, key=lambda seat: -seat[1])
    lines = map(line, [seats, *(richest[:count] for count in range(len(seats) - 1, 0, -1))])
    return next((text for text in lines if width(text) < columns), line(richest[:1]))


def state_of(table: Table) -> dict[str, object]:
    """Return the object that --json prints as its last line."""
    game, names, ledger = table.game, table.names, table.ledger
    state: dict[str, object] = {
        "type": "state",
        "players": names,
        "chips": game.chips,
        "pot": game.pot,
        "reserve": game.reserve,
        "turn": None if game.turn is None else names[(*table.waiting, game.turn)[0]],
        "winners": [names[seat] for seat in game.winners],
        "pot_winners": [names[seat] for seat in game.pot_winners],
    }
    zeros = dict.fromkeys(names, 0)
    if ledger.match or table.setup.number > 1:
        state["wins"] = zeros | (ledger.match or ledger).wins
    if stake := table.plan.stake:
        net = zeros | ledger.net(stake.unit)
        state["net"] = {name: str(stake.unit.decimal(amount)) for name, amount in net.items()}
        state["payments"] = [
            {"from": payment.payer, "to": payment.payee, "amount": str(stake.unit.decimal(payment.amount))}
            for payment in payments(net, stake.unit)
        ]
    return state


def wrap(text: str, columns: int) -> str:
    """Break between words. Unlike textwrap, this counts Chinese characters and emoji as two columns."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and width(lines[-1]) + 1 + width(word) <= columns:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return "\n".join(lines)


def width(text: str) -> int:
    """Return the width of `text` in terminal columns."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(wcswidth(text), 0)


def _print_json(fields: object) -> None:
    print(json.dumps(fields), flush=True)
