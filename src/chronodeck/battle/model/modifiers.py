"""A modifier says that one named quantity changes by so much, perhaps on conditions."""

from dataclasses import dataclass
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from chronodeck.battle.model.conditions import Condition
from chronodeck.battle.model.quantities import Quantity

ALWAYS: Final[tuple[Condition, ...]] = ()


@dataclass(frozen=True)
class Modifier:
    quantity: Quantity
    value: float
    conditions: tuple[Condition, ...] = ALWAYS


class Source:
    """Modifiers with their origin, such as `synergy` and `glass_cannon`."""

    def __init__(self, kind: str, key: str, modifiers: tuple[Modifier, ...]) -> None:
        self.kind = kind
        self.key = key
        self.modifiers = modifiers


def zeros(size: i64) -> vec[float]:
    return vec[float]([0.0] * size)


def whole_zeros(size: i64) -> vec[i64]:
    return vec[i64]([i64(0)] * size)


def combine(values: vec[float], quantity: Quantity, value: float) -> None:
    if quantity.largest:
        values[quantity.slot] = max(values[quantity.slot], value)
    else:
        values[quantity.slot] += value


def combine_unconditional(values: vec[float], modifiers: tuple[Modifier, ...]) -> None:
    for modifier in modifiers:
        if len(modifier.conditions) == 0:
            combine(values, modifier.quantity, modifier.value)


def conditional_extras(modifiers: tuple[Modifier, ...]) -> list[Modifier]:
    """What each conditional modifier adds: within one row it replaces the unconditional one."""
    conditional = [m for m in modifiers if len(m.conditions) > 0]
    if not conditional:
        return conditional
    plain = {m.quantity.slot: m.value for m in modifiers if len(m.conditions) == 0}
    return [
        Modifier(m.quantity, m.value - plain.get(m.quantity.slot, 0.0), m.conditions)
        for m in conditional
    ]
