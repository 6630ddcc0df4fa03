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
# A fair split is offered only if a payout's standard error is at most this fraction of what one player paid in.
MAX_FAIR_ERROR = 0.1
UNSTAKED_CHIP = 100  # Without a stake, a split is shown in hundredths of a chip.


def proposal(game: Game, plan: Plan, seat: int, kind: SplitKind, outlook: Outlook | None) -> Propose:
    """Build an offer to split.

    If the odds are precise enough, it includes the expected payouts, rounded to integers with exactly the
    right sum.
    """
    if outlook is None or outlook.payout_error > MAX_FAIR_ERROR * game.paid_in / len(game.chips):
        return Propose(seat, kind)
    weights = [Fraction(round(share * FAIR_SCALE * 1000)) for share in outlook.payout]
    payout, margin = [weight * game.paid_in / sum(weights) for weight in weights], 0
    if not outlook.exact:
        payout, margin = _to_known_digits(payout, outlook.payout_error, _chip_value(plan))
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
            raise GameError("split", "The fair split is not known for this position; try an equal one.")
        fair = net_amounts([Fraction(share, FAIR_SCALE) for share in step.fair], value)
    return Proposed(step.seat, step.kind, net_amounts(game.payout(), value), fair, step.estimate, step.margin)


def _to_known_digits(payout: list[Fraction], error: float, value: int) -> tuple[list[Fraction], int]:
    """Round estimated payouts so that each gain or loss has only the digits that are known.

    Also returns by how much any of those amounts may be off, which includes the rounding.
    """
    paid = Fraction(sum(payout), len(payout))
    gains = [(share - paid) * value for share in payout]
    for digit in range(max(last_digit(error * value), 0), -1, -1):
        step: int = 10**digit
        rounded = [whole * step for whole in round_shares([gain / step for gain in gains])]
        # One more digit is kept if rounding would make somebody lose more than they paid in.
        if min(rounded) >= -paid * value:
            break
    rounding = max(abs(whole - gain) for whole, gain in zip(rounded, gains, strict=True))
    margin = math.ceil((MARGIN_ERRORS * error * value + rounding) / step) * step
    return [paid + Fraction(whole, value) for whole in rounded], margin


def _chip_value(plan: Plan) -> int:
    return plan.stake.amount if plan.stake else UNSTAKED_CHIP
