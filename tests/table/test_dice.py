import collections
import hashlib
import hmac

import pytest

from leftrightcenter.table.dice import check_secret, draw, fresh_dice, secret_dice

SECRET = bytes(range(32))


def test_dice_follow_the_documented_construction():
    given = ["ff" * 16, "00" * 16]
    for number in range(300):
        block = hmac.new(SECRET, f"{'00' * 16},{'ff' * 16}:{number}:0".encode(), hashlib.sha256).digest()
        assert (
            list(draw(secret_dice(SECRET.hex(), given), number, 3))
            == [byte % 6 + 1 for byte in block if byte < 252][:3]
        )
    check_secret(SECRET.hex(), hashlib.sha256(SECRET).hexdigest())


def test_fresh_dice_take_new_bytes_for_every_draw_and_skip_those_that_would_favour_low_numbers():
    blocks = iter([bytes([255] * 31 + [0]), bytes(range(1, 33)), bytes([5] * 32)])
    dice = fresh_dice(lambda _size: next(blocks))
    assert [list(draw(dice, 0, 3)), list(draw(dice, 0, 3))] == [[1, 2, 3], [6, 6, 6]]


@pytest.mark.parametrize(("sides", "limit"), [(6, 20.5), (20, 43.8)])  # chi-squared at p = 0.001
def test_no_side_is_favoured(sides, limit):
    counts = collections.Counter(draw(secret_dice(SECRET.hex()), 0, 600_000, sides))
    expected = 600_000 / sides
    assert sorted(counts) == list(range(1, sides + 1))
    assert sum((count - expected) ** 2 / expected for count in counts.values()) < limit
