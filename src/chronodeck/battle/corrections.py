"""The rules' version, and which battles each correction to them has changed."""

from collections.abc import Iterator
from typing import Final

from chronodeck.battle.compile.deck import applied_states, hero_sources
from chronodeck.battle.model import keywords, quantities
from chronodeck.battle.model.effects import Apply, Cost, Payoff, Summon, leaf_effects
from chronodeck.battle.model.entities import Skill
from chronodeck.battle.model.rules import Catalogue, Rules
from chronodeck.battle.model.triggers import LAND
from chronodeck.battle.runtime.engine import Setup

# Raise this with any change to the engine or to `packs/base` that makes a stored battle replay
# differently, and say in `is_corrected_since` which battles those are.
RULES_VERSION: Final = 2


def is_corrected_since(version: int, catalogue: Catalogue, setup: Setup) -> bool:
    if version >= 2:
        return False
    skills = list(skills_in(catalogue, setup))
    rules = catalogue.rules
    return (
        any(map(_is_corrected_in_2, skills))
        or _acts_on_hit(rules, setup, skills)
        or _has_corrected_tier(rules, setup)
        or _is_strengthened_by_mark(rules, skills)
    )


def _has_corrected_tier(rules: Rules, setup: Setup) -> bool:
    """Water's regeneration and ten holy. No pack had these quantities in rows of its own."""
    slots = {m.quantity.slot for s in hero_sources(rules, list(setup.deck)) for m in s.modifiers}
    return quantities.RENEWAL in slots or quantities.UNDEAD_SLAYER in slots


def _is_strengthened_by_mark(rules: Rules, skills: list[Skill]) -> bool:
    """Since rules 2, the borrowed row of mark also strengthens its follower's own effect."""
    carried = {name for skill in skills for name in skill.keywords}
    return "mark" in applied_states(rules, skills) and any(
        modifier.quantity.slot == rules.vocabulary.keyword_by_name[combo.follower].power
        for combo in rules.combos
        if combo.opener == "mark" and combo.wildcard and combo.follower in carried
        for modifier in combo.modifiers
    )


def _acts_on_hit(rules: Rules, setup: Setup, skills: list[Skill]) -> bool:
    """Since rules 2, a keyword that comes by `on_hit` also does what it does on landing."""
    acting = (keywords.INCINERATE, keywords.SHATTER, keywords.OVERLOAD, keywords.REFLUX)
    slots = {k.on_hit for k in rules.vocabulary.keywords if k.hooks & LAND or k.native in acting}
    carried = {name for skill in skills for name in skill.keywords}
    rows = [rules.settings.base_modifiers, setup.hero_modifiers, setup.monster_modifiers]
    rows += [skill.modifiers for skill in skills]
    rows += [source.modifiers for source in hero_sources(rules, list(setup.deck))]
    rows += [combo.modifiers for combo in rules.combos if combo.follower in carried]
    rows += [each.modifiers for each in rules.transcendences.values() if each.keyword in carried]
    return any(modifier.quantity.slot in slots for row in rows for modifier in row)


def _is_corrected_in_2(skill: Skill) -> bool:
    """An HP cost is paid first, and a payoff's keyword no longer applies the state it needs."""
    effects = leaf_effects(skill)
    needed = {e.keyword.name for e in effects if isinstance(e, Payoff) and e.keyword is not None}
    applied = {e.keyword.name for e in skill.effects if isinstance(e, Apply)}
    has_cost = any(isinstance(effect, Cost) for effect in effects)
    return has_cost or any(name in skill.keywords for name in needed - applied)


def skills_in(catalogue: Catalogue, setup: Setup) -> Iterator[Skill]:
    """Those of the deck, of the monsters, and of all that they can summon."""
    yield from [slot.skill for slot in setup.deck if slot.skill is not None]
    waiting = list(setup.monsters)
    met = {monster.id for monster in waiting}
    while waiting:
        monster = waiting.pop()
        for skill in [catalogue.skills[i] for i in monster.skill_ids() if i in catalogue.skills]:
            yield skill
            summoned = {i for e in skill.effects if isinstance(e, Summon) for i in e.monsters}
            waiting += [catalogue.monsters[id_] for id_ in summoned - met]
            met |= summoned
