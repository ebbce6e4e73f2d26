"""A fighter's live quantities, as its states and its conditional modifiers shift them."""

from mypy_extensions import i64

from chronodeck.battle.compile.card import Card
from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.model import conditions as kinds
from chronodeck.battle.model import keywords
from chronodeck.battle.model.conditions import Condition
from chronodeck.battle.model.keywords import Influence
from chronodeck.battle.model.modifiers import Modifier
from chronodeck.battle.model.quantities import FACTOR, factor
from chronodeck.battle.rounding import round_up
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.battle.runtime.state import State
from chronodeck.battle.runtime.triggers import conditions


def check_conditions(fighter: Fighter, opponent: Fighter, card: Card | None, element: i64) -> None:
    """Switch conditional modifiers on or off. It is needed only at or below `gated_hp`."""
    must_reshape = fighter.hooks & keywords.WATCHES != 0
    fighter.gated_hp = fighter.max_hp if must_reshape else i64(-1)
    if must_reshape:
        fighter.opponent = opponent
        fighter.card_in_hand = card
        fighter.element_in_hand = element
    numbers = fighter.loadout.numbers
    for place in range(len(fighter.open_gates)):
        gate = fighter.loadout.gates[place]
        was_open = fighter.open_gates[place] != 0
        if was_open and gate.conditions[0].kind == kinds.ONCE_HP_AT_MOST:
            continue
        is_open = conditions.hold(gate.conditions, numbers, fighter, opponent, card, element)
        must_reshape = must_reshape or is_open != was_open
        fighter.open_gates[place] = 1 if is_open else 0
        fighter.gated_hp = max(fighter.gated_hp, _highest_switching_hp(fighter, gate, is_open))
    if must_reshape:
        reshape(fighter)


def check_again(fighter: Fighter) -> None:
    """Against the same opponent and skill as last time, after a state has changed."""
    opponent = fighter if fighter.opponent is None else fighter.opponent
    check_conditions(fighter, opponent, fighter.card_in_hand, fighter.element_in_hand)


def _highest_switching_hp(fighter: Fighter, gate: Modifier, is_open: bool) -> i64:
    first = gate.conditions[0]
    if is_open or first.negated or first.kind not in (kinds.HP_AT_MOST, kinds.ONCE_HP_AT_MOST):
        return fighter.max_hp
    return round_up(fighter.loadout.numbers.read(first.operand) * float(fighter.max_hp))


def reshape(fighter: Fighter) -> None:
    """Work out the live quantities again, after a state or a condition has changed."""
    was_shifted = fighter.clear_shifts()
    for place in range(len(fighter.open_gates)):
        if fighter.open_gates[place] != 0:
            gate = fighter.loadout.gates[place]
            fighter.shift(gate.quantity.slot, gate.value)
    if fighter.hooks & keywords.SCALES_BUFFS != 0:
        fighter.buff_scale = _buff_scale(fighter)
    if fighter.hooks & keywords.SHIFTS != 0:
        for state in fighter.states:
            if state.reshapes:
                _shape(fighter, state)
    if was_shifted or fighter.has_shifts():
        fighter.note_common_quantities()


def _shape(bearer: Fighter, state: State) -> None:
    keyword = state.keyword
    for shift in state.own.shifts:
        if len(shift.conditions) == 0 or holds(shift.conditions, state, state.numbers):
            count = state.stacks if shift.per_stack else i64(1)
            bearer.shift(shift.slot, state.amount(shift.size, shift.takes_potency, count))
    if keyword.native == keywords.CARRIER:
        scale = state.scale * (bearer.buff_scale if keyword.is_buff else 1.0)
        for modifier in state.modifiers:
            bearer.shift(modifier.quantity.slot, modifier.value * scale)


def _buff_scale(fighter: Fighter) -> float:
    product = 1.0
    for state in fighter.states:
        if state.keyword.hooks & keywords.SCALES_BUFFS == 0:
            continue
        for each in state.keyword.influences:
            if each.kind == keywords.SCALES_BUFFS and holds(each.conditions, state, state.numbers):
                product *= factor_of(each, state)
    return product


def holds(tests: tuple[Condition, ...], state: State, numbers: Numbers) -> bool:
    """The conditions of one of the state's influences."""
    if len(tests) == 0:
        return True
    bearer = state.bearer
    opponent = bearer if bearer.opponent is None else bearer.opponent
    return conditions.hold(
        tests, numbers, bearer, opponent, bearer.card_in_hand, bearer.element_in_hand
    )


def factor_of(influence: Influence, state: State) -> float:
    """What strengthens a factor strengthens its gain, and not the whole of it."""
    value = state.numbers.read(influence.operand)
    gain = factor(value) - 1.0 if influence.unit == FACTOR else value
    stacks = float(state.stacks) if influence.per_stack else 1.0
    return max(0.0, 1.0 + gain * state.scale_of(influence.operand) * stacks)


def total(state: State, kind: i64, subject: i64) -> float:
    """The sum of a state's influences of one kind, on one subject."""
    found = 0.0
    for influence in state.keyword.influences:
        is_wanted = influence.kind == kind and influence.subject == subject
        if is_wanted and holds(influence.conditions, state, state.numbers):
            count = state.stacks if influence.per_stack else i64(1)
            found += state.measure(influence.operand, count)
    return found
