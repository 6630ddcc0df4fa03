"""The evening in `lrc join`: finishing it, settling up, and those that are past."""

from functools import partial

from leftrightcenter.engine.errors import GameError
from leftrightcenter.narration.crowds import LARGE_TABLE
from leftrightcenter.narration.evening import Rank, podium, rank_line
from leftrightcenter.narration.i18n.language import Language
from leftrightcenter.online import protocol as wire
from leftrightcenter.table.names import find_name, nobody_called
from leftrightcenter.terminal.client import Commands
from leftrightcenter.terminal.local.setup_questions import split_names
from leftrightcenter.terminal.remote.place import Place


class Evening:
    def __init__(self, at: Place) -> None:
        self._at, self._screen, self._lang = at, at.screen, at.screen.lang
        # This says whether the evening was finished, and had a greeting, at the last update.
        self._told = (False, False)
        self._offers: tuple[str, int] | None = None  # the banker, and how many pay for others, at that update

    def commands(self) -> Commands:
        at = self._at
        return {
            "finish": lambda _: at.send(wire.Finish(at.moment)),
            "reopen": lambda _: at.send(wire.Finish(at.moment, on=False)),
            "paid": partial(self._mark, True),
            "unpaid": partial(self._mark, False),
            "pay-for": self._cover,
            "bank": self._bank,
            "summary": lambda _: self._screen.say(*self._summary()),
            "evenings": lambda _: at.send(wire.Recall()),
        }

    def help(self) -> str:
        return self._lang.gettext("For the score and the money, type: {words}.").format(
            words="/summary, /evenings, /paid NAME, /unpaid NAME, /pay-for NAME, /bank"
        )

    @property
    def is_resting(self) -> bool:
        """Whether the evening has just been finished, and nobody has yet agreed to a stake for another."""
        table, evening = self._at.table, self._at.table.evening
        agreed = table.ante_key and any(seat.next_game == "in" and not seat.bot for seat in table.seats)
        return bool(evening and evening.finished and not evening.past and not agreed)

    def hint(self) -> list[str]:
        _, table = self._lang.gettext, self._at.table
        if not self._at.is_host or not table.evening or table.evening.past:
            return []
        if table.evening.finished:
            return [_("Type reopen to go on with this evening, or start for another.")]
        return [_("Type finish to end the evening.")]

    def tell(self) -> None:
        """Print the podium of an evening that has been finished, or the greeting after a long pause, once.

        The payments are printed again when somebody's offer has changed them.
        """
        table, evening = self._at.table, self._at.table.evening
        offers, self._offers = self._offers, (table.banker, sum(debt.cover for debt in table.debts))
        if offers not in (None, self._offers) and table.result:
            self._screen.say(*self.payments())
        before = self._told
        self._told = (evening.finished, bool(evening.greeting)) if evening else (False, False)
        if not evening or before == self._told:
            return
        if evening.greeting:
            self._screen.narrate(evening.greeting, self._at.mine)
        elif evening.finished:
            self._screen.say(*evening.podium, *(award.text for award in evening.awards))
            self._screen.narrate(evening.mention, self._at.mine)

    def tell_past(self, past: wire.Evenings) -> None:
        for evening in past.evenings:
            self._screen.say(" ".join([self._title(evening), *podium(evening.places, self._lang)]))
        if past.more:
            self._at.send(wire.Recall(past.skip + len(past.evenings)))
        elif rows := self._at.table.all_time:
            lines = (rank_line(Rank((row.name,), row.wins, row.net, 0), self._lang) for row in rows)
            self._screen.say(self._lang.gettext("All time"), *lines)
        else:
            self._screen.say(*self._summary())

    def payments(self) -> list[str]:
        """Return the payments that are due, after those that were marked as paid since the last game.

        If there are many, return only this terminal's own, except for the host of a finished evening.
        """
        table, mine = self._at.table, set(self._at.mine)
        debts = sorted((debt for debt in table.debts if not debt.earlier), key=lambda debt: not debt.paid)
        if len(debts) >= LARGE_TABLE and not (self.is_resting and self._at.is_host):
            debts = [debt for debt in debts if {debt.payer, debt.payee} & mine]
        lines = [debt_line(debt, self._lang) for debt in debts]
        if any(debt.paid for debt in debts):  # Without a heading, an old payment would read as news.
            lines.insert(0, self._lang.gettext("Settle up"))
        staked = table.evening and any(rank.net for rank in table.evening.ranks)
        if staked and all(debt.paid for debt in table.debts):
            lines.append(self._lang.gettext("Nobody owes anything."))
        return lines

    def _title(self, evening: wire.PastEvening) -> str:
        games = self._lang.plural("{n} game", "{n} games", evening.games)
        return f"{evening.title} ({games})"

    def _summary(self) -> list[str]:
        table, evening = self._at.table, self._at.table.evening
        if not evening:
            return [self._lang.gettext("No game has been finished yet.")]
        return [
            self._title(evening),
            *(rank_line(rank, self._lang) for rank in evening.ranks),
            *(award.text for award in evening.awards),
            *(
                debt_line(debt, self._lang)
                for debt in table.debts
                if not debt.paid or (debt.cover and not debt.earlier)
            ),
            *filter(None, [table.carried]),
        ]

    def _mark(self, paid: bool, text: str) -> None:
        """Mark the debts of the named payer, or of all, as far as this device may."""
        debts = [debt for debt in self._at.table.debts if debt.paid != paid]
        if text:
            payer = find_name(text, (debt.payer for debt in debts))
            debts = [debt for debt in debts if debt.payer == payer]
        # An offer to pay for somebody is taken back on its own, once no payment is left to take back.
        if not (debts := [debt for debt in debts if not debt.cover] or debts):
            raise GameError("debt", "There is no such debt to mark.")
        if not (debts := [debt for debt in debts if self._at.device in debt.markers]):
            raise GameError(
                "debt",
                "Only the table’s owner can mark a debt, or whoever is owed, from their own device.",
            )
        if text and not paid:  # Only this payer's latest marks are taken back.
            debts = [debt for debt in debts if not debt.earlier] or debts[:1]
        self._at.send(wire.Mark(tuple(debt.key for debt in debts), paid))

    def _cover(self, text: str) -> None:
        """A second name says which of this terminal's players pays."""
        debts = [debt for debt in self._at.table.debts if not debt.paid]
        other, own, *_ = [*split_names(text), "", ""]
        payer = find_name(other, (debt.payer for debt in debts))
        if not payer:
            known = not other or find_name(other, self._at.names)
            raise GameError("debt", "Name somebody who still has to pay.") if known else nobody_called(other)
        self._at.send(wire.Cover(self._at.own(own), tuple(debt.key for debt in debts if debt.payer == payer)))

    def _bank(self, text: str) -> None:
        if text.lower() != "off":
            self._at.send(wire.Bank(self._at.own(text)))
        elif banker := self._at.table.banker:
            self._at.send(wire.Bank(banker, on=False))


def debt_line(debt: wire.DebtView, lang: Language) -> str:
    _, payer, payee, amount = lang.gettext, debt.payer, debt.payee, debt.amount
    if debt.cover:
        return _("{name} pays for {other}: {amount}.").format(name=payee, other=payer, amount=amount)
    if not debt.paid:
        return _("{payer} pays {payee} {amount}.").format(payer=payer, payee=payee, amount=amount)
    owed = _("{amount} from {payer} to {payee}").format(payer=payer, payee=payee, amount=amount)
    return _("{name} marks as paid: {debts}.").format(name=debt.by or _("The host"), debts=owed)
