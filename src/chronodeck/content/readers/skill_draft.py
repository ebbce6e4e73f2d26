"""A skill under construction: what both table formats fill in."""

import math
from dataclasses import dataclass, field

from chronodeck.battle.model import conditions, elements, entities, triggers
from chronodeck.battle.model.conditions import Condition
from chronodeck.battle.model.effects import Apply, Effect, ForAllies, Hit, Payoff, Shift
from chronodeck.battle.model.entities import Name, Skill
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.modifiers import Modifier
from chronodeck.battle.model.quantities import NOTHING
from chronodeck.battle.model.rules import Rules
from chronodeck.battle.model.triggers import Trigger
from chronodeck.errors import Message
from chronodeck.tables.findings import Place

MOST_EFFECTS = 32
# A payoff replaces the default effect of these keywords.
_FINISHERS = ("combust", "overload", "shatter")


@dataclass
class SkillDraft:
    rules: Rules
    place: Place
    id: int
    name: Name
    type: str
    grade: str
    element: str
    keywords: list[str]
    graded: bool = True
    effects: list[Effect] = field(default_factory=list)
    modifiers: list[Modifier] = field(default_factory=list)
    overrides: list[Modifier] = field(default_factory=list)
    described: set[str] = field(default_factory=set)  # keywords that need no default effect
    aim: int = entities.ONE_FOE
    cooldown: int = -1
    charge: int = 0
    interruptible: bool = False
    hp_gate: float = 1.0
    once: bool = False
    event: int = 0  # at which a passive's effects fire, once
    event_hp: float = 0.0
    _shifts: int = 0

    def keyword(self, name: str) -> Keyword:
        return self.rules.vocabulary.keyword_by_name[name]

    def states(self) -> list[str]:
        """Those of its keywords that are no elements."""
        return [name for name in self.keywords if name in self.rules.vocabulary.keyword_by_name]

    def modifier(self, name: str, value: float, when: tuple[Condition, ...] = ()) -> Modifier:
        return Modifier(self.rules.vocabulary.quantity_by_name[name], value, when)

    def hit_elements(self) -> tuple[int, ...]:
        """The skill's element, else its first element keyword, else physical."""
        index = self.rules.vocabulary.element_names.index
        return (index(self._first_element() or "physical"),)

    def _first_element(self) -> str:
        known = self.rules.vocabulary.materials()
        return next((name for name in (self.element, *self.keywords) if name in known), "")

    def apply(
        self,
        name: str,
        chance: float | None = None,
        turns: int = 0,
        stacks: int = 0,
        value: float | None = None,
        permanent: bool = False,
    ) -> Apply:
        keyword = self.keyword(name)
        self.described.add(name)
        if value is not None:
            self._override(keyword, value)
        return Apply(keyword, -1.0 if chance is None else chance, turns, stacks, permanent)

    def _override(self, keyword: Keyword, value: float) -> None:
        if keyword.main == NOTHING:
            raise ValueError(
                Message("{name} has no number for a value to replace.", name=keyword.name)
            )
        default = next(
            (m.value for m in keyword.defaults if m.quantity.slot == keyword.main), value
        )
        main = self.rules.vocabulary.quantities[keyword.main]
        # A designer may write a cut of 10% as 10 or as -10.
        self.overrides.append(Modifier(main, math.copysign(value, default)))

    def shift(self, modifiers: tuple[Modifier, ...], hostile: bool, turns: int) -> Shift:
        self._shifts += 1
        carrier = self.keyword("cut" if hostile else "boost")
        return Shift(modifiers, carrier, turns, self.id * MOST_EFFECTS + self._shifts)

    def finisher(self) -> Keyword | None:
        return next((self.keyword(name) for name in self.keywords if name in _FINISHERS), None)

    def build(self) -> Skill:
        if len(self.effects) > MOST_EFFECTS:
            raise ValueError(
                Message("A skill can have {limit} effects at most.", limit=MOST_EFFECTS)
            )
        effects = [*self.effects, *self._default_effects()]
        keywords = [] if self.element == "none" else [self.element]
        keywords += self.keywords
        element = self._first_element()
        if not element and self._is_physical(effects):
            element = "physical"
            keywords.insert(0, element)
        return Skill(
            id=self.id,
            name=self.name,
            type=self.type,
            grade=self.grade,
            keywords=tuple(dict.fromkeys(keywords)),
            effects=tuple(effects),
            modifiers=tuple(self.modifiers),
            overrides=tuple(self.overrides),
            aim=self.aim,
            graded=self.graded,
            cooldown=self.cooldown,
            charge=self.charge,
            interruptible=self.interruptible,
            hp_gate=self.hp_gate,
            once=self.once,
            triggers=self._triggers(),
            element=element,
        )

    def _triggers(self) -> tuple[Trigger, ...]:
        is_low = self.event == triggers.LOW_HP
        when = conditions.when(conditions.HP_AT_MOST, self.event_hp) if is_low else ()
        return (triggers.passive_trigger(self.id, self.event, when),) if self.event else ()

    def _default_effects(self) -> list[Effect]:
        if self.type == entities.PASSIVE and not self.event:
            return []
        payoffs = [effect for effect in self.effects if isinstance(effect, Payoff)]
        # A skill that applied the state that it cashes in would refuel itself.
        skipped = self.described | {each.keyword.name for each in payoffs if each.keyword}
        return [
            Apply(self.keyword(name), inert=bool(payoffs) and name in _FINISHERS)
            for name in dict.fromkeys(self.states())
            if name not in skipped
        ]

    def _is_physical(self, effects: list[Effect]) -> bool:
        hits = [effect for effect in effects if isinstance(effect, Hit)]
        if not hits:
            return self.type == entities.ATTACK
        return any(hit.elements == (elements.PHYSICAL,) for hit in hits)


def for_allies(effect: Effect, allies: bool) -> Effect:
    return ForAllies(effect) if allies else effect
