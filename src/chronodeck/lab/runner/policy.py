"""How a simulated player chooses between the ways."""

from collections.abc import Sequence
from dataclasses import dataclass

from chronodeck.progression.profile import Way, WayKind

_HURT_BELOW = 0.7


@dataclass(frozen=True)
class Policy:
    """Every kind of way, from the most liked to the least."""

    when_fit: tuple[WayKind, ...]
    when_hurt: tuple[WayKind, ...] = ("rest", "chest", "path", "elite")

    def pick(self, ways: Sequence[Way], hp: int, max_hp: int) -> int:
        liking = self.when_hurt if hp < _HURT_BELOW * max_hp else self.when_fit
        ranks = [liking.index(way.kind) for way in ways]
        return ranks.index(min(ranks))


CAUTIOUS = Policy(when_fit=("chest", "path", "rest", "elite"))
GREEDY = Policy(when_fit=("chest", "elite", "path", "rest"))
