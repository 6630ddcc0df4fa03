"""Chances as percentages, with no more digits than are known."""

import math

from leftrightcenter.engine.prospects import MARGIN_ERRORS, last_digit
from leftrightcenter.narration.i18n.language import Language


def chance(value: float, error: float, lang: Language, most_decimals: int = 0) -> str:
    """Format a chance that has this standard error, which is 0 if it is exact."""
    return lang.percent(value, _decimals(error, most_decimals))


def margin(error: float, lang: Language, most_decimals: int = 0) -> str:
    """Say by how much a `chance` may be off, including its rounding."""
    decimals = _decimals(error, most_decimals)
    step = 10.0 ** -(decimals + 2)
    return lang.percent(math.ceil(MARGIN_ERRORS * error / step + 0.5) * step, decimals)


def _decimals(error: float, most: int) -> int:
    """The roughest estimate is shown in tens of percent, which is -1 decimals."""
    return min(max(-last_digit(100 * error), -1), most) if error else most
