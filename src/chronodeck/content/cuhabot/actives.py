"""The components of active skills, mapped onto the engine's general effects."""

from collections.abc import Callable
from dataclasses import replace

from chronodeck.battle.model import effects, entities
from chronodeck.battle.model.effects import (
    EVERY,
    REMEMBERED_TURNS,
    Cost,
    Effect,
    Heal,
    Hit,
    Payoff,
    Raise,
    Rewind,
    SelfDestruct,
    Strip,
    Summon,
    Wither,
)
from chronodeck.battle.model.modifiers import Modifier
from chronodeck.content.cuhabot.component import Component
from chronodeck.content.notation.lexicon import Lexicon
from chronodeck.content.readers.cell_types import MOST_HITS, MOST_TURNS
from chronodeck.content.readers.skill_draft import SkillDraft, for_allies
from chronodeck.content.readers.skill_table import AIMS
from chronodeck.errors import Message

_RANDOM_ELEMENTS = {
    "random": ("fire", "ice", "lightning", "water", "holy", "dark"),
    "random_fire_lightning": ("fire", "lightning"),
}
_BASES = {
    "": effects.OF_ATTACK,
    "max_hp_percent": effects.OF_MAX_HP,
    "current_hp_percent": effects.OF_CURRENT_HP,
    "instant_kill": effects.KILLS,
}
# A field of an attack: the quantity that it sets for that skill, by its number or as a flag.
_ATTACK_NUMBERS = {
    "crit_bonus": "crit.chance",
    "armor_pen": "pierce",
    "bonus_vs_dark": "dark.slayer",
    "bonus_vs_holy": "holy.slayer",
    "bonus_per_debuff": "per_debuff.damage",
    "self_damage": "recoil",
}
_ATTACK_FLAGS = {
    "guaranteed_crit": "crit.chance",
    "ignore_defense": "pierce",
    "cannot_evade": "unavoidable",
    "ignore_all_resistance": "unresisted",
}
_STATE_SPELLINGS = {"dot": "decay", "death_mark": "doom", "blessing": "bless"}
_STATS = {
    "attack": "attack",
    "defense": "defence",
    "speed": "speed",
    "crit_rate": "crit.chance",
    "evasion": "evasion",
    "accuracy": "accuracy",
    "heal_received": "healing",
    "hit_stack_attack": "fury.attack",
}
_MAIN_STATS = ("attack", "defense", "speed")
_DEBUFF_STATES = {
    "skill_seal": "seal",
    "death_mark": "doom",
    "taunt": "taunt",
    "buff_reverse": "reversal",
    "effect_reverse": "inversion",
    "random_redistribute": "reshuffle",
}
_ALL_DEBUFFS = ("burn", "poison", "bleed", "slow", "curse", "shock", "erode")
_ALLIES = ("self", "ally", "all_allies", "all_ally")
# What the format leaves unsaid.
_DEFAULT_HEAL = 0.15
_RANDOM_CUT = -0.2


def _aim(draft: SkillDraft, component: Component) -> None:
    target = component.choice("target", "single", "all", "random")
    draft.aim = max(draft.aim, AIMS[target])


def _restrict(draft: SkillDraft, component: Component) -> None:
    draft.hp_gate = min(draft.hp_gate, component.share("hp_threshold", default=1.0, high=1))
    draft.once |= component.flag("once_per_battle")
    draft.charge = max(draft.charge, component.turns("charge_turns"))
    draft.interruptible |= component.flag("interruptible")


def _helps_allies(component: Component) -> bool:
    return component.choice("target", *_ALLIES).startswith("all_")


def _set(draft: SkillDraft, name: str, value: float) -> None:
    """Several attacks of one skill repeat a field; it counts once."""
    if (wanted := draft.modifier(name, value)) not in draft.modifiers:
        draft.modifiers.append(wanted)


