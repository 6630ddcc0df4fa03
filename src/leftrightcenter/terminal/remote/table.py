"""The main loop of `lrc join`. It prints what the server says, and turns commands into messages."""

from functools import partial

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.narration.answers import seconds_left
from leftrightcenter.narration.briefing import seating
from leftrightcenter.narration.i18n.phrases import say
from leftrightcenter.online import protocol as wire
from leftrightcenter.table import steps
from leftrightcenter.terminal.client import Commands, Topic, TurnState
from leftrightcenter.terminal.interpreter import Interpreter, command_of, leave
from leftrightcenter.terminal.local.setup_questions import split_names
from leftrightcenter.terminal.prompts import Choice, Prompts
from leftrightcenter.terminal.remote.ante import Ante
from leftrightcenter.terminal.remote.connection import Connection
from leftrightcenter.terminal.remote.download import download
from leftrightcenter.terminal.remote.evening import Evening
from leftrightcenter.terminal.remote.host_commands import HostCommands
from leftrightcenter.terminal.remote.input import RemoteInput
from leftrightcenter.terminal.remote.invitation import Invitation
from leftrightcenter.terminal.remote.place import Place
from leftrightcenter.terminal.remote.socket import TableSocket
from leftrightcenter.terminal.remote.transcript import Transcript
from leftrightcenter.terminal.remote.turn_clock import TurnClock

_OTHER_HOST_WORDS = ("invite", "download", "rename", "roll")


