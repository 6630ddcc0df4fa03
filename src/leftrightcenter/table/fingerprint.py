"""A short hash of a whole game, written as digits.

docs/dice.md specifies it. It must never change, or the fingerprint that a device has kept would no
longer match the game's record.
"""

import hashlib
from typing import get_args

import msgspec
from msgspec.structs import replace

from leftrightcenter.table.steps import Begin, Bookkeeping, Reveal, Step

DIGITS = 20  # 66 bits: a forger can try other records at leisure, and must not find one that fits

_encode = msgspec.json.Encoder(order="sorted").encode
# A downloaded record has no bookkeeping steps, and the commitment already determines the revealed secret.
_LEFT_OUT = get_args(Bookkeeping | Reveal)


class Fingerprint:
    """A running hash of one game's steps. Each `Begin` restarts it."""

    def __init__(self) -> None:
        self._hash = hashlib.sha256()

    def add(self, step: Step) -> None:
        if type(step) is Begin:
            self._hash = hashlib.sha256()
            step = replace(step, plan=step.plan.alone())  # A downloaded record has the plan in this form.
            if step.commitment:  # A stored step may leave out contributions that are empty.
                step = replace(step, contributions=step.contributed)
        if type(step) not in _LEFT_OUT:
            self._hash.update(_encode(step))

    def __str__(self) -> str:
        digits = f"{int(self._hash.hexdigest(), 16) % 10**DIGITS:0{DIGITS}}"
        return " ".join(digits[start : start + 4] for start in range(0, DIGITS, 4))
