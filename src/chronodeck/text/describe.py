"""Descriptions of skills, states, combos, tiers and themes, generated from their rows."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.model.entities import Skill, Slot
from chronodeck.battle.model.modifiers import Modifier
from chronodeck.battle.model.rules import Catalogue, Combo, Requirement, Synergy
from chronodeck.battle.runtime.state import State
from chronodeck.progression.world import Theme
from chronodeck.text.language import Language
from chronodeck.text.wording.cards import CardText
from chronodeck.text.wording.gauge import Gauge
from chronodeck.text.wording.modifiers import ModifierText
from chronodeck.text.wording.states import StateText
from chronodeck.text.wording.terms import Terms, percent, sentence

__all__ = ["Describer", "percent"]

_STATES_KEPT = 5000


@lru_cache(64)
def _digest(numbers: Numbers) -> int:
    return hash(bytes(memoryview(numbers.values)))


class Describer(Terms):
    def __init__(
        self,
        catalogue: Catalogue,
        language: Language,
        themes: Mapping[str, Theme] | None = None,
        slots: Sequence[Slot] = (),
    ) -> None:
        super().__init__(catalogue, language, themes)
        self._gauge = gauge = Gauge(catalogue, slots)
        self._states = StateText(self, gauge)
        self._modifiers = ModifierText(self, gauge, self._states)
        self._told_states: dict[tuple[object, ...], str] = {}
        self._cards = CardText(self, gauge, self._states, self._modifiers)

    def with_deck(self, slots: Sequence[Slot]) -> "Describer":
        """Its states' chances, turns, stacks and numbers are as this deck makes them."""
        return Describer(self.catalogue, self.language, self._themes, slots)

    def modifier(self, modifier: Modifier, scale: float = 1.0, whole: bool = False) -> str:
        """A `whole` count is all there is, and not an addition."""
        return self._modifiers.of(modifier, scale, whole)

    def modifiers(self, found: Iterable[Modifier], scale: float = 1.0) -> str:
        return sentence(self.modifier(modifier, scale) for modifier in found)

    def skill(self, skill: Skill, level: int = 1) -> str:
        """With its grade and proficiency in the numbers."""
        return self._cards.of(skill, level)

    def keyword(self, name: str) -> str:
        """What a keyword or state does where its skill has no numbers of its own."""
        keyword = self.rules.vocabulary.keyword_by_name[name]
        return sentence(self._states.whole(keyword, self._gauge.numbers))

    def state(self, state: State) -> str:
        """Of one that stands on a fighter, with the numbers that its applier gave it."""
        if state.modifiers:
            return self.modifiers(state.modifiers, state.scale)
        # A server shows the same few states thousands of times a second.
        told = self._told_states
        scales = state.scale, state.bearer.buff_scale
        key = (state.keyword.name, state.stacks, scales, _digest(state.numbers))
        if key not in told:
            if len(told) >= _STATES_KEPT:
                told = self._told_states = {}  # not cleared, since another thread may be reading it
            told[key] = sentence(self._states.standing(state))
        return told[key]

    def theme(self, theme: Theme) -> str:
        states = self._cards.glossary(theme.triggers, self._gauge.numbers)
        rows = self._cards.rows(theme.triggers)
        return sentence([*map(self.modifier, theme.modifiers), *rows, *states])

    def combo(self, combo: Combo) -> str:
        parts = [self.modifier(modifier) for modifier in combo.modifiers]
        if combo.min_stacks > 1:
            parts.insert(0, self.language("from {count} stacks", count=combo.min_stacks))
        return sentence(parts)

    def requirement(self, requirement: Requirement) -> str:
        return f"{'/'.join(map(self.term, requirement.subjects))} {requirement.count}+"

    def requirements(self, synergy: Synergy) -> str:
        return ", ".join(map(self.requirement, synergy.requires))