def attack(draft: SkillDraft, component: Component, words: Lexicon) -> None:
    _aim(draft, component)
    _restrict(draft, component)
    for key, name in _ATTACK_NUMBERS.items():
        if key in component:
            _set(draft, name, component.share(key))
    for key, name in _ATTACK_FLAGS.items():
        if component.flag(key):
            _set(draft, name, 1.0)
    basis = _BASES[component.choice("damage_type", *_BASES)]
    ratio = component.ratio()
    if basis != effects.OF_ATTACK:
        ratio = component.share("value", default=1.0, high=1)
    elif ratio is None:
        ratio = component.share("multiplier", default=1.0)
    ratio_max = component.share("ad_ratio_max", "ap_ratio_max") if component.flag("random") else 0.0
    count = max(1, component.count("hit_count", 1, MOST_HITS))
    draft.effects.append(Hit(ratio, count, _elements(draft, component, words), ratio_max, basis))
    if component.choice("bonus_type", "", "target_current_hp"):
        draft.effects.append(
            Hit(component.share("bonus_ratio", high=1), basis=effects.OF_CURRENT_HP)
        )
    if "hp_cost" in component:
        self_damage(draft, component, words)


def _elements(draft: SkillDraft, component: Component, words: Lexicon) -> tuple[int, ...]:
    text = component.text("element")
    if text in _RANDOM_ELEMENTS:
        return tuple(map(words.element, _RANDOM_ELEMENTS[text]))
    if words["element"].get(text) not in (None, "none"):
        return (words.element(text),)
    if text:
        component.refuse("element", text)
    return draft.hit_elements()


def _state_named(component: Component, key: str, words: Lexicon) -> str | None:
    text = component.text(key)
    name = _STATE_SPELLINGS.get(text) or words["state"].get(text)
    if name is None:
        component.unread = {key: text}
    return name


def _state(draft: SkillDraft, component: Component, words: Lexicon) -> list[Effect]:
    name = _state_named(component, "type", words)
    if name is None:
        return []
    component.choice("damage_type", "max_hp_percent")
    is_fixed = component.flag("cannot_cleanse") | (
        "cleansable" in component and not component.flag("cleansable")
    )
    chance = component.share("chance", default=1.0, high=1)
    value = component.optional("damage", "value")
    return [
        draft.apply(name, chance, component.turns(), component.count("stacks"), value, is_fixed)
    ]


def status(draft: SkillDraft, component: Component, words: Lexicon) -> None:
    _aim(draft, component)
    draft.effects += _state(draft, component, words)


def _stat(draft: SkillDraft, name: str, value: float, hostile: bool) -> Modifier:
    # A cut in speed works as slow does, after the pace is held to its bounds.
    return draft.modifier("tempo" if hostile and name == "speed" else _STATS[name], value)


def _named_stats(draft: SkillDraft, component: Component, hostile: bool) -> list[Modifier]:
    keys = [key for key in (*_MAIN_STATS, "crit_rate") if key in component]
    return [_stat(draft, key, component.signed(key), hostile) for key in keys]


def _boost(draft: SkillDraft, component: Component) -> list[Effect]:
    allies = _helps_allies(component)
    turns = component.turns()
    changes = _named_stats(draft, component, False)
    stat = component.text("stat")
    if stat == "invincible":
        state = "aegis" if component.flag("breakable") else "invincible"
        return [for_allies(draft.apply(state, turns=turns), allies)]
    if stat == "attack" and component.choice("trigger", "", "on_kill"):
        changes.append(draft.modifier("kill.attack", component.signed("value")))
    elif stat == "damage_reduction":
        changes.append(draft.modifier("taken", -component.signed("value")))
    elif stat in _STATS:
        changes.append(_stat(draft, stat, component.signed("value"), False))
    elif stat:
        component.refuse("stat", stat)
    if stat == "hit_stack_attack" and "max_value" in component:
        changes.append(draft.modifier("fury.cap", component.share("max_value")))
    if not changes and not component.unread:
        draft.place.warn("empty-buff", Message("The buff changes nothing."), "config")
    return [for_allies(draft.shift(tuple(changes), False, turns), allies)] if changes else []


