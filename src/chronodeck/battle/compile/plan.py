"""What a skill does, in the order of doing it. It is the same in every deck."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from chronodeck.battle.model import effects, entities, keywords
from chronodeck.battle.model.effects import Apply, Effect, Hit, Payoff, Shift, leaf_effects
from chronodeck.battle.model.entities import Skill
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.modifiers import Modifier, conditional_extras
from chronodeck.battle.model.rules import Combo, Rules
from chronodeck.battle.rounding import EPSILON
from chronodeck.errors import N_, InputError

_MOST_SWITCHES: Final = 62  # a skill's links and gates are bits of one integer


class Link:
    """A combo that one skill can complete."""

    def __init__(self, rules: Rules, combo: Combo, place: i64) -> None:
        self.combo: Final = combo
        self.opener: Final = rules.vocabulary.keyword_by_name[combo.opener]
        self.follower: Final = rules.vocabulary.keyword_by_name[combo.follower]
        inherits = self.follower.inherits
        self.hands_down_stacks = any(m.quantity.slot == inherits for m in combo.modifiers)
        one: i64 = 1
        self.bit = one << place


class Plan:
    def __init__(self, rules: Rules, skill: Skill) -> None:
        self.skill: Final = skill
        self.grade = rules.grades[skill.grade].multiplier if skill.graded else 1.0
        names = rules.vocabulary.element_names
        self.elements: Final = tuple(
            [at for at, name in enumerate(names) if name in skill.keywords]
        )
        # The hit of a skill that has none, when a combo multiplies it: 100% at any grade.
        self.stand_in: Final = Hit(1.0 / max(self.grade, EPSILON), 1, self.elements[:1])

        own = [effect for effect in skill.effects if isinstance(effect, Effect)]
        self.costs: Final = _of_stage(own, effects.COST)
        self.hits: Final = vec[Hit]([effect for effect in own if isinstance(effect, Hit)])
        # Payoffs read their states before a keyword uses them up.
        spending: list[Effect] = [e for e in own if isinstance(e, Payoff)]
        spending += [e for e in own if isinstance(e, Apply) and e.stage() == effects.SPENDING]
        self.spending: Final = vec[Effect](spending)
        self.foe_effects: Final = _of_stage(own, effects.FOE)
        self.own_effects: Final = _of_stage(own, effects.OWN)
        self.is_hostile = len(self.own_effects) + len(self.costs) < len(own)
        self.only_hits = len(self.hits) == len(own)
        applied = [e.keyword for e in own if isinstance(e, Apply) and not e.inert]
        self.preparers: Final = vec[Keyword](
            [k for k in applied if k.hooks & keywords.PREPARES != 0]
        )

        # Which of proficiency's secondary bonuses it takes.
        leaves = leaf_effects(skill)
        self.has_chance = any(isinstance(e, Apply) and e.own_chance() < 1.0 for e in leaves)
        self.has_duration = any(
            isinstance(e, Shift) or (isinstance(e, Apply) and e.keyword.lasting) for e in leaves
        )

        # A passive's modifiers are its deck's. Another skill's replace the defaults, or add.
        mine = () if skill.type == entities.PASSIVE else skill.modifiers
        plain = [m for m in mine if len(m.conditions) == 0]
        self.overrides: Final = (*skill.overrides, *[m for m in plain if m.quantity.replaces])
        self.changes: Final = tuple([m for m in plain if not m.quantity.replaces])
        self.gates: Final = vec[Modifier](conditional_extras(mine))

        places = sorted([at for name in skill.keywords for at in rules.combos_into.get(name, [])])
        if len(places) + len(self.gates) > _MOST_SWITCHES:
            raise InputError(
                N_("Skill {id} has {count} combos and conditions; the limit is {limit}."),
                id=skill.id,
                count=len(places) + len(self.gates),
                limit=_MOST_SWITCHES,
            )
        self.links: Final = vec[Link](
            [Link(rules, rules.combos[at], n) for n, at in enumerate(places)]
        )
        self.opener_bits: i64 = 0
        for link in self.links:
            self.opener_bits |= link.opener.bit


def _of_stage(own: list[Effect], stage: i64) -> vec[Effect]:
    return vec[Effect]([effect for effect in own if effect.stage() == stage])
