"""The numbers of rows and states, measured by the engine on a fighter that stands in no battle."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from chronodeck.battle.compile import deck
from chronodeck.battle.compile.card import Card
from chronodeck.battle.compile.loadout import LoadoutCache, resolve
from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.model import quantities, triggers
from chronodeck.battle.model.conditions import Operand
from chronodeck.battle.model.entities import Body, Slot
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.modifiers import Source
from chronodeck.battle.model.quantities import Quantity, factor
from chronodeck.battle.model.rules import Catalogue
from chronodeck.battle.model.triggers import Action, Trigger
from chronodeck.battle.rng import Rng
from chronodeck.battle.rounding import half_up
from chronodeck.battle.runtime.fighter import HERO, Fighter
from chronodeck.battle.runtime.state import State
from chronodeck.battle.runtime.triggers import verbs
from chronodeck.battle.runtime.triggers.firing_row import Firing


class Gauge:
    def __init__(self, catalogue: Catalogue, slots: Sequence[Slot] = ()) -> None:
        self._catalogue = catalogue
        self.slots = slots

    @cached_property
    def _fighter(self) -> Fighter:
        loadout = LoadoutCache(self._catalogue, ()).hero(Body(1, 1, 0, 1, 0), (), ())
        return Fighter(loadout, HERO, Rng(0), self._catalogue.rules.vocabulary.fighter_slots)

    @cached_property
    def sources(self) -> list[Source]:
        return deck.hero_sources(self._catalogue.rules, list(self.slots)) if self.slots else []

    @cached_property
    def numbers(self) -> Numbers:
        """The deck's, with nothing from a skill."""
        rules = self._catalogue.rules
        return Numbers(resolve(rules, self.sources), rules.vocabulary)

    def state(self, keyword: Keyword, numbers: Numbers, potency: float = 1.0) -> State:
        """One stack of it."""
        state = State(keyword, self._fighter, self._fighter, numbers, 0.0)
        state.scale *= potency
        return state

    def firing(
        self, trigger: Trigger, state: State | None = None, card: Card | None = None
    ) -> Firing:
        """Of a state's row, a card's, or with neither a theme's."""
        fighter = self._fighter
        return Firing(trigger, fighter, fighter, state, card or fighter.loadout.plain, None)


def chance_of(keyword: Keyword, chance: float, numbers: Numbers) -> float:
    """That a skill lands it, from the skill's own chance, on a target with no state."""
    chance += numbers.values[keyword.chance]
    chance += numbers.values[quantities.DEBUFF_CHANCE] * keyword.is_debuff
    return max(0.0, chance * factor(numbers.values[keyword.chance_factor]))


def strength_of(state: State, quantity: Quantity) -> float:
    """One of a state's own numbers. Nothing strengthens a factor as it stands."""
    if quantity.unit not in (quantities.PERCENT, quantities.COUNT):
        return state.value(quantity.slot)
    size = state.value(quantity.slot) * state.scale_of(Operand(scaling=quantity.scaling))
    return size if quantity.unit == quantities.PERCENT else float(half_up(size))


def size_of(firing: Firing, action: Action, size: Operand) -> float:
    """An action's number for one of what it counts, with all that strengthens it."""
    return verbs.measure(firing, replace(action, per=triggers.ONCE), size, firing.holder)
