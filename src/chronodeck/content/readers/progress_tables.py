"""The tables of growth: hero, scaling, mastery, promotions, quests and themes."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import BeforeValidator

from chronodeck.battle.model.entities import Name
from chronodeck.content.notation.modifiers import Modifiers
from chronodeck.content.readers.base_rows import NamedRow, PackRow
from chronodeck.content.readers.cell_types import IN_GOLD, Level
from chronodeck.errors import Message
from chronodeck.progression.levels import Curve
from chronodeck.progression.mastery import MasteryStep, Promotion
from chronodeck.progression.world import QUEST_GOALS, Quest, Theme
from chronodeck.tables import cells
from chronodeck.tables.cells import Amount, Count, Id, Positive, Ratio, Text
from chronodeck.tables.rows import Table, Unique
from chronodeck.tables.words import Words, spelled

_GOALS = Words("quest goal", dict.fromkeys(QUEST_GOALS, ()))
HeroGrade = Annotated[cells.Whole, cells.between(0, 999)]
Cost = Annotated[cells.Whole, cells.between(0, 10**12), IN_GOLD]


class HeroRow(PackRow):
    PEACEFUL: ClassVar = ("experience", "gold")

    level: Level
    attack: Positive
    hp: Id
    defence: Amount = 0
    speed: Positive = 10
    experience: Id


class ScalingRow(HeroRow):
    defence: Positive
    gold: Annotated[Amount, IN_GOLD]


class MasteryRow(PackRow):
    HEADERS: ClassVar = spelled(
        node="NodeId/노드",
        grade="그레이드/단계",
        value="f_Value/수치",
        cost="l_Cost/비용",
        hero_grade="영웅 등급",
    )
    node: Id
    grade: Annotated[cells.Whole, cells.between(1, 999)]
    value: Ratio
    cost: Cost
    hero_grade: HeroGrade | None = None
    name: Text = ""
    name_en: Text = ""


class UnpricedMasteryRow(MasteryRow):
    NEEDED: ClassVar = ("cost",)
    cost: Cost = 0


class PromotionRow(PackRow):
    HEADERS: ClassVar = spelled(hero_grade="영웅 등급", bonus="보너스", dungeon_level="던전 레벨")
    hero_grade: HeroGrade
    bonus: cells.Share = 0
    dungeon_level: Count = 0


class QuestRow(NamedRow):
    HEADERS: ClassVar = spelled(goal="목표")
    id: Id
    goal: Annotated[str, BeforeValidator(_GOALS.read)]
    count: Id
    gold: Annotated[Amount, IN_GOLD] = 0
    materials: Count = 0


class ThemeRow(NamedRow):
    NEEDED: ClassVar = ("modifiers",)
    id: Text
    modifiers: Modifiers = ()


def read_themes(table: Table, words: Mapping[str, Words]) -> dict[str, Theme]:
    unique = Unique("id")
    return {
        row.id: Theme(row.names, row.modifiers)
        for place, row in table.rows(ThemeRow, words)
        if unique.admits(row.id, place)
    }


def read_curve(table: Table, model: type[HeroRow]) -> Curve:
    unique = Unique("level", "duplicate-row")
    rows = {r.level: dict(r) for place, r in table.rows(model) if unique.admits(r.level, place)}
    if not rows:
        table.whole().error("empty-table", Message("The table needs at least one level."))
    return Curve(dict(sorted(rows.items())))


def read_mastery(table: Table, model: type[MasteryRow] = MasteryRow) -> tuple[MasteryStep, ...]:
    unique = Unique("grade", "duplicate-row")
    steps = []
    for place, row in table.rows(model):
        step = Message("node {node}, grade {grade}", node=row.node, grade=row.grade)
        if row.hero_grade is not None:
            step = Message("{step} of hero grade {grade}", step=step, grade=row.hero_grade)
        if unique.admits(step, place):
            name = Name(row.name or row.name_en, row.name_en or row.name)
            steps.append(
                MasteryStep(
                    row.node,
                    row.grade,
                    row.value,
                    row.cost,
                    row.hero_grade,
                    name if name.ko else None,
                    place.row or 0,
                )
            )
    return tuple(steps)


def read_promotions(table: Table) -> tuple[Promotion, ...]:
    unique = Unique("hero_grade", "duplicate-row")
    promotions = [
        Promotion(row.hero_grade, row.bonus, row.dungeon_level)
        for place, row in table.rows(PromotionRow)
        if unique.admits(row.hero_grade, place)
    ]
    if not promotions:
        table.whole().error(
            "empty-table", Message("The table needs the grade at which a hero starts.")
        )
    return tuple(sorted(promotions, key=lambda promotion: promotion.hero_grade))


def read_quests(table: Table) -> dict[int, Quest]:
    unique = Unique("id")
    return {
        row.id: Quest(row.id, row.names, row.goal, row.count, row.gold, row.materials)
        for place, row in table.rows(QuestRow)
        if unique.admits(row.id, place)
    }
