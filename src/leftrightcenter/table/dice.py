"""Where dice come from: fresh randomness, a seed, or the secret of a game that an earlier release stored.

docs/dice.md specifies how a seed or a secret gives its dice. That must never change, or seeded games would
differ and old records would not verify.
"""

import functools
import hashlib
import hmac
import re
from collections.abc import Callable, Iterable

from leftrightcenter.engine.errors import GameError

Dice = Callable[[str], bytes]
"""Gives a block of random bytes for a label, which names the roll."""

RandomBytes = Callable[[int], bytes]
"""A secure source, such as `secrets.token_bytes`."""

_HEX = re.compile(r"(?:[0-9a-f]{2}){16,32}")


def fresh_dice(random_bytes: RandomBytes) -> Dice:
    """Dice that are drawn as they are rolled, so that nothing can foretell them."""
    return lambda _label: random_bytes(32)


def seeded_dice(seed: str, game_number: int) -> Dice:
    return secret_dice(secret_from_seed(seed, game_number))


def secret_dice(secret: str, contributions: Iterable[str] = ()) -> Dice:
    key, mix = bytes.fromhex(secret), ",".join(sorted(contributions))
    return lambda label: hmac.digest(key, f"{mix}:{label}".encode(), "sha256")


def secret_from_seed(seed: str, game_number: int) -> str:
    return hmac.digest(seed.encode(), f"game {game_number}".encode(), "sha256").hex()


def is_hex(text: str) -> bool:
    """Whether `text` is 16 to 32 bytes in hexadecimal, as stored secrets, commitments and contributions are."""
    return _HEX.fullmatch(text) is not None


def check_secret(secret: str, commitment: str) -> None:
    if not is_hex(secret) or hashlib.sha256(bytes.fromhex(secret)).hexdigest() != commitment:
        raise GameError("secret", "The secret is not the one that was promised for this game.")


def draw(dice: Dice, label: int | str, count: int, sides: int = 6) -> bytes:
    """Return `count` numbers from 1 to `sides`, each equally likely."""
    numbers, block = b"", 0
    while len(numbers) < count:
        numbers += dice(f"{label}:{block}").translate(*_byte_mapping(sides))
        block += 1
    return numbers[:count]


@functools.cache
def _byte_mapping(sides: int) -> tuple[bytes, bytes]:
    """Return arguments for `bytes.translate`: each byte's number, and the bytes to skip to avoid modulo bias."""
    return bytes(byte % sides + 1 for byte in range(256)), bytes(range(256 - 256 % sides, 256))
