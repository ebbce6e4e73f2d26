"""A keyword's `while` and `per_stack` cells: modifiers, whose number may be a quantity's."""

import re
from itertools import chain

from chronodeck.battle.model import conditions, keywords, quantities
from chronodeck.battle.model.conditions import Operand
from chronodeck.battle.model.keywords import Influence, Keyword
from chronodeck.battle.model.quantities import COUNT, FACTOR, PERCENT
from chronodeck.content.notation import modifiers
from chronodeck.content.notation.lexicon import Lexicon, lexicon_of
from chronodeck.content.notation.phrases import clauses
from chronodeck.errors import Message
from chronodeck.tables.cells import Context

# What only a state can do to its bearer: the hook, and the units that it takes.
_OF_STATES = {
    "buff.strength": (keywords.SCALES_BUFFS, (PERCENT, FACTOR)),
    "buff.turns": (keywords.RETIMES_BUFFS, (COUNT,)),
    "arc.exposure": (keywords.CONDUCTS, (COUNT,)),
    "finisher.damage": (keywords.FINISHES, (PERCENT,)),
}
_READS = re.compile(r"(\S+) ([^\W\d]\w*\.[^\W\d]\w*)")


def parse_influences(
    text: str, owner: Keyword, per_stack: bool, context: Context
) -> list[Influence]:
    parts = clauses(text, modifiers.SEPARATOR)
    return [_influence(clause, owner, per_stack, context) for clause in parts]


def _influence(clause: str, owner: Keyword, per_stack: bool, context: Context) -> Influence:
    lexicon = lexicon_of(context)
    head, tests = modifiers.split_conditions(clause, context)
    if any(test.kind == conditions.ONCE_HP_AT_MOST for test in tests):
        raise ValueError(Message("A state's modifiers take if, and not once."))
    if reads := _READS.fullmatch(head):
        source = lexicon.quantity(reads[2])
        change = modifiers.Change(reads[1], source.unit, 1.0)
        scaling = source.scaling if source.slot in owner.own_slots else quantities.UNSCALED
        value, slot = 0.0, source.slot
    else:
        change = modifiers.parse_change(head, context)
        value, slot, scaling = change.value, quantities.NOTHING, quantities.BY_ALL
    name = lexicon.quantity_name(change.name)
    kind, subject, units = _target(change.name, lexicon)
    modifiers.require_fit(change, name, change.unit if change.unit in units else units[0], clause)
    scaling = scaling if change.unit in (PERCENT, FACTOR) else quantities.UNSCALED
    return Influence(kind, subject, Operand(value, slot, scaling), change.unit, per_stack, tests)


def _target(text: str, lexicon: Lexicon) -> tuple[int, int, tuple[str, ...]]:
    vocabulary, name = lexicon.vocabulary, lexicon.quantity_name(text)
    subject, _, suffix = name.partition(".")
    if name in _OF_STATES:
        return _OF_STATES[name][0], 0, _OF_STATES[name][1]
    if suffix == "exposure" and subject in vocabulary.keyword_by_name:
        return keywords.EXPOSES, vocabulary.keyword_by_name[subject].index, (PERCENT,)
    if suffix == "weakness" and subject in vocabulary.element_names:
        return keywords.WEAKENS, vocabulary.element_names.index(subject), (FACTOR,)
    exposures = (f"{keyword}.exposure" for keyword in vocabulary.keyword_by_name)
    weaknesses = (f"{element}.weakness" for element in vocabulary.element_names)
    quantity = lexicon.quantity(text, chain(_OF_STATES, exposures, weaknesses))
    modifiers.require_changeable(quantity)
    return keywords.SHIFTS, quantity.slot, (quantity.unit,)
