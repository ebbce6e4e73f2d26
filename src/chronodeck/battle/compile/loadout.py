"""A fighter's loadout: everything about it that a battle does not change."""

from __future__ import annotations

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from chronodeck.battle.compile import deck
from chronodeck.battle.compile.card import Card, leaf_effects, plain_strike
from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.model import elements, entities
from chronodeck.battle.model.entities import Body, Monster, Name, Phase, Skill, Slot
from chronodeck.battle.model.modifiers import (
    ONCE_HP_AT_MOST,
    Modifier,
    Source,
    combine_unconditional,
    conditional_extras,
    zeros,
)
from chronodeck.battle.model.rules import Catalogue, Rules
from chronodeck.battle.model.vocabulary import QUANTITIES
from chronodeck.battle.runtime.effects import Rewind
from chronodeck.battle.runtime.keyword import KEYWORDS, Keyword, keyword_hooks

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


class Loadout:
    def __init__(
        self, rules: Rules, body: Body, deck_slots: list[Slot], sources: list[Source], strike: float
    ) -> None:
        self._rules = rules
        self.body = body
        self.attack = body.attack
        self.defence = body.defence
        self.speed = body.speed
        self.evasion = body.evasion
        self.shapes_taken: i64 = 0  # numbers the sets of shifts that its fighters have had
        self.deck = deck_slots
        self.sources = sources
        self.numbers = Numbers(resolve(rules, sources, ()))
        self.gates = vec[Modifier]([m for s in sources for m in conditional_extras(s.modifiers)])
        self.has_gates = len(self.gates) > 0
        self.overheal_keeper: Keyword | None = None
        for keyword in KEYWORDS:
            if keyword.wants_overheal(self.numbers):
                self.overheal_keeper = keyword

        self.cards = vec[Card]()
        self.triggers = vec[Card]()
        self.watches_hp = False
        self.remembers_hp = False

        self.monster: Monster | None = None
        self.elements: list[i64] = []
        self.affinity = vec[float]([1.0] * len(elements.NAMES))
        self.boss = False
        self.undead = False
        self.dummy = False
        self.share_hp: i64 = 0
        self.stages: list[Stage] = []

        self.place_of(plain_strike(strike), 1)
        self.plain = self.cards[0]
        self.slots = self.bag_of(deck_slots)

    def bag_of(self, slots: list[Slot]) -> vec[i64]:
        """Each slot's place in `cards`; the plain strike is card 0."""
        return vec[i64]([0 if s.skill is None else self.place_of(s.skill, s.level) for s in slots])

    def copies_of(self, card: Card) -> i64:
        return max(1, len([slot for slot in self.deck if slot.skill is card.skill]))

    def place_of(self, skill: Skill, level: i64) -> i64:
        for place in range(len(self.cards)):
            if self.cards[place].id == skill.id:
                return place
        sources = self.sources
        overrides = skill.overrides
        if skill.type != entities.PASSIVE:
            overrides += tuple([m for m in skill.modifiers if QUANTITIES[m.slot].is_absolute])
            changes = tuple([m for m in skill.modifiers if not QUANTITIES[m.slot].is_absolute])
            sources = [*sources, Source("skill", str(skill.id), changes)]
        numbers = resolve(self._rules, sources, overrides)
        card = Card(self._rules, skill, self._rules.proficiency[level - 1], numbers)
        self.cards = append(self.cards, card)
        if skill.trigger != entities.NEVER:
            self.triggers = append(self.triggers, card)
            self.watches_hp = self.watches_hp or skill.trigger == entities.AT_LOW_HP
        if any(isinstance(effect, Rewind) for effect in leaf_effects(skill)):
            self.remembers_hp = True
        return len(self.cards) - 1


class LoadoutCache:
    """Builds loadouts and keeps them, so that the engines of one thread can share the work."""

    def __init__(self, catalogue: Catalogue, monster_modifiers: tuple[Modifier, ...]) -> None:
        self.catalogue = catalogue
        self.hooks = keyword_hooks()
        self._monster_modifiers = monster_modifiers
        self._monsters: dict[int, Loadout] = {}
        self._hero: Loadout | None = None
        self._hero_slots: tuple[Slot, ...] = ()
        self._shadowed: Loadout | None = None

    def hero(self, body: Body, slots: tuple[Slot, ...], modifiers: tuple[Modifier, ...]) -> Loadout:
        loadout = self._hero
        is_known = loadout is not None and loadout.body is body and self._hero_slots is slots
        if loadout is None or not is_known or loadout.sources[-1].modifiers != modifiers:
            rules = self.catalogue.rules
            sources = deck.hero_sources(rules, list(slots))
            sources.append(Source("setting", "hero", modifiers))
            loadout = Loadout(rules, body, list(slots), sources, rules.settings.plain_strike)
            self._hero = loadout
            self._hero_slots = slots
        return loadout

    def monster(self, monster: Monster) -> Loadout:
        loadout = self._monsters.get(monster.id)
        if loadout is None or loadout.monster is not monster:
            loadout = self._build(monster)
            self._monsters[monster.id] = loadout
        return loadout

    def _build(self, monster: Monster) -> Loadout:
        rules = self.catalogue.rules
        slots = self._slots(monster.bag)
        sources = deck.passive_sources(rules, slots)
        sources.append(Source("setting", "monster", self._monster_modifiers))
        sources += [Source("phase", "", _latched(phase)) for phase in monster.phases]
        loadout = Loadout(rules, monster.body, slots, sources, rules.settings.monster_strike)
        loadout.monster = monster
        loadout.boss = monster.boss
        loadout.undead = monster.undead
        loadout.dummy = monster.dummy
        loadout.share_hp = monster.share_hp
        for own in monster.elements:
            loadout.elements.append(own)
        for element in range(len(elements.NAMES)):
            loadout.affinity[element] = rules.affinity(element, monster.elements)
        for phase in sorted(monster.phases, key=lambda each: -each.threshold):
            skill = self.catalogue.skills.get(phase.skill)
            place = -1 if skill is None else loadout.place_of(skill, 1)
            card = None if skill is None else loadout.cards[place]
            loadout.stages.append(Stage(phase, card, loadout.bag_of(self._slots(phase.bag))))
            loadout.watches_hp = True
        return loadout

    def summoned(self, monster_id: int) -> Loadout:
        return self.monster(self.catalogue.monsters[monster_id])

    def shadow_of(self, hero: Loadout) -> Loadout:
        if self._shadowed is not hero:
            self._shadowed = hero
            bag = tuple([skill.id for skill in deck.skills_of(hero.deck)])
            return self.monster(Monster(SHADOW_ID, Name("", ""), hero.body, bag))
        return self._monsters[SHADOW_ID]

    def _slots(self, bag: tuple[int, ...]) -> list[Slot]:
        slots = [Slot(self.catalogue.skills.get(skill_id)) for skill_id in bag]
        return slots + [Slot(None)] * (entities.DECK_SIZE - len(slots))


def _latched(phase: Phase) -> tuple[Modifier, ...]:
    return tuple(
        [Modifier(m.slot, m.value, ONCE_HP_AT_MOST, phase.threshold) for m in phase.modifiers]
    )
