"""The main loop of `lrc join`. It prints what the server says, and turns commands into messages."""

from functools import partial

from leftrightcenter.engine.errors import GameError, excerpt
from leftrightcenter.narration.briefing import seating
from leftrightcenter.narration.i18n.phrases import say
from leftrightcenter.online import protocol as wire
from leftrightcenter.table import steps
from leftrightcenter.terminal.client import Commands, Topic, TurnState
from leftrightcenter.terminal.interpreter import Interpreter, command_of, leave
from leftrightcenter.terminal.local.setup_questions import split_names
from leftrightcenter.terminal.prompts import Choice, Prompts
from leftrightcenter.terminal.remote.ante import Ante
from leftrightcenter.terminal.remote.download import download
from leftrightcenter.terminal.remote.evening import Evening
from leftrightcenter.terminal.remote.host_commands import HostCommands, ReadRules
from leftrightcenter.terminal.remote.input import RemoteInput
from leftrightcenter.terminal.remote.invitation import Invitation
from leftrightcenter.terminal.remote.socket import Lost, TableSocket
from leftrightcenter.terminal.remote.transcript import Transcript
from leftrightcenter.terminal.remote.turn_clock import TurnClock

LONG_OUTAGE = 7  # This many failed tries at reconnecting take about a quarter of a minute.


