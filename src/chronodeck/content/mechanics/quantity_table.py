"""A keyword's own quantities: those of the quantities table, and those that its row declares."""

import re
from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import BeforeValidator

from chronodeck.battle.model import quantities
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.quantities import Quantity
from chronodeck.content.notation import modifiers
from chronodeck.content.notation.lexicon import Lexicon
from chronodeck.content.notation.phrases import clauses
from chronodeck.content.readers.base_rows import NamedRow
from chronodeck.errors import N_, Message
from chronodeck.tables.cells import Context, Flag, Text
from chronodeck.tables.rows import Table, Unique
from chronodeck.tables.words import Words, nearest, quote, spelled

MOST_OWN_QUANTITIES = 20
# The wording of a quantity that no row of the table words.
UNWORDED = N_("{subject} {part} {change}")
UNWORDED_FLAG = N_("{subject} {part}")

_UNITS = Words("unit", spelled(percent="퍼센트/%", count="개수", factor="배율", flag="플래그"))
_SCALES = Words("scaling", spelled(all="전부/yes", power="위력", no="없음/none"))
_SCALINGS = {"all": quantities.BY_ALL, "power": quantities.BY_POWER, "no": quantities.UNSCALED}
_SUFFIX = re.compile(r"[^\W\d]\w{0,49}")
_A_SLIP = 0.8
_TAKEN_SUFFIXES = ("power", "factor", "exposure")


class QuantityRow(NamedRow):
    HEADERS: ClassVar = spelled(
        unit="단위", main="주 수치", scales="강화", largest="최댓값", replaces="대체"
    )

    id: Text
    unit: Annotated[str, BeforeValidator(_UNITS.read)]
    main: Flag = False
    scales: Annotated[str, BeforeValidator(_SCALES.read)] = "all"
    largest: Flag = False
    replaces: Flag = False
    name: Text = ""


def declare_listed(tables: Sequence[Table], lexicon: Lexicon) -> None:
    """A pack's row for a quantity takes the place of the borrowed one."""
    vocabulary = lexicon.vocabulary
    rows: dict[str, QuantityRow] = {}
    for table in tables:
        unique = Unique("id")
        for place, row in table.rows(QuantityRow):
            name = lexicon.quantity_name(row.id)
            subject, _, suffix = name.partition(".")
            if subject not in vocabulary.keyword_by_name or not _is_free(name, suffix, lexicon):
                message = Message(
                    "{id} cannot be declared; write a keyword, a dot and a new word, such as "
                    "venom.tick.{hint}",
                    id=quote(row.id),
                    hint="" if lexicon["state"].get(subject) else lexicon["state"].suggest(subject),
                )
                place.error("bad-cell", message, "id")
            elif name in rows and rows[name].unit != row.unit:
                message = Message("Borrowed rows use it as a {unit}.", unit=rows[name].unit)
                place.error("bad-cell", message, "unit")
            elif unique.admits(name, place):
                rows[name] = row
    for name, row in rows.items():
        keyword = vocabulary.keyword_by_name[name.partition(".")[0]]
        slot = vocabulary.declare(keyword, _quantity(name, row))
        keyword.main = slot if row.main else keyword.main


def _is_free(name: str, suffix: str, lexicon: Lexicon) -> bool:
    is_taken = name in lexicon.vocabulary.quantity_by_name or suffix in _TAKEN_SUFFIXES
    return bool(_SUFFIX.fullmatch(suffix)) and not is_taken


def _quantity(name: str, row: QuantityRow) -> Quantity:
    unworded = UNWORDED_FLAG if row.unit == quantities.FLAG else UNWORDED
    return Quantity(
        quantities.NOTHING,
        name,
        row.unit,
        wording=row.name_en or row.name or unworded,
        largest=row.largest or row.unit in (quantities.FACTOR, quantities.FLAG),
        replaces=row.replaces,
        scaling=_SCALINGS[row.scales],
        korean=row.name or row.name_en,
    )


def declare_named(
    keyword: Keyword, text: str, is_new: bool, context: Context, lexicon: Lexicon
) -> None:
    """Those that the keyword's `modifiers` name first. A new keyword's first is its main one."""
    vocabulary, prefix = lexicon.vocabulary, f"{keyword.name}."
    known = [n.removeprefix(prefix) for n in vocabulary.quantity_by_name if n.startswith(prefix)]
    for clause in clauses(text, modifiers.SEPARATOR):
        change = modifiers.parse_change(modifiers.split_conditions(clause, context)[0], context)
        name = lexicon.quantity_name(change.name)
        suffix = name.removeprefix(prefix)
        # What is nearly a quantity that it has is a slip, which reading the cell will name.
        # A slip seldom changes the first letter: `blast` is no `lasts`.
        alike = [each for each in known if each[:1] == suffix[:1]]
        is_fresh = name != suffix and not nearest(suffix, alike, _A_SLIP)
        if is_fresh and _is_free(name, suffix, lexicon):
            if len(keyword.own_slots) >= MOST_OWN_QUANTITIES:
                raise ValueError(
                    Message(
                        "A keyword has {most} quantities of its own at most.",
                        most=MOST_OWN_QUANTITIES,
                    )
                )
            row = QuantityRow.model_construct(id=name, unit=change.unit)
            vocabulary.declare(keyword, _quantity(name, row))
        quantity = vocabulary.quantity_by_name.get(name)
        is_own = quantity is not None and quantity.slot in keyword.own_slots
        if quantity and is_own and is_new and keyword.main == quantities.NOTHING:
            keyword.main = quantity.slot
