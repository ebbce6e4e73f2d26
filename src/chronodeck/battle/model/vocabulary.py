"""The registry of named quantities: the one vocabulary that every modifier speaks."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

# Units. A factor or a flag keeps the largest value given; the others add up.
PERCENT: Final = "percent"
COUNT: Final = "count"
FACTOR: Final = "factor"
FLAG: Final = "flag"

# Scopes: where a quantity may be changed.
LIVE: Final = "live"  # anywhere, buffs and conditions included
FIXED: Final = "fixed"  # settled before a skill fires
WORLD: Final = "world"  # read outside battle


@dataclass(frozen=True)
class Quantity:
    slot: i64
    name: str
    unit: str
    wording: str
    scope: str
    largest: bool
    once: bool  # a passive gives it once, however many copies the deck holds

    @property
    def is_absolute(self) -> bool:
        """Worded as a value and not as a change, so that a skill's own replaces the default."""
        return "{value}" in self.wording


QUANTITIES: Final[list[Quantity]] = []
BY_NAME: Final[dict[str, Quantity]] = {}

# A slot that is always zero, for the quantities that a keyword does not have.
NOTHING: Final = 0
QUANTITIES.append(Quantity(NOTHING, "", COUNT, "", FIXED, False, False))


def quantity(
    name: str,
    unit: str,
    wording: str,
    scope: str = FIXED,
    largest: bool = False,
    once: bool = False,
) -> i64:
    """Register a quantity and return its slot in the flat arrays."""
    keeps_largest = largest or unit in (FACTOR, FLAG)
    entry = Quantity(
        len(QUANTITIES), name, unit, wording, scope, keeps_largest, once or scope == WORLD
    )
    QUANTITIES.append(entry)
    BY_NAME[name] = entry
    return entry.slot


def factor(value: float) -> float:
    """Read a factor's slot, where zero means that nothing has set it."""
    return value if value > 0.0 else 1.0
