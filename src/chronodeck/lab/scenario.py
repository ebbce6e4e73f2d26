"""A battle as the command line states it: plain values, which can be sent to a worker."""

from dataclasses import dataclass
from pathlib import Path

from chronodeck.battle.deck import skills_of
from chronodeck.battle.engine import Setup
from chronodeck.battle.model import Body
from chronodeck.content import cells
from chronodeck.content.matchup import LARGEST_STAT, require_monster_count, require_range
from chronodeck.content.pack import LoadedPack
from chronodeck.errors import InputError
from chronodeck.progression.levels import hero_body
from chronodeck.progression.mastery import Series

MOST_TURNS = 100_000


@dataclass(frozen=True)
class Scenario:
    pack: Path | None
    deck: str
    monsters: str
    level: int = 1
    attack: float | None = None
    manual: bool = False
    steady: bool = False
    mastery: str = ""
    hero_grade: int | None = None
    gacha: float = 0.0
    order: str = ""
    turns: int | None = None

    def setup(self, pack: LoadedPack) -> Setup:
        deck = pack.deck(self.deck)
        monsters = pack.monsters.find_all(self.monsters, pack.rules.settings.max_monsters)
        require_monster_count(pack.rules, len(monsters))
        order = [skill.id for skill in pack.skills.find_all(self.order, MOST_TURNS)]
        require_range("The length of --order", len(order), 0, MOST_TURNS)
        if strangers := set(order) - {skill.id for skill in skills_of(list(deck))}:
            raise InputError(
                "--order names skill {id}, which is not in the deck.", id=min(strangers)
            )
        if self.turns is not None:
            require_range("--turns", self.turns, 1, MOST_TURNS)
        return Setup(
            hero=self._hero(pack),
            deck=deck,
            monsters=tuple(monsters),
            manual=self.manual,
            steady=self.steady,
            order=tuple(order),
            turns=self.turns or (MOST_TURNS if order else 0),
        )

    def _hero(self, pack: LoadedPack) -> Body:
        world = pack.world
        require_range("--level", self.level, 1, world.hero.top_level)
        grade = world.mastery.grade_or_first(self.hero_grade)
        world.mastery.require_grade(grade)
        grades = _mastery_grades(self.mastery, world.mastery.series(grade))
        multiplier = world.mastery.multiplier(grades, grade, self.gacha)
        body = hero_body(world.hero, self.level, world.hero_evasion, multiplier)
        if self.attack is None:
            return body
        require_range("--attack", self.attack, 0, LARGEST_STAT)
        return Body(self.attack * multiplier, body.hp, body.defence, body.speed, body.evasion)


def _mastery_grades(text: str, series: Series) -> dict[int, int]:
    if text.lower() in ("full", "max"):
        return series.full()
    items = cells.split(text)
    if items and (len(items) != len(series.nodes) or not all(i.isdecimal() for i in items)):
        example = ",".join(map(str, series.full().values()))
        raise InputError(
            "--mastery takes 'full', or a grade for each node, such as {example}.", example=example
        )
    grades = dict(zip(series.nodes, map(int, items), strict=False))
    for node, grade in grades.items():
        require_range(f"At this hero grade, node {node}'s grade", grade, 0, series.max_grade(node))
    return grades
