"""What a keyword does, from its rows, its `while` and `per_stack` entries and its traits."""

from collections.abc import Iterable, Iterator

from librt.vecs import vec

from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.model import keywords, quantities, triggers
from chronodeck.battle.model.keywords import Influence, Keyword
from chronodeck.battle.model.modifiers import Modifier
from chronodeck.battle.model.quantities import NOTHING
from chronodeck.battle.model.triggers import Trigger
from chronodeck.battle.runtime.state import State
from chronodeck.battle.runtime.states import lifecycle, shaping
from chronodeck.errors import N_
from chronodeck.text.wording.actions import can_stack, cap_of
from chronodeck.text.wording.changes import changed, figures, filled_in
from chronodeck.text.wording.conditions import Parties, clauses, open_conditions
from chronodeck.text.wording.gauge import Gauge, chance_of, strength_of
from chronodeck.text.wording.occasions import stays
from chronodeck.text.wording.rows import row_texts
from chronodeck.text.wording.terms import Terms, percent

_INFLUENCES = {
    keywords.EXPOSES: N_("chance to suffer {name} {change}"),
    keywords.WEAKENS: N_("damage taken from {name} hits {change}"),
    keywords.SCALES_BUFFS: N_("strength of its buffs {change}"),
    keywords.RETIMES_BUFFS: N_("turns of its buffs {change}"),
    keywords.CONDUCTS: N_("hits taken arc to {value} of its neighbours"),
    keywords.FINISHES: N_("damage of combos that it opens {change}"),
}
_FACTORS = (keywords.WEAKENS, keywords.SCALES_BUFFS)


