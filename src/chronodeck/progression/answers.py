"""Which cards answer a monster's mechanic."""

from collections.abc import Callable
from functools import cached_property, lru_cache

from chronodeck.battle.compile.deck import applied_states
from chronodeck.battle.model import entities, quantities, triggers
from chronodeck.battle.model.effects import (
    Apply,
    Heal,
    Hit,
    Payoff,
    Rewind,
    Shift,
    Strip,
    Wither,
    leaf_effects,
)
from chronodeck.battle.model.entities import Skill
from chronodeck.battle.model.keywords import BLOCKS_ATTACKS, SHIELD, Keyword
from chronodeck.battle.model.rules import Rules
from chronodeck.progression.world import Book, Mechanic, World

_OTHERS = (triggers.TARGET, triggers.FOES)
_SEVERAL = (triggers.FOES, triggers.NEIGHBOURS, triggers.TARGET_NEIGHBOURS)


class _Card:
    """What one skill brings about alone, by its effects, its rows and its keywords' rows."""

    def __init__(self, rules: Rules, skill: Skill) -> None:
        self.skill = skill
        self.effects = leaf_effects(skill)
        self._rules = rules

    @cached_property
    def states(self) -> list[Keyword]:
        by_name = self._rules.vocabulary.keyword_by_name
        return [by_name[name] for name in applied_states(self._rules, [self.skill])]

    @cached_property
    def names(self) -> set[str]:
        elements = self._rules.vocabulary.element_names
        hit = {elements[at] for e in self.effects if isinstance(e, Hit) for at in e.elements}
        return {*self.skill.keywords, *hit, *(state.name for state in self.states)}

    def does(self, verb: int, whom: tuple[int, ...]) -> bool:
        """A hostile keyword's rows are its bearer's, so their `self` is the card's target."""
        if any(a.verb == verb and a.who in whom for r in self.skill.triggers for a in r.actions):
            return True
        return any(
            action.verb == verb and _as_the_caster_sees(state, action.who) in whom
            for state in self.states
            for row in state.triggers
            for action in row.actions
            if action.size is None or self._is_set(state, action.size.slot)
        )

    def _is_set(self, state: Keyword, slot: int) -> bool:
        modifiers = (*state.defaults, *self.skill.modifiers, *self.skill.overrides)
        return slot == quantities.NOTHING or any(m.quantity.slot == slot for m in modifiers)

    def change(self, slot: int) -> float:
        """To a quantity of the caster or of the skill."""
        buffs = (e for e in self.effects if isinstance(e, Shift) and not e.keyword.hostile)
        modifiers = (*self.skill.modifiers, *(m for buff in buffs for m in buff.modifiers))
        return sum(m.value for m in modifiers if m.quantity.slot == slot)


def _as_the_caster_sees(state: Keyword, who: int) -> int:
    if not state.hostile:
        return who
    sides = {
        triggers.SELF: triggers.TARGET,
        triggers.APPLIER: triggers.SELF,
        triggers.SIDE: triggers.FOES,
        triggers.ALLIES: triggers.FOES,
        triggers.FOES: triggers.SELF,
    }
    return sides.get(who, who)


def _interrupts(card: _Card) -> bool:
    return any(state.disables for state in card.states)


def _dispels(card: _Card) -> bool:
    return card.does(triggers.REMOVE_BUFFS, _OTHERS) or any(
        isinstance(e, Wither) or (isinstance(e, Strip) and not e.debuffs and not e.on_self)
        for e in card.effects
    )


def _cleanses(card: _Card) -> bool:
    return card.does(triggers.REMOVE_DEBUFFS, (triggers.SELF,)) or any(
        isinstance(e, Strip) and e.debuffs and e.on_self for e in card.effects
    )


def _hits_an_area(card: _Card) -> bool:
    strikes = any(isinstance(e, Hit | Payoff) or _is_hostile(e) for e in card.effects)
    return (
        (strikes and card.skill.aim == entities.ALL_FOES)
        or card.change(quantities.ARC_TARGETS) > 0
        or card.does(triggers.DAMAGE, _SEVERAL)
    )


def _is_hostile(effect: object) -> bool:
    return isinstance(effect, Apply) and effect.keyword.hostile


def _hits_often(card: _Card) -> bool:
    return sum(e.count for e in card.effects if isinstance(e, Hit)) > 1


def _heals(card: _Card) -> bool:
    steady = (quantities.REGENERATION, quantities.RECOVERY, quantities.DRAIN)
    return (
        any(isinstance(e, Heal | Rewind) for e in card.effects)
        or any(card.change(slot) > 0 for slot in steady)
        or card.does(triggers.DRAIN, (triggers.SELF, triggers.TARGET))
        or any(state.lasting and _each_turn(state, triggers.HEAL) for state in card.states)
        or any(a.verb == triggers.HEAL for row in card.skill.triggers for a in row.actions)
    )


def _ticks(card: _Card) -> bool:
    return any(state.is_debuff and _each_turn(state, triggers.DAMAGE) for state in card.states)


def _each_turn(state: Keyword, verb: int) -> bool:
    rows = (row for row in state.triggers if row.event == triggers.TURN)
    return any(action.verb == verb for row in rows for action in row.actions)


def _guards(card: _Card) -> bool:
    return (
        any(state.native == SHIELD or state.hooks & BLOCKS_ATTACKS for state in card.states)
        or card.change(quantities.DEFENCE) > 0
        or card.change(quantities.TAKEN) < 0
    )


# The words for what a card does.
ROLES: dict[str, Callable[[_Card], bool]] = {
    "interrupt": _interrupts,
    "dispel": _dispels,
    "cleanse": _cleanses,
    "area": _hits_an_area,
    "multi_hit": _hits_often,
    "heal": _heals,
    "tick": _ticks,
    "guard": _guards,
    "pierce": lambda card: card.change(quantities.PIERCE) > 0,
}


@lru_cache(1024)
def answering_books(world: World, mechanic: Mechanic) -> list[Book]:
    return [book for book, card in _cards(world) if _answers(card, mechanic)]


def is_answered(world: World, mechanic: Mechanic) -> bool:
    """It stops at the first answer, since every load of a pack asks."""
    return any(_answers(card, mechanic) for _, card in _cards(world))


@lru_cache(4)
def _cards(world: World) -> list[tuple[Book, _Card]]:
    books = (book for book in world.books.values() if book.for_players)
    return [(book, _Card(world.catalogue.rules, book.skill)) for book in books]


def _answers(card: _Card, mechanic: Mechanic) -> bool:
    return not card.names.isdisjoint(mechanic.answering_keywords) or any(
        ROLES[role](card) for role in mechanic.answering_roles
    )
