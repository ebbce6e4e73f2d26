"""The components of passive skills, mapped onto the vocabulary of modifiers."""

from collections.abc import Callable

from chronodeck.battle.model import (
    conditions,
    entities,
    quantities,
    triggers,
)
from chronodeck.battle.model.conditions import Condition, when
from chronodeck.battle.model.modifiers import ALWAYS
from chronodeck.content.cuhabot import actives
from chronodeck.content.cuhabot.component import Component
from chronodeck.content.notation.lexicon import Lexicon
from chronodeck.content.readers.cell_types import MOST_TURNS
from chronodeck.content.readers.skill_draft import SkillDraft

_CONDITIONS = {
    "": ALWAYS,
    "hp_full": when(conditions.HP_AT_LEAST, 1.0),
    "hp_below_30": when(conditions.HP_AT_MOST, 0.3),
    "hp_below_10": when(conditions.HP_AT_MOST, 0.1),
    "solo": when(conditions.ALONE),
    "vs_boss": when(conditions.FACING_BOSS),
}
# The format gives this gate only in its prose.
_LOW_HP_SKILL_GATE = 0.5

# A field, and the quantities that take its number; a minus sign negates it.
_FIELDS = {
    "attack_percent": "attack",
    "ap_attack_percent": "attack",
    "defense_percent": "defence",
    "hp_percent": "max_hp",
    "speed_percent": "speed",
    "evasion": "evasion",
    "evasion_percent": "evasion",
    "crit_rate": "crit.chance",
    "crit_damage": "crit.damage",
    "lifesteal": "drain",
    "all_stats": "attack defence speed",
    "all_element": "elemental.damage",
    "holy_bonus": "holy.damage",
    "skill_bonus": "skill.damage",
    "damage_bonus": "damage",
    "attack_bonus": "first.damage",
    "weakness_bonus": "weakness.damage",
    "double_cast": "repeat",
    "poison_chance": "poison.chance",
    "poison_damage": "poison.power",
    "slow_chance": "slow.chance",
    "paralyze_chance": "paralyze.chance",
    "status_resist": "debuff.resist",
    "buff_duration": "buff.duration",
    "debuff_duration": "debuff.suffered",
    "cc_immune": "unstoppable",
    "heal_seal": "fester.on_hit",
    "damage_reduce": "-taken",
    "all_resist": "-elemental.taken",
    "regen_percent": "regeneration",
    "kill_heal": "kill.heal",
    "hit_stack_attack": "fury.attack",
    "hit_stack_max": "fury.cap",
    "death_resist": "endure.count",
    "revive": "revive.count",
    "drop_rate": "loot.books",
    "rare_drop": "loot.rare",
    "gold_bonus": "loot.gold",
    "exp_bonus": "loot.experience",
    "chest_find": "explore.chests",
    "material_double": "loot.materials",
    "grade_up_chance": "loot.grade_up",
    "grade_up2_chance": "loot.grade_up_two",
    "trap_detect": "explore.trap_sense",
    "trap_damage_reduce": "-explore.trap_damage",
    "secret_find": "explore.secrets",
    "ambush_reduce": "-explore.ambushes",
    "foresight": "explore.foresight",
    "shop_discount": "shop.discount",
    "sell_bonus": "shop.sale",
    "shop_rare": "shop.rare_stock",
    "enhance_luck": "craft.luck",
}


def _take_fields(draft: SkillDraft, component: Component, gate: tuple[Condition, ...]) -> None:
    for key in [key for key in component.unread if key in _FIELDS]:
        names = _FIELDS[key].split()
        if gate and draft.modifier(names[0].lstrip("-"), 0).quantity.scope != quantities.LIVE:
            continue
        value = component.signed(key)
        for name in names:
            signed = -value if name.startswith("-") else value
            draft.modifiers.append(draft.modifier(name.lstrip("-"), signed, gate))


def passive_buff(draft: SkillDraft, component: Component, _: Lexicon) -> None:
    condition = component.text("condition")
    if condition not in _CONDITIONS:
        component.refuse("condition", condition)
        return
    gate = _CONDITIONS[condition]
    _take_fields(draft, component, gate)
    gated = draft.modifiers
    if "execute_bonus" in component:
        below = when(conditions.TARGET_HP_AT_MOST, component.share("execute_threshold", high=1))
        gated.append(draft.modifier("damage", component.signed("execute_bonus"), below))
    if "execute_crit_threshold" in component:
        below = when(
            conditions.TARGET_HP_AT_MOST, component.share("execute_crit_threshold", high=1)
        )
        gated.append(draft.modifier("crit.chance", 1.0, below))
    if "low_hp_bonus" in component:
        below = when(conditions.HP_AT_MOST, component.share("low_hp_threshold", high=1))
        gated.append(draft.modifier("damage", component.signed("low_hp_bonus"), below))
    if "low_hp_skill_bonus" in component:
        below = when(conditions.HP_AT_MOST, _LOW_HP_SKILL_GATE)
        gated.append(draft.modifier("skill.damage", component.signed("low_hp_skill_bonus"), below))
    is_at_low_hp = all(each.kind == conditions.HP_AT_MOST for each in gate)
    if "invincible_turns" in component and is_at_low_hp:
        draft.event = triggers.LOW_HP if gate else triggers.START
        draft.event_hp = gate[0].operand.value if gate else 0.0
        draft.effects.append(draft.apply("invincible", turns=component.turns("invincible_turns")))


def conditional_passive(draft: SkillDraft, component: Component, _: Lexicon) -> None:
    threshold = component.share("hp_threshold", default=1.0, high=1)
    _take_fields(draft, component, when(conditions.ONCE_HP_AT_MOST, threshold))


def passive_regen(draft: SkillDraft, component: Component, _: Lexicon) -> None:
    draft.modifiers.append(draft.modifier("recovery", component.share("percent", high=1)))


def passive_aura_debuff(draft: SkillDraft, component: Component, _: Lexicon) -> None:
    component.choice("target", "enemies")
    stats = {"attack_percent": "attack", "speed_percent": "tempo", "defense_percent": "defence"}
    cuts = [
        draft.modifier(name, component.signed(key))
        for key, name in stats.items()
        if key in component
    ]
    draft.event = triggers.START
    draft.aim = entities.ALL_FOES
    draft.effects.append(draft.shift(tuple(cuts), True, MOST_TURNS))


def passive_debuff_reduction(draft: SkillDraft, component: Component, _: Lexicon) -> None:
    draft.modifiers.append(
        draft.modifier("debuff.suffered", -component.share("reduction_percent", high=1))
    )


def passive_revive(draft: SkillDraft, component: Component, _: Lexicon) -> None:
    draft.modifiers.append(draft.modifier("revive.count", float(component.count("max_uses", 1))))
    draft.modifiers.append(draft.modifier("revive.hp", component.share("hp_percent", high=1)))


def on_death_summon(draft: SkillDraft, component: Component, words: Lexicon) -> None:
    draft.event = triggers.DEATH
    actives.summon(draft, component, words)


READERS: dict[str, Callable[[SkillDraft, Component, Lexicon], None]] = {
    reader.__name__: reader
    for reader in (
        passive_buff,
        conditional_passive,
        passive_regen,
        passive_aura_debuff,
        passive_debuff_reduction,
        passive_revive,
        on_death_summon,
    )
}
