"""Dice that anyone can check: every die follows from a secret and the players' contributions.

docs/trusted-dice.md specifies the construction. It must never change, or old records would not verify.
"""

import functools
import hashlib
import hmac
import re
from collections.abc import Iterable

from leftrightcenter.engine.errors import GameError

_PADS = [bytes(byte ^ pad for byte in range(256)) for pad in (0x36, 0x5C)]
_HEX = re.compile(r"(?:[0-9a-f]{2}){16,32}")


def is_hex(text: str) -> bool:
    """Whether `text` is 16 to 32 bytes in hexadecimal, as secrets, commitments and contributions are."""
    return _HEX.fullmatch(text) is not None


def commit_to(secret: str) -> str:
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


def check_secret(secret: str, commitment: str) -> None:
    if not is_hex(secret) or commit_to(secret) != commitment:
        raise GameError("secret", "The secret is not the one that was promised for this game.")


def secret_from_seed(seed: str, game_number: int) -> str:
    """Derive one game's secret in the terminal, where a single seed serves the whole record."""
    return hmac.digest(seed.encode(), f"game {game_number}".encode(), "sha256").hex()


def draw(secret: str, contributions: Iterable[str], label: int | str, count: int, sides: int = 6) -> bytes:
    """`count` numbers from 1 to `sides`, each equally likely."""
    (inner, outer), numbers, block = _hmac_prefix(secret, *contributions), b"", 0
    while len(numbers) < count:
        message, digest = inner.copy(), outer.copy()
        message.update(f"{label}:{block}".encode())
        digest.update(message.digest())
        numbers += digest.digest().translate(*_byte_mapping(sides))
        block += 1
    return numbers[:count]


@functools.lru_cache(4096)
def _hmac_prefix(secret: str, *contributions: str) -> tuple["hashlib._Hash", "hashlib._Hash"]:
    """Return the inner and outer hash of an HMAC (RFC 2104), already fed the prefix that a game's draws share.

    Copying these is faster than calling `hmac`, which took a tenth of the time of a roll.
    """
    key, mix = bytes.fromhex(secret).ljust(64, b"\0"), ",".join(sorted(contributions))
    inner, outer = (key.translate(pad) for pad in _PADS)
    return hashlib.sha256(inner + f"{mix}:".encode()), hashlib.sha256(outer)


@functools.cache
def _byte_mapping(sides: int) -> tuple[bytes, bytes]:
    """Return arguments for `bytes.translate`: each byte's number, and the bytes to skip to avoid modulo bias."""
    return bytes(byte % sides + 1 for byte in range(256)), bytes(range(256 - 256 % sides, 256))
