"""The elements, keywords and quantities of one pack."""

from dataclasses import replace

from librt.vecs import append
from mypy_extensions import i64

from chronodeck.battle.model.elements import PHYSICAL, Element
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.quantities import (
    COUNT,
    FACTOR,
    FIXED,
    FLAG,
    GENERAL,
    LIVE,
    PERCENT,
    Quantity,
    built_in,
)


class Vocabulary:
    """A pack's loader adds the keywords and their quantities; after that it does not change."""

    def __init__(self, elements: list[Element]) -> None:
        self.elements = elements
        self.element_names = tuple([element.name for element in elements])
        self.keywords: list[Keyword] = []
        self.keyword_by_name: dict[str, Keyword] = {}
        self.quantities = list(GENERAL)
        self.quantity_by_name = {quantity.name: quantity for quantity in GENERAL if quantity.name}
        self.fighter_slots: i64 = 0
        for name in self.element_names:
            self._add(f"{name}.damage", PERCENT, "{subject} damage {change}", LIVE)
            self._add(f"{name}.taken", PERCENT, "{subject} damage taken {change}", LIVE)
            self._add(f"{name}.slayer", FACTOR, "damage {value} to {subject} foes")
        # No later quantity can change during a battle, so a fighter's own array stops here.
        self.fighter_slots = len(self.quantities)

    def materials(self) -> tuple[str, ...]:
        return self.element_names[PHYSICAL:]

    def add_keyword(self, keyword: Keyword) -> None:
        self.keywords.append(keyword)
        self.keyword_by_name[keyword.name] = keyword
        name = keyword.name
        keyword.chance = self._add(f"{name}.chance", PERCENT, "{subject} chance {change}")
        keyword.chance_factor = self._add(
            f"{name}.chance_factor", FACTOR, "{subject} chance {value}"
        )
        keyword.turns = self._add(f"{name}.turns", COUNT, "{subject} turns {change}")
        keyword.duration = self._add(f"{name}.duration", PERCENT, "{subject} duration {change}")
        keyword.lasts = self._add(
            f"{name}.lasts", COUNT, "{subject} lasts at least {value} turns", largest=True
        )
        keyword.stacks = self._add(f"{name}.stacks", COUNT, "{subject} stacks {change}")
        keyword.cap = self._add(f"{name}.cap", COUNT, "{subject} stack limit {change}")
        keyword.inherits = self._add(
            f"{name}.inherits", FLAG, "{subject} takes the opener's stacks"
        )
        keyword.spread = self._add(
            f"{name}.spread", COUNT, "{subject} reaches neighbours: {change}"
        )
        keyword.on_hit = self._add(
            f"{name}.on_hit", PERCENT, "attacks apply {subject} ({value})", largest=True
        )
        keyword.ends = self._add(f"{name}.ends", FLAG, "ends {subject}")

    def add_scale(self, keyword: Keyword) -> None:
        keyword.power = self._add(f"{keyword.name}.power", PERCENT, "{subject} effect {change}")
        keyword.factor = self._add(f"{keyword.name}.factor", FACTOR, "{subject} effect {value}")

    def declare(self, keyword: Keyword, quantity: Quantity) -> i64:
        """Give a slot to a quantity of this keyword alone."""
        slot = self._register(replace(quantity, slot=len(self.quantities)))
        keyword.own_slots = append(keyword.own_slots, slot)
        return slot

    def _add(
        self, name: str, unit: str, wording: str, scope: str = FIXED, largest: bool = False
    ) -> i64:
        return self._register(built_in(len(self.quantities), name, unit, wording, scope, largest))

    def _register(self, quantity: Quantity) -> i64:
        self.quantities.append(quantity)
        self.quantity_by_name[quantity.name] = quantity
        return quantity.slot
