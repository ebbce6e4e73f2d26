"""Every quantity's value for one deck, one card, or one card with its combos."""

from librt.vecs import vec
from mypy_extensions import i64

from chronodeck.battle.keyword import KEYWORDS, Keyword
from chronodeck.battle.modifiers import zeros


class Numbers:
    def __init__(self, values: vec[float]) -> None:
        self.values = values
        self._counts = vec[i64]([i64(value) for value in values])
        self.on_hit = vec[Keyword]([each for each in KEYWORDS if values[each.on_hit] > 0.0])
        self.ends: i64 = 0
        # How much is set of each keyword's own quantities: the heavier state is the stronger.
        self.weights = zeros(len(KEYWORDS))
        for keyword in KEYWORDS:
            if values[keyword.ends] > 0.0:
                self.ends |= keyword.bit
            for slot in keyword.own_slots:
                self.weights[keyword.index] += abs(values[slot])

    def count(self, slot: i64) -> i64:
        return self._counts[slot]

    def has(self, slot: i64) -> bool:
        return self.values[slot] > 0.0
