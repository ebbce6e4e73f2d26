"""A modifier says that one named quantity changes by so much, perhaps on a condition."""

from dataclasses import dataclass
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from chronodeck.battle.model.vocabulary import QUANTITIES

ALWAYS: Final = 0
HP_AT_MOST: Final = 1
HP_AT_LEAST: Final = 2
ONCE_HP_AT_MOST: Final = 3  # holds for the rest of the battle
TARGET_HP_AT_MOST: Final = 4
FACING_BOSS: Final = 5
ALONE: Final = 6


@dataclass(frozen=True)
class Modifier:
    slot: i64
    value: float
    condition: i64 = ALWAYS
    threshold: float = 0.0


@dataclass(frozen=True)
class Source:
    """Modifiers with their origin, such as `synergy` and `glass_cannon`."""

    kind: str
    key: str
    modifiers: tuple[Modifier, ...]


def zeros(size: i64) -> vec[float]:
    return vec[float]([0.0] * size)


def whole_zeros(size: i64) -> vec[i64]:
    return vec[i64]([i64(0)] * size)


def combine(values: vec[float], slot: i64, value: float) -> None:
    if QUANTITIES[slot].largest:
        values[slot] = max(values[slot], value)
    else:
        values[slot] += value


def combine_unconditional(values: vec[float], modifiers: tuple[Modifier, ...]) -> None:
    for modifier in modifiers:
        if modifier.condition == ALWAYS:
            combine(values, modifier.slot, modifier.value)


def conditional_extras(modifiers: tuple[Modifier, ...]) -> list[Modifier]:
    """What each conditional modifier adds: within one row it replaces the unconditional one."""
    plain = {m.slot: m.value for m in modifiers if m.condition == ALWAYS}
    return [
        Modifier(m.slot, m.value - plain.get(m.slot, 0.0), m.condition, m.threshold)
        for m in modifiers
        if m.condition != ALWAYS
    ]
