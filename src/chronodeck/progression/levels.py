"""Tables by level, where the levels between two rows lie on a straight line."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from operator import attrgetter

from chronodeck.battle.model.entities import Body
from chronodeck.battle.model.rules import Proficiency, Rules
from chronodeck.battle.rounding import half_up

_USES = attrgetter("uses")


@dataclass(frozen=True)
class Curve:
    rows: dict[int, dict[str, float]]  # by level, ascending

    @property
    def top_level(self) -> int:
        return max(self.rows)

    def at(self, level: int, column: str) -> float:
        levels = list(self.rows)
        place = bisect_left(levels, level)
        if place in (0, len(levels)):
            return self.rows[levels[min(place, len(levels) - 1)]][column]
        low, high = levels[place - 1], levels[place]
        start, end = self.rows[low][column], self.rows[high][column]
        return start + (end - start) * (level - low) / (high - low)


def hero_body(curve: Curve, level: int, evasion: float, attack_multiplier: float = 1.0) -> Body:
    return Body(
        attack=float(half_up(curve.at(level, "attack"))) * attack_multiplier,
        hp=half_up(curve.at(level, "hp")),
        defence=float(half_up(curve.at(level, "defence"))),
        speed=curve.at(level, "speed"),
        evasion=evasion,
    )


def experience_to_leave(curve: Curve, level: int) -> int:
    return max(1, half_up(curve.at(level, "experience")))


def gain_experience(curve: Curve, level: int, held: int, gained: int) -> tuple[int, int]:
    """The new level, and the experience held towards the next."""
    held += gained
    while level < curve.top_level and held >= experience_to_leave(curve, level):
        held -= experience_to_leave(curve, level)
        level += 1
    return level, held


def proficiency_at(rules: Rules, uses: int) -> Proficiency:
    return rules.proficiency[bisect_right(rules.proficiency, uses, key=_USES) - 1]
