"""What each seat gets if a game ends early, by the equal split and by the fair one."""

import math
from fractions import Fraction

from leftrightcenter.engine.errors import GameError
from leftrightcenter.engine.game import Game
from leftrightcenter.engine.prospects import MARGIN_ERRORS, Outlook, last_digit
from leftrightcenter.table.events import Proposed
from leftrightcenter.table.money import net_amounts, round_shares
from leftrightcenter.table.steps import Plan, Propose, SplitKind

FAIR_SCALE = 1_000_000
UNSTAKED_CHIP = 100  # Without a stake, a split is shown in hundredths of a chip.


def proposal(game: Game, plan: Plan, seat: int, kind: SplitKind, outlook: Outlook | None) -> Propose:
    """Build an offer to split.

    If the odds are precise enough, it includes the expected payouts, rounded to integers with exactly the
    right sum.
    """
    if outlook is None or not outlook.can_split(game.rules.chips):
        return Propose(seat, kind)
    weights = [Fraction(round(share * FAIR_SCALE * 1000)) for share in outlook.payout]
    payout, margin = [weight * game.paid_in / sum(weights) for weight in weights], 0
    value = _chip_value(plan)
    if not outlook.exact:
        payout, margin = _to_known_digits(game, payout, outlook.payout_error, value)
    fair = round_shares([share * FAIR_SCALE for share in payout])
    return Propose(seat, kind, tuple(fair), not outlook.exact, margin)


def offer(game: Game, plan: Plan, step: Propose) -> Proposed:
    """Work out what each seat would gain or lose by the equal split and by the fair one."""
    if game.phase == "rolloff":
        raise GameError("split", "The game has been won already; throw for the pot.")
    value = _chip_value(plan)
    fair: tuple[int, ...] = ()
    if step.fair or step.kind == "fair":
        if len(step.fair) != len(game.chips) or sum(step.fair) != game.paid_in * FAIR_SCALE:
            raise GameError(
                "split", "The fair split is not known precisely enough for this position; try an equal one."
            )
        fair = net_amounts([Fraction(share, FAIR_SCALE) for share in step.fair], value)
    return Proposed(step.seat, step.kind, net_amounts(game.payout(), value), fair, step.estimate, step.margin)


def _to_known_digits(
    game: Game, payout: list[Fraction], error: float, value: int
) -> tuple[list[Fraction], int]:
    """Round estimated payouts so that each gain or loss has only the digits that are known.

    Also returns by how much any of those amounts may be off, which includes the rounding.
    """
    paid = Fraction(sum(payout), len(payout))
    gains = [(share - paid) * value for share in payout]
    known = max(last_digit(error * value), 0)
    step: int = 10**known

    def moved(amounts: list[int]) -> Fraction:
        return max(abs(whole - gain) for whole, gain in zip(amounts, gains, strict=True))

    # More digits are kept if somebody would otherwise lose more than they paid in, or if teams of different
    # sizes could only share evenly by moving an amount too far. The last resort is to hand out odd cents.
    even = (_round_by_side(game, gains, 10**digit) for digit in range(known, -1, -1))
    fitting = (amounts for amounts in even if min(amounts) >= -paid * value and moved(amounts) <= step)
    rounded = next(fitting, None) or round_shares(gains)
    margin = math.ceil((MARGIN_ERRORS * error * value + moved(rounded)) / step) * step
    return [paid + Fraction(whole, value) for whole in rounded], margin


def _round_by_side(game: Game, gains: list[Fraction], step: int) -> list[int]:
    """Round gains to multiples of `step`, so that they still sum to zero and teammates get the same."""
    seats = range(len(gains))
    sides = list(dict.fromkeys(map(game.side, seats)))
    lot = step * math.lcm(*map(len, sides))  # Every side can share a multiple of this evenly.
    lots = round_shares([Fraction(sum(gains[seat] for seat in side), lot) for side in sides])
    each = {side: count * lot // len(side) for side, count in zip(sides, lots, strict=True)}
    return [each[game.side(seat)] for seat in seats]


def _chip_value(plan: Plan) -> int:
    return plan.stake.amount if plan.stake else UNSTAKED_CHIP
