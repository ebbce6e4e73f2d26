"""A fighter's loadout: everything about it that a battle does not change."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from chronodeck.battle.compile import deck
from chronodeck.battle.compile.card import Card
from chronodeck.battle.compile.native_slots import NativeSlots
from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.compile.plan import Plan
from chronodeck.battle.model import conditions, entities, keywords, quantities
from chronodeck.battle.model.effects import Hit
from chronodeck.battle.model.entities import Body, Monster, Name, Phase, Skill, Slot
from chronodeck.battle.model.modifiers import (
    Modifier,
    Source,
    combine_unconditional,
    conditional_extras,
)
from chronodeck.battle.model.rules import Catalogue, Rules
from chronodeck.battle.model.triggers import Trigger

SHADOW_ID: Final = -1


def resolve(rules: Rules, sources: list[Source]) -> vec[float]:
    """The flat array of every quantity: its default, and then each source's modifiers."""
    values = rules.defaults[:]
    for source in sources:
        combine_unconditional(values, source.modifiers)
    return values


def _healing_beside_renewal(sources: list[Source]) -> float:
    """A source's own healing bonus does not multiply the renewal that it gives."""
    healing = 0.0
    for source in sources:
        plain = {m.quantity.slot: m.value for m in source.modifiers if len(m.conditions) == 0}
        if quantities.RENEWAL in plain:
            healing += plain.get(quantities.HEALING, 0.0)
    return healing


class Stage:
    """A boss's phase, ready to enter."""

    def __init__(self, phase: Phase, card: Card | None, slots: vec[i64]) -> None:
        self.threshold = phase.threshold
        self.card = card
        self.slots = slots
        self.changes_bag = len(phase.bag) > 0


class HeldRow:
    """A trigger row that holds all battle long: a theme's, or one copy of a passive's."""

    def __init__(self, trigger: Trigger, card: Card, copy: i64) -> None:
        self.trigger: Final = trigger
        self.event = trigger.event
        self.card: Final = card
        self.copy = copy


class Planner:
    """Keeps each skill's plan, for all the loadouts of one catalogue."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self._plans: dict[int, Plan] = {}

    def plan(self, skill: Skill) -> Plan:
        plan = self._plans.get(skill.id)
        if plan is None or plan.skill is not skill:
            plan = self._plans[skill.id] = Plan(self.catalogue.rules, skill)
        return plan


class Loadout:
    def __init__(
        self,
        planner: Planner,
        body: Body,
        deck_slots: list[Slot],
        sources: list[Source],
        strike: Plan,
    ) -> None:
        rules = planner.catalogue.rules
        self._planner = planner
        self.body: Final = body
        self.attack = body.attack
        self.defence = body.defence
        self.speed = body.speed
        self.evasion = body.evasion
        self.shapes_taken: i64 = 0  # numbers the sets of shifts that its fighters have had
        self.deck: Final = deck_slots
        self.sources: Final = sources
        self.numbers: Final = Numbers(resolve(rules, sources), rules.vocabulary)
        self.renewal: Final = self.numbers.values[quantities.RENEWAL]
        self.healing_beside_renewal: Final = (
            _healing_beside_renewal(sources) if self.renewal else 0.0
        )
        self.gates: Final = vec[Modifier](
            [m for s in sources for m in conditional_extras(s.modifiers)]
        )
        self.hooks: i64 = keywords.WATCHES if _read_states(self.gates) else 0
        self.plain: Final = Card(rules, strike, rules.proficiency[0], self.numbers, sources)
        self.cards = vec[Card]([self.plain])
        self.rows = vec[HeldRow]()
        self._cast_cards: dict[int, Card] = {}

        self.monster: Monster | None = None
        self.monster_id: i64 = 0
        self.elements: Final[list[i64]] = []
        self.affinity: Final = vec[float]([1.0] * len(rules.vocabulary.elements))
        self.boss = False
        self.undead = False
        self.dummy = False
        self.share_hp: i64 = 0
        self.stages = vec[Stage]()
        self.slots = vec[i64]()

        for trigger in planner.catalogue.triggers:
            self._hold(HeldRow(trigger, self.plain, 0))
        self.slots = self.bag_of(deck_slots)

    def bag_of(self, slots: list[Slot]) -> vec[i64]:
        """Each slot's place in `cards`; the plain strike is card 0."""
        return vec[i64]([0 if s.skill is None else self.place_of(s.skill, s.level) for s in slots])

    def copies_of(self, card: Card) -> i64:
        return max(1, len([slot for slot in self.deck if slot.skill is card.skill]))

    def place_of(self, skill: Skill, level: i64) -> i64:
        skill_id: i64 = skill.id
        for place in range(len(self.cards)):
            if self.cards[place].id == skill_id:
                return place
        card = self._card(skill, level)
        self.cards = append(self.cards, card)
        if card.is_passive:
            for trigger in skill.triggers:
                for copy in range(1 if trigger.fires_passive() else self.copies_of(card)):
                    self._hold(HeldRow(trigger, card, copy))
        return len(self.cards) - 1

    def card_to_cast(self, skill_id: i64) -> Card:
        """For a row's `cast`: the fighter's own card of that skill, or else an unpractised one."""
        for card in self.cards:
            if card.id == skill_id:
                return card
        if skill_id not in self._cast_cards:
            self._cast_cards[skill_id] = self._card(self._planner.catalogue.skills[skill_id], 1)
        return self._cast_cards[skill_id]

    def _card(self, skill: Skill, level: i64) -> Card:
        rules = self._planner.catalogue.rules
        plan = self._planner.plan(skill)
        return Card(rules, plan, rules.proficiency[level - 1], self.numbers, self.sources)

    def _hold(self, row: HeldRow) -> None:
        self.rows = append(self.rows, row)
        self.hooks |= row.trigger.event


