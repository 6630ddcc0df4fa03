"""The game loop of `lrc play`. It prompts the person whose turn it is, and makes the bots' moves."""

import functools
import time
from collections.abc import Callable

from leftrightcenter.narration import answers, briefing
from leftrightcenter.narration.i18n.phrases import say
from leftrightcenter.narration.sentences import both_splits
from leftrightcenter.table import steps
from leftrightcenter.table.names import clean_names
from leftrightcenter.table.table import both_amounts, proposal
from leftrightcenter.terminal.client import Commands, Topic, TurnState
from leftrightcenter.terminal.interpreter import Interpreter, command_of, leave
from leftrightcenter.terminal.local.odds import LocalOdds
from leftrightcenter.terminal.local.session import Session
from leftrightcenter.terminal.local.setup_questions import split_names
from leftrightcenter.terminal.prompts import Choice, Prompts


class LocalTable:
    def __init__(self, session: Session, prompts: Prompts, pause: float, show_odds: bool) -> None:
        self._session, self._prompts = session, prompts
        self._screen, self._keyboard, self._lang = prompts.screen, prompts.keyboard, prompts.screen.lang
        self._pause, self._show_odds = pause, show_odds
        self._real_dice = session.table.plan.real_dice
        self._just_agreed = False  # whether the last command that took effect offered or answered a split
        self._interpreter = Interpreter(self, prompts)
        wait = not (self._keyboard.live and session.table.people)
        self._odds = LocalOdds(self._screen, lambda: session.table, wait=wait)

    def run(self) -> None:
        """Play until the players quit, the input ends or the last game is over. Each of these raises EOFError."""
        if self._session.table.people:
            self._screen.chatter(self._help() if self._real_dice else self._prompts.first_keys())
        try:
            while True:
                table = self._session.table
                if table.game.turn is None:
                    self._finish()
                elif table.waiting:
                    self._prompt_until_change(self._ask_move)
                elif table.is_bot(table.game.turn):
                    self._wait_for_bot()
                else:
                    self._keyboard.await_release()
                    if self._show_odds:
                        self._odds.tell_chances(asked=False)
                    self._prompt_until_change(self._ask_move)
        finally:
            self._odds.close()

    def _wait_for_bot(self) -> None:
        until = time.monotonic() + self._pause
        while (left := until - time.monotonic()) > 0:
            if not self._keyboard.by_key:
                time.sleep(left)
            elif (key := self._keyboard.key(left).strip()) and key not in "re":
                self._interpreter.obey(key)
        self.roll()

    def _prompt_until_change(self, prompt: Callable[[], None]) -> None:
        """Prompt for commands and run them, until one of them changes the table."""
        table, text = self._session.table, ""
        while self._session.table is table:
            by_line = self.turn_state().long_choice and not self._prompts.choice
            # The prompt would repeat the answer to "turn".
            told = command_of(text, letters=not self._real_dice) == ("turn", "") and not table.over
            if not (self._prompts.choice or told):
                prompt()
            read = self._keyboard.line if by_line else self._keyboard.command
            while not (text := read().strip()):
                pass
            self._interpreter.obey(text)

    def _ask_move(self) -> None:
        self._prompts.move(self.turn_state(), say(answers.prompt(self._session.table, self._lang)))

    def _ask_again(self) -> None:
        _ = self._lang.gettext
        if self._session.table.before:
            by_word = _("For another game, type “again”. You can also type players, undo or quit.")
        else:
            by_word = _("As the host, type a line: {words}.").format(words="again, players, quit")
        by_key = _("Press A for another game, P to change the players, or Q to stop.")
        choice = Choice({"yes": self._session.next_game, "no": leave})
        if self._just_agreed and self._keyboard.live and self._session.table.plan.for_something:
            # A person may type one Y too many for the split, whereas a script means its yes.
            choice = Choice({"no": leave})
        self._prompts.choose(by_word if self._real_dice else by_key, choice)

    def _finish(self) -> None:
        session = self._session
        session.reveal()
        table, ledger = session.table, session.table.ledger
        self._screen.chatter(*answers.summary(ledger, self._lang))
        if ledger.match and not ledger.match.over:
            session.next_game()
            return
        attended = bool(self._keyboard.live and table.people)
        if attended or self._show_odds:
            self._odds.tell_chart(session.positions(), asked=False)
        if not table.people or not (attended or self._real_dice):
            leave()
        self._keyboard.await_release()
        self._prompt_until_change(self._ask_again)

    # The TableClient interface, which the interpreter calls

    def turn_state(self) -> TurnState:
        table, game = self._session.table, self._session.table.game
        return TurnState(
            names=table.names,
            chips=game.chips,
            turn=game.turn,
            die=game.rules.die,
            dice=game.dice,
            targets=game.targets,
            waiting=table.waiting,
            own=tuple(table.people),
            may_move=game.turn in table.people and not table.waiting,
            typed_dice=self._real_dice,
        )

    def ask(self, topic: Topic) -> None:
        if topic == "odds":
            self._odds.tell_chances(asked=True)
        elif topic == "chart":
            self._odds.tell_chart(self._session.positions(), asked=True)
        else:
            self._screen.narrate(answers.answer(topic, self._session.table, self._lang))

    def do(self, step: steps.Step) -> None:
        self._session.do(step)
        self._just_agreed = isinstance(step, steps.Propose | steps.Answer)

    def roll(self) -> None:
        self.do(self._session.auto_move())

    def split(self, kind: steps.SplitKind | None) -> None:
        table = self._session.table
        offer = functools.partial(proposal, table, table.seat_to_move(), outlook=self._odds.outlook())
        if kind:
            self.do(offer(kind))
        else:
            amounts = both_splits(both_amounts(table, offer("fair")), table, self._lang)
            self._prompts.which_split(amounts, lambda kind: self.do(offer(kind)))

    def commands(self) -> Commands:
        session, lang = self._session, self._lang
        return {
            "players": self._change_players,
            "again": lambda _: session.next_game(),
            "help": lambda _: self._screen.say(*briefing.how_to_play(session.table.plan, lang), self._help()),
        }

    def _help(self) -> str:
        _ = self._lang.gettext
        if not self._real_dice:
            return self._prompts.keys(_("P changes the players for the next game."))
        typing = _(
            "Type each roll as faces (L C dot) or pips (4 5 1). "
            "Commands: undo, pot, chips, turn, last, odds, standings, split, players, help, quit."
        )
        return typing + " " + _("To skip the rolls, type “winner” and the winner’s name.")

    def _change_players(self, text: str) -> None:
        _, session = self._lang.gettext, self._session
        question = _("Who plays the next game? Type names in seat order, with commas between.")
        typed = split_names(text or self._prompts.line(question))
        known = {player.name: player for player in (*session.table.setup.players, *session.next_players)}
        names = clean_names(typed, [*known, *session.table.ledger.played])
        session.table.plan.rules.check_players(len(names))
        session.next_players = tuple(known.get(name, steps.Player(name)) for name in names)
        self._screen.say(_("From the next game on: {names}.").format(names=", ".join(names)))
