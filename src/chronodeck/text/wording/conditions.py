"""Conditions, as clauses that "if" can stand before."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.model import conditions as kinds
from chronodeck.battle.model.conditions import Condition
from chronodeck.battle.model.entities import SKILL_TYPES
from chronodeck.battle.model.quantities import NOTHING, Quantity
from chronodeck.content.notation.lexicon import PARTS
from chronodeck.errors import N_
from chronodeck.text.wording.terms import Terms, number, percent


class Parties(NamedTuple):
    """What `self` and `target` are called."""

    own: str
    target: str


# Each with its negation. In Korean they end in a stem, to which "and" and "if" add their endings.
_HP_AT_MOST = (N_("{who} is at {share} HP or less"), N_("{who} is above {share} HP"))
_FULL_HP = (N_("{who} is at full HP"), N_("{who} is not at full HP"))
_HAS = (N_("{who} has {state}"), N_("{who} does not have {state}"))
_HAS_STACKS = (
    N_("{who} has at least {count} stacks of {state}"),
    N_("{who} has fewer than {count} stacks of {state}"),
)
_CLAUSES = {
    kinds.HP_AT_MOST: _HP_AT_MOST,
    kinds.TARGET_HP_AT_MOST: _HP_AT_MOST,
    kinds.HP_AT_LEAST: (N_("{who} is at {share} HP or more"), N_("{who} is below {share} HP")),
    kinds.FACING_BOSS: (N_("{who} faces a boss"), N_("{who} faces no boss")),
    kinds.ALONE: (N_("{who} is alone"), N_("{who} is not alone")),
    kinds.IS_BOSS: (N_("{who} is a boss"), N_("{who} is not a boss")),
    kinds.HAS: _HAS,
    kinds.TARGET_HAS: _HAS,
    kinds.OF_ELEMENT: (N_("the element is {name}"), N_("the element is not {name}")),
    kinds.OF_TYPE: (N_("the skill's type is {name}"), N_("the skill's type is not {name}")),
    kinds.REPEATED: (
        N_("the skill is the same as the one before"),
        N_("the skill differs from the one before"),
    ),
    kinds.IS_SET: (N_("{name} is in effect"), N_("{name} is not in effect")),
}
_OF_THE_TARGET = (kinds.TARGET_HP_AT_MOST, kinds.TARGET_HAS)
_OF_STACKS = (kinds.HAS, kinds.TARGET_HAS)
# What these come to while the quantity that they read is zero.
_WHILE_UNSET = {
    kinds.HP_AT_MOST: False,
    kinds.TARGET_HP_AT_MOST: False,
    kinds.HP_AT_LEAST: True,
    kinds.HAS: True,
    kinds.TARGET_HAS: True,
    kinds.IS_SET: False,
}


def open_conditions(
    conditions: Iterable[Condition], numbers: Numbers
) -> tuple[Condition, ...] | None:
    """Those that the numbers leave to the battle; None where they rule one of them out."""
    left = []
    for each in conditions:
        if each.operand.slot != NOTHING and numbers.read(each.operand) == 0.0:
            if _WHILE_UNSET[each.kind] == each.negated:
                return None
        elif each.kind != kinds.IS_SET:
            left.append(each)
        elif each.negated:
            return None
    return tuple(left)


def quantity_name(quantity: Quantity, terms: Terms) -> str:
    """`venom.deep_bite` as "Venom deep bite", in Korean where its parts have a Korean form."""
    subject, _dot, suffix = quantity.name.partition(".")
    named = terms.term(subject)
    return f"{_part(subject, terms) if named == subject else named} {_part(suffix, terms)}"


def _part(word: str, terms: Terms) -> str:
    if terms.language.code == "ko" and word in PARTS.spellings:
        return PARTS.spellings[word][1]
    return word.replace("_", " ")


def clauses(
    conditions: Sequence[Condition], parties: Parties, numbers: Numbers, terms: Terms
) -> str:
    _ = terms.language
    worded = (_clause(each, parties, numbers, terms) for each in conditions)
    return reduce(lambda a, b: _("{condition} and {another}", condition=a, another=b), worded)


def _clause(condition: Condition, parties: Parties, numbers: Numbers, terms: Terms) -> str:
    kind, value = condition.kind, numbers.read(condition.operand)
    wordings, name = _CLAUSES[kind], ""
    if kind in _OF_STACKS:
        wordings, name = _HAS if value == 1 else _HAS_STACKS, terms.state_name(condition.subject)
    elif kind == kinds.HP_AT_LEAST and value == 1:
        wordings = _FULL_HP
    elif kind == kinds.OF_ELEMENT:
        name = terms.element_name(condition.subject)
    elif kind == kinds.OF_TYPE:
        name = terms.term(SKILL_TYPES[condition.subject])
    elif kind == kinds.IS_SET:
        name = quantity_name(terms.rules.vocabulary.quantities[condition.operand.slot], terms)
    return terms.language(
        wordings[condition.negated],
        who=parties.target if kind in _OF_THE_TARGET else parties.own,
        share=percent(value),
        count=number(value),
        state=name,
        name=name,
    )
