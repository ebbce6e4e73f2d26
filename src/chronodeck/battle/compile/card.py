"""A skill as one fighter holds it, with every number settled before the battle."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.compile.plan import Plan
from chronodeck.battle.model import entities
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.modifiers import Source, combine, combine_unconditional
from chronodeck.battle.model.quantities import FACTOR, PERCENT
from chronodeck.battle.model.rules import Combo, Proficiency, Rules
from chronodeck.battle.model.triggers import hooks_of


class Card:
    """`deck` is the holder's own numbers, which `sources` have made."""

    def __init__(
        self,
        rules: Rules,
        plan: Plan,
        proficiency: Proficiency,
        deck: Numbers,
        sources: list[Source],
    ) -> None:
        skill = plan.skill
        self.skill: Final = skill
        self.plan: Final = plan
        self.deck: Final = deck
        self.id: i64 = skill.id
        self.is_plain = skill.id == entities.BASIC_ATTACK
        self.is_passive = skill.type == entities.PASSIVE
        self.is_ultimate = skill.type == entities.ULTIMATE
        default_cooldown = rules.settings.ultimate_cooldown if self.is_ultimate else 0
        self.cooldown: Final = skill.cooldown if skill.cooldown >= 0 else default_cooldown
        # Anything that can keep it from firing the moment it is drawn.
        self.is_restricted = (
            self.is_ultimate or self.cooldown > 0 or skill.once or skill.hp_gate < 1.0
        )
        self.is_simple = not (self.is_restricted or self.is_passive or skill.charge > 0)
        self.hooks = i64(0) if self.is_passive else hooks_of(skill.triggers)

        # What every cast reads of the plan, one step nearer.
        self.aim = skill.aim
        self.grade = plan.grade
        self.hits: Final = plan.hits
        self.own_effects: Final = plan.own_effects
        self.opener_bits = plan.opener_bits
        self.is_hostile = plan.is_hostile
        self.only_hits = plan.only_hits
        self.is_attack = len(plan.hits) > 0 and not self.is_plain
        self.has_gates = len(plan.gates) > 0
        self.has_preamble = self.hooks != 0 or len(plan.costs) > 0

        # The secondary bonus goes to the first that applies: a chance, a duration, or the main one.
        takes_bonus = not self.is_passive
        self.chance_bonus = proficiency.chance if takes_bonus and plan.has_chance else 0.0
        takes_bonus = takes_bonus and not plan.has_chance
        self.turn_bonus = proficiency.turns if takes_bonus and plan.has_duration else i64(0)
        takes_bonus = takes_bonus and not plan.has_duration
        self.proficiency = 1.0 + proficiency.main + (proficiency.bare if takes_bonus else 0.0)
        self.combo_bonus = proficiency.combo
        either = self.is_ultimate or self.is_passive
        self.hostile_scale = self.proficiency if either or skill.type == entities.DEBUFF else 1.0
        supports = either or skill.type in (entities.HEAL, entities.BUFF)
        self.support_scale = self.proficiency if supports else 1.0

        transcends = proficiency.transcends and not self.is_passive
        self.numbers: Final = _numbers(rules, plan, transcends, deck, sources)
        # The sets of links and gates that have been on so far, each with the numbers that it makes.
        self._switch_sets = vec[i64]()
        self._switched_numbers = vec[Numbers]()
        self._vocabulary = rules.vocabulary

    def potency(self, keyword: Keyword, mode: float) -> float:
        """What proficiency and the ultimate's mode make of a buff's or a debuff's numbers."""
        if not keyword.takes_potency:
            return 1.0
        return mode * (self.hostile_scale if keyword.hostile else self.support_scale)

    def numbers_with(self, switches: i64) -> Numbers:
        """Its numbers when these links fire; the bits above the links' are its gates."""
        for place in range(len(self._switch_sets)):
            if self._switch_sets[place] == switches:
                return self._switched_numbers[place]
        return self._switch(switches)

    def _switch(self, switches: i64) -> Numbers:
        values = self.numbers.values[:]
        fired = [link.combo for link in self.plan.links if switches & link.bit != 0]
        # Wildcards come on top of the other combos, so each group finds its own largest.
        for wildcard in (False, True):
            group = [combo for combo in fired if combo.wildcard == wildcard]
            for slot, value in _largest(group, self.combo_bonus).items():
                combine(values, self._vocabulary.quantities[slot], value)
        open_gates = switches >> len(self.plan.links)
        for gate in self.plan.gates:
            if open_gates & 1 != 0:
                combine(values, gate.quantity, gate.value)
            open_gates >>= 1
        numbers = Numbers(values, self._vocabulary)
        self._switch_sets = append(self._switch_sets, switches)
        self._switched_numbers = append(self._switched_numbers, numbers)
        return numbers


def _numbers(
    rules: Rules, plan: Plan, transcends: bool, deck: Numbers, sources: list[Source]
) -> Numbers:
    """Most skills change no number, and share their deck's."""
    if len(plan.overrides) == 0 and len(plan.changes) == 0 and not transcends:
        return deck
    values = deck.values[:]
    for override in plan.overrides:
        slot = override.quantity.slot
        values[slot] = override.value
        for source in sources:
            for modifier in source.modifiers:
                if modifier.quantity.slot == slot and len(modifier.conditions) == 0:
                    combine(values, modifier.quantity, modifier.value)
    combine_unconditional(values, plan.changes)
    if transcends:
        for name in plan.skill.keywords:
            if name in rules.transcendences:
                combine_unconditional(values, rules.transcendences[name].modifiers)
    return Numbers(values, rules.vocabulary)


def _largest(combos: list[Combo], proficiency_bonus: float) -> dict[int, float]:
    largest: dict[int, float] = {}
    for combo in combos:
        for modifier in combo.modifiers:
            value = modifier.value
            quantity = modifier.quantity
            if quantity.unit in (PERCENT, FACTOR) and not quantity.name.endswith(".duration"):
                value += proficiency_bonus if value > 0.0 else -proficiency_bonus
            if abs(value) > abs(largest.get(quantity.slot, 0.0)):
                largest[quantity.slot] = value
    return largest
