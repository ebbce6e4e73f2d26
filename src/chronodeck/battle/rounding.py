"""Rounding that gives the same integers compiled and interpreted."""

from typing import Final

from mypy_extensions import i64

# Absorbs binary noise: 1000 * 1.3 * 1.4 is 1819.9999999999998.
EPSILON: Final = 1e-7
# Keeps any sum of amounts inside 63 bits.
LARGEST_AMOUNT: Final = 1e12


def half_up(value: float) -> i64:
    if value <= 0.0:
        return 0
    return i64(min(value, LARGEST_AMOUNT) + 0.5 + EPSILON)


def round_up(value: float) -> i64:
    if value <= 0.0:
        return 0
    return i64(min(value, LARGEST_AMOUNT) + 1.0 - EPSILON)
