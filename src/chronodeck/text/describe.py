"""Descriptions of skills, states, combos and tiers, generated from their numbers."""

import re
from collections.abc import Iterable

from chronodeck.battle.compile import deck
from chronodeck.battle.compile.card import Card
from chronodeck.battle.compile.loadout import resolve
from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.compile.plan import Plan
from chronodeck.battle.model import (
    conditions,
    effects,
    entities,
    keywords,
    quantities,
    triggers,
)
from chronodeck.battle.model.entities import Skill
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.modifiers import Modifier
from chronodeck.battle.model.quantities import NOTHING
from chronodeck.battle.model.rules import Catalogue, Combo, Requirement, Synergy
from chronodeck.content.readers.cell_types import MOST_TURNS
from chronodeck.errors import N_
from chronodeck.text.language import Language

TERMS = {
    entities.ATTACK: N_("Attack"),
    entities.HEAL: N_("Heal"),
    entities.BUFF: N_("Buff"),
    entities.DEBUFF: N_("Debuff"),
    entities.ULTIMATE: N_("Ultimate"),
    entities.PASSIVE: N_("Passive"),
    deck.DISTINCT_EFFECTS: N_("Different effect keywords"),
}
_CONDITIONS = {
    conditions.HP_AT_MOST: N_("{effect} at {share} HP or less"),
    conditions.HP_AT_LEAST: N_("{effect} at {share} HP or more"),
    conditions.ONCE_HP_AT_MOST: N_("{effect} once HP has fallen to {share}"),
    conditions.TARGET_HP_AT_MOST: N_("{effect} on a target at {share} HP or less"),
    conditions.FACING_BOSS: N_("{effect} against a boss"),
    conditions.ALONE: N_("{effect} when fighting alone"),
}
_TRIGGERS = {
    triggers.START: N_("at the start of battle: {effects}"),
    triggers.DEATH: N_("on death: {effects}"),
    triggers.LOW_HP: N_("once, at {share} HP: {effects}"),
}
_HITS = {
    effects.OF_ATTACK: N_("{share} {element} damage"),
    effects.OF_MAX_HP: N_("damage of {share} of the target's max HP"),
    effects.OF_CURRENT_HP: N_("damage of {share} of the target's current HP"),
    effects.KILLS: N_("kills the target"),
}
_AIMS = {entities.ALL_FOES: N_("all foes"), entities.RANDOM_FOES: N_("random foes")}


def percent(share: float, sign: str = "") -> str:
    return f"{round(share * 100, 2):{sign}g}%"


def sentence(parts: Iterable[str]) -> str:
    text = "; ".join(part for part in parts if part)
    return text[:1].upper() + text[1:]


