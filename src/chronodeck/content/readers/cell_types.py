"""The game's own kinds of cell, and their limits."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from chronodeck.errors import Message
from chronodeck.tables.cells import Whole, without_unit
from chronodeck.tables.words import quote

MOST_TURNS = 999
MOST_HITS = 100
MOST_STACKS = 99
IN_GOLD = without_unit(r"^[$₩€£]|(g|gold|골드|원|€)$")
Level = Annotated[Whole, Field(ge=1, le=9999)]
Turns = Annotated[Whole, Field(ge=0, le=MOST_TURNS), without_unit(r"(턴|turns?)$")]
Stacks = Annotated[Whole, Field(ge=1, le=MOST_STACKS)]


def _colour(text: str) -> str:
    if not re.fullmatch(r"#?[0-9a-fA-F]{6}|#[0-9a-fA-F]{3}", text):
        raise ValueError(Message("{text} is no colour; write one like #4aa3ff.", text=quote(text)))
    digits = text.lstrip("#").lower()
    return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


Colour = Annotated[str, AfterValidator(_colour)]
