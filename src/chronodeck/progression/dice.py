"""Chance outside battle, from the engine's own generator."""

from collections.abc import Sequence
from typing import TypeVar

from chronodeck.battle.rng import Rng, nth_seed

T = TypeVar("T")


class Dice:
    def __init__(self, seed: int, roll: int) -> None:
        self._rng = Rng(seed, roll)
        self._origin = seed, roll

    def aside(self) -> "Dice":
        """Other dice, whose throws leave these as they are."""
        return Dice(nth_seed(*self._origin), 1)

    def fraction(self) -> float:
        return self._rng.fraction()

    def seed(self) -> int:
        return self._rng.derive_seed()

    def succeeds(self, chance: float) -> bool:
        return self._rng.fraction() < chance

    def pick(self, items: Sequence[T]) -> T:
        return items[self._rng.below(len(items))]

    def weighted(self, weights: dict[T, float]) -> T:
        point = self._rng.fraction() * sum(weights.values())
        for item, weight in weights.items():
            point -= weight
            if point < 0:
                return item
        return next(iter(weights))

    def whole(self, amount: float) -> int:
        """A fraction rounds up as often as its size, so a small bonus is worth its share."""
        whole = int(max(0.0, amount))
        return whole + self.succeeds(amount - whole)
