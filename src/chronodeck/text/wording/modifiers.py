"""Modifiers with their conditions, and the quantities that a pack declares without wording."""

from collections.abc import Iterator

from librt.vecs import vec

from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.model import conditions as kinds
from chronodeck.battle.model import quantities, triggers
from chronodeck.battle.model.conditions import Condition
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.modifiers import Modifier
from chronodeck.battle.model.quantities import Quantity
from chronodeck.battle.model.triggers import Action
from chronodeck.battle.runtime.triggers.firing_row import Firing
from chronodeck.errors import N_
from chronodeck.text.wording.actions import ActionText
from chronodeck.text.wording.changes import changed, is_worded
from chronodeck.text.wording.conditions import Parties, clauses, quantity_name
from chronodeck.text.wording.gauge import Gauge
from chronodeck.text.wording.occasions import occasion_of, when
from chronodeck.text.wording.states import StateText
from chronodeck.text.wording.terms import Terms, percent

# The commonest conditions have a shorter form, where they stand alone.
_SHORT = {
    kinds.HP_AT_MOST: N_("{effect} at {share} HP or less"),
    kinds.HP_AT_LEAST: N_("{effect} at {share} HP or more"),
    kinds.ONCE_HP_AT_MOST: N_("{effect} once HP has fallen to {share}"),
    kinds.TARGET_HP_AT_MOST: N_("{effect} on a target at {share} HP or less"),
    kinds.FACING_BOSS: N_("{effect} against a boss"),
    kinds.ALONE: N_("{effect} when fighting alone"),
}
_SIZES = {
    triggers.DAMAGE: N_("{subject} damage {change}"),
    triggers.TICK: N_("{subject} damage {change}"),
    triggers.HEAL: N_("{subject} healing {change}"),
    triggers.DRAIN: N_("{subject} healing {change}"),
    triggers.APPLY: N_("stacks of {state} that {subject} applies {change}"),
    triggers.REMOVE: N_("stacks of {state} that {subject} removes {change}"),
    triggers.REMOVE_BUFFS: N_("buffs that {subject} removes {change}"),
    triggers.REMOVE_DEBUFFS: N_("debuffs that {subject} removes {change}"),
}


class ModifierText:
    def __init__(self, terms: Terms, gauge: Gauge, states: StateText) -> None:
        self._terms = terms
        self._gauge = gauge
        self._states = states

    def of(self, modifier: Modifier, scale: float = 1.0, whole: bool = False) -> str:
        quantity = modifier.quantity
        value = modifier.value * (scale if quantity.unit == quantities.PERCENT else 1.0)
        if is_worded(quantity):
            text = changed(quantity, value, self._terms, whole)
        else:
            text = self._by_use(quantity, value, whole or quantity.largest)
        return self._conditional(text, modifier.conditions) if modifier.conditions else text

    def _conditional(self, text: str, conditions: tuple[Condition, ...]) -> str:
        _, numbers, first = self._terms.language, self._gauge.numbers, conditions[0]
        if len(conditions) == 1 and first.kind in _SHORT and not first.negated:
            return _(_SHORT[first.kind], effect=text, share=percent(numbers.read(first.operand)))
        tests = clauses(conditions, Parties(_("the user"), _("the target")), numbers, self._terms)
        return _("{effect} if {conditions}", effect=text, conditions=tests)

    def _by_use(self, quantity: Quantity, value: float, whole: bool) -> str:
        """By the first use that its keyword makes of it, or else by its name."""
        terms = self._terms
        keyword = terms.rules.vocabulary.keyword_by_name[quantity.name.partition(".")[0]]
        name = quantity_name(quantity, terms)
        if quantity.unit == quantities.FLAG:
            gains = ", ".join(self._switched_on(keyword, quantity.slot))
            return f"{terms.term(keyword.name)}: {gains}" if gains else name
        sign = "" if whole and value >= 0 else "+"
        change = {quantities.PERCENT: percent(value, sign), quantities.FACTOR: f"×{value:g}"}.get(
            quantity.unit, f"{value:{sign}g}"
        )
        return next(self._uses(keyword, quantity.slot, change), f"{name} {change}")

    def _switched_on(self, keyword: Keyword, flag: int) -> list[str]:
        def behaviour(value: float) -> list[str]:
            values = vec[float](self._gauge.numbers.values)
            values[flag] = value
            numbers = Numbers(values, self._terms.rules.vocabulary)
            return self._states.behaviour(self._gauge.state(keyword, numbers))

        without = behaviour(0.0)
        return [part for part in behaviour(1.0) if part not in without]

    def _uses(self, keyword: Keyword, slot: int, change: str) -> Iterator[str]:
        _, subject = self._terms.language, self._terms.term(keyword.name)
        state = self._gauge.state(keyword, self._gauge.numbers)
        for row in keyword.triggers:
            for action in row.actions:
                yield from self._uses_in(self._gauge.firing(row, state), action, slot, change)
        for influence in keyword.influences:
            if influence.operand.slot == slot:
                effect = self._states.shape(influence, change, change)
                if influence.per_stack:
                    yield _("{what} per stack of {state}", what=effect, state=subject)
                else:
                    yield _("{effect} under {state}", effect=effect, state=subject)
        if keyword.hold.slot == slot:
            yield _("chance to lose a turn to {subject} {change}", subject=subject, change=change)
        tests = [c for each in (*keyword.triggers, *keyword.influences) for c in each.conditions]
        for test in (each for each in tests if each.operand.slot == slot):
            if test.kind in (kinds.HAS, kinds.TARGET_HAS):
                yield _("{subject} stack threshold {change}", subject=subject, change=change)
            elif test.kind != kinds.IS_SET:
                yield _("{subject} HP threshold {change}", subject=subject, change=change)

    def _uses_in(self, firing: Firing, action: Action, slot: int, change: str) -> Iterator[str]:
        terms, occasion = self._terms, occasion_of(firing)
        _ = terms.language
        names = {"subject": terms.term(firing.trigger.origin), "change": change}
        if action.verb in (triggers.APPLY, triggers.REMOVE):
            names["state"] = terms.state_name(action.subject)
        if action.size and action.size.slot == slot:
            text = _(_SIZES[action.verb], **names)
            if action.basis != triggers.PLAIN:
                basis = ActionText(terms, firing, occasion._replace(attack="attack")).basis(action)
                text = _("{change} of {basis}", change=text, basis=basis)
            # The event tells a tick from a blast. The HP of `low_hp` is no part of this number.
            rows = firing.state.keyword.triggers if firing.state else ()
            is_told = (
                len({row.event for row in rows}) > 1 and firing.trigger.event != triggers.LOW_HP
            )
            event = when(occasion, firing.trigger.every, "", _) if is_told else ""
            yield _("{effect} ({event})", effect=text, event=event) if event else text
        if action.turns and action.turns.slot == slot:
            yield _("turns of {state} that {subject} applies {change}", **names)
        if action.times and action.times.slot == slot:
            yield _("{subject} multiplier {change}", **names)