class StateText:
    def __init__(self, terms: Terms, gauge: Gauge) -> None:
        self._terms = terms
        self._gauge = gauge

    def whole(self, keyword: Keyword, numbers: Numbers, with_chance: bool = True) -> list[str]:
        """A row applies a state without its chance."""
        terms, state = self._terms, self._gauge.state(keyword, numbers)
        _ = terms.language
        parts = self.behaviour(state) or self._dormant(keyword)
        if keyword.per_hit:
            parts.append(_("a stack for each hit that lands"))
        chance = chance_of(keyword, keyword.base_chance, numbers)
        if round(chance, 9) < 1.0 and with_chance:
            parts.append(_("{share} chance to land", share=percent(chance)))
        if keyword.base_turns > 0:
            turns = terms.turns(lifecycle.duration(state, 0, 0))
            parts.append(turns if stays(keyword) else _("leaves a trace for {turns}", turns=turns))
        return [*parts, *self._limits(state)]

    def standing(self, state: State) -> list[str]:
        """Of one that stands on a fighter. An instant keyword has acted, and left its trace."""
        keyword = state.keyword
        if stays(keyword):
            return [*(self.behaviour(state) or self._dormant(keyword)), *self._limits(state)]
        rows = (row for row in keyword.triggers if row.event != triggers.LAND)
        parts = [*self._hold_and_blocks(state), *self._entries(state, rows)]
        return parts or [self._terms.language("a trace, which only opens combos")]

    def behaviour(self, state: State) -> list[str]:
        """With the state's numbers; what they leave at zero is left out."""
        return [
            *self._hold_and_blocks(state),
            *self._unread(state, own=True),
            *self._entries(state, state.keyword.triggers),
            *self._unread(state, own=False),
        ]

    def _entries(self, state: State, rows: Iterable[Trigger]) -> Iterator[str]:
        yield from filter(None, (self._influence(each, state) for each in state.keyword.influences))
        yield from row_texts((self._gauge.firing(row, state) for row in rows), self._terms)

    def without_numbers(self, state: State) -> list[str]:
        """The part of its behaviour that is all or nothing."""
        flags = (each for each in state.keyword.influences if each.unit == quantities.FLAG)
        parts = [*self._hold_and_blocks(state), *(self._influence(each, state) for each in flags)]
        return [part for part in parts if part]

    def shape(self, influence: Influence, value: str, change: str) -> str:
        """An entry of `while` or `per_stack`, around any figures."""
        terms, kind = self._terms, influence.kind
        if kind == keywords.SHIFTS:
            quantity = terms.rules.vocabulary.quantities[influence.subject]
            return filled_in(quantity, value, change, terms)
        named = terms.element_name if kind == keywords.WEAKENS else terms.state_name
        name = named(influence.subject)
        return terms.language(_INFLUENCES[kind], name=name, value=value, change=change)

    def _influence(self, influence: Influence, state: State) -> str:
        terms, numbers, unit = self._terms, state.numbers, influence.unit
        _ = terms.language
        conditions = open_conditions(influence.conditions, numbers)
        if conditions is None or numbers.read(influence.operand) == 0.0:
            return ""
        stacks = influence.per_stack and unit != quantities.FLAG and can_stack(state)
        size = state.measure(influence.operand, 1)
        if influence.kind in _FACTORS:
            size, unit = round(shaping.factor_of(influence, state), 4), quantities.FACTOR
            if stacks:
                # Stacks add their gains, and do not multiply.
                size, unit = size - 1.0, quantities.PERCENT
        text = self.shape(influence, *figures(unit, size, terms))
        text = _("{what} per stack", what=text) if stacks else text
        if not conditions:
            return text
        tests = clauses(conditions, Parties(_("the bearer"), _("its opponent")), numbers, terms)
        return _("{effect} if {conditions}", effect=text, conditions=tests)

    def _hold_and_blocks(self, state: State) -> Iterator[str]:
        _, keyword = self._terms.language, state.keyword
        hold = state.numbers.read(keyword.hold)
        if hold >= 1.0:
            yield _("cannot act")
        elif hold > 0.0:
            yield _("loses {share} of its turns", share=percent(hold))
        if keyword.hooks & keywords.BLOCKS_ATTACKS:
            is_one = not can_stack(state)
            yield _("evades the next attack") if is_one else _("each stack evades one attack")
        if keyword.hooks & keywords.BLOCKS_DEBUFFS:
            is_one = not can_stack(state)
            yield _("blocks the next debuff") if is_one else _("each stack blocks one debuff")

    def _unread(self, state: State, own: bool) -> Iterator[str]:
        """Defaults that code reads, and no entry: a native keyword's `own`, or else built-in."""
        keyword = state.keyword
        read = {each.operand.slot for each in keyword.influences}
        read |= {a.size.slot for row in keyword.triggers for a in row.actions if a.size}
        if own and keyword.native == keywords.NOT_NATIVE:
            return
        for default in keyword.defaults:
            slot = default.quantity.slot
            if slot not in read and (slot in keyword.own_slots) == own:
                yield changed(
                    default.quantity, strength_of(state, default.quantity), self._terms, whole=True
                )

    def _dormant(self, keyword: Keyword) -> list[str]:
        """For one that does nothing by default."""
        _ = self._terms.language
        if keyword.native == keywords.CARRIER and keyword.is_buff:
            return [_("raises the stats that its skill names")]
        if keyword.native == keywords.CARRIER:
            return [_("lowers the stats that its skill names")]
        # Its numbers come from whatever applies it, so the first that the pack gives stand in.
        rules, read = self._terms.rules, {each.operand.slot for each in keyword.influences}
        read |= {a.size.slot for row in keyword.triggers for a in row.actions if a.size}
        given = [each for each in self._all_modifiers() if each.quantity.slot in read]
        values = vec[float](self._gauge.numbers.values)
        for each in reversed(given):
            values[each.quantity.slot] = each.value
        parts = self.behaviour(self._gauge.state(keyword, Numbers(values, rules.vocabulary)))
        if any(values[each.quantity.slot] != each.value for each in given):
            parts.append(_("its numbers vary with what applies it"))
        return parts or [_("no effect of its own")]

    def _all_modifiers(self) -> Iterator[Modifier]:
        rules, skills = self._terms.rules, self._terms.catalogue.skills.values()
        for group in (rules.transcendences.values(), rules.combos, rules.tiers, rules.synergies):
            for each in group:
                yield from each.modifiers
        for skill in skills:
            yield from (*skill.overrides, *skill.modifiers)

    def _limits(self, state: State) -> Iterator[str]:
        _, keyword = self._terms.language, state.keyword
        if stays(keyword) and can_stack(state):
            yield _("up to {count} stacks", count=cap_of(state))
        if keyword.is_buff and not keyword.renewable:
            yield _("cannot be prolonged")
        if keyword.lasting and not keyword.takes_potency and keyword.power != NOTHING:
            yield _("does not grow with proficiency")
