"""The bag: every slot once, in a random order, then again."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from chronodeck.battle.rng import Rng

# The hero's draws have their own stream, so two decks compared on one seed draw alike.
HERO_STREAM: Final = 1


class Bag:
    def __init__(self, size: i64, rng: Rng) -> None:
        self._rng: Final = rng
        self._slots: Final = vec[i64]([0] * size)
        self._left: i64 = 0
        self.refill()

    def refill(self) -> None:
        slots = self._slots
        self._left = len(slots)
        for slot in range(self._left):
            slots[slot] = slot

    def draw(self) -> i64:
        """One step of a Fisher-Yates shuffle."""
        slots = self._slots
        pick = self._rng.below(self._left)
        drawn = slots[pick]
        self._left -= 1
        slots[pick] = slots[self._left]
        if self._left == 0:
            self.refill()
        return drawn

    def is_full(self) -> bool:
        return self._left == len(self._slots)

    def remaining(self) -> list[int]:
        return sorted([self._slots[place] for place in range(self._left)])
