"""What the Lab page's lists offer: a pack's rows, their numbers, and the hero's stats."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any, get_args, get_origin

from chronodeck.battle.model import quantities
from chronodeck.battle.model.modifiers import Modifier
from chronodeck.content.addresses import PHRASES, Cell, contents, find_cell, find_column
from chronodeck.content.pack import LoadedPack
from chronodeck.content.pack_files import CONTENT_TABLES
from chronodeck.errors import InputError
from chronodeck.lab.reports.cell_names import column_name, row_name, table_name
from chronodeck.lab.tuning.knobs import value_of
from chronodeck.text.describe import Describer

Choice = dict[str, Any]

_MANY_ROWS = ("*", "each")
_IDS = ("id", "node", "grade", "hero_grade")
_WORDED = (*PHRASES, "effect_json", "config", "phases", "value")  # with numbers among their words
_NAME_BEFORE = re.compile(r"([^\W\d][\w.]*)[\s\"':=]*[x×]?$")
_CLAUSE_END = re.compile(r"[;\n{}\[\]]|,\s")
_LONGEST_CLAUSE = 60
# An amount in each unit, and how it is written.
_SAMPLES = {
    quantities.PERCENT: (0.1, "+10%"),
    quantities.COUNT: (1.0, "+1"),
    quantities.FACTOR: (2.0, "x2"),
    quantities.FLAG: (1.0, ""),
}


def tables(pack: LoadedPack, say: Describer) -> list[Choice]:
    """Those that have numbers, the pack's content first."""
    rows: dict[str, list[Choice]] = {table: [] for table in CONTENT_TABLES}
    for (table, key), cells in contents(pack).items():
        rows.setdefault(table, []).append({"key": key, "name": row_name(table, key, cells, say)})
    return [
        {"id": table, "name": table_name(table, say), "rows": found}
        for table, found in rows.items()
        if found and table != "pack" and _columns(pack, table)
    ]


def numbers(pack: LoadedPack, table: str, key: str) -> list[Choice]:
    """A row's numbers, each by the end of its address. Of many rows, the columns of numbers."""
    found: list[Choice] = []
    for column, is_number in _columns(pack, table).items():
        address = f"{table}:{key}:{column}"
        with suppress(InputError):  # the row has no such cell, or no number in it
            if key not in _MANY_ROWS:
                found += _numbers_in(pack, address, column, is_number)
            elif is_number and (cells := list(find_column(pack, address).values())):
                found.append({"column": column, "name": column_name(cells[0]), "text": None})
    return sorted(found, key=lambda choice: choice["text"] == "")


def _columns(pack: LoadedPack, table: str) -> dict[str, bool]:
    """Those that can hold numbers, and whether each holds just one."""
    snapshot, found = pack.snapshot, {}
    for sheet in snapshot.sheets(table):
        models = snapshot.models.get(sheet, ())
        kinds = {name: f.annotation for model in models for name, f in model.model_fields.items()}
        for column in snapshot.header(sheet) if models else ():
            is_number = _is_number(kinds.get(column))
            if column not in _IDS and (is_number or column in _WORDED):
                found[column.removesuffix("_")] = is_number
    return found


def _is_number(kind: Any) -> bool:
    """Itself, or with a blank allowed."""
    has_several = get_origin(kind) in (tuple, list, dict)
    return kind in (int, float) or (not has_several and any(map(_is_number, get_args(kind))))


def _numbers_in(pack: LoadedPack, address: str, column: str, is_number: bool) -> Iterator[Choice]:
    if is_number:
        yield _choice(column, find_cell(pack, address))
        return
    last = -1
    for place in count(1):
        cell = find_cell(pack, f"{address}:{place}")
        if cell.span[0] <= last:
            return
        last, within = cell.span[0], str(place)
        if name := _NAME_BEFORE.search(cell.text[:last][-_LONGEST_CLAUSE:]):
            with suppress(InputError):
                if find_cell(pack, f"{address}:{name[1]}").span == cell.span:
                    within = name[1]
        yield _choice(f"{column}:{within}", cell)


def _choice(column: str, cell: Cell) -> Choice:
    """`text` is the number with the words around it."""
    start, end = cell.span
    number = cell.text[start:end]
    before = _CLAUSE_END.split(cell.text[:start])[-1][-_LONGEST_CLAUSE:]
    after = _CLAUSE_END.split(cell.text[end:])[0][:_LONGEST_CLAUSE]
    text = f"{before}{number}{after}".replace('"', "").strip()
    return {"column": column, "name": column_name(cell), "text": text, "value": value_of(cell)}


def stats(say: Describer) -> list[Choice]:
    """What a modifier can change, each told with a sample amount."""
    vocabulary, found = say.rules.vocabulary, []
    for quantity in vocabulary.quantities:
        if quantity.name and quantity.scope != quantities.WORLD:
            amount, written = _SAMPLES[quantity.unit]
            subject = quantity.name.partition(".")[0]
            is_keyed = subject in vocabulary.keyword_by_name or subject in vocabulary.element_names
            choice = {
                "id": quantity.name,
                "name": say.modifier(Modifier(quantity, amount)),
                "group": say.term(subject) if is_keyed else "",
                "amount": written,
            }
            found.append(choice)
    return found
