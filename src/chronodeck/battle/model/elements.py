"""Elements. A battle knows one by its place in the pack's list, which these two begin."""

from dataclasses import dataclass
from typing import Final

from chronodeck.battle.model.entities import Name

NONE: Final = 0
PHYSICAL: Final = 1


@dataclass(frozen=True)
class Look:
    """How an element or a keyword is drawn, where the pack says."""

    colour: str = ""
    icon: str = ""


@dataclass(frozen=True)
class Element:
    name: str
    title: Name
    look: Look
