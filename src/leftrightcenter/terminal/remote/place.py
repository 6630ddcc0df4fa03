"""This terminal's place at an online table: what the server last said of that table, and the way to write to it."""

from leftrightcenter.engine.errors import GameError
from leftrightcenter.online import protocol as wire
from leftrightcenter.table.names import find_name, nobody_called
from leftrightcenter.terminal.client import TurnState
from leftrightcenter.terminal.prompts import Prompts
from leftrightcenter.terminal.remote.socket import TableSocket


class Place:
    table: wire.TableView

    def __init__(self, link: TableSocket, prompts: Prompts) -> None:
        self.link, self.prompts, self.screen = link, prompts, prompts.screen
        self.device = ""
        self.game: wire.GameView | None = None
        self.moment = 0

    @property
    def is_host(self) -> bool:
        return self.table.host == self.device

    @property
    def is_playing(self) -> bool:
        state = self.turn_state()
        return state.turn is not None and (bool(state.own) or state.may_move)

    @property
    def between_games(self) -> bool:
        return self.turn_state().turn is None

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.table.seats]

    @property
    def mine(self) -> list[str]:
        return [seat.name for seat in self.table.seats if seat.device == self.device]

    def turn_state(self) -> TurnState:
        game, setup = self.game, self.table.setup
        if not (game and setup):
            return TurnState()
        voices = [seat for seat, device in enumerate(game.voices) if device == self.device]
        own = tuple(voices or (seat for seat, name in enumerate(setup.names) if name in self.mine))
        may_move = self.device in game.movers
        return TurnState(
            names=setup.names,
            chips=game.chips,
            turn=game.actor,
            die=setup.rules["die"],
            dice=game.dice,
            targets=game.targets,
            waiting=game.waiting,
            own=own,
            may_move=may_move,
            typed_dice=setup.real_dice and may_move and not game.targets,
        )

    def seated(self, text: str) -> str:
        """Return the name of the seat that `text` means. Raises GameError if there is none."""
        if name := find_name(text, self.names):
            return name
        raise nobody_called(text) if text else GameError("name", "A name cannot be empty.")

    def own(self, text: str = "") -> str:
        """Like `seated`, but among this terminal's seats. No text means the first of them."""
        if not self.mine:
            raise GameError("name", "Take a seat first.")
        if name := find_name(text, self.mine) if text else self.mine[0]:
            return name
        raise nobody_called(text)

    def send(self, message: wire.Request) -> None:
        if not self.link.send(message):
            self.screen.warn(self.screen.lang.gettext("The connection is lost. Reconnecting."))
