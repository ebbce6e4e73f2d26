"""One keyword under one array of quantities: all that the array settles, worked out once."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from chronodeck.battle.model import conditions as kinds
from chronodeck.battle.model import keywords, triggers
from chronodeck.battle.model.conditions import Condition, Operand
from chronodeck.battle.model.keywords import Influence, Keyword
from chronodeck.battle.model.quantities import BY_ALL, BY_POWER, factor
from chronodeck.battle.model.triggers import Action, Trigger


class Shift:
    """An entry of `while` or `per_stack` that moves one of the bearer's quantities."""

    def __init__(self, influence: Influence, size: float, left: tuple[Condition, ...]) -> None:
        self.slot = influence.subject
        self.size = size
        self.takes_potency = influence.operand.scaling == BY_ALL
        self.per_stack = influence.per_stack
        self.conditions: Final = left


class Tick:
    """A `turn` row of the commonest shape, which runs without the general machinery."""

    def __init__(
        self, action: Action, size: float, scaling: i64, times: float, left: tuple[Condition, ...]
    ) -> None:
        self.heals = action.verb == triggers.HEAL
        self.of_attack = action.basis == triggers.OF_ATTACK  # or else of max HP
        self.element = action.subject
        self.size = size
        self.takes_potency = scaling == BY_ALL
        self.times = times
        self.conditions: Final = left


class KeywordNumbers:
    def __init__(self, keyword: Keyword, values: vec[float]) -> None:
        self.scale = max(0.0, 1.0 + values[keyword.power]) * factor(values[keyword.factor])
        self.chance = values[keyword.chance]
        self.chance_factor = factor(values[keyword.chance_factor])
        self.stacks = i64(values[keyword.stacks])
        self.cap: i64 = max(1, keyword.base_cap + i64(values[keyword.cap]))
        self.least_turns = i64(values[keyword.lasts])
        self.extra_turns = i64(values[keyword.turns])
        self.stretch = 1.0 + values[keyword.duration]
        self.spread = i64(values[keyword.spread])
        self.shifts = vec[Shift]()
        self.reshapes = keyword.native == keywords.CARRIER  # its state can move a live quantity
        self.ticks = vec[Tick]()
        self.only_ticks = True  # these stand for all of its `turn` rows
        for influence in keyword.influences:
            self._add_influence(influence, values)
        for row in keyword.triggers:
            if row.event == triggers.TURN:
                self._add_tick(keyword, row, values)

    def size_of(self, operand: Operand, values: vec[float]) -> float:
        """Before potency, which a state brings."""
        size = operand.read(values)
        return size * self.scale if operand.scaling == BY_POWER else size

    def _add_influence(self, influence: Influence, values: vec[float]) -> None:
        size = self.size_of(influence.operand, values)
        left = _undecided(influence.conditions, values)
        if size == 0.0 or left is None:
            return
        if influence.kind == keywords.SHIFTS:
            self.shifts = append(self.shifts, Shift(influence, size, left))
        self.reshapes = self.reshapes or influence.kind in (keywords.SHIFTS, keywords.SCALES_BUFFS)

    def _add_tick(self, keyword: Keyword, row: Trigger, values: vec[float]) -> None:
        left = _undecided(row.conditions, values)
        if left is None:
            return
        action = row.actions[0]
        size, times = action.size, action.times
        if size is None or not _is_tick(row) or not keyword.is_settled(left):
            self.only_ticks = False
            return
        multiplier = 1.0 if times is None else times.multiplier(values)
        tick = Tick(action, self.size_of(size, values), size.scaling, multiplier, left)
        self.ticks = append(self.ticks, tick)


def _is_tick(row: Trigger) -> bool:
    action = row.actions[0]
    return (
        (len(row.actions), row.chance, row.every, row.limit) == (1, 1.0, 1, 0)
        and action.verb in (triggers.DAMAGE, triggers.HEAL)
        and (action.who, action.per) == (triggers.SELF, triggers.PER_STACK)
        and action.basis in (triggers.OF_ATTACK, triggers.OF_MAX_HP)
    )


def _undecided(tests: tuple[Condition, ...], values: vec[float]) -> tuple[Condition, ...] | None:
    """Those that these values leave open, for a living bearer; None if they rule one out."""
    left: list[Condition] = []
    for test in tests:
        is_zero = test.operand.read(values) == 0.0
        if test.kind == kinds.IS_SET:
            is_true = not is_zero
        elif is_zero and test.kind in (kinds.HAS, kinds.HP_AT_MOST):
            is_true = test.kind == kinds.HAS
        else:
            left.append(test)
            continue
        if is_true == test.negated:
            return None
    return tuple(left)
