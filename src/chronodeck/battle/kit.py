"""A fighter's kit: everything about it that a battle does not change."""

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from chronodeck.battle import deck, elements, model
from chronodeck.battle.card import Card, leaf_effects, plain_strike
from chronodeck.battle.effects import Rewind
from chronodeck.battle.keyword import KEYWORDS, Keyword
from chronodeck.battle.model import Body, Monster, Name, Phase, Skill, Slot
from chronodeck.battle.modifiers import (
    ONCE_HP_AT_MOST,
    Modifier,
    Source,
    combine_unconditional,
    conditional_extras,
    zeros,
)
from chronodeck.battle.numbers import Numbers
from chronodeck.battle.quantities import QUANTITIES
from chronodeck.battle.rules import Catalogue, Rules

SHADOW_ID: Final = -1


def resolve(rules: Rules, sources: list[Source], overrides: tuple[Modifier, ...]) -> vec[float]:
    """The flat array: defaults, then a skill's own numbers in their place, then every source."""
    values = zeros(len(QUANTITIES))
    combine_unconditional(values, rules.settings.base_modifiers)
    for rule in rules.keywords:
        combine_unconditional(values, rule.modifiers)
    for override in overrides:
        values[override.slot] = override.value
    for source in sources:
        combine_unconditional(values, source.modifiers)
    return values


class Stage:
    """A boss's phase, ready to enter."""

    def __init__(self, phase: Phase, card: Card | None, slots: vec[i64]) -> None:
        self.threshold = phase.threshold
        self.card = card
        self.slots = slots
        self.changes_bag = len(phase.bag) > 0


class Kit:
    def __init__(
        self, rules: Rules, body: Body, deck_slots: list[Slot], sources: list[Source], strike: float
    ) -> None:
        self._rules = rules
        self.body = body
        self.deck = deck_slots
        self.sources = sources
        self.numbers = Numbers(resolve(rules, sources, ()))
        self.gates = vec[Modifier]([m for s in sources for m in conditional_extras(s.modifiers)])
        self.has_gates = len(self.gates) > 0
        self.overheal_keeper: Keyword | None = None
        for keyword in KEYWORDS:
            if keyword.wants_overheal(self.numbers):
                self.overheal_keeper = keyword

        self.cards: list[Card] = []
        self.triggers: list[Card] = []
        self.watches_hp = False
        self.remembers_hp = False
        self.plain = self.cards[self.place_of(plain_strike(strike), 1)]
        self.slots = self.bag_of(deck_slots)

        self.monster: Monster | None = None
        self.elements: list[i64] = []
        self.affinity = vec[float]([1.0] * len(elements.NAMES))
        self.boss = False
        self.undead = False
        self.dummy = False
        self.share_hp: i64 = 0
        self.stages: list[Stage] = []

    def bag_of(self, slots: list[Slot]) -> vec[i64]:
        """Each slot's place in `cards`; the plain strike is card 0."""
        return vec[i64]([0 if s.skill is None else self.place_of(s.skill, s.level) for s in slots])

    def copies_of(self, card: Card) -> i64:
        return max(1, len([slot for slot in self.deck if slot.skill is card.skill]))

    def place_of(self, skill: Skill, level: i64) -> i64:
        for place, known in enumerate(self.cards):
            if known.id == skill.id:
                return place
        sources = self.sources
        overrides = skill.overrides
        if skill.type != model.PASSIVE:
            overrides += tuple([m for m in skill.modifiers if QUANTITIES[m.slot].is_absolute])
            changes = tuple([m for m in skill.modifiers if not QUANTITIES[m.slot].is_absolute])
            sources = [*sources, Source("skill", str(skill.id), changes)]
        numbers = resolve(self._rules, sources, overrides)
        card = Card(self._rules, skill, self._rules.proficiency[level - 1], numbers)
        self.cards.append(card)
        if skill.trigger != model.NEVER:
            self.triggers.append(card)
            self.watches_hp = self.watches_hp or skill.trigger == model.AT_LOW_HP
        if any(isinstance(effect, Rewind) for effect in leaf_effects(skill)):
            self.remembers_hp = True
        return len(self.cards) - 1


class Armoury:
    """Builds kits, and keeps those of the monsters that may be summoned again."""

    def __init__(self, catalogue: Catalogue, monster_modifiers: tuple[Modifier, ...]) -> None:
        self.catalogue = catalogue
        self._monster_modifiers = monster_modifiers
        self._summoned: dict[int, Kit] = {}

    def hero(self, body: Body, slots: list[Slot], modifiers: tuple[Modifier, ...]) -> Kit:
        rules = self.catalogue.rules
        sources = [*deck.hero_sources(rules, slots), Source("setting", "hero", modifiers)]
        return Kit(rules, body, slots, sources, rules.settings.plain_strike)

    def monster(self, monster: Monster) -> Kit:
        rules = self.catalogue.rules
        slots = self._slots(monster.bag)
        sources = deck.passive_sources(rules, slots)
        sources.append(Source("setting", "monster", self._monster_modifiers))
        sources += [Source("phase", "", _latched(phase)) for phase in monster.phases]
        kit = Kit(rules, monster.body, slots, sources, rules.settings.monster_strike)
        kit.monster = monster
        kit.boss = monster.boss
        kit.undead = monster.undead
        kit.dummy = monster.dummy
        kit.share_hp = monster.share_hp
        for own in monster.elements:
            kit.elements.append(own)
            for element in range(len(elements.NAMES)):
                kit.affinity[element] *= rules.wheel.get((element, own), 1.0)
        for phase in sorted(monster.phases, key=lambda each: -each.threshold):
            skill = self.catalogue.skills.get(phase.skill)
            card = None if skill is None else kit.cards[kit.place_of(skill, 1)]
            kit.stages.append(Stage(phase, card, kit.bag_of(self._slots(phase.bag))))
            kit.watches_hp = True
        return kit

    def summoned(self, monster_id: int) -> Kit:
        if monster_id not in self._summoned:
            self._summoned[monster_id] = self.monster(self.catalogue.monsters[monster_id])
        return self._summoned[monster_id]

    def shadow_of(self, hero: Kit) -> Kit:
        if SHADOW_ID not in self._summoned:
            bag = tuple([skill.id for skill in deck.skills_of(hero.deck)])
            shadow = Monster(SHADOW_ID, Name("", ""), hero.body, bag)
            self._summoned[SHADOW_ID] = self.monster(shadow)
        return self._summoned[SHADOW_ID]

    def _slots(self, bag: tuple[int, ...]) -> list[Slot]:
        slots = [Slot(self.catalogue.skills.get(skill_id)) for skill_id in bag]
        return slots + [Slot(None)] * (model.DECK_SIZE - len(slots))


def _latched(phase: Phase) -> tuple[Modifier, ...]:
    return tuple(
        [Modifier(m.slot, m.value, ONCE_HP_AT_MOST, phase.threshold) for m in phase.modifiers]
    )