class RemoteTable:
    def __init__(self, link: TableSocket, prompts: Prompts) -> None:
        self._at = at = Place(link, prompts)
        self._link, self._prompts = link, prompts
        self._screen, self._keyboard, self._lang = prompts.screen, prompts.keyboard, prompts.screen.lang
        self._input = RemoteInput(prompts.keyboard)
        self._host_commands = HostCommands(at, self._change)
        self._ante = Ante(at, self._input.is_ahead)
        self._evening, self._invitation, self._transcript = Evening(at), Invitation(at), Transcript(at)
        self._connection = Connection(at, self._invitation, self.hear)
        self._interpreter = Interpreter(self, prompts)
        self._name = ""
        self._clock = TurnClock()
        self._overtaken = False  # whether play has moved on since the user began to type
        self._prompted: object = None
        self._rolled = False
        # The last move is kept, to be sent again if the connection is lost before it takes effect.
        self._pending_move: wire.Roll | wire.Take | None = None
        self._warned: list[str] = []
        self._piped_line = 0  # the number of the last line from a pipe that was acted on

    def run(self, name: str | None, password: str = "") -> None:
        _, opening = self._lang.gettext, not self._link.code
        self._keyboard.news = self
        while opening and not name:
            name = self._prompts.line(_("Type your name."))
        self._connection.open(name or "", password)
        self._invitation.show() if opening else self._list_players()
        if name is None and not self._at.mine:
            self._ask_name_and_join(_("Type your name, or just Enter to watch."))
        elif name:
            self._join(name)
        elif self._at.mine:
            self._screen.say(_("You play as {names}.").format(names=self._lang.join(self._at.mine)))
        self._screen.say(self._prompts.first_keys())
        if self._at.device in (self._at.table.host, self._at.table.owner):
            self._screen.say(
                _("As the host, type a line: {words}.").format(words="bot, stake TEXT, invite, start")
            )
        # The terms in force are printed before a pipe is read, so its `in` answers them.
        self._connection.catch_up()
        self._input.start()
        host_words = [*self._host_commands.commands(), *self._evening.commands(), *_OTHER_HOST_WORDS]
        while True:
            self._ante.catch_up()
            self.tell_news()
            state, question, self._overtaken = self.turn_state(), self._prompts.choice, False
            words = [*host_words] if self._at.is_host and state.turn is None else []
            words += () if self._at.is_playing else self._ante.words
            if not self._keyboard.by_key:
                if text := self._next_line():
                    self.obey(text)
            elif text := self._input.key(words, state):
                # A question that came while the line was being typed stays open for the next key.
                latest, self._prompts.choice = self._prompts.choice, question
                self.obey(text)
                if latest is not question:
                    self._prompts.choice = self._prompts.choice or latest

    def has_news(self) -> bool:
        return not self._link.inbox.empty() or self._clock.due

    def tell_news(self) -> None:
        moment = self._at.moment
        while not self._link.inbox.empty():
            self._connection.receive()
        self._overtaken |= self._at.moment != moment
        if n := self._clock.take_warning():
            self._screen.say(seconds_left(n, self._lang), bold=True)
            self._screen.ring()

    def _next_line(self) -> str:
        """Return the next line from a pipe, once the table is ready for it.

        A pipe delivers its lines without waiting for prompts. So each line is held until the previous one has
        been answered, and a roll until it is this player's turn.
        """
        at = self._at
        try:
            line = self._input.line()
        except EOFError:
            self._connection.catch_up()
            raise
        if line:
            self._connection.catch_up()
        while command_of(line)[0] == "roll" and at.mine:
            if at.turn_state().may_move and self._connection.online:
                break
            if self._rolled and at.between_games:
                leave()  # the game that these rolls were for is over
            unasked = at.is_host and at.table.left_out and at.between_games
            if not at.is_playing and (unasked or not self._ante.plays_next):
                raise GameError(
                    "input", "You are in no game to roll in; answer with “in”, or Y after “start”."
                )
            self._connection.receive()
        return line

    def obey(self, text: str) -> None:
        self._piped_line = self._input.line_number
        self._interpreter.obey(text, self._piped_line)

    # The TableClient interface, which the interpreter calls

    def turn_state(self) -> TurnState:
        return self._at.turn_state()

    def ask(self, topic: Topic) -> None:
        if topic == "odds" and self._screen.live:
            self._screen.say(self._lang.gettext("Working out the odds."))
        self._at.send(wire.Ask(topic))

    def do(self, step: steps.Move | steps.Answer | steps.Undo | steps.Declare) -> None:
        self._require_same_turn()
        match step:
            case steps.Roll(faces=faces):
                self._move(wire.Roll(self._at.moment, faces))
            case steps.Throw(pips=pips):
                self._move(wire.Roll(self._at.moment, pips=pips))
            case steps.Take(source=source):
                self._move(wire.Take(self._at.moment, source))
            case steps.Answer(seat=seat, agree=agree):
                self._at.send(wire.Answer(self._at.moment, seat, agree))
            case steps.Undo():
                self._at.send(wire.Undo(self._at.moment))
            case steps.Declare(seat=seat):
                self._at.send(wire.Declare(self._at.moment, seat))

    def roll(self) -> None:
        self._require_same_turn()
        targets = self.turn_state().targets
        self._move(wire.Take(self._at.moment, targets[0]) if targets else wire.Roll(self._at.moment))

    def split(self, kind: steps.SplitKind | None) -> None:
        self._at.send(wire.Propose(self._at.moment, kind) if kind else wire.Ask("split"))

    def commands(self) -> Commands:
        _ = self._lang.gettext
        return {
            **self._host_commands.commands(),
            **self._evening.commands(),
            "invite": lambda _: self._invitation.show(),
            "download": partial(download, self._at),
            "players": lambda _: self._list_players(),
            "again": self._host_commands.start,
            "in": partial(self._ante.answer, True),
            "out": partial(self._ante.answer, False),
            "help": lambda _: self._screen.say(*self._at.table.how_to_play, *self._help()),
            "say": lambda text: self._at.send(wire.Chat(text or self._ask_argument(_("Type your message.")))),
            "nudge": lambda _: self._at.send(wire.Nudge(self._at.moment)),
            "fingerprint": lambda _: self._transcript.tell_fingerprint(),
            "untimed": self._lift_timer,
            "rename": self._rename,
            "join": lambda name: (
                self._join(name)
                if name or not self._keyboard.by_key
                else self._ask_name_and_join(_("Type the name."))
            ),
        }

    def _require_same_turn(self) -> None:
        """Refuse a move that was begun in one turn and entered in another, since it was meant for the first."""
        if self._overtaken:
            raise GameError("stale", "The game has moved on since then.")

    def _ask_argument(self, question: str) -> str:
        """Ask for the argument of a command that was given as a single key.

        A pipe is not asked, since it gives the argument on the command's own line.
        """
        return self._prompts.line(question) if self._keyboard.by_key else ""

    def _list_players(self) -> None:
        """List the seats.

        During a team game, list that game's teams, even if the seats or the planned rules have changed since
        it began.
        """
        names, rules = tuple(self._at.names), self._at.table.plan["rules"]
        if (setup := self._at.table.setup) and not self._at.between_games:
            names, rules = setup.names if setup.rules["teams"] else names, setup.rules
        self._screen.say(*seating(names, rules["teams"], self._lang))
        if any(seat.next_game != "in" for seat in self._at.table.seats):
            self._screen.say(*self._ante.who_is_in())

    def _help(self) -> list[str]:
        _ = self._lang.gettext
        keys = self._prompts.keys(
            _(
                "M writes to the chat, P lists the players, J takes a seat, I renames you, "
                "and the host's A starts a game."
            )
        )
        keys += " " + _("/out sits out from the next game, and /in plays again.")
        keys += " " + _("After a game, /fingerprint tells its fingerprint.")
        return [keys, self._evening.help(), *(self._host_commands.help() if self._at.is_host else ())]

    def _ask_name_and_join(self, question: str) -> None:
        """A name that a person types under the terms agrees to them. A name from a pipe agrees to nothing."""
        agreeing = self._keyboard.by_key and self._at.table.ante_key
        if agreeing:
            self._ante.show_terms()
            self._screen.say(self._lang.gettext("By taking a seat, you agree to this stake."))
        if name := self._prompts.line(question):
            self._join(name, self._ante.seen if agreeing else "")

    def _join(self, name: str, key: str = "") -> None:
        self._at.send(wire.Join(name, key=key))
        self._name = name

    def _rename(self, text: str) -> None:
        _ = self._lang.gettext
        old, *new = split_names(text) or [""]
        if old != text:  # There is a comma, so what stands before it says whom to rename.
            return self._at.send(wire.Rename(self._at.seated(old), ", ".join(new)))
        own = self._at.own()
        name = text or self._ask_argument(_("Type the name."))
        if not text and name.lower() == "n":  # The key I was the first letter of "in".
            return self._ante.answer(True, "")
        return self._at.send(wire.Rename(own, name))

    def _lift_timer(self, _text: str) -> None:
        for name in self._at.mine:
            self._change(wire.Untimed(name, True))

    def _move(self, move: wire.Roll | wire.Take) -> None:
        self._pending_move, self._rolled = move, True
        self._link.send(move)
        self._keyboard.await_release()

    def _change(self, setting: wire.Request) -> None:
        """Send a change of a setting.

        The server announces most changes, and for the others this prints "Done".
        """
        told = self._transcript.last_id
        self._at.send(setting)
        if self._connection.catch_up() and self._transcript.last_id == told:
            self._screen.say(self._lang.gettext("Done"))

    # From the server

    def hear(self, message: wire.Response) -> None:
        _ = self._lang.gettext
        match message:
            case wire.Welcome(device=device, invitation=invitation):
                if self._at.device:
                    self._screen.say(_("Connected again."))
                self._at.device, self._prompted = device, None
                self._invitation.url = invitation
            case wire.Tunnel():
                self._invitation.hear_tunnel(message)
            case wire.Error(code="sure", text=text):
                self._host_commands.confirm_change(text)
            case wire.Error(code="deleted", text=text) if self._at.is_host:
                self._screen.say(text)
                leave()
            case wire.Error(code="taken"):
                self._screen.warn(
                    _("That name has a seat. Type Y to ask the host for it, or J to give another name.")
                )
                claim = partial(self._at.send, wire.Claim(self._name))
                self._prompts.choice = Choice({"yes": claim, "no": self._prompts.play_on})
            case wire.Error(text=text) if message.final or not self._at.device:
                raise GameError("link", "{cause}", cause=excerpt(text, 300))
            case wire.Error(code="stale") if message.request not in ("propose", "ante"):
                pass
            case wire.Error(code=code, text=text):
                self._pending_move = None
                if message.request and code not in ("odds", "stale"):
                    self._prompts.refuse(GameError(code, "{cause}", cause=text), self._piped_line)
                else:
                    self._screen.warn(text)
            case wire.Reply(question="split", moment=moment, phrases=amounts):
                self._prompts.which_split(amounts, lambda kind: self._at.send(wire.Propose(moment, kind)))
            case wire.Reply(phrases=phrases):
                self._screen.narrate(phrases, self._at.mine)
            case wire.Evenings():
                self._evening.tell_past(message)
            case wire.Nudged(name, phrases) if name in self._at.mine:
                self._screen.narrate(phrases, self._at.mine)
                self._screen.ring()
            case wire.Update():
                self._update(message)

    def _update(self, update: wire.Update) -> None:
        at = self._at
        at.table, at.game, at.moment = update.table or at.table, update.game, update.moment
        self._transcript.tell(update)
        if update.history and self._pending_move and self._pending_move.moment == at.moment:
            self._link.send(self._pending_move)
        state = at.turn_state()
        left = at.game.timer if at.game and state.may_move and state.turn in state.own else None
        self._clock.set(at.moment, left, at.table.timer)
        self._evening.tell()
        if at.between_games:  # Each warning about the next game is printed once, before that game.
            said, self._warned = self._warned, at.table.warnings
            self._screen.warn(*(text for text in self._warned if text not in said))
        self._prompt(state)
        if not (at.is_playing or self._evening.is_resting):
            if at.is_host:
                self._ante.tell_host()
            self._ante.ask()
        self._host_commands.ask_about_claims()

    def _prompt(self, state: TurnState) -> None:
        _, at = self._lang.gettext, self._at
        situation = (at.moment, state.waiting, state.may_move, bool(at.mine), at.is_host)
        if situation == self._prompted:
            return
        self._prompted = situation
        if at.game and state.turn is not None:
            self._prompts.move(state, say(at.game.prompt, at.mine))
            if state.may_move and at.game.timer is not None:
                said = _("Seconds until the table rolls for you: {n}. Type /untimed to lift that.")
                self._screen.say(said.format(n=round(at.game.timer)))
            elif not state.may_move and set(at.game.upcoming[:1]) & set(state.own):
                self._screen.say(_("You are next."))
            return
        self._screen.say(*self._evening.payments(), *self._evening.hint())
        if self._evening.is_resting:
            return
        if at.is_host:
            self._screen.say(_("Type start when everybody is here."))
        else:
            self._screen.say(_("Waiting for the host to start a game."))
