"""No device but the owner's destroys anything, and nobody is charged without having agreed.

Both keep their own account of who owns the table and who agreed to what, from the requests behind the writes.
"""

from collections import defaultdict
from typing import NamedTuple

from leftrightcenter.online import protocol as wire
from leftrightcenter.online.commands.change_notices import drops_score
from leftrightcenter.online.log.schema import Entry, TableConfig
from leftrightcenter.table import steps

EIGHT_HOURS = 8 * 3600


class Cause(NamedTuple):
    """The table as a node saw it when it decided a write, and the request behind that, if there was one."""

    config: TableConfig
    table: object
    present: frozenset
    now: float
    device: str = ""
    request: object = None
    operator: bool = False


class OnlyTheOwnerDestroys:
    def __init__(self, owner):
        self.owner = owner
        self._held = defaultdict(set)  # the devices that have had each name since it has had standings

    def check(self, cause: Cause, entry: Entry, new: TableConfig):
        old, table, request = cause.config, cause.table, cause.request
        by_owner = cause.device == self.owner
        if new.owner != self.owner:
            gives_seat = isinstance(request, wire.HandOver) and old.claims[request.device] == old.owner_seat
            assert cause.operator or (by_owner and (gives_seat or isinstance(request, wire.MakeHost)))
            assert any(notice.kind == "owner" for notice in entry.notices)
            self.owner = new.owner
        elif not by_owner:
            assert not old.owner_seat or new.seat(old.owner_seat), "the owner was removed"
            assert new.plan.match == old.plan.match or not drops_score(table, new.plan.match)
            for step in entry.steps:
                self._check_step(step, cause)
        for step in (step for step in entry.steps if isinstance(step, steps.Rename)):
            self._held[step.to] = self._held.pop(step.name, set())
        known = (*table.ledger.played, *table.names) if table else ()
        for name in (name for name in list(self._held) if not new.seat(name) and name not in known):
            del self._held[name]
        for step in (step for step in entry.steps if isinstance(step, steps.Begin)):
            for player in step.players:
                self._held[player.name].add(new.seat(player.name).device)
        for seat in (seat for seat in new.seats if table and seat.name in table.ledger.played):
            self._held[seat.name].add(seat.device)
        if any(isinstance(step, steps.Clear) for step in entry.steps):
            self._held.clear()

    def _check_step(self, step, cause):
        config, table = cause.config, cause.table
        assert not isinstance(step, steps.Clear)
        for debt in (
            (mark.debt for mark in step.debts if not mark.cover) if isinstance(step, steps.Mark) else ()
        ):
            assert debt.payee in config.names_of(cause.device), (
                "a debt was marked that is owed to somebody else"
            )
            assert cause.device not in self._held[debt.payer], "a debtor marked their own debt"
            assert step.name in config.names_of(cause.device)
        if isinstance(step, steps.Undo) and table.result and table.plan.for_something:
            for name in table.result.winners:
                there = self._held[name] & {*cause.present, ""}
                assert there and config.dealt_to(name) in there, "a win was taken back unseen"


class NobodyIsChargedUnasked:
    def __init__(self):
        self.shown = {}  # the plan that came with each key
        self._agreed = {}  # for each name: the device, the plans that it said yes to, and the last time it counted
        self._ended = set()  # those who last agreed before a finish

    def check(self, cause: Cause, entry: Entry, new: TableConfig):
        for notice in (notice for notice in entry.notices if notice.kind == "renamed"):
            if notice.name in self._agreed:
                self._agreed[notice.text] = self._agreed.pop(notice.name)
            self._ended = {
                notice.text if name == notice.name else name for name in self._ended - {notice.text}
            }
        self._agreed = {
            name: yes
            for name, yes in self._agreed.items()
            if name in new.names_of(yes[0]) and cause.now - yes[2] < EIGHT_HOURS
        }
        match cause.request:
            case wire.Ante(name, False):
                self._agreed.pop(name, None)
            case wire.Ante(name, True, key) if key:
                self._agree(name, self.shown[key], cause)
            case wire.Join(key=key) if key:
                self._agree(entry.notice.name, self.shown[key], cause)
            case wire.Configure() if new.plan.stake:
                for name in new.names_of(cause.device):
                    self._agree(name, new.plan, cause)
        for step in entry.steps:
            self._check_evening(step, cause)
        for begin in (step for step in entry.steps if isinstance(step, steps.Begin)):
            self._check_deal(begin, cause)
            self._agreed = {name: (*yes[:2], cause.now) for name, yes in self._agreed.items()}

    def _check_evening(self, step, cause):
        """Only a player's own device offers their money, and a finish ends every agreement unless it is taken back."""
        own = cause.config.names_of(cause.device)
        if isinstance(step, steps.Bank) and step.name:
            assert step.name in own
        elif isinstance(step, steps.Mark) and step.paid:
            assert all(mark.debt.payee in own for mark in step.debts if mark.cover)
        elif isinstance(step, steps.Finish):
            self._ended = set(self._agreed) if step.on else set()

    def _agree(self, name, plan, cause):
        _, plans, _ = self._agreed.get(name, ("", [], 0))
        self._ended.discard(name)
        self._agreed[name] = (cause.device, [*plans, plan], cause.now)

    def _check_deal(self, begin, cause):
        for player in (player for player in begin.players if begin.plan.stake and not player.bot):
            device, plans, _ = self._agreed[player.name]
            assert player.name not in self._ended, "an agreement outlived its evening"
            assert device in cause.present or begin.plan.real_dice, "somebody who is away was dealt in"
            assert any(covers(plan, begin.plan) for plan in plans), "the stake is more than was agreed"


def covers(agreed, plan):
    def risks(plan):
        amount = plan.stake.amount
        return amount, amount * plan.rules.chips, plan.rules.dot_out, plan.real_dice

    return agreed.unit == plan.unit and all(
        old >= new for old, new in zip(risks(agreed), risks(plan), strict=True)
    )
