"""Shows the odds at a local table. In interactive play they are printed when ready, without blocking the game."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import TypeVar

from leftrightcenter.engine.game import Game
from leftrightcenter.engine.prospects import ChartOf, Outlook, OutlookOf, Target, TargetsOf, unavailable
from leftrightcenter.narration.answers import chances, targets
from leftrightcenter.narration.chart_text import chart_positions, chart_text
from leftrightcenter.narration.i18n.phrases import say
from leftrightcenter.odds.live.client import OddsClient
from leftrightcenter.table.table import Table
from leftrightcenter.terminal.io.screen import Screen

T = TypeVar("T")


class LocalOdds:
    def __init__(self, screen: Screen, current: Callable[[], Table], *, wait: bool) -> None:
        self._screen, self._lang = screen, screen.lang
        self._current = current
        self._wait = wait
        self._odds_client = OddsClient(4)
        self._closed = False

    def tell_chances(self, *, asked: bool) -> None:
        table = self._current()

        def show(outlook: Outlook) -> None:
            if self._current().game is table.game:
                self._screen.say(chances(table, outlook, self._lang))
            elif asked:  # The position has changed meanwhile, so ask again.
                self.tell_chances(asked=True)

        def show_targets(ranked: Sequence[Target]) -> None:
            if self._current().game is table.game:
                self._screen.say(say(targets(table, ranked, self._lang)))

        self._deliver(self._odds_client.ask(OutlookOf(table.game, table.odds_purpose)), show, asked)
        if asked and table.game.phase == "wild":
            self._deliver(self._odds_client.ask(TargetsOf(table.game)), show_targets, asked=False)

    def tell_chart(self, games: Sequence[Game], *, asked: bool) -> None:
        table, positions = self._current(), chart_positions(games)

        def show(outlooks: Sequence[Outlook]) -> None:
            if self._current().setup is table.setup:
                rolls = [game.rolls for game in positions]
                self._screen.say(self._lang.gettext("How the chances moved"))
                self._screen.chart(table.names, [outlook.win for outlook in outlooks])
                self._screen.say(*chart_text(table.names, rolls, outlooks, self._lang))

        self._deliver(self._odds_client.ask(ChartOf(positions)), show, asked)

    def outlook(self) -> Outlook | None:
        """Block until the odds for a split are ready. Return None if they are not available."""
        self._screen.chatter(self._lang.gettext("Working out the odds."))
        table = self._current()
        return self._odds_client.ask(OutlookOf(table.game, table.odds_purpose)).result()

    def close(self) -> None:
        self._closed = True
        self._odds_client.close()

    def _deliver(self, future: Future[T | None], show: Callable[[T], None], asked: bool) -> None:
        def finish(done: Future[T | None]) -> None:
            if self._closed:
                return
            if (answer := done.result()) is not None:
                show(answer)
            elif asked:
                self._screen.warn(self._lang.refusal(unavailable()))

        if self._wait:
            finish(future)
            return
        if asked and not future.done():
            self._screen.say(self._lang.gettext("Working out the odds."))
        future.add_done_callback(finish)
