"""What a whole pack applies, sets and reads, for telling which of its mechanics are idle."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from chronodeck.battle.model import conditions, triggers
from chronodeck.battle.model.conditions import Condition, Operand
from chronodeck.battle.model.effects import Apply, Shift, leaf_effects
from chronodeck.battle.model.entities import DECK_SIZE, PASSIVE, Skill
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.modifiers import Modifier
from chronodeck.battle.model.triggers import KEYWORD, SKILL
from chronodeck.content.mechanics.trigger_table import TriggerEntry
from chronodeck.progression.world import World


class Usage:
    """It errs towards use: what any deck or monster could bring about counts."""

    def __init__(self, world: World, rows: Sequence[TriggerEntry]) -> None:
        self.world = world
        self.rows = rows
        self.rules = world.catalogue.rules
        self.keywords = self.rules.vocabulary.keywords
        self.actions = [action for row in rows for action in row.trigger.actions]
        self.effects = [e for skill in world.catalogue.skills.values() for e in leaf_effects(skill)]
        self._modifiers = list(self._every_modifier())
        self._gains: defaultdict[int, float] = defaultdict(float)  # by slot
        for modifier in self._modifiers:
            self._gains[modifier.quantity.slot] += max(0.0, modifier.value)
        self.applied = self._applied()
        self._timed = {e.keyword.index for e in self.effects if isinstance(e, Apply) and e.turns}
        self._timed |= {action.subject for action in self.actions if action.turns}

    def keyword_of(self, row: TriggerEntry) -> Keyword | None:
        is_owned = row.trigger.owner_kind == KEYWORD
        return self.rules.vocabulary.keyword_by_name[row.owner] if is_owned else None

    def active_skill_of(self, row: TriggerEntry) -> Skill | None:
        """Its owner, if that is a skill whose rows hold only while it fires."""
        skills = self.world.catalogue.skills
        skill = skills.get(int(row.owner)) if row.trigger.owner_kind == SKILL else None
        return skill if skill and skill.type != PASSIVE else None

    def is_set(self, slot: int) -> bool:
        return slot in self._gains

    def most_stacks(self, keyword: Keyword) -> int:
        return max(1, keyword.base_cap + int(self._gains.get(keyword.cap, 0)))

    def can_stand(self, keyword: Keyword) -> bool:
        """False for an instant keyword that never leaves a trace."""
        is_timed = keyword.base_turns > 0 or keyword.index in self._timed
        return keyword.lasting or is_timed or any(map(self.is_set, (keyword.turns, keyword.lasts)))

    def conditions(self) -> Iterator[Condition]:
        yield from (each for row in self.rows for each in row.trigger.conditions)
        yield from (each for modifier in self._modifiers for each in modifier.conditions)
        yield from (each for k in self.keywords for i in k.influences for each in i.conditions)

    def read_slots(self) -> set[int]:
        operands: list[Operand | None] = [each.operand for each in self.conditions()]
        operands += [each for a in self.actions for each in (a.size, a.times, a.turns)]
        operands += [each.operand for keyword in self.keywords for each in keyword.influences]
        operands += [keyword.hold for keyword in self.keywords]
        return {operand.slot for operand in operands if operand}

    def tested_states(self) -> set[int]:
        holdings = (conditions.HAS, conditions.TARGET_HAS)
        return {each.subject for each in self.conditions() if each.kind in holdings}

    def _every_modifier(self) -> Iterator[Modifier]:
        rules, catalogue = self.rules, self.world.catalogue
        yield from rules.settings.base_modifiers
        for skill in catalogue.skills.values():
            yield from skill.modifiers * (DECK_SIZE if skill.type == PASSIVE else 1)
            yield from skill.overrides
        yield from (m for each in self.keywords for m in each.defaults)
        yield from (m for each in self.effects if isinstance(each, Shift) for m in each.modifiers)
        yield from (m for each in rules.combos for m in each.modifiers)
        yield from (m for each in rules.tiers for m in each.modifiers)
        yield from (m for each in rules.synergies for m in each.modifiers)
        yield from (m for each in rules.transcendences.values() for m in each.modifiers)
        yield from (m for each in self.world.themes.values() for m in each.modifiers)
        phases = (phase for monster in catalogue.monsters.values() for phase in monster.phases)
        yield from (m for each in phases for m in each.modifiers)

    def _applied(self) -> set[int]:
        """A keyword's rows count only once something else applies that keyword."""
        waiting = [e.keyword.index for e in self.effects if isinstance(e, Apply | Shift)]
        waiting += [keyword.index for keyword in self.keywords if self.is_set(keyword.on_hit)]
        vocabulary = self.rules.vocabulary
        if self.is_set(vocabulary.quantity_by_name["shield.overheal"].slot):
            waiting.append(vocabulary.keyword_by_name["shield"].index)
        brought: defaultdict[int, list[int]] = defaultdict(list)
        for row in self.rows:
            owner = self.keyword_of(row)
            landed = [a for a in row.trigger.actions if a.verb in (triggers.APPLY, triggers.ACT)]
            (brought[owner.index] if owner else waiting).extend(a.subject for a in landed)
        applied = set()
        while waiting:
            applied.add(index := waiting.pop())
            waiting += brought.pop(index, [])
        return applied
