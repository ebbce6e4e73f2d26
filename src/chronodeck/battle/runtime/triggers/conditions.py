"""Whether conditions hold."""

from mypy_extensions import i64

from chronodeck.battle.compile.card import Card
from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.model import conditions as kinds
from chronodeck.battle.model.conditions import Condition
from chronodeck.battle.model.entities import SKILL_TYPES
from chronodeck.battle.rounding import EPSILON
from chronodeck.battle.runtime.fighter import NO_ELEMENT, Fighter


def hold(
    conditions: tuple[Condition, ...],
    numbers: Numbers,
    own: Fighter,
    target: Fighter,
    card: Card | None,
    element: i64,
) -> bool:
    """`numbers` gives the quantities that they name; `card` and `element` are those in hand."""
    for condition in conditions:
        value = numbers.read(condition.operand)
        if _is_true(condition, value, own, target, card, element) == condition.negated:
            return False
    return True


def _is_true(
    condition: Condition,
    value: float,
    own: Fighter,
    target: Fighter,
    card: Card | None,
    element: i64,
) -> bool:
    kind = condition.kind
    if kind == kinds.IS_SET:
        return value != 0.0
    if kind == kinds.IS_BOSS:
        return own.loadout.boss
    if kind == kinds.HAS:
        return float(own.stacks_at(condition.subject)) >= value
    if kind == kinds.TARGET_HAS:
        return float(target.stacks_at(condition.subject)) >= value
    if kind in (kinds.HP_AT_MOST, kinds.ONCE_HP_AT_MOST):
        return own.hp_at_most(value)
    if kind == kinds.HP_AT_LEAST:
        return own.hp_share() >= value - EPSILON
    if kind == kinds.TARGET_HP_AT_MOST:
        return target.hp_at_most(value)
    if kind == kinds.FACING_BOSS:
        return own.faces_boss
    if kind == kinds.ALONE:
        return own.alone
    if kind == kinds.OF_ELEMENT and element != NO_ELEMENT:
        return element == condition.subject
    if card is None:
        return False
    if kind == kinds.OF_ELEMENT:
        return condition.subject in card.plan.elements
    if kind == kinds.OF_TYPE:
        return not card.is_plain and card.skill.type == SKILL_TYPES[condition.subject]
    caster = own if card.deck is own.loadout.numbers else target
    return caster.is_repeating and caster.last_fired == card.id
