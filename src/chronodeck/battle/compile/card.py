"""A skill as one fighter holds it, with every number settled before the battle."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.model import elements, entities
from chronodeck.battle.model.entities import Name, Skill
from chronodeck.battle.model.modifiers import combine_unconditional
from chronodeck.battle.model.rules import Proficiency, Rules
from chronodeck.battle.rounding import EPSILON
from chronodeck.battle.runtime import effects
from chronodeck.battle.runtime.combos import Link
from chronodeck.battle.runtime.effects import Apply, Effect, ForAllies, Hit, Payoff, Shift
from chronodeck.battle.runtime.keyword import Keyword
from chronodeck.errors import InputError

_MOST_LINKS: Final = 62  # they are bits of one integer


def plain_strike(ratio: float) -> Skill:
    return Skill(
        entities.BASIC_ATTACK, Name("", ""), entities.ATTACK, "", (), (Hit(ratio),), graded=False
    )


def leaf_effects(skill: Skill) -> list[Effect]:
    """A skill's effects, with those that others wrap."""
    found: list[Effect] = []
    for effect in skill.effects:
        if isinstance(effect, ForAllies):
            found.append(effect.effect)
        elif isinstance(effect, Effect):
            found.append(effect)
        if isinstance(effect, Payoff):
            found.extend(effect.then)
    return found


class Card:
    def __init__(
        self, rules: Rules, skill: Skill, proficiency: Proficiency, numbers: vec[float]
    ) -> None:
        self.skill = skill
        self.id: i64 = skill.id
        self.is_plain = skill.id == entities.BASIC_ATTACK
        self.is_passive = skill.type == entities.PASSIVE
        self.is_ultimate = skill.type == entities.ULTIMATE
        self.aim = skill.aim
        self.grade = rules.grades[skill.grade].multiplier if skill.graded else 1.0
        default_cooldown = rules.settings.ultimate_cooldown if self.is_ultimate else 0
        self.cooldown = skill.cooldown if skill.cooldown >= 0 else default_cooldown
        # Anything that can keep it from firing the moment it is drawn.
        self.is_restricted = (
            self.is_ultimate or self.cooldown > 0 or skill.once or skill.hp_gate < 1.0
        )

        self.is_simple = not (self.is_restricted or self.is_passive or skill.charge > 0)

        self.chance_bonus = 0.0
        self.turn_bonus: i64 = 0
        self.proficiency = 1.0 + proficiency.main
        self.combo_bonus = proficiency.combo

        if proficiency.transcends and not self.is_passive:
            for name in skill.keywords:
                if name in rules.transcendences:
                    combine_unconditional(numbers, rules.transcendences[name].modifiers)
        self.numbers = Numbers(numbers)
        # The sets of links that have fired so far, each with the numbers that it makes.
        self.link_sets = vec[i64]()
        self.linked_numbers = vec[Numbers]()

        own = [effect for effect in skill.effects if isinstance(effect, Effect)]
        self.hits = vec[Hit]([effect for effect in own if isinstance(effect, Hit)])
        # Payoffs read their states before a keyword uses them up.
        spending: list[Effect] = [e for e in own if isinstance(e, Payoff)]
        spending += [e for e in own if isinstance(e, Apply) and e.stage() == effects.SPENDING]
        self.spending = vec[Effect](spending)
        self.foe_effects = vec[Effect]([effect for effect in own if effect.stage() == effects.FOE])
        self.own_effects = vec[Effect]([effect for effect in own if effect.stage() == effects.OWN])
        self.costs = vec[Effect]([effect for effect in own if effect.stage() == effects.COST])
        self.is_hostile = len(self.own_effects) + len(self.costs) < len(own)
        self.only_hits = len(self.hits) == len(own)
        self.is_attack = len(self.hits) > 0 and not self.is_plain
        self.preparers = vec[Keyword](
            [effect.keyword for effect in own if isinstance(effect, Apply) and not effect.inert]
        )
        self.links = vec[Link](_links(rules, skill))
        self.opener_bits: i64 = 0
        for link in self.links:
            self.opener_bits |= link.opener.bit
        # The hit of a skill that has none, when a combo multiplies it: 100% at any grade.
        self.stand_in = Hit(1.0 / max(self.grade, EPSILON), 1, skill_elements(skill)[:1])

        # Last, since mypyc checks every read of an attribute that is set after a method's call.
        if not self.is_passive:
            self._take_secondary_bonus(rules, proficiency)
        self.hostile_scale = self._scale_if((entities.DEBUFF, entities.ULTIMATE, entities.PASSIVE))
        self.support_scale = self._scale_if(
            (entities.HEAL, entities.BUFF, entities.ULTIMATE, entities.PASSIVE)
        )

    def _scale_if(self, types: tuple[str, ...]) -> float:
        return self.proficiency if self.skill.type in types else 1.0

    def _take_secondary_bonus(self, rules: Rules, proficiency: Proficiency) -> None:
        has_chance = False
        has_duration = False
        for effect in leaf_effects(self.skill):
            if isinstance(effect, Apply):
                has_chance = has_chance or effect.own_chance(rules) < 1.0
                has_duration = has_duration or effect.keyword.lasting
            has_duration = has_duration or isinstance(effect, Shift)
        if has_chance:
            self.chance_bonus = proficiency.chance
        elif has_duration:
            self.turn_bonus = proficiency.turns
        else:
            self.proficiency += proficiency.bare


def skill_elements(skill: Skill) -> tuple[int, ...]:
    return tuple([index for index, name in enumerate(elements.NAMES) if name in skill.keywords])


def _links(rules: Rules, skill: Skill) -> list[Link]:
    combos = [combo for combo in rules.combos if combo.follower in skill.keywords]
    if len(combos) > _MOST_LINKS:
        raise InputError(
            "Skill {id} can complete {count} combos; the limit is {limit}.",
            id=skill.id,
            count=len(combos),
            limit=_MOST_LINKS,
        )
    return [Link(combo, place) for place, combo in enumerate(combos)]
