"""The limits on a battle's set-up, shared by everything that lets a user make one."""

import math
import secrets

from chronodeck.battle.model.rules import Rules
from chronodeck.battle.rng import LARGEST_SEED
from chronodeck.errors import N_, InputError, Message

LARGEST_STAT = 10**9
_SEED_BITS = 53


def require_range(name: str, value: float, low: float, high: float) -> None:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    if (
        not is_number
        or (isinstance(value, float) and math.isnan(value))
        or not low <= value <= high
    ):
        raise InputError(
            N_("{name} must be from {low:,} to {high:,}, not {value!r}."),
            name=Message(name),
            low=low,
            high=high,
            value=value,
        )


def require_whole(name: str, value: int, low: int, high: int) -> None:
    require_range(name, value, low, high)
    if not isinstance(value, int):
        raise InputError(
            "{name} must be an integer, not {value!r}.", name=Message(name), value=value
        )


def require_monster_count(rules: Rules, count: int) -> None:
    most = rules.settings.max_monsters
    if not 1 <= count <= most:
        raise InputError("A battle takes 1 to {most} monsters.", most=most)


def seed_or_random(seed: int | None) -> int:
    if seed is None:
        return secrets.randbits(_SEED_BITS)
    require_range(N_("The seed"), seed, 0, LARGEST_SEED)
    return int(seed)