class RemoteTable:
    table: wire.TableView

    def __init__(self, link: TableSocket, prompts: Prompts, read_rules: ReadRules) -> None:
        self._link, self._prompts = link, prompts
        self._screen, self._keyboard, self._lang = prompts.screen, prompts.keyboard, prompts.screen.lang
        self._input = RemoteInput(prompts.keyboard)
        self._host_commands = HostCommands(self, prompts, read_rules)
        self._ante = Ante(self, prompts.screen, self._input.is_ahead)
        self._evening = Evening(self, prompts.screen)
        self._invitation = Invitation(link, prompts.screen)
        self._transcript = Transcript(link, prompts.screen)
        self._failed_tries = 0
        self.device = self._name = ""
        self._game: wire.GameView | None = None
        self.moment = 0
        self._clock = TurnClock()
        self._overtaken = False  # whether play has moved on since the user began to type
        self._prompted: object = None
        self._online = self._rolled = self._claim_pending = False
        # The last move is kept, to be sent again if the connection is lost before it takes effect.
        self._pending_move: wire.Roll | wire.Take | None = None
        self._warned: list[str] = []
        self._claims: dict[str, str] = {}  # the question about each device's claim
        self._piped_line = 0  # the number of the last line from a pipe that was acted on

    def run(self, name: str | None, password: str = "") -> None:
        _, interpreter, opening = self._lang.gettext, Interpreter(self, self._prompts), not self._link.code
        self._keyboard.news = self
        while opening and not name:
            name = self._prompts.line(_("Type your name."))
        self._connect(name or "", password)
        self._invitation.show() if opening else self._list_players()
        if name is None and not self.mine:
            self._ask_name_and_join(_("Type your name, or just Enter to watch."))
        elif name:
            self._join(name)
        elif self.mine:
            self._screen.say(_("You play as {names}.").format(names=self._lang.join(self.mine)))
        self._screen.say(self._prompts.first_keys())
        if self.device in (self.table.host, self.table.owner):
            self._screen.say(
                _("As the host, type a line: {words}.").format(words="bot, stake TEXT, invite, start")
            )
        self._catch_up()  # The terms in force are printed before a pipe is read, so its `in` answers them.
        self._input.start()
        host_words = [
            *self._host_commands.commands(),
            "invite",
            "download",
            "rename",
            "roll",
            *self._evening.commands(),
        ]
        while True:
            self._ante.catch_up()
            self.tell_news()
            state, question, self._overtaken = self.turn_state(), self._prompts.choice, False
            words = [*host_words] if self._is_host and state.turn is None else []
            words += () if self._is_playing else self._ante.words
            if not self._keyboard.by_key:
                if text := self._next_line():
                    self._obey_pipe(interpreter, text)
            elif text := self._input.key(words, state):
                # A question that came while the line was being typed stays open for the next key.
                latest, self._prompts.choice = self._prompts.choice, question
                interpreter.execute(text)
                if latest is not question:
                    self._prompts.choice = self._prompts.choice or latest

    def _connect(self, name: str, given: str) -> None:
        """The `given` password is sent only to a server that asks for one, since it may be meant for another."""
        self._link.connect(name)
        password = ""
        while not self._online:
            message = self._link.inbox.get()
            question = message.text if isinstance(message, wire.Error) and message.code == "password" else ""
            # A pipe has one try, since its further lines are commands and not guesses.
            if question and (self._keyboard.live or not password):
                password, given = given or self._prompts.secret(question), ""
                if password:
                    self._link.connect(name, password)
                    continue
            self.hear(message)
        self._catch_up()  # News of a tunnel follows the first update.

    def has_news(self) -> bool:
        return not self._link.inbox.empty() or self._clock.due

    def tell_news(self) -> None:
        moment = self.moment
        while not self._link.inbox.empty():
            self.hear(self._link.inbox.get())
        self._overtaken |= self.moment != moment
        if n := self._clock.take_warning():
            said = self._lang.ngettext(
                "{n} second is left for this turn.", "{n} seconds are left for this turn.", n
            )
            self._screen.say(said.format(n=n), bold=True)
            self._screen.ring()

    @property
    def _is_host(self) -> bool:
        return self.table.host == self.device

    @property
    def _is_playing(self) -> bool:
        state = self.turn_state()
        return state.turn is not None and (bool(state.own) or state.may_move)

    @property
    def mine(self) -> list[str]:
        return [seat.name for seat in self.table.seats if seat.device == self.device]

    def _next_line(self) -> str:
        """Return the next line from a pipe, once the table is ready for it.

        A pipe delivers its lines without waiting for prompts. So each line is held until the previous one has
        been answered, and a roll until it is this player's turn.
        """
        try:
            line = self._input.line()
        except EOFError:
            self._catch_up()
            raise
        if line:
            self._catch_up()
        while (
            command_of(line)[0] == "roll" and self.mine and not (self.turn_state().may_move and self._online)
        ):
            if self._rolled and self.turn_state().turn is None:
                leave()  # the game that these rolls were for is over
            unasked = self._is_host and self.table.left_out and self.turn_state().turn is None
            if not self._is_playing and (unasked or not self._ante.plays_next):
                raise GameError(
                    "input", "You are in no game to roll in; answer with “in”, or Y after “start”."
                )
            self.hear(self._link.inbox.get())
        return line

    def _obey_pipe(self, interpreter: Interpreter, text: str) -> None:
        self._piped_line = self._input.line_number
        try:
            interpreter.obey(text)
        except GameError as error:
            if error.code in ("input", "link"):
                raise
            self._refuse(error)

    def _refuse(self, error: GameError) -> None:
        """Stop a pipe, whose later lines would go to the wrong player or play for the wrong stake."""
        if self._piped_line:
            self._prompts.refuse(error, self._piped_line)
        else:
            self._screen.warn(self._lang.refusal(error))

    def _catch_up(self) -> bool:
        """Handle the server's messages until it has answered everything sent so far.

        Return False if one of them is an error, or if the connection is lost.
        """
        if not self._link.send(wire.Ping()):
            return False
        refused = False
        while not isinstance(message := self._link.inbox.get(), wire.Pong | Lost):
            refused |= isinstance(message, wire.Error)
            self.hear(message)
        self.hear(message)
        return isinstance(message, wire.Pong) and not refused

    # The TableClient interface, which the interpreter calls

    def turn_state(self) -> TurnState:
        game, setup = self._game, self.table.setup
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

    def ask(self, topic: Topic) -> None:
        self.send(wire.Ask(topic))

    def do(self, step: steps.Move | steps.Answer | steps.Undo | steps.Declare) -> None:
        self._require_same_turn()
        match step:
            case steps.Roll(faces=faces):
                self._move(wire.Roll(self.moment, faces))
            case steps.Throw(pips=pips):
                self._move(wire.Roll(self.moment, pips=pips))
            case steps.Take(source=source):
                self._move(wire.Take(self.moment, source))
            case steps.Answer(seat=seat, agree=agree):
                self.send(wire.Answer(self.moment, seat, agree))
            case steps.Undo():
                self.send(wire.Undo(self.moment))
            case steps.Declare(seat=seat):
                self.send(wire.Declare(self.moment, seat))

    def roll(self) -> None:
        self._require_same_turn()
        targets = self.turn_state().targets
        self._move(wire.Take(self.moment, targets[0]) if targets else wire.Roll(self.moment))

    def split(self, kind: steps.SplitKind | None) -> None:
        self.send(wire.Propose(self.moment, kind) if kind else wire.Ask("split"))

    def commands(self) -> Commands:
        _ = self._lang.gettext
        return {
            **self._host_commands.commands(),
            **self._evening.commands(),
            "invite": lambda _: self._invitation.show(),
            "download": partial(download, self._link, self._screen),
            "players": lambda _: self._list_players(),
            "again": self._host_commands.start,
            "in": partial(self._ante.answer, True),
            "out": partial(self._ante.answer, False),
            "help": lambda _: self._screen.say(*self.table.how_to_play, *self._help()),
            "say": lambda text: self.send(wire.Chat(text or self._ask_argument(_("Type your message.")))),
            "nudge": lambda _: self.send(wire.Nudge(self.moment)),
            "fingerprint": lambda _: self._transcript.tell_fingerprint(self.table.setup),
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
        names, rules = tuple(seat.name for seat in self.table.seats), self.table.plan["rules"]
        if (setup := self.table.setup) and self.turn_state().turn is not None:
            names, rules = setup.names if setup.rules["teams"] else names, setup.rules
        self._screen.say(*seating(names, rules["teams"], self._lang))
        if any(seat.next_game != "in" for seat in self.table.seats):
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
        return [keys, self._evening.help(), *(self._host_commands.help() if self._is_host else ())]

    def _ask_name_and_join(self, question: str) -> None:
        """A name that a person types under the terms agrees to them. A name from a pipe agrees to nothing."""
        agreeing = self._keyboard.by_key and self.table.ante_key
        if agreeing:
            self._ante.show_terms()
            self._screen.say(self._lang.gettext("By taking a seat, you agree to this stake."))
        if name := self._prompts.line(question):
            self._join(name, self._ante.seen if agreeing else "")

    def _join(self, name: str, key: str = "") -> None:
        self.send(wire.Join(name, key=key))
        self._name = name

    def _rename(self, text: str) -> None:
        _ = self._lang.gettext
        old, *new = split_names(text) or [""]
        if old != text:  # There is a comma, so what stands before it says whom to rename.
            return self.send(wire.Rename(self._host_commands.seated(old), ", ".join(new)))
        if not self.mine:
            raise GameError("name", "Take a seat first.")
        name = text or self._ask_argument(_("Type the name."))
        if not text and name.lower() == "n":  # The key I was the first letter of "in".
            return self._ante.answer(True, "")
        return self.send(wire.Rename(self.mine[0], name))

    def _lift_timer(self, _text: str) -> None:
        for name in self.mine:
            self.change(wire.Untimed(name, True))

    def _move(self, move: wire.Roll | wire.Take) -> None:
        self._pending_move, self._rolled = move, True
        self._link.send(move)
        self._keyboard.await_release()

    def send(self, message: wire.Request) -> None:
        if not self._link.send(message):
            self._screen.warn(self._lang.gettext("The connection is lost. Reconnecting."))

    def change(self, setting: wire.Request) -> None:
        """Send a change of a setting.

        The server announces most changes, and for the others this prints "Done".
        """
        told = self._transcript.last_id
        self.send(setting)
        if self._catch_up() and self._transcript.last_id == told:
            self._screen.say(self._lang.gettext("Done"))

    # From the server

    def hear(self, message: wire.Response | Lost) -> None:
        _ = self._lang.gettext
        match message:
            case wire.Error(code="claimed", text=text) if not self._claim_pending:
                self._claim_pending = True
                self._screen.say(text)
            case Lost() | wire.Error(code="claimed") if self._claim_pending:
                pass  # A locked table closes each connection until the claim has been decided.
            case Lost(is_blocked=True) if not self.device:
                raise GameError(
                    "link",
                    "A proxy in front of this server blocks the game’s connection. "
                    "Whoever runs the server will find the remedy in its log.",
                )
            case Lost(cause) if not self.device:
                url = self._link.origin
                raise GameError(
                    "link", "Cannot reach {url}: {cause}; check the address.", url=url, cause=cause
                )
            case Lost() if self._online:
                self._online, self._failed_tries = False, 0
                self._screen.warn(_("The connection is lost. Reconnecting."))
            case Lost():
                self._failed_tries += 1
                if self._failed_tries == LONG_OUTAGE and self._invitation.joined_through_tunnel:
                    self._screen.warn(
                        _(
                            "The connection is still lost. "
                            "If the address has changed, the server’s computer has the new link."
                        )
                        if self._is_host
                        else _(
                            "The connection is still lost. The address may have changed: ask the host for a new link."
                        )
                    )
            case wire.Welcome(device=device, invitation=invitation):
                if self.device:
                    self._screen.say(_("Connected again."))
                self.device, self._prompted, self._claim_pending = device, None, False
                self._invitation.url = invitation
            case wire.Tunnel():
                self._invitation.hear_tunnel(message, is_host=self._is_host)
            case wire.Error(code="sure", text=text):
                self._host_commands.confirm_change(text)
            case wire.Error(code="deleted", text=text) if self._is_host:
                self._screen.say(text)
                leave()
            case wire.Error(code="taken"):
                self._screen.warn(
                    _("That name has a seat. Type Y to ask the host for it, or J to give another name.")
                )
                claim = partial(self.send, wire.Claim(self._name))
                self._prompts.choice = Choice({"yes": claim, "no": self._prompts.play_on})
            case wire.Error(text=text) if message.final or not self.device:
                raise GameError("link", "{cause}", cause=excerpt(text, 300))
            case wire.Error(code=code, text=text) if code != "stale" or message.request in (
                "propose",
                "ante",
            ):
                self._pending_move = None
                if message.request and code not in ("odds", "stale"):
                    self._refuse(GameError(code, "{cause}", cause=text))
                else:
                    self._screen.warn(text)
            case wire.Reply(question="split", moment=moment, phrases=amounts):
                self._prompts.which_split(amounts, lambda kind: self.send(wire.Propose(moment, kind)))
            case wire.Reply(phrases=phrases):
                self._screen.narrate(phrases, self.mine)
            case wire.Evenings():
                self._evening.tell_past(message)
            case wire.Nudged(name, phrases) if name in self.mine:
                self._screen.narrate(phrases, self.mine)
                self._screen.ring()
            case wire.Update():
                self._update(message)

    def _update(self, update: wire.Update) -> None:
        self._online = True
        self.table = update.table or self.table
        self._game, self.moment = update.game, update.moment
        self._transcript.tell(update, self.table, self.mine)
        if update.history and self._pending_move and self._pending_move.moment == self.moment:
            self._link.send(self._pending_move)
        state = self.turn_state()
        left = update.game.timer if update.game and state.may_move and state.turn in state.own else None
        self._clock.set(self.moment, left, self.table.timer)
        self._evening.tell()
        self._warn()
        self._prompt()
        if not (self._is_playing or self._evening.is_resting):
            if self._is_host:
                self._ante.tell_host()
            self._ante.ask()
        self._ask_about_claims()

    def _ask_about_claims(self) -> None:
        _ = self._lang.gettext
        table = self.table
        ours = [device for device in table.claims if self.device in table.deciders[device]]
        asked = self._claims
        self._claims = {device: self._host_commands.claim_question(table.claims[device]) for device in ours}
        for device, question in self._claims.items() - asked.items():
            yes, no = (partial(self.send, wire.HandOver(device, allow)) for allow in (True, False))
            self._prompts.choose(f"{question} {_('Type Y or N.')}", Choice({"yes": yes, "no": no}))

    def _warn(self) -> None:
        """Print each warning about the next game once, before that game."""
        if self.turn_state().turn is None:
            said, self._warned = self._warned, self.table.warnings
            self._screen.warn(*(text for text in self._warned if text not in said))

    def _prompt(self) -> None:
        _, state = self._lang.gettext, self.turn_state()
        before, self._prompted = (
            self._prompted,
            (self.moment, state.waiting, state.may_move, bool(self.mine), self._is_host),
        )
        if self._prompted == before:
            return
        if self._game and state.turn is not None:
            self._prompts.move(state, say(self._game.prompt, self.mine))
            if state.may_move and self._game.timer is not None:
                said = _("Seconds until the table rolls for you: {n}. Type /untimed to lift that.")
                self._screen.say(said.format(n=round(self._game.timer)))
            elif not state.may_move and set(self._game.upcoming[:1]) & set(state.own):
                self._screen.say(_("You are next."))
            return
        waiting = (
            _("Type start when everybody is here.")
            if self._is_host
            else _("Waiting for the host to start a game.")
        )
        self._screen.say(
            *self._evening.payments(), *self._evening.hint(), *[waiting] * (not self._evening.is_resting)
        )
