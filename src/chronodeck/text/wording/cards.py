"""A skill's card: its effects, rows, modifiers and limits."""

import csv
from collections.abc import Iterable, Iterator
from functools import cache, partial

from librt.vecs import vec

from chronodeck.battle.compile import deck
from chronodeck.battle.compile.card import Card
from chronodeck.battle.compile.loadout import resolve
from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.compile.plan import Plan
from chronodeck.battle.model import effects, entities, triggers
from chronodeck.battle.model.entities import Skill, Slot
from chronodeck.battle.model.modifiers import Modifier, combine_unconditional
from chronodeck.battle.model.quantities import NOTHING
from chronodeck.battle.model.triggers import Trigger
from chronodeck.battle.runtime.state import State
from chronodeck.content.pack_files import BASE
from chronodeck.errors import N_
from chronodeck.text.wording.effects import EffectText
from chronodeck.text.wording.gauge import Gauge, strength_of
from chronodeck.text.wording.modifiers import ModifierText
from chronodeck.text.wording.rows import row_texts
from chronodeck.text.wording.states import StateText
from chronodeck.text.wording.terms import Terms, listed, percent, sentence

_PASSIVE_EVENTS = {
    triggers.START: N_("at the start of battle: {effects}"),
    triggers.DEATH: N_("on death: {effects}"),
    triggers.LOW_HP: N_("once, at {share} HP: {effects}"),
}
_AIMS = {entities.ALL_FOES: N_("all foes"), entities.RANDOM_FOES: N_("random foes")}


@cache
def _base_keywords() -> frozenset[str]:
    """Every game has these, so a card need not explain them."""
    with (BASE / "keywords.csv").open(encoding="utf-8") as file:
        return frozenset(row["id"] for row in csv.DictReader(file))


class CardText:
    def __init__(
        self, terms: Terms, gauge: Gauge, states: StateText, modifiers: ModifierText
    ) -> None:
        self._terms = terms
        self._gauge = gauge
        self._states = states
        self._modifiers = modifiers

    def of(self, skill: Skill, level: int) -> str:
        _, rules = self._terms.language, self._terms.rules
        proficiency = rules.proficiency[level - 1]
        # A passive's rows read the numbers that its modifiers give the deck.
        sources = self._gauge.sources or deck.passive_sources(rules, [Slot(skill, level)])
        held = Numbers(resolve(rules, sources), rules.vocabulary)
        card = Card(rules, Plan(rules, skill), proficiency, held, sources)
        own = tuple(modifier for modifier in skill.modifiers if modifier not in _folded(skill))
        if card.is_passive:
            own = deck.passive_modifiers(rules, skill, level)
        rows = [row for row in skill.triggers if not row.fires_passive()]
        parts = [
            *self._effects(card),
            *self.rows(rows, card),
            *map(self._modifiers.of, own),
            *self._limits(card),
        ]
        if proficiency.transcends and not card.is_passive:
            for each in filter(None, map(rules.transcendences.get, skill.keywords)):
                gains = ", ".join(map(self._modifiers.of, each.modifiers))
                parts.append(f"{_.name(each.name)}: {gains}")
        return sentence([*parts, *self.glossary(rows, card.numbers, skill.keywords)]) or _(
            "Does nothing"
        )

    def rows(self, rows: Iterable[Trigger], card: Card | None = None) -> Iterator[str]:
        return row_texts((self._gauge.firing(row, card=card) for row in rows), self._terms)

    def glossary(
        self, rows: Iterable[Trigger], numbers: Numbers, told: Iterable[str] = ()
    ) -> Iterator[str]:
        """The pack's own states that these rows apply."""
        known = self._terms.rules.vocabulary.keywords
        actions = (
            a for row in rows for a in row.actions if a.verb in (triggers.APPLY, triggers.ACT)
        )
        for keyword in dict.fromkeys(known[action.subject] for action in actions):
            if keyword.name not in _base_keywords() and keyword.name not in told:
                details = listed(self._states.whole(keyword, numbers, with_chance=False))
                yield f"{self._terms.term(keyword.name)} ({details})"

    def _effects(self, card: Card) -> list[str]:
        _, skill, rules = self._terms.language, card.skill, self._terms.rules
        # The skill's other modifiers are told on their own, and so stay out of these numbers.
        values = vec[float](self._gauge.numbers.values)
        for override in skill.overrides:
            slot = override.quantity.slot
            values[slot] = override.value
            for source in self._gauge.sources:
                same = tuple(each for each in source.modifiers if each.quantity.slot == slot)
                combine_unconditional(values, same)
        combine_unconditional(values, _folded(skill))
        numbers = Numbers(values, rules.vocabulary)

        state_text = partial(self._state, skill)
        text = EffectText(self._terms, self._gauge, self._modifiers, state_text, card, numbers)
        parts = [text.of(effect) for effect in skill.effects]
        if skill.aim in _AIMS and card.is_hostile:
            hits = (at for at, each in enumerate(skill.effects) if isinstance(each, effects.Hit))
            parts[next(hits, 0)] += f" ({_(_AIMS[skill.aim])})"
        for row in (row for row in skill.triggers if row.fires_passive()):
            share = percent(row.conditions[0].operand.value) if row.conditions else ""
            told = ", ".join(filter(None, parts))
            parts = [_(_PASSIVE_EVENTS[row.event], effects=told, share=share)]
        return parts

    def _state(self, skill: Skill, state: State) -> list[str]:
        """All that a pack's own state does; of a base state, the number that the card sets."""
        keyword, rules = state.keyword, self._terms.rules
        if keyword.name not in _base_keywords():
            return self._states.behaviour(state)
        details = []
        if keyword.main != NOTHING:
            quantity = rules.vocabulary.quantities[keyword.main]
            main = Modifier(quantity, strength_of(state, quantity))
            is_own = any(m.quantity is quantity for m in (*skill.overrides, *_folded(skill)))
            if is_own or not keyword.is_debuff or main.value != rules.defaults[keyword.main]:
                details.append(self._modifiers.of(main, whole=True))
        if not keyword.chains:
            details += self._states.without_numbers(state)
        return details

    def _limits(self, card: Card) -> Iterable[str]:
        _ = self._terms.language
        skill = card.skill
        if skill.charge > 0:
            yield _("winds up for {turns}", turns=self._terms.turns(skill.charge))
        if skill.interruptible:
            yield _("broken by a disabling state")
        if skill.hp_gate < 1.0:
            yield _("only at {share} HP or less", share=percent(skill.hp_gate))
        if skill.once:
            yield _("once a battle")
        if card.is_ultimate:
            yield _("spends its slot")
        if card.cooldown > 0:
            yield _("cooldown {turns}", turns=self._terms.turns(card.cooldown))


def _folded(skill: Skill) -> tuple[Modifier, ...]:
    """Its modifiers that are told as part of a state's chance or main number."""
    applied = [e for e in skill.effects if isinstance(e, effects.Apply) and not e.inert]
    slots = {slot for each in applied for slot in (each.keyword.main, each.keyword.chance)}
    return tuple(
        m for m in skill.modifiers if m.quantity.slot in slots and skill.type != entities.PASSIVE
    )
