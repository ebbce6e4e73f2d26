"""Whether the grade multiplier does the scaling, or the skills' own numbers add to it."""

from collections import defaultdict
from dataclasses import replace
from statistics import median
from typing import Any

from chronodeck.battle.fight import Fight
from chronodeck.battle.model.entities import ATTACK, DECK_SIZE, ONE_FOE, Body, Skill, Slot
from chronodeck.battle.runtime.engine import Setup
from chronodeck.content.pack import DUMMY_ID, LoadedPack
from chronodeck.events import DamageEvent

_ATTACK = 10_000  # large, so that rounding does not show


def damage_by_grade(pack: LoadedPack) -> list[dict[str, Any]]:
    """The median of the single-target attacks, and its `drift` from the lowest grade's, scaled."""
    dealt = defaultdict(list)
    for book in pack.world.books.values():
        skill = book.skill
        is_counted = book.for_players and skill.type == ATTACK and skill.aim == ONE_FOE
        if is_counted and (damage := _one_cast(pack, skill)):
            dealt[skill.grade].append(damage)
    grades = [grade for id_, grade in pack.rules.grades.items() if id_ in dealt]
    entries = []
    for grade in grades:
        damage = median(dealt[grade.id])
        ratio = damage / median(dealt[grades[0].id])
        multiplier = grade.multiplier / grades[0].multiplier
        entries.append(
            {
                "grade": grade.id,
                "skills": len(dealt[grade.id]),
                "damage": damage,
                "ratio": ratio,
                "multiplier": multiplier,
                "drift": ratio / multiplier - 1,
            }
        )
    return entries


def _one_cast(pack: LoadedPack, skill: Skill) -> float:
    """Its hits on the dummy, as a share of attack, with no luck, density or synergy."""
    catalogue = replace(pack.catalogue, rules=replace(pack.rules, tiers=(), synergies=()))
    setup = Setup(
        Body(_ATTACK, _ATTACK, 0.0, 1.0, 0.0),
        (Slot(skill),) * DECK_SIZE,
        (pack.monsters.find(DUMMY_ID),),
        steady=True,
        turns=1 + skill.charge,
    )
    hits = (e for e in Fight(catalogue, setup, 0).finish() if isinstance(e, DamageEvent))
    return sum(hit.amount for hit in hits if hit.cause == "hit" and hit.target == 0) / _ATTACK
