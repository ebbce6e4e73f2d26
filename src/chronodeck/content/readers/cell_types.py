"""The game's own kinds of cell, and their limits."""

from typing import Annotated

from pydantic import Field

from chronodeck.tables.cells import Whole, without_unit

MOST_TURNS = 999
MOST_HITS = 100
MOST_STACKS = 99
IN_GOLD = without_unit(r"^[$₩€£]|(g|gold|골드|원|€)$")
Level = Annotated[Whole, Field(ge=1, le=9999)]
Turns = Annotated[Whole, Field(ge=0, le=MOST_TURNS), without_unit(r"(턴|turns?)$")]
Stacks = Annotated[Whole, Field(ge=1, le=MOST_STACKS)]
