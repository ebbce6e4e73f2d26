"""A skill under construction: what both table formats fill in."""

import math
from dataclasses import dataclass, field

from chronodeck.battle.model import elements, entities, vocabulary
from chronodeck.battle.model.entities import Name, Skill
from chronodeck.battle.model.modifiers import Modifier
from chronodeck.battle.model.rules import Rules
from chronodeck.battle.model.vocabulary import NOTHING, QUANTITIES
from chronodeck.battle.runtime.effects import Apply, Effect, ForAllies, Hit, Payoff, Shift
from chronodeck.battle.runtime.keyword import KEYWORD_BY_NAME, Keyword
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
    trigger: int = entities.NEVER
    trigger_hp: float = 0.0
    _shifts: int = 0

    def hit_elements(self) -> tuple[int, ...]:
        """The skill's element, else its first element keyword, else physical."""
        names = [self.element, *self.keywords, "physical"]
        return (next(elements.NAMES.index(n) for n in names if n in elements.NAMES[1:]),)

    def apply(
        self,
        name: str,
        chance: float | None = None,
        turns: int = 0,
        stacks: int = 0,
        value: float | None = None,
        permanent: bool = False,
    ) -> Apply:
        keyword = KEYWORD_BY_NAME[name]
        self.described.add(name)
        if value is not None:
            self._override(keyword, value)
        return Apply(keyword, -1.0 if chance is None else chance, turns, stacks, permanent)

    def _override(self, keyword: Keyword, value: float) -> None:
        if keyword.main == NOTHING:
            raise ValueError(
                Message("{name} has no number for a value to replace.", name=keyword.name)
            )
        defaults = self.rules.keywords[keyword.index].modifiers
        default = next((m.value for m in defaults if m.slot == keyword.main), value)
        # A designer may write a cut of 10% as 10 or as -10.
        self.overrides.append(Modifier(keyword.main, math.copysign(value, default)))

    def shift(self, modifiers: tuple[Modifier, ...], hostile: bool, turns: int) -> Shift:
        self._shifts += 1
        return Shift(modifiers, hostile, turns, self.id * MOST_EFFECTS + self._shifts)

    def finisher(self) -> Keyword | None:
        return next((KEYWORD_BY_NAME[name] for name in self.keywords if name in _FINISHERS), None)

    def build(self) -> Skill:
        if len(self.effects) > MOST_EFFECTS:
            raise ValueError(
                Message("A skill can have {limit} effects at most.", limit=MOST_EFFECTS)
            )
        effects = [*self.effects, *self._default_effects()]
        keywords = [] if self.element == "none" else [self.element]
        keywords += self.keywords
        if not set(keywords) & set(elements.NAMES) and self._is_physical(effects):
            keywords.insert(0, "physical")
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
            trigger=self.trigger,
            trigger_hp=self.trigger_hp,
        )

    def _default_effects(self) -> list[Effect]:
        if self.type == entities.PASSIVE and self.trigger == entities.NEVER:
            return []
        payoffs = [effect for effect in self.effects if isinstance(effect, Payoff)]
        # A skill that applied the state that it cashes in would refuel itself.
        skipped = self.described | {each.keyword.name for each in payoffs if each.keyword}
        return [
            Apply(KEYWORD_BY_NAME[name], inert=bool(payoffs) and name in _FINISHERS)
            for name in dict.fromkeys(self.keywords)
            if name in KEYWORD_BY_NAME and name not in skipped
        ]

    def _is_physical(self, effects: list[Effect]) -> bool:
        hits = [effect for effect in effects if isinstance(effect, Hit)]
        if not hits:
            return self.type == entities.ATTACK
        return any(hit.elements == (elements.PHYSICAL,) for hit in hits)


def main_is_count(name: str) -> bool:
    return QUANTITIES[KEYWORD_BY_NAME[name].main].unit == vocabulary.COUNT


def for_allies(effect: Effect, allies: bool) -> Effect:
    return ForAllies(effect) if allies else effect
