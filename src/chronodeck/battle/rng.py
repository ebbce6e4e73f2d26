"""Random numbers from sfc32, whose arithmetic fits in 63 bits and so never wraps."""

from typing import Final

from mypy_extensions import i64

WORD: Final = 0xFFFFFFFF
LARGEST_SEED: Final = 0x7FFFFFFFFFFFFFFF
_WARM_UP_ROUNDS: Final = 12


class Rng:
    def __init__(self, seed: i64, stream: i64 = 0) -> None:
        self._a: i64 = 0
        self._b: i64 = 0
        self._c: i64 = 0
        self._counter: i64 = 0
        self.restart(seed, stream)

    def restart(self, seed: i64, stream: i64) -> None:
        self._a = stream & WORD
        self._b = seed & WORD
        self._c = (seed >> 32) & WORD
        self._counter = 1
        for _round in range(_WARM_UP_ROUNDS):
            self.word()

    def word(self) -> i64:
        b = self._b
        c = self._c
        result = (self._a + b + self._counter) & WORD
        self._counter += 1
        self._a = b ^ (b >> 9)
        self._b = (c + (c << 3)) & WORD
        self._c = (((c << 21) | (c >> 11)) + result) & WORD
        return result

    def fraction(self) -> float:
        return float(self.word()) / 4294967296.0

    def below(self, bound: i64) -> i64:
        """A uniform integer under `bound`, by Lemire's method; `bound` is under 2**31."""
        product = self.word() * bound
        if product & WORD < bound:
            uneven = (WORD + 1 - bound) % bound
            while product & WORD < uneven:
                product = self.word() * bound
        return product >> 32

    def derive_seed(self) -> i64:
        """A seed of 53 bits, so that it survives any JSON reader."""
        high = self.word() >> 11
        return (high << 32) | self.word()


def nth_seed(seed: i64, index: i64) -> i64:
    """The seed of a series' battle `index`; it depends on these two numbers alone."""
    return Rng(seed, index).derive_seed()