def buff(draft: SkillDraft, component: Component, _: Lexicon) -> None:
    draft.effects += _boost(draft, component)


def debuff(draft: SkillDraft, component: Component, _: Lexicon) -> None:
    on_self = component.unread.get("target") == "self"
    if on_self:
        component.skip("target")
    _aim(draft, component)
    turns = component.turns()
    changes = _named_stats(draft, component, True)
    stat = component.text("stat")
    pick = 0
    if stat in _DEBUFF_STATES:
        draft.effects.append(draft.apply(_DEBUFF_STATES[stat], 1.0, turns))
    elif stat == "all_debuffs":
        draft.effects += [draft.apply(name, 1.0, turns) for name in _ALL_DEBUFFS]
    elif stat == "self_destruct":
        draft.effects.append(draft.apply("bomb", 1.0, turns, value=component.optional("damage")))
    elif stat == "buff_duration":
        draft.effects.append(Wither(int(abs(component.signed("value")))))
    elif stat == "heal_block":
        changes.append(draft.modifier("healing", -1.0))
    elif stat in ("all", "random", "random_all"):
        value = component.signed("value") or _RANDOM_CUT
        changes += [_stat(draft, name, value, True) for name in _MAIN_STATS]
        pick = component.count("count", 1) if stat == "random" else 0
    elif stat in _STATS:
        changes.append(_stat(draft, stat, component.signed("value"), True))
    elif stat:
        component.refuse("stat", stat)
    elif not changes and not component.unread:
        draft.place.warn("empty-buff", Message("The debuff changes nothing."), "config")
    if changes:
        shift = draft.shift(tuple(changes), True, turns)
        draft.effects.append(replace(shift, pick=pick, swing=stat == "random_all", on_self=on_self))


def heal(draft: SkillDraft, component: Component, _: Lexicon) -> None:
    allies = _helps_allies(component)
    kind = component.choice("heal_type", "", "regen", "hp_restore_snapshot")
    if kind == "hp_restore_snapshot":
        draft.effects.append(Rewind(component.count("snapshot_turns", 1, REMEMBERED_TURNS - 1)))
        return
    if component.unread.get("base_amount") == 0:
        component.skip("base_amount")
        _set(draft, "drain", 1.0)
        return
    share = component.share("percent", "heal_percent", default=_DEFAULT_HEAL)
    effect: Effect = Heal(share)
    if kind == "regen":
        effect = draft.apply("regen", turns=component.turns(), value=share)
    elif component.choice("trigger", "", "on_kill"):
        effect = draft.shift((draft.modifier("kill.heal", share),), False, MOST_TURNS)
    draft.effects.append(for_allies(effect, allies))


def cleanse(draft: SkillDraft, component: Component, _: Lexicon) -> None:
    target = component.choice("target", "self", "all_allies", "enemy", "all_enemies", "all")
    kind = component.choice("cleanse_type", "", "buffs", "all")
    count = component.count("count", EVERY)
    if target == "all_enemies":
        draft.aim = entities.ALL_FOES
    if target in ("enemy", "all_enemies", "all"):
        if "incinerate" in draft.keywords:
            draft.effects.append(draft.apply("incinerate", value=count))
        else:
            draft.effects.append(Strip(debuffs=False, on_self=False, count=count))
    if target in ("self", "all_allies", "all") and kind != "buffs":
        effect: Effect = Strip(debuffs=True, on_self=True, count=count)
        if "purify" in draft.keywords:
            effect = draft.apply("purify", value=count)
        draft.effects.append(for_allies(effect, target == "all_allies"))
    elif target in ("self", "all_allies"):
        draft.effects.append(Strip(debuffs=False, on_self=True, count=count))


def _payoff_on(component: Component, key: str, words: Lexicon) -> Payoff | None:
    if component.unread.get(key) == "buff":
        component.skip(key)
        return Payoff(None, effects.BUFFS, on_self=True)
    if component.unread.get(key) == "buff_duration":
        component.skip(key)
        return Payoff(None, effects.BUFF_TURNS)
    name = _state_named(component, key, words)
    if name is None:
        return None
    return Payoff(words.state(name), on_self=not words.state(name).hostile)


