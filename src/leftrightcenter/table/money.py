"""Stakes, in whole numbers of the smallest unit, so that nothing is ever lost to rounding."""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from msgspec import Struct

from leftrightcenter.engine.errors import GameError
from leftrightcenter.table.names import MAX_NAME, has_controls

MAX_STAKE = 1_000_000_000


class Unit(Struct, frozen=True, forbid_unknown_fields=True):
    """A currency, by its ISO code and decimal places, or a named thing."""

    name: str
    digits: int = 0
    money: bool = False

    def __post_init__(self) -> None:
        if not 0 < len(self.name) <= MAX_NAME or has_controls(self.name) or not 0 <= self.digits <= 4:
            raise GameError("stake", "Name the stake in plain text of 30 characters at most.")

    def decimal(self, amount: int) -> Decimal:
        return Decimal(amount).scaleb(-self.digits)


class Stake(Struct, frozen=True, forbid_unknown_fields=True):
    """What one chip is worth."""

    amount: int
    unit: Unit

    def __post_init__(self) -> None:
        if not 0 < self.unit.decimal(self.amount) <= MAX_STAKE:
            raise GameError("stake", "A stake must be more than nothing, and 1000000000 at most.")


class Debt(Struct, frozen=True):
    payer: str
    payee: str
    amount: int
    unit: Unit


def round_shares(shares: Sequence[Fraction]) -> list[int]:
    """Round shares whose sum is whole, keeping that sum: largest remainder first, then earliest seat."""
    rounded = [math.floor(share) for share in shares]
    by_remainder = sorted(range(len(shares)), key=lambda seat: rounded[seat] - shares[seat])
    for seat in by_remainder[: int(sum(shares)) - sum(rounded)]:
        rounded[seat] += 1
    return rounded


def net_amounts(payout: Sequence[Fraction], chip_value: int) -> tuple[int, ...]:
    """Return each seat's gain or loss. All seats paid in equally, and `payout` divides that total, in chips."""
    paid = int(sum(payout) * chip_value / len(payout))
    return tuple(amount - paid for amount in round_shares([share * chip_value for share in payout]))


def payments(net: Mapping[str, int], unit: Unit) -> list[Debt]:
    """Work out who pays whom.

    Each payment settles one person and the last settles two, so there are fewer payments than people.
    """
    if sum(net.values()):
        raise ValueError("the balances do not sum to zero")
    owed = dict(net)
    found = []
    while any(owed.values()):
        payer, payee = min(owed, key=owed.__getitem__), max(owed, key=owed.__getitem__)
        amount = min(-owed[payer], owed[payee])
        owed[payer] += amount
        owed[payee] -= amount
        found.append(Debt(payer, payee, amount, unit))
    return found
