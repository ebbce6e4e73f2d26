"""Which formulas depend on which cells. No formula is worked out, so a doubt counts as a yes."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from chronodeck.tables.workbooks.archive import Workbook
from chronodeck.tables.workbooks.worksheet import (
    LAST_COLUMN,
    LAST_ROW,
    Area,
    At,
    Formula,
    Worksheet,
    area_of,
)

_EVERYWHERE = Area(0, 0, LAST_ROW, LAST_COLUMN)
_CELL = r"\$?[A-Z]{1,3}\$?\d{1,7}"
_AREA = rf"{_CELL}(?::{_CELL})?|\$?[A-Z]{{1,3}}:\$?[A-Z]{{1,3}}|\$?\d{{1,7}}:\$?\d{{1,7}}"
_TOKEN = re.compile(
    r'"(?:[^"]|"")*+"?'
    r"|(?:(?P<sheets>'(?:[^']|'')*+'|(?:\[\d+\])?[\w.]*+(?::[\w.]++)?)!)?"
    rf"(?:(?P<area>{_AREA})(?![\w.(\[])|(?P<name>[\w.\\]++)(?P<call>\()?)"
    r"|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\]|(?P<span>:)",
    re.IGNORECASE,
)


class Region(NamedTuple):
    """Cells of a file. Names are in lower case, and a blank sheet stands for any."""

    file: str
    sheet: str
    area: Area


@dataclass(frozen=True, eq=False)
class Dependent:
    sheet: Worksheet
    at: At
    formula: Formula
    area: Area  # of its results, which an array formula spreads over several cells


def dependents(
    books: Iterable[Workbook], changed: Iterable[Region]
) -> dict[Dependent, set[Region]]:
    """Every formula whose saved value may be wrong once those cells change, with the cells."""
    readers = _Readers()
    for book in books:
        for dependent, region in _References(book).of_all_formulas():
            readers.add(region, dependent)
    found: dict[Dependent, set[Region]] = {}
    pending = deque((region, {region}) for region in changed)
    while pending:
        region, causes = pending.popleft()
        for each in readers.of(region):
            if new := causes - found.setdefault(each, set()):
                found[each] |= new
                file, sheet = each.sheet.book.name.casefold(), each.sheet.name.casefold()
                pending.append((Region(file, sheet, each.area), new))
    return found


class _Readers:
    """Formulas by what they read. Most read single cells, which need no search."""

    def __init__(self) -> None:
        self._by_row: dict[int, dict[Region, list[Dependent]]] = defaultdict(dict)
        self._tall: dict[Region, list[Dependent]] = {}

    def add(self, region: Region, dependent: Dependent) -> None:
        top, _, bottom, _ = region.area
        (self._by_row[top] if top == bottom else self._tall).setdefault(region, []).append(
            dependent
        )

    def of(self, changed: Region) -> list[Dependent]:
        rows = range(changed.area.top, changed.area.bottom + 1)
        return [
            dependent
            for readers in (self._tall, *(self._by_row.get(row, {}) for row in rows))
            for region, dependents in readers.items()
            if _meet(region, changed)
            for dependent in dependents
        ]


def _meet(one: Region, other: Region) -> bool:
    same_sheet = one.sheet == other.sheet or not (one.sheet and other.sheet)
    return one.file == other.file and same_sheet and one.area.overlaps(other.area)


class _References:
    def __init__(self, book: Workbook) -> None:
        self._book = book
        self._file = book.name.casefold()
        self._names: dict[str, list[str]] = defaultdict(list)
        for each in book.root.iterfind("{*}definedNames/{*}definedName"):
            self._names[each.attrib["name"].casefold()].append(each.text or "")
        self._tables = {
            table.attrib["displayName"].casefold(): self._on(name, area_of(table.attrib["ref"]))
            for name, part in book.sheets.items()
            for table in map(book.xml, book.related(part, "table").values())
        }

    def _on(self, sheet: str, area: Area) -> Region:
        return Region(self._file, sheet.casefold(), area)

    def of_all_formulas(self) -> Iterator[tuple[Dependent, Region]]:
        for name in self._book.sheets:
            sheet = Worksheet(self._book, name)
            formulas = {at: cell.formula for at, cell in sheet.cells.items() if cell.formula}
            # A formula that was filled down is stored once, in its first cell.
            firsts = {f.attributes.get("si"): (at, f.text) for at, f in formulas.items() if f.text}
            for at, formula in formulas.items():
                kind = formula.attributes.get("t")
                origin, text = at, formula.text
                if kind == "shared":
                    origin, text = firsts.get(formula.attributes.get("si"), (at, text))
                regions = set(self._read(text, name, (at[0] - origin[0], at[1] - origin[1]), set()))
                if kind == "dataTable":
                    regions.add(self._on("", _EVERYWHERE))
                dependent = Dependent(sheet, at, formula, results_area(at, formula))
                yield from ((dependent, region) for region in regions)

    def _read(self, text: str, sheet: str, shift: At | None, seen: set[str]) -> Iterator[Region]:
        """`shift` is None in a defined name, whose relative cells move with whoever uses it."""
        for token in _TOKEN.finditer(text):
            name = (token["name"] or "").casefold()
            link, sheets = _split_sheets(token["sheets"] or "")
            if link:
                file = self._book.linked_files[link - 1].casefold()
                area = _shifted(token["area"], shift) if token["area"] else _EVERYWHERE
                yield Region(file, "" if ":" in sheets else sheets.casefold(), area)
            elif token["area"]:
                on = "" if ":" in sheets else sheets or sheet
                yield self._on(on, _shifted(token["area"], shift))
            elif token["span"] or (token["call"] and name in ("indirect", "offset")):
                # Where these point is known only once they are worked out.
                yield self._on("", _EVERYWHERE)
            elif name in self._tables:
                yield self._tables[name]
            elif name in self._names and name not in seen:
                seen.add(name)
                for meaning in self._names[name]:
                    yield from self._read(meaning, sheet, None, seen)


def results_area(at: At, formula: Formula) -> Area:
    is_spread = formula.attributes.get("t") in ("array", "dataTable")
    reference = formula.attributes.get("ref") if is_spread else None
    return area_of(reference) if reference else Area(*at, *at)


def _split_sheets(text: str) -> tuple[int, str]:
    """`'[1]My sheet'` as the number of its file, 0 for this one, and the sheet's name."""
    text = text[1:-1].replace("''", "'") if text.startswith("'") else text
    link = re.match(r"\[(\d+)\]", text)
    return (int(link[1]), text[link.end() :]) if link else (0, text)


def _shifted(reference: str, shift: At | None) -> Area:
    rows: list[int] = []
    columns: list[int] = []
    for corner in reference.split(":"):
        area = area_of(corner)
        for found, part, low, high, axis in (
            (rows, re.search(r"\$?\d", corner), area.top, area.bottom, 0),
            (columns, re.search(r"\$?[A-Za-z]", corner), area.left, area.right, 1),
        ):
            if part is None or part[0].startswith("$"):
                found.extend((low, high))
            else:
                found.extend((0, LAST_ROW) if shift is None else (low + shift[axis],))
    return Area(min(rows), min(columns), max(rows), max(columns))
