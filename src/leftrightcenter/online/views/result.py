"""How the last game ended, for the screen that follows it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from leftrightcenter.engine import events as game_ev
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.narration.i18n.phrases import Phrase, about
from leftrightcenter.narration.sentences import narrate, signed
from leftrightcenter.online import protocol as wire
from leftrightcenter.online.log.journal import Journal
from leftrightcenter.table import events as ev
from leftrightcenter.table.table import Table

_HEADLINES = (game_ev.Won, game_ev.Voided, ev.Split, ev.CalledOff, ev.Awarded)
_LONG_WAIT = 3  # games


def _winner_first(event: ev.TableEvent, table: Table, lang: Language) -> list[Phrase]:
    """Narrate an event, with the winner first. A win normally begins with the pot, which somebody else may get."""
    phrases = narrate(event, table, lang)
    return phrases[::-1] if isinstance(event, game_ev.Won) else phrases


def _highlights(journal: Journal, table: Table, lang: Language) -> Iterator[Phrase]:
    """Tell of a streak, a first win that was long in coming, and a winner who had run out of chips."""
    if not table.result or len(table.result.winners) != 1:  # A team's members may differ in all of these.
        return
    _, ngettext, ledger, name = lang.gettext, lang.ngettext, table.ledger, table.result.winners[0]
    if (n := ledger.streaks.get(name, 0)) > 1:
        of_them = ngettext("{name} has won {n} game in a row.", "{name} has won {n} games in a row.", n)
        to_them = ngettext("You have won {n} game in a row.", "You have won {n} games in a row.", n)
        yield about(name, of_them, to_them, n=n)
    elif ledger.wins.get(name) == 1 and ledger.played[name] >= _LONG_WAIT:
        yield about(name, _("A first win for {name}, at last!"), _("Your first win, at last!"))
    events = [event for _, event in journal.history]
    # After an undo, the return may not have happened after all.
    if game_ev.Returned(table.game.winners[0]) in events and ev.Undone not in map(type, events):
        yield about(name, _("{name} came back from no chips."), _("You came back from no chips."))


def _winnings(events: Sequence[ev.TableEvent], table: Table, lang: Language) -> wire.Winnings | None:
    """Tell what is collected by whoever gains most: their gain, and their own buy-in back."""
    _, result, stake = lang.gettext, table.result, table.plan.stake
    if not (stake and result and result.winners):
        return None
    buy_in, best = table.game.paid_in // len(result.names) * stake.amount, max(result.net)
    takers = [name for name, net in zip(result.names, result.net, strict=True) if net == best]
    # Teammates share evenly, but an odd cent makes some of them take more, and then no one figure is true.
    if (takers[1:] or result.winners[1:]) and set(takers) != set(result.winners):
        return None
    amount = lang.amount(best + buy_in, stake.unit)
    without_pot = (replace(event, pot=0) if isinstance(event, game_ev.Won) else event for event in events)
    return wire.Winnings(
        amount,
        about(takers[0], _("{name} takes {amount}"), _("You take {amount}"), amount=amount)
        if len(takers) == 1
        else Phrase(_("Each winner takes {amount}").format(amount=amount)),
        [phrase for event in without_pot for phrase in narrate(event, table, lang)],
        _("Each player paid in {amount}.").format(amount=lang.amount(buy_in, stake.unit)),
    )


def result_view(journal: Journal, table: Table, lang: Language) -> wire.ResultView:
    result, match = table.result, table.ledger.match
    events = [event for event in journal.ending if type(event) in _HEADLINES]
    champions, coming = result.winners if result else (), ""
    if match and match.over and result:
        champions = match.leaders
        events.insert(0, ev.MatchWon(champions))
    elif match and match.length == journal.config.plan.match:
        coming = lang.gettext("Next: game {n} of {length}.").format(n=match.played + 1, length=match.length)
    by_gain = sorted(zip(result.net, result.names, strict=False), key=lambda pair: -pair[0]) if result else []
    return wire.ResultView(
        headline=[phrase for event in events for phrase in _winner_first(event, table, lang)],
        champions=champions,
        gains=[
            wire.Gain(name, signed(net, table.plan.unit, lang), (net > 0) - (net < 0))
            for net, name in by_gain
        ],
        coming=coming,
        highlights=list(_highlights(journal, table, lang)),
        winnings=_winnings(events, table, lang),
    )
