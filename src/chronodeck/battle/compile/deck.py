"""What ten slots add up to: density tiers, synergies and passives."""

from typing import Final

from mypy_extensions import i64

from chronodeck.battle.model import entities
from chronodeck.battle.model.conditions import IS_SET, Operand
from chronodeck.battle.model.effects import Apply, leaf_effects
from chronodeck.battle.model.entities import Skill, Slot
from chronodeck.battle.model.modifiers import Modifier, Source
from chronodeck.battle.model.quantities import NOTHING, PERCENT
from chronodeck.battle.model.rules import Requirement, Rules, Synergy, Tier
from chronodeck.battle.model.triggers import APPLY, Trigger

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
    places = [
        place
        for name, count in counts.items()
        if name in rules.tiers_of
        for place in rules.tiers_of[name]
        if count >= rules.tiers[place].count
    ]
    reached = [rules.tiers[place] for place in sorted(places)]
    masters = [tier.keyword for tier in reached if tier.exclusive]
    if masters:
        elements = rules.vocabulary.element_names
        reached = [t for t in reached if t.keyword == masters[0] or t.keyword not in elements]
    return sorted(reached, key=lambda tier: tier.count)


def density_sources(tiers: list[Tier]) -> list[Source]:
    """One source a keyword: for each quantity, the highest tier reached stands."""
    standing: dict[str, dict[object, Modifier]] = {}
    for tier in tiers:
        by_quantity = standing.setdefault(tier.keyword, {})
        for modifier in tier.modifiers:
            by_quantity[(modifier.quantity.slot, _shape(modifier))] = modifier
    return [Source("density", name, tuple(kept.values())) for name, kept in standing.items()]


def _shape(modifier: Modifier) -> tuple[tuple[int, int, bool], ...]:
    """Its conditions but for their numbers, which a higher tier may move."""
    return tuple([(each.kind, each.subject, each.negated) for each in modifier.conditions])


def progress(rules: Rules, requirement: Requirement, skills: list[Skill]) -> int:
    if DISTINCT_EFFECTS in requirement.subjects:
        known = rules.vocabulary.keyword_by_name
        return len([name for name in keyword_counts(skills) if name in known])
    count = 0
    for skill in skills:
        if any(s == skill.type or s in skill.keywords for s in requirement.subjects):
            count += 1
    return count


def active_synergies(rules: Rules, skills: list[Skill]) -> list[Synergy]:
    return [
        synergy
        for synergy in rules.synergies
        if all(progress(rules, need, skills) >= need.count for need in synergy.requires)
    ]


def passive_modifiers(rules: Rules, skill: Skill, level: int) -> tuple[Modifier, ...]:
    """A passive's shares take the main proficiency bonus; its counts and flags do not."""
    scale = 1.0 + rules.proficiency[level - 1].main
    if scale == 1.0:
        return skill.modifiers
    return tuple(
        [
            Modifier(m.quantity, m.value * scale, m.conditions) if m.quantity.unit == PERCENT else m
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
            modifiers = tuple([m for m in modifiers if not m.quantity.once])
        seen.add(skill.id)
        sources.append(Source("passive", str(skill.id), modifiers))
    return sources


def hero_sources(rules: Rules, slots: list[Slot]) -> list[Source]:
    skills = skills_of(slots)
    sources = density_sources(reached_tiers(rules, skills))
    sources += [Source("synergy", s.id, s.modifiers) for s in active_synergies(rules, skills)]
    return sources + passive_sources(rules, slots)


def applied_states(rules: Rules, skills: list[Skill]) -> set[str]:
    """By the skills' effects and rows, by their chances on each hit, and by those states' rows."""
    keywords = rules.vocabulary.keywords
    sources = hero_sources(rules, [Slot(skill) for skill in skills])
    slots = {m.quantity.slot for each in sources for m in each.modifiers}
    slots |= {m.quantity.slot for skill in skills for m in skill.modifiers}
    waiting = [e.keyword.index for s in skills for e in leaf_effects(s) if isinstance(e, Apply)]
    waiting += [keyword.index for keyword in keywords if keyword.on_hit in slots]
    waiting += [at for skill in skills for row in skill.triggers for at in _applies(row, slots)]
    applied: set[str] = set()
    while waiting:
        keyword = keywords[waiting.pop()]
        if keyword.name not in applied:
            applied.add(keyword.name)
            slots |= {m.quantity.slot for m in keyword.defaults}
            waiting += [at for row in keyword.triggers for at in _applies(row, slots)]
    return applied


def _applies(row: Trigger, set_slots: set[i64]) -> list[i64]:
    """Without what waits for a quantity that nothing has set."""

    def is_set(operand: Operand | None) -> bool:
        return operand is None or operand.slot == NOTHING or operand.slot in set_slots

    if not all(is_set(c.operand) for c in row.conditions if c.kind == IS_SET and not c.negated):
        return []
    return [a.subject for a in row.actions if a.verb == APPLY and is_set(a.size)]