def _read_states(gates: vec[Modifier]) -> bool:
    return any(each.kind == conditions.HAS for gate in gates for each in gate.conditions)


def _plain_strike(rules: Rules, ratio: float) -> Plan:
    name, hits = Name("", ""), (Hit(ratio),)
    return Plan(
        rules, Skill(entities.BASIC_ATTACK, name, entities.ATTACK, "", (), hits, graded=False)
    )


class LoadoutCache:
    """Builds loadouts and keeps them, so that the engines of one thread can share the work."""

    def __init__(self, catalogue: Catalogue, monster_modifiers: tuple[Modifier, ...]) -> None:
        self.catalogue = catalogue
        rules = catalogue.rules
        self.natives = NativeSlots(rules.vocabulary)
        self._planner = Planner(catalogue)
        self._hero_strike = _plain_strike(rules, rules.settings.plain_strike)
        self._monster_strike = _plain_strike(rules, rules.settings.monster_strike)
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
            loadout = Loadout(self._planner, body, list(slots), sources, self._hero_strike)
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
        loadout = Loadout(self._planner, monster.body, slots, sources, self._monster_strike)
        loadout.monster = monster
        loadout.monster_id = monster.id
        loadout.boss = monster.boss
        loadout.undead = monster.undead
        loadout.dummy = monster.dummy
        loadout.share_hp = monster.share_hp
        for own in monster.elements:
            loadout.elements.append(own)
        for element in range(len(loadout.affinity)):
            loadout.affinity[element] = rules.affinity(element, monster.elements)
        for phase in sorted(monster.phases, key=lambda each: -each.threshold):
            skill = self.catalogue.skills.get(phase.skill)
            place = -1 if skill is None else loadout.place_of(skill, 1)
            card = None if skill is None else loadout.cards[place]
            stage = Stage(phase, card, loadout.bag_of(self._slots(phase.bag)))
            loadout.stages = append(loadout.stages, stage)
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
    once = conditions.when(conditions.ONCE_HP_AT_MOST, phase.threshold)
    return tuple([Modifier(m.quantity, m.value, once) for m in phase.modifiers])
