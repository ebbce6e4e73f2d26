"""What a modifier or a trigger row may wait for, and the numbers that rows are written with."""

from dataclasses import dataclass
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from chronodeck.battle.model.quantities import NOTHING, UNSCALED, factor

HP_AT_MOST: Final = 0
HP_AT_LEAST: Final = 1
ONCE_HP_AT_MOST: Final = 2  # holds for the rest of the battle
TARGET_HP_AT_MOST: Final = 3
FACING_BOSS: Final = 4
ALONE: Final = 5
IS_BOSS: Final = 6
HAS: Final = 7  # at least so many stacks of the keyword
TARGET_HAS: Final = 8
OF_ELEMENT: Final = 9  # the hit, or else the skill
OF_TYPE: Final = 10  # the skill; its subject is a place in SKILL_TYPES
REPEATED: Final = 11  # the skill is the one that its caster fired last
IS_SET: Final = 12  # the operand's quantity is not zero


@dataclass(frozen=True)
class Operand:
    """A number as a row has it: written out, or the slot of a quantity to read."""

    value: float = 0.0
    slot: i64 = NOTHING
    scaling: i64 = UNSCALED
    is_factor: bool = False  # then zero means that nothing has set it

    def read(self, values: vec[float]) -> float:
        return self.value + values[self.slot]

    def multiplier(self, values: vec[float]) -> float:
        return factor(self.read(values)) if self.is_factor else self.read(values)


@dataclass(frozen=True)
class Condition:
    kind: i64
    operand: Operand
    subject: i64 = 0  # a keyword's, an element's or a type's index
    negated: bool = False


def when(kind: int, share: float = 0.0) -> tuple[Condition, ...]:
    return (Condition(kind, Operand(share)),)
