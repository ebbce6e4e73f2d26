"""A worksheet's cells, as a spreadsheet program shows them."""

import re
from itertools import islice
from typing import Any
from xml.etree.ElementTree import iterparse

# Stands for a formula that a script wrote, and no spreadsheet program has worked out yet.
UNCALCULATED = "#FORMULA!"


def shown_rows(worksheet: Any, most_rows: int) -> list[list[str]]:
    """Of a read-only sheet. With more than `most_rows`, it stops one past them."""
    from openpyxl.utils.cell import range_boundaries

    worksheet.reset_dimensions()
    rows = [list(map(_as_shown, row)) for row in islice(worksheet.iter_rows(), most_rows + 1)]
    if len(rows) > most_rows:
        return rows
    uncalculated, merged = _hidden_facts(worksheet)
    for column, top, _, _ in map(range_boundaries, uncalculated):
        rows[top - 1][column - 1] = UNCALCULATED
    # Cells merged downwards give each row their value; merged sideways, they are a title.
    for column, top, _, bottom in map(range_boundaries, merged):
        spanned = rows[top - 1 : bottom]
        for row in spanned:
            row.extend([""] * (column - len(row)))
            row[column - 1] = spanned[0][column - 1]
    return rows


def _hidden_facts(worksheet: Any) -> tuple[list[str], list[str]]:
    """Formulas with no value, and merged ranges: openpyxl tells neither of a read-only sheet."""
    uncalculated, merged = [], []
    # XlsxWriter saves 0 for every formula, and asks whoever opens the file to work them out.
    is_stale = b'fullCalcOnLoad="1"' in worksheet.parent._archive.read("xl/workbook.xml")
    no_value = (None, "", "0") if is_stale else (None, "")
    with worksheet._get_source() as source:
        for _, element in iterparse(source):
            if element.tag.endswith("}mergeCell"):
                merged.append(element.attrib["ref"])
            elif element.tag.endswith("}row"):
                uncalculated += [
                    cell.attrib["r"]
                    for cell in element.iterfind("{*}c[@r]")
                    if cell.find("{*}f") is not None
                    if cell.findtext("{*}v") in no_value and cell.get("t") != "str"
                ]
                element.clear()
    return uncalculated, merged


def _as_shown(cell: Any) -> str:
    """A cell typed as 150% holds 1.5, and only its format tells."""
    value = cell.value
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    is_percent = "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format)
    return f"{value * 100:.12g}%" if is_percent else f"{value:.15g}"
