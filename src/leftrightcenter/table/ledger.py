"""The score of an evening. People are known by name, so seats can change and players come and go."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from leftrightcenter.engine.rules import always_written
from leftrightcenter.table.money import Unit

Tally = dict[str, int]

MOST_MARKS = 80  # This many paid debts can be unmarked: enough for two games at the largest table.


class Result(Struct, frozen=True):
    """One finished game. `net` is by seat, and empty without a stake."""

    number: int
    names: tuple[str, ...]
    winners: tuple[str, ...]
    unit: Unit | None
    net: tuple[int, ...]

    def with_names(self, names: Mapping[str, str]) -> "Result":
        players, winners = (
            tuple(names.get(name, name) for name in each) for each in (self.names, self.winners)
        )
        return replace(self, names=players, winners=winners)


class Account(Struct, frozen=True):
    """Everybody's net in one unit. It sums to zero."""

    unit: Unit
    net: Tally


class Debt(Struct, frozen=True):
    payer: str
    payee: str
    amount: int
    unit: Unit


class Paid(Struct, frozen=True, omit_defaults=True):
    """A debt that can be marked as paid, as it stood after `games` games. `twin` numbers identical debts.

    In a ledger, `by` is who marked it.
    """

    debt: Debt
    games: int
    twin: int = always_written(0)
    by: str = ""

    @property
    def unsigned(self) -> "Paid":
        """The debt as a step names it, whoever has marked it."""
        return replace(self, by="")

    def with_names(self, names: Mapping[str, str]) -> "Paid":
        payer, payee = (names.get(name, name) for name in (self.debt.payer, self.debt.payee))
        return replace(
            self, debt=replace(self.debt, payer=payer, payee=payee), by=names.get(self.by, self.by)
        )


class Match(Struct, frozen=True):
    length: int
    played: int = 0
    wins: Tally = {}

    @property
    def over(self) -> bool:
        return self.played >= self.length

    @property
    def leaders(self) -> tuple[str, ...]:
        most = max(self.wins.values(), default=0)
        return tuple(name for name, wins in self.wins.items() if wins == most > 0)


class Ledger(Struct, frozen=True):
    """Totals over all finished games. Stakes in different units are never mixed.

    Paying a debt changes no total. `marks` lists the most recently paid debts, which can still be unmarked.
    Older payments are summed up in `paid`. `streaks` has the winners of the last game, each with their wins in a row.
    """

    games: int = 0
    played: Tally = {}
    wins: Tally = {}
    accounts: tuple[Account, ...] = ()
    match: Match | None = None
    marks: tuple[Paid, ...] = ()
    paid: tuple[Account, ...] = ()
    streaks: Tally = {}

    def net(self, unit: Unit) -> Tally:
        return next((account.net for account in self.accounts if account.unit == unit), {})

    @property
    def totals(self) -> tuple[object, ...]:
        """What the games alone add up to."""
        return self.games, self.played, self.wins, self.accounts, self.match

    @property
    def adds_up(self) -> bool:
        """Whether some games could have led to these totals."""
        accounts = (*self.accounts, *self.paid)
        return (
            self.wins.keys() == self.played.keys()
            and all(0 <= self.wins[name] <= played <= self.games for name, played in self.played.items())
            and not any(sum(account.net.values()) for account in accounts)
            and all(account.net.keys() <= self.played.keys() for account in self.accounts)
        )

    def for_match(self, length: int | None) -> "Ledger":
        """Return the ledger for the next game. An unfinished match continues unless its length has changed."""
        if self.match and not self.match.over and self.match.length == length:
            return self
        return replace(self, match=Match(length) if length else None)

    def renamed(self, name: str, to: str) -> "Ledger":
        """Rename a player. If `to` is already in the standings, the two players' totals are merged."""

        def moved(tally: Tally) -> Tally:
            return _plus({}, zip(renamed(tally, name, to), tally.values(), strict=True))

        accounts, paid = (
            tuple(Account(account.unit, moved(account.net)) for account in each)
            for each in (self.accounts, self.paid)
        )
        marks = tuple(mark.with_names({name: to}) for mark in self.marks)
        match = self.match and replace(self.match, wins=moved(self.match.wins))
        streaks = dict(zip(renamed(self.streaks, name, to), self.streaks.values(), strict=True))
        return Ledger(self.games, moved(self.played), moved(self.wins), accounts, match, marks, paid, streaks)

    def marked(self, marks: Iterable[Paid], by: str = "") -> "Ledger":
        marks = (*self.marks, *(replace(mark, by=by) for mark in marks))
        paid = settled(self.paid, (mark.debt for mark in marks[:-MOST_MARKS]))
        return replace(self, marks=marks[-MOST_MARKS:], paid=paid)

    def unmarked(self, marks: Iterable[Paid]) -> "Ledger":
        # A game that is replayed on its own lacks the marks of earlier games, so some may not be here.
        undone = set(marks)
        return replace(self, marks=tuple(mark for mark in self.marks if mark.unsigned not in undone))

    def add(self, result: Result) -> "Ledger":
        won = [(name, int(name in result.winners)) for name in result.names]
        accounts = {account.unit: account for account in self.accounts}
        if result.unit:
            net = _plus(self.net(result.unit), zip(result.names, result.net, strict=True))
            accounts[result.unit] = Account(result.unit, net)
        match = self.match
        return replace(
            self,
            games=self.games + 1,
            played=_plus(self.played, ((name, 1) for name in result.names)),
            wins=_plus(self.wins, won),
            streaks={name: self.streaks.get(name, 0) + 1 for name in result.winners},
            accounts=tuple(accounts.values()),
            match=Match(match.length, match.played + 1, _plus(match.wins, won)) if match else None,
        )


def renamed(names: Iterable[str], name: str, to: str) -> tuple[str, ...]:
    return tuple(to if other == name else other for other in names)


def settled(accounts: Iterable[Account], paid: Iterable[Debt]) -> tuple[Account, ...]:
    """Sum `accounts` for each unit, and apply the payments in `paid`."""
    changes = [(account.unit, list(account.net.items())) for account in accounts]
    changes += [(debt.unit, [(debt.payer, debt.amount), (debt.payee, -debt.amount)]) for debt in paid]
    nets: dict[Unit, Tally] = {}
    for unit, amounts in changes:
        nets[unit] = _plus(nets.get(unit, {}), amounts)
    return tuple(Account(unit, net) for unit, net in nets.items())


def _plus(tally: Mapping[str, int], changes: Iterable[tuple[str, int]]) -> Tally:
    total = dict(tally)
    for name, change in changes:
        total[name] = total.get(name, 0) + change
    return total