class Describer:
    def __init__(self, catalogue: Catalogue, language: Language) -> None:
        self.catalogue = catalogue
        self.rules = catalogue.rules
        self.language = language

    def term(self, name: str) -> str:
        """The name of a state, an element or a skill type."""
        vocabulary = self.rules.vocabulary
        if name in vocabulary.keyword_by_name:
            return self.language.name(vocabulary.keyword_by_name[name].title)
        if name in vocabulary.element_names:
            return self.language.name(
                vocabulary.elements[vocabulary.element_names.index(name)].title
            )
        return self.language(TERMS[name]) if name in TERMS else name

    def skill_name(self, skill_id: int) -> str:
        skill = self.catalogue.skills.get(skill_id)
        return f"#{skill_id}" if skill is None else self.language.name(skill.name)

    def is_whole_battle(self, turns: int) -> bool:
        return turns >= min(MOST_TURNS // 10, self.rules.settings.turn_limit)

    def turns(self, count: int) -> str:
        _ = self.language
        if self.is_whole_battle(count):
            return _("the whole battle")
        return _("1 turn") if count == 1 else _("{count} turns", count=count)

    def modifier(self, modifier: Modifier, scale: float = 1.0, whole: bool = False) -> str:
        """A `whole` count is all there is, and not an addition."""
        entry = modifier.quantity
        value = modifier.value
        if entry.unit == quantities.PERCENT:
            plain, change = percent(value * scale), percent(value * scale, "+")
        elif entry.unit == quantities.FACTOR:
            plain = change = f"×{value:g}"
        elif value >= effects.EVERY:
            plain = change = self.language("all")
        else:
            plain, change = f"{value:g}", f"{value:g}" if whole else f"{value:+g}"
        owner, _, part = entry.name.partition(".")
        values = {"subject": self.term(owner), "part": part, "value": plain, "change": change}
        if entry.korean:
            wording = self.language.name(entities.Name(entry.korean, entry.wording))
            text = re.sub(r"{(\w+)}", lambda found: values.get(found[1], found[0]), wording)
        else:
            text = self.language(entry.wording, **values)
        for condition in modifier.conditions:
            share = percent(condition.operand.value)
            text = self.language(_CONDITIONS[condition.kind], effect=text, share=share)
        return text

    def summary(self, keyword: Keyword) -> str:
        """What it does that no number says."""
        if keyword.disables and keyword.hold.value == 1:
            return self.language("cannot act")
        if keyword.hooks & keywords.BLOCKS_ATTACKS:
            return self.language("evades the next attack")
        if keyword.hooks & keywords.BLOCKS_DEBUFFS:
            return self.language("each stack blocks one debuff")
        known = self.rules.vocabulary.quantities
        flags = (known[each.subject] for each in keyword.influences if each.unit == quantities.FLAG)
        return ", ".join(self.modifier(Modifier(flag, 1.0)) for flag in flags)

    def modifiers(self, found: Iterable[Modifier], scale: float = 1.0) -> str:
        return sentence(self.modifier(modifier, scale) for modifier in found)

    def keyword(self, name: str) -> str:
        """What a keyword or state does by default."""
        _ = self.language
        keyword = self.rules.vocabulary.keyword_by_name[name]
        parts = [
            self.summary(keyword),
            *(self.modifier(m, whole=True) for m in keyword.defaults),
        ]
        if keyword.base_chance < 1.0:
            parts.append(_("{share} chance", share=percent(keyword.base_chance)))
        if keyword.base_turns > 0:
            turns = self.turns(keyword.base_turns)
            parts.append(turns if keyword.lasting else _("leaves a trace for {turns}", turns=turns))
        if keyword.base_cap > 1:
            parts.append(_("up to {count} stacks", count=keyword.base_cap))
        return sentence(parts)

    def combo(self, combo: Combo) -> str:
        parts = [self.modifier(modifier) for modifier in combo.modifiers]
        if combo.min_stacks > 1:
            parts.insert(0, self.language("from {count} stacks", count=combo.min_stacks))
        return sentence(parts)

    def requirement(self, requirement: Requirement) -> str:
        return f"{'/'.join(map(self.term, requirement.subjects))} {requirement.count}+"

    def requirements(self, synergy: Synergy) -> str:
        return ", ".join(map(self.requirement, synergy.requires))

    def skill(self, skill: Skill, level: int = 1) -> str:
        """With its grade and proficiency in the numbers, and nothing from the deck."""
        _ = self.language
        folded = _folded(skill)
        proficiency = self.rules.proficiency[level - 1]
        bare = Numbers(resolve(self.rules, []), self.rules.vocabulary)
        card = Card(self.rules, Plan(self.rules, skill), proficiency, bare, [])
        values = list(bare.values)
        for override in skill.overrides:
            values[override.quantity.slot] = override.value
        for modifier in folded:
            slot, value = modifier.quantity.slot, modifier.value
            values[slot] = (
                max(values[slot], value) if modifier.quantity.largest else values[slot] + value
            )
        parts = [_EffectText(self, card, values).of(effect) for effect in skill.effects]
        if skill.aim in _AIMS and card.is_hostile:
            parts[0] += f" ({_(_AIMS[skill.aim])})"
        for row in (row for row in skill.triggers if row.fires_passive()):
            share = percent(row.conditions[0].operand.value) if row.conditions else ""
            parts = [_(_TRIGGERS[row.event], effects=", ".join(filter(None, parts)), share=share)]
        own = tuple(modifier for modifier in skill.modifiers if modifier not in folded)
        if card.is_passive:
            own = deck.passive_modifiers(self.rules, skill, level)
        parts += [*map(self.modifier, own), *self._limits(card)]
        if proficiency.transcends and not card.is_passive:
            for each in filter(None, map(self.rules.transcendences.get, skill.keywords)):
                parts.append(
                    f"{_.name(each.name)}: {', '.join(map(self.modifier, each.modifiers))}"
                )
        return sentence(parts) or _("Does nothing")

    def _limits(self, card: Card) -> Iterable[str]:
        _ = self.language
        skill = card.skill
        if skill.charge > 0:
            yield _("winds up for {turns}", turns=self.turns(skill.charge))
        if skill.interruptible:
            yield _("broken by a disabling state")
        if skill.hp_gate < 1.0:
            yield _("only at {share} HP or less", share=percent(skill.hp_gate))
        if skill.once:
            yield _("once a battle")
        if card.is_ultimate:
            yield _("spends its slot")
        if card.cooldown > 0:
            yield _("cooldown {turns}", turns=self.turns(card.cooldown))


def _folded(skill: Skill) -> tuple[Modifier, ...]:
    """Its modifiers that are told as part of a state's chance or main number."""
    applied = [e for e in skill.effects if isinstance(e, effects.Apply) and not e.inert]
    slots = {slot for each in applied for slot in (each.keyword.main, each.keyword.chance)}
    return tuple(
        m for m in skill.modifiers if m.quantity.slot in slots and skill.type != entities.PASSIVE
    )


class _EffectText:
    def __init__(self, describer: Describer, card: Card, values: list[float]) -> None:
        self._say = describer
        self._card = card
        self._values = values

    def of(self, effect: entities.EffectSpec) -> str:
        _ = self._say.language
        match effect:
            case effects.Hit():
                return self._hit(effect)
            case effects.Apply():
                return "" if effect.inert else self._apply(effect)
            case effects.Shift():
                return self._shift(effect)
            case effects.Payoff():
                return self._payoff(effect)
            case effects.Heal():
                share = percent(effect.share * self._card.proficiency)
                return _("heals {share} of max HP", share=share)
            case effects.ForAllies():
                return _("{effect}, for all allies", effect=self.of(effect.effect))
            case effects.Rewind():
                return _("restores the HP of {turns} ago", turns=self._say.turns(effect.turns))
            case effects.Strip():
                count = _("all") if effect.count >= effects.EVERY else effect.count
                if effect.debuffs:
                    return _("removes debuffs: {count}", count=count)
                return _("removes buffs: {count}", count=count)
            case effects.Wither():
                return _("the target's buffs lose {turns}", turns=self._say.turns(effect.turns))
            case effects.Age():
                turns = self._say.turns(effect.turns)
                return _("the target's states age {turns} at once, ticks and all", turns=turns)
            case effects.Echo():
                return _("repeats the last skill that was no echo and no ultimate")
            case effects.Cost():
                return _("costs {share} of max HP", share=percent(effect.share))
            case effects.SelfDestruct():
                return _("costs {share} of max HP", share=percent(1))
            case effects.Summon():
                return _(
                    "summons {count} × {names}", count=effect.count, names=self._summons(effect)
                )
            case effects.Raise():
                return _("raises the fallen with {share} HP", share=percent(effect.share))
        raise TypeError(f"No description for {effect!r}")

    def _hit(self, hit: effects.Hit) -> str:
        card = self._card
        scale = card.proficiency * (card.grade if hit.basis == effects.OF_ATTACK else 1.0)
        share = percent(hit.ratio * scale)
        if hit.ratio_max > hit.ratio:
            share += f"–{percent(hit.ratio_max * scale)}"
        element = "/".join(
            self._say.term(self._say.rules.vocabulary.element_names[each]) for each in hit.elements
        )
        text = self._say.language(_HITS[hit.basis], share=share, element=element)
        return text if hit.count == 1 else f"{text} ×{hit.count}"

    def _potency(self, keyword: Keyword) -> float:
        if not keyword.takes_potency or not keyword.lasting:
            return 1.0
        return self._card.hostile_scale if keyword.hostile else self._card.support_scale

    def _apply(self, apply: effects.Apply) -> str:
        say, keyword = self._say, apply.keyword
        _ = say.language
        chance = apply.own_chance()
        chance += self._values[keyword.chance] + self._card.chance_bonus * (chance < 1.0)
        details = []
        if round(chance, 9) < 1.0:
            details.append(_("{share} chance", share=percent(max(0.0, chance))))
        if apply.stacks > 1:
            details.append(_("{count} stacks", count=apply.stacks))
        if keyword.lasting:
            details.append(say.turns((apply.turns or keyword.base_turns) + self._card.turn_bonus))
        skill = self._card.skill
        is_own = any(
            each.quantity.slot == keyword.main for each in (*skill.overrides, *_folded(skill))
        )
        if keyword.main != NOTHING and (
            is_own or not keyword.is_debuff or self._potency(keyword) > 1
        ):
            main = Modifier(
                say.rules.vocabulary.quantities[keyword.main], self._values[keyword.main]
            )
            details.append(say.modifier(main, self._potency(keyword), whole=True))
        if not keyword.chains and (summary := say.summary(keyword)):
            details.append(summary)
        if apply.permanent:
            details.append(_("cannot be removed"))
        return say.term(keyword.name) + (f" ({', '.join(details)})" if details else "")

    def _shift(self, shift: effects.Shift) -> str:
        say = self._say
        _ = say.language
        keyword = shift.keyword
        changes = ", ".join(say.modifier(m, self._potency(keyword)) for m in shift.modifiers)
        if shift.swing:
            changes = _("a random swing of up to {changes}", changes=changes)
        elif shift.pick:
            changes = _("{count} at random of {changes}", count=shift.pick, changes=changes)
        turns = (shift.turns or keyword.base_turns) + self._card.turn_bonus
        if keyword.hostile and not shift.on_self:
            return _("the target's {changes} for {turns}", changes=changes, turns=say.turns(turns))
        return _("{changes} for {turns}", changes=changes, turns=say.turns(turns))

    def _payoff(self, payoff: effects.Payoff) -> str:
        _ = self._say.language
        gains = [self.of(effect) for effect in payoff.then]
        if payoff.ratio:
            gains.append(
                _(
                    "a blast of {share} of attack",
                    share=percent(payoff.ratio * self._card.proficiency),
                )
            )
        if payoff.ratio_per_stack:
            share = percent(payoff.ratio_per_stack * self._card.proficiency)
            gains.append(_("a blast of {share} of attack for each", share=share))
        if payoff.critical:
            gains.append(_("always critical"))
        if payoff.drain:
            gains.append(
                self._say.modifier(Modifier(quantities.GENERAL[quantities.DRAIN], payoff.drain))
            )
        if payoff.consumes:
            gains.append(_("consumes it"))
        if payoff.keyword is not None:
            needed = self._say.term(payoff.keyword.name)
        else:
            needed = _("buffs") if payoff.counts == effects.BUFFS else _("turns of buffs")
        needed += f" {payoff.min_stacks}+" if payoff.min_stacks > 1 else ""
        return _("with {state}: {gains}", state=needed, gains=", ".join(gains)) if gains else ""

    def _summons(self, summon: effects.Summon) -> str:
        _ = self._say.language
        monsters = self._say.catalogue.monsters
        return "/".join(_.name(monsters[id_].name) for id_ in summon.monsters) or _("Shadow")
