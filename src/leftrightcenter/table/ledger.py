"""The score of a table, for all time and for its latest evening.

People are known by name, so seats can change and players come and go.
"""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from leftrightcenter.engine.rules import always_written
from leftrightcenter.table.money import Debt, Unit

Tally = dict[str, int]
Day = Annotated[int, Meta(ge=0, lt=2_900_000)]
"""A date, as the number of days since 1970 began."""
Feat = Literal["comeback", "given", "wait", "returns", "potted", "dots", "received", "streak"]
Feats = dict[Feat, Tally]
"""What each player did in an evening. table/feats.py counts them."""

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


class Paid(Struct, frozen=True, omit_defaults=True):
    """A debt that can be marked as paid, as it stood after `games` games. `twin` numbers identical debts.

    In a ledger, `by` is who marked it. With `cover` no cash has moved: the payee has offered to pay that much for
    the payer, which has the same effect on what each of them owes.
    """

    debt: Debt
    games: int
    twin: int = always_written(0)
    by: str = ""
    cover: bool = False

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


class Score(Struct, frozen=True):
    """Totals over some finished games. Stakes in different units are never mixed."""

    games: int = 0
    played: Tally = {}
    wins: Tally = {}
    accounts: tuple[Account, ...] = ()

    def net(self, unit: Unit) -> Tally:
        return next((account.net for account in self.accounts if account.unit == unit), {})

    def add(self, result: Result) -> Self:
        accounts = {account.unit: account for account in self.accounts}
        if result.unit:
            net = _plus(self.net(result.unit), zip(result.names, result.net, strict=True))
            accounts[result.unit] = Account(result.unit, net)
        return replace(
            self,
            games=self.games + 1,
            played=_plus(self.played, ((name, 1) for name in result.names)),
            wins=_plus(self.wins, _won(result)),
            accounts=tuple(accounts.values()),
        )

    def renamed(self, name: str, to: str) -> Self:
        """Rename a player. If `to` is already in the standings, the two players' totals are merged."""
        played, wins = (_moved(tally, name, to) for tally in (self.played, self.wins))
        return replace(self, played=played, wins=wins, accounts=_moved_accounts(self.accounts, name, to))


class Evening(Struct, frozen=True):
    """The latest evening. Its `feats` are counted when it is finished.

    The games of a record, and those stored by a schema before version 4, are one evening that was never opened.
    It has no `day`, and no `score` apart from the ledger's own.
    """

    day: Day | None = None
    score: Score | None = None
    finished: bool = False
    feats: Feats = {}


class Ledger(Score, frozen=True):
    """The totals for all time, and the latest evening.

    Paying a debt changes no total. `marks` lists the most recently paid debts, which can still be unmarked.
    Older payments are summed up in `paid`. `banker` is whoever has offered that everybody settle with them.
    `streaks` has the winners of the last game, each with their wins in a row.
    """

    match: Match | None = None
    marks: tuple[Paid, ...] = ()
    paid: tuple[Account, ...] = ()
    streaks: Tally = {}
    banker: str = ""
    evening: Evening = Evening()

    @property
    def tonight(self) -> Score:
        """The score of the latest evening, which may be finished."""
        return self.evening.score or self

    @property
    def totals(self) -> tuple[object, ...]:
        """What the games alone add up to."""
        return self.games, self.played, self.wins, self.accounts, self.match, self.evening.score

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

    def opened(self, day: int) -> "Ledger":
        """Begin an evening. Of the marks, only those made since the last game can still be taken back."""
        kept = sum(mark.games >= self.games for mark in self.marks)
        return replace(self._keeping_marks(kept), evening=Evening(day, Score()), banker="", streaks={})

    def renamed(self, name: str, to: str) -> Self:
        evening = self.evening
        feats = {feat: _moved(tally, name, to) for feat, tally in evening.feats.items()}
        return replace(
            super().renamed(name, to),
            match=self.match and replace(self.match, wins=_moved(self.match.wins, name, to)),
            marks=tuple(mark.with_names({name: to}) for mark in self.marks),
            paid=_moved_accounts(self.paid, name, to),
            streaks=dict(zip(renamed(self.streaks, name, to), self.streaks.values(), strict=True)),
            banker=to if self.banker == name else self.banker,
            evening=replace(evening, score=evening.score and evening.score.renamed(name, to), feats=feats),
        )

    def marked(self, marks: Iterable[Paid], by: str = "") -> "Ledger":
        marks = (*self.marks, *(replace(mark, by=by) for mark in marks))
        return replace(self, marks=marks)._keeping_marks(MOST_MARKS)

    def _keeping_marks(self, most: int) -> "Ledger":
        cut = max(len(self.marks) - most, 0)
        paid = settled(self.paid, (mark.debt for mark in self.marks[:cut]))
        return replace(self, marks=self.marks[cut:], paid=paid)

    def unmarked(self, marks: Iterable[Paid]) -> "Ledger":
        # A game that is replayed on its own lacks the marks of earlier games, so some may not be here.
        undone = set(marks)
        return replace(self, marks=tuple(mark for mark in self.marks if mark.unsigned not in undone))

    def add(self, result: Result) -> Self:
        match, evening = self.match, self.evening
        return replace(
            super().add(result),
            streaks={name: self.streaks.get(name, 0) + 1 for name in result.winners},
            match=Match(match.length, match.played + 1, _plus(match.wins, _won(result))) if match else None,
            evening=replace(evening, score=evening.score and evening.score.add(result)),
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


def _won(result: Result) -> list[tuple[str, int]]:
    return [(name, int(name in result.winners)) for name in result.names]


def _moved(tally: Tally, name: str, to: str) -> Tally:
    return _plus({}, zip(renamed(tally, name, to), tally.values(), strict=True))


def _moved_accounts(accounts: Iterable[Account], name: str, to: str) -> tuple[Account, ...]:
    return tuple(Account(account.unit, _moved(account.net, name, to)) for account in accounts)


def _plus(tally: Mapping[str, int], changes: Iterable[tuple[str, int]]) -> Tally:
    total = dict(tally)
    for name, change in changes:
        total[name] = total.get(name, 0) + change
    return total
