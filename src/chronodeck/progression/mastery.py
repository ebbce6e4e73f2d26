"""Mastery nodes, promotion and the final-attack formula."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from chronodeck.battle.model.entities import Name
from chronodeck.errors import InputError

DEFAULT_HERO_GRADE = 4


@dataclass(frozen=True)
class MasteryStep:
    node: int
    rank: int  # the table's Grade column
    value: float  # the node's whole value at this rank
    cost: int  # the price of this one step
    hero_grade: int | None = None  # None: every hero grade
    name: Name | None = None
    row: int = 0


@dataclass(frozen=True)
class Promotion:
    hero_grade: int
    bonus: float
    dungeon_level: int  # a dungeon of this level or more must have been cleared


class Series:
    """The mastery table as one hero grade sees it. Each node has its own maximum."""

    def __init__(self, steps: Iterable[MasteryStep], hero_grade: int) -> None:
        self.steps: dict[int, dict[int, MasteryStep]] = {}
        # A row for this hero grade takes the place of a row for every grade.
        for step in sorted(steps, key=lambda s: (s.node, s.rank, s.hero_grade is not None)):
            if step.hero_grade in (None, hero_grade):
                self.steps.setdefault(step.node, {})[step.rank] = step

    @property
    def nodes(self) -> list[int]:
        return list(self.steps)

    def max_rank(self, node: int) -> int:
        return max(self.steps.get(node, ()), default=0)

    def _held(self, node: int, rank: int) -> list[MasteryStep]:
        return [step for step in self.steps.get(node, {}).values() if step.rank <= rank]

    def value(self, node: int, rank: int) -> float:
        """A rank past the table's end reads as the node's maximum, never as zero."""
        held = self._held(node, rank)
        return held[-1].value if held else 0.0

    def spent(self, node: int, rank: int) -> int:
        return sum(step.cost for step in self._held(node, rank))

    def next_step(self, node: int, rank: int) -> MasteryStep | None:
        return next((s for s in self.steps.get(node, {}).values() if s.rank > rank), None)

    def ratio(self, ranks: Mapping[int, int]) -> float:
        return round(sum(self.value(node, rank) for node, rank in ranks.items()), 10)

    def total_cost(self, ranks: Mapping[int, int]) -> int:
        return sum(self.spent(node, rank) for node, rank in ranks.items())

    def full(self) -> dict[int, int]:
        return {node: self.max_rank(node) for node in self.steps}

    def name(self, node: int) -> Name:
        names = (step.name for step in self.steps[node].values() if step.name is not None)
        return next(names, Name(f"#{node}", f"#{node}"))


@dataclass(frozen=True, eq=False)
class Mastery:
    steps: tuple[MasteryStep, ...]
    promotions: tuple[Promotion, ...]  # ascending; the first is where a hero starts
    gacha_cap: float

    @property
    def first_hero_grade(self) -> int:
        return self.promotions[0].hero_grade

    def hero_grade_or_first(self, hero_grade: int | None) -> int:
        return self.first_hero_grade if hero_grade is None else hero_grade

    @lru_cache(64)  # noqa: B019 - it keeps only a few small tables alive
    def series(self, hero_grade: int) -> Series:
        return Series(self.steps, hero_grade)

    def require_hero_grade(self, hero_grade: int) -> None:
        known = {p.hero_grade for p in self.promotions}
        known |= {step.hero_grade for step in self.steps if step.hero_grade is not None}
        if hero_grade not in known:
            raise InputError(
                "There is no hero grade {grade}; the tables have {known}.",
                grade=hero_grade,
                known=", ".join(map(str, sorted(known))),
            )

    def promotion_bonus(self, hero_grade: int) -> float:
        return max((p.bonus for p in self.promotions if p.hero_grade <= hero_grade), default=0.0)

    def next_promotion(self, hero_grade: int) -> Promotion | None:
        return next((p for p in self.promotions if p.hero_grade > hero_grade), None)

    def promotion_cost(self, ranks: Mapping[int, int], held: int, wanted: int) -> int:
        """The price difference on the levels held, so the order of buying never matters."""
        return max(0, self.series(wanted).total_cost(ranks) - self.series(held).total_cost(ranks))

    def multiplier(self, ranks: Mapping[int, int], hero_grade: int, gacha: float = 0.0) -> float:
        if not 0.0 <= gacha <= self.gacha_cap:
            raise InputError(
                "The gacha bonus must be from 0 to {cap}, not {gacha}.",
                cap=self.gacha_cap,
                gacha=gacha,
            )
        mastery = self.series(hero_grade).ratio(ranks)
        return round(1.0 + self.promotion_bonus(hero_grade) + mastery + gacha, 10)