def combo(draft: SkillDraft, component: Component, words: Lexicon) -> None:
    component.skip("combo_type")
    if (payoff := _payoff_on(component, "prerequisite", words)) is None:
        return
    ratio = component.ratio() or 0.0
    multiplier = component.share("damage_multiplier", default=ratio)
    draft.effects.append(
        replace(
            payoff,
            min_stacks=max(1, component.count("min_stacks", 1)),
            consumes=component.flag("consume_stacks"),
            # Where the two are equal, the table gives one number twice.
            ratio=ratio if multiplier == ratio else ratio * multiplier,
            critical=component.flag("force_critical"),
            drain=component.share("lifesteal"),
            stands_for=draft.finisher(),
            then=tuple(_consequence(draft, component, words)),
        )
    )


def _consequence(draft: SkillDraft, component: Component, words: Lexicon) -> list[Effect]:
    data = component.unread.pop("apply_status", None)
    if data is None:
        return []
    inner = Component(
        {**(data if isinstance(data, dict) else {"type": data}), "tag": "apply_status"}
    )
    if inner.unread.get("type") == "buff":
        inner.skip("type")
        found = _boost(draft, inner)
    else:
        found = _state(draft, inner, words)
    if inner.unread:
        component.refuse("apply_status", inner.unread)
    return found


def consume(draft: SkillDraft, component: Component, words: Lexicon) -> None:
    if (payoff := _payoff_on(component, "consume_type", words)) is not None:
        per_stack = component.ratio() or component.share("bonus_per_turn")
        draft.effects.append(
            replace(payoff, consumes=True, ratio_per_stack=per_stack, stands_for=draft.finisher())
        )


def lifesteal(draft: SkillDraft, component: Component, _: Lexicon) -> None:
    if (ratio := component.ratio()) is not None:
        draft.effects.append(Hit(ratio, 1, draft.hit_elements()))
    share = component.optional("lifesteal", "ratio")
    if "lifesteal" in draft.keywords or share is None:
        draft.effects.append(draft.apply("lifesteal", value=share))
    else:
        _set(draft, "drain", share)


def shield(draft: SkillDraft, component: Component, _: Lexicon) -> None:
    value = component.optional("percent")
    draft.effects.append(draft.apply("shield", turns=component.turns(), value=value))


def summon(draft: SkillDraft, component: Component, _: Lexicon) -> None:
    is_shadow = component.choice("summon_type", "", "player_shadow")
    ids = () if is_shadow else component.ids("monster_ids")
    if ids or is_shadow:
        draft.effects.append(Summon(ids, component.count("count", 1, 10)))
    elif not component.unread:
        raise ValueError(Message("{tag} needs monster_ids.", tag=component.tag))


def self_damage(draft: SkillDraft, component: Component, _: Lexicon) -> None:
    draft.effects.append(Cost(component.share("hp_cost", high=0.99)))


def dot(draft: SkillDraft, component: Component, _: Lexicon) -> None:
    _aim(draft, component)
    _restrict(draft, component)
    draft.effects.append(draft.apply("wound", 1.0, component.turns(), value=component.ratio()))


def revive(draft: SkillDraft, component: Component, _: Lexicon) -> None:
    count = component.count("count", EVERY if _helps_allies(component) else 1)
    draft.effects.append(Raise(component.share("hp_percent", default=0.5, high=1), count))


def self_destruct(draft: SkillDraft, component: Component, words: Lexicon) -> None:
    attack(draft, component, words)
    draft.effects.append(SelfDestruct())


READERS: dict[str, Callable[[SkillDraft, Component, Lexicon], None]] = {
    reader.__name__: reader
    for reader in (
        attack,
        status,
        buff,
        debuff,
        heal,
        cleanse,
        combo,
        consume,
        lifesteal,
        shield,
        summon,
        self_damage,
        dot,
        revive,
        self_destruct,
    )
}
