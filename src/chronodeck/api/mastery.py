"""The mastery table, usable without a battle."""

from collections.abc import Mapping
from pathlib import Path

from chronodeck.api.packs import PathLike, by_id
from chronodeck.content import loader
from chronodeck.errors import InputError
from chronodeck.progression.mastery import Mastery


class MasteryTable:
    """One hero grade's nodes. Get one from `load_mastery`.

    `grades` maps a node to the grade held. A grade past a node's maximum reads as that maximum.
    """

    def __init__(self, _mastery: Mastery, _hero_grade: int) -> None:
        _mastery.require_hero_grade(_hero_grade)
        self._mastery = _mastery
        self._hero_grade = _hero_grade
        self._series = _mastery.series(_hero_grade)

    @property
    def nodes(self) -> tuple[int, ...]:
        return tuple(self._series.nodes)

    def max_grade(self, node: int) -> int:
        return self._series.max_rank(self._known(node))

    def value(self, node: int, grade: int) -> float:
        return self._series.value(self._known(node), grade)

    def next_cost(self, node: int, grade: int) -> int | None:
        """The price of the step after `grade`; None at the node's maximum."""
        step = self._series.next_step(self._known(node), grade)
        return None if step is None else step.cost

    def total_cost(self, grades: Mapping[int, int]) -> int:
        return self._series.total_cost(self._held(grades))

    def ratio(self, grades: Mapping[int, int]) -> float:
        return self._series.ratio(self._held(grades))

    def final_attack(self, base: float, grades: Mapping[int, int], *, gacha: float = 0.0) -> float:
        """base × (1 + promotion + mastery + gacha)"""
        return base * self._mastery.multiplier(self._held(grades), self._hero_grade, gacha)

    def _held(self, grades: Mapping[int, int]) -> dict[int, int]:
        return {self._known(node): grade for node, grade in by_id(grades).items()}

    def _known(self, node: int) -> int:
        if node not in self._series.steps:
            raise InputError("The table has no node {node!r}.", node=node)
        return node


def load_mastery(path: PathLike | None = None, *, hero_grade: int | None = None) -> MasteryTable:
    """Load a mastery table, or a pack's; by default the bundled one, at the starting hero grade."""
    loaded = loader.load_mastery(None if path is None else Path(path))
    loaded.findings.raise_errors()
    grade = loaded.mastery.hero_grade_or_first(hero_grade)
    return MasteryTable(loaded.mastery, grade)
