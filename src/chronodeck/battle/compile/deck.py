"""What ten slots add up to: density tiers, synergies and passives."""

from typing import Final

from chronodeck.battle.compile.card import leaf_effects
from chronodeck.battle.model import elements, entities
from chronodeck.battle.model.entities import Skill, Slot
from chronodeck.battle.model.modifiers import Modifier, Source
from chronodeck.battle.model.rules import Requirement, Rules, Synergy, Tier
from chronodeck.battle.model.vocabulary import PERCENT, QUANTITIES
from chronodeck.battle.runtime.effects import Apply
from chronodeck.battle.runtime.keyword import KEYWORD_BY_NAME

DISTINCT_EFFECTS: Final = "distinct_effects"


def skills_of(slots: list[Slot]) -> list[Skill]:
    return [slot.skill for slot in slots if slot.skill is not None]


def keyword_counts(skills: list[Skill]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for skill in skills:
        for keyword in skill.keywords:
            counts[keyword] = counts.get(keyword, 0) + 1
    return counts


def reached_tiers(rules: Rules, skills: list[Skill]) -> list[Tier]:
    """Every tier reached, lowest first."""
    counts = keyword_counts(skills)
    reached = [tier for tier in rules.tiers if counts.get(tier.keyword, 0) >= tier.count]
    masters = [tier.keyword for tier in reached if tier.exclusive]
    if masters:
        reached = [t for t in reached if t.keyword == masters[0] or t.keyword not in elements.NAMES]
    return sorted(reached, key=lambda tier: tier.count)


def density_sources(tiers: list[Tier]) -> list[Source]:
    """One source a keyword: for each quantity, the highest tier reached stands."""
    standing: dict[str, dict[tuple[int, int], Modifier]] = {}
    for tier in tiers:
        by_quantity = standing.setdefault(tier.keyword, {})
        for modifier in tier.modifiers:
            by_quantity[(modifier.slot, modifier.condition)] = modifier
    return [Source("density", name, tuple(kept.values())) for name, kept in standing.items()]


def progress(requirement: Requirement, skills: list[Skill]) -> int:
    if DISTINCT_EFFECTS in requirement.subjects:
        return len([name for name in keyword_counts(skills) if name in KEYWORD_BY_NAME])
    count = 0
    for skill in skills:
        if any(s == skill.type or s in skill.keywords for s in requirement.subjects):
            count += 1
    return count


def active_synergies(rules: Rules, skills: list[Skill]) -> list[Synergy]:
    return [
        synergy
        for synergy in rules.synergies
        if all(progress(need, skills) >= need.count for need in synergy.requires)
    ]


def passive_modifiers(rules: Rules, skill: Skill, level: int) -> tuple[Modifier, ...]:
    """A passive's shares take the main proficiency bonus; its counts and flags do not."""
    scale = 1.0 + rules.proficiency[level - 1].main
    return tuple(
        [
            Modifier(m.slot, m.value * scale, m.condition, m.threshold)
            if QUANTITIES[m.slot].unit == PERCENT
            else m
            for m in skill.modifiers
        ]
    )


def passive_sources(rules: Rules, slots: list[Slot]) -> list[Source]:
    sources: list[Source] = []
    seen: set[int] = set()
    for slot in slots:
        skill = slot.skill
        if skill is None or skill.type != entities.PASSIVE:
            continue
        modifiers = passive_modifiers(rules, skill, slot.level)
        if skill.id in seen:
            modifiers = tuple([m for m in modifiers if not QUANTITIES[m.slot].once])
        seen.add(skill.id)
        sources.append(Source("passive", str(skill.id), modifiers))
    return sources


def hero_sources(rules: Rules, slots: list[Slot]) -> list[Source]:
    skills = skills_of(slots)
    sources = density_sources(reached_tiers(rules, skills))
    sources += [Source("synergy", s.id, s.modifiers) for s in active_synergies(rules, skills)]
    return sources + passive_sources(rules, slots)


def applied_states(rules: Rules, skills: list[Skill]) -> set[str]:
    """By the skills' own effects, or by the chances on each hit that they add up to."""
    applied = {e.keyword.name for s in skills for e in leaf_effects(s) if isinstance(e, Apply)}
    sources = hero_sources(rules, [Slot(skill) for skill in skills])
    slots = {m.slot for each in sources for m in each.modifiers}
    slots |= {m.slot for skill in skills for m in skill.modifiers}
    return applied | {name for name, each in KEYWORD_BY_NAME.items() if each.on_hit in slots}
