"""A monster's mechanic. No battle reads its cells, so a slip in one is only a warning."""

from typing import ClassVar

from chronodeck.battle.model.entities import Name
from chronodeck.content.notation.lexicon import Lexicon
from chronodeck.content.readers.base_rows import DescribedRow
from chronodeck.content.spellings import CARD_ROLES
from chronodeck.errors import Message
from chronodeck.progression.world import Mechanic
from chronodeck.tables import cells
from chronodeck.tables.cells import Text
from chronodeck.tables.findings import Place
from chronodeck.tables.words import Words, quote, spelled, suggestion

_LONGEST_ID = 10


class MechanicCells(DescribedRow):
    HEADERS: ClassVar = spelled(
        mechanic="기믹",
        mechanic_en="영문 기믹",
        mechanic_hint="기믹 힌트",
        mechanic_hint_en="영문 기믹 힌트",
        mechanic_signs="기믹 신호",
        answers="대응",
    )
    mechanic: Text = ""
    mechanic_en: Text = ""
    mechanic_hint: str = ""
    mechanic_hint_en: str = ""
    mechanic_signs: str = ""
    answers: str = ""


def read_mechanic(place: Place, row: MechanicCells, words: Lexicon) -> Mechanic | None:
    if not (row.mechanic or row.mechanic_en):
        if filled := [column for column in MechanicCells.HEADERS if getattr(row, column)]:
            message = Message("It is not shown, since the mechanic has no name.")
            place.warn("unsupported", message, filled[0])
        return None

    def named(column: str, items: list[str], *kinds: Words) -> list[tuple[Words, str]]:
        found = []
        for item in items:
            matches = [(kind, word) for kind in kinds if (word := kind.get(item))]
            found += matches[:1]
            if not matches:
                known = (s for kind in kinds for each in kind.spellings.values() for s in each)
                message = Message(
                    "{name} is not understood here, so it is left out.{hint}",
                    name=quote(item),
                    hint=suggestion(item, known),
                )
                place.warn("unknown-word", message, column)
        return list(dict.fromkeys(found))

    # A workbook may give a lone id as 9101.0.
    signs = [item.removesuffix(".0") for item in cells.split(row.mechanic_signs)]
    ids = [item for item in signs if item.isdecimal() and len(item) <= _LONGEST_ID]
    states = named("mechanic_signs", [item for item in signs if item not in ids], words["state"])
    answers = named(
        "answers", cells.split(row.answers), words["keyword"], words["state"], CARD_ROLES
    )
    return Mechanic(
        name=_in_both(row.mechanic, row.mechanic_en),
        hint=_in_both(row.mechanic_hint, row.mechanic_hint_en),
        sign_states=tuple(word for _, word in states),
        sign_skills=tuple(map(int, ids)),
        answering_keywords=tuple(word for kind, word in answers if kind is not CARD_ROLES),
        answering_roles=tuple(word for kind, word in answers if kind is CARD_ROLES),
    )


def _in_both(korean: str, english: str) -> Name:
    return Name(korean or english, english or korean)
