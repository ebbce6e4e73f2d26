"""Elements, as small integers."""

from typing import Final

NONE: Final = 0
PHYSICAL: Final = 1
FIRE: Final = 2
ICE: Final = 3
LIGHTNING: Final = 4
WATER: Final = 5
HOLY: Final = 6
DARK: Final = 7

NAMES: Final = ("none", "physical", "fire", "ice", "lightning", "water", "holy", "dark")
