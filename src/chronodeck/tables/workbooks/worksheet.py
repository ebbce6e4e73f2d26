"""A worksheet's cells: as they are stored, and as a spreadsheet program shows them."""

import re
from collections.abc import Container
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple
from xml.parsers.expat import ParserCreate

from chronodeck.errors import N_, InputError
from chronodeck.tables.workbooks.archive import Style, Workbook, is_true, unescaped

# Stands for a formula that a script wrote, and no spreadsheet program has worked out yet.
UNCALCULATED = "#FORMULA!"
LAST_ROW = 1_048_576
LAST_COLUMN = 16_384
MOST_CELLS = 2_000_000

At = tuple[int, int]  # row and column, from 0
_CORNER = re.compile(r"\$?([A-Za-z]{1,3})?\$?(\d{1,7})?")


class Area(NamedTuple):
    """A rectangle of cells, its last row and column included."""

    top: int
    left: int
    bottom: int
    right: int

    def overlaps(self, other: "Area") -> bool:
        return (
            self.top <= other.bottom
            and other.top <= self.bottom
            and self.left <= other.right
            and other.left <= self.right
        )

    def holds(self, at: At) -> bool:
        return self.top <= at[0] <= self.bottom and self.left <= at[1] <= self.right


def area_of(reference: str) -> Area:
    """`B2`, `$B$2:C9`, `B:C` or `2:9`."""
    corners = [_CORNER.fullmatch(corner) for corner in reference.split(":")]
    if not all(corners):
        raise ValueError(reference[:20])
    rows = [int(each[2]) - 1 for each in corners if each and each[2]] or [0, LAST_ROW - 1]
    columns = [_column(each[1]) for each in corners if each and each[1]] or [0, LAST_COLUMN - 1]
    return Area(min(rows), min(columns), max(rows), max(columns))


@cache
def _column(letters: str) -> int:
    return sum(26**power * (ord(x) - 64) for power, x in enumerate(letters.upper()[::-1])) - 1


def cell_name(at: At) -> str:
    letters, rest = "", at[1] + 1
    while rest:
        rest, letter = divmod(rest - 1, 26)
        letters = chr(65 + letter) + letters
    return f"{letters}{at[0] + 1}"


@dataclass(slots=True)
class Formula:
    start: int  # of its tag, in the part's bytes
    attributes: dict[str, str]
    text: str = ""


@dataclass(slots=True)
class StoredCell:
    start: int  # of its tag, in the part's bytes
    attributes: dict[str, str]
    closing: int = 0  # of its closing tag
    value: str = ""
    formula: Formula | None = None


class Worksheet:
    """Blank cells are dropped, however far they reach, except in the rows of `whole_rows`."""

    def __init__(self, book: Workbook, name: str, whole_rows: Container[int] = ()) -> None:
        self.book, self.name = book, name
        self.data = book.read(book.sheets[name])
        self.cells: dict[At, StoredCell] = {}
        self.merged: list[Area] = []
        self.is_protected = False
        self.row_ends: dict[int, int] = {}
        self._row_styles: dict[int, int] = {}
        self._column_styles: list[tuple[range, int]] = []
        self._whole_rows = whole_rows
        self._row = self._column = -1
        self._cell: StoredCell | None = None
        self._within = ""  # the tag whose text is being read
        self._is_phonetic = False
        # XlsxWriter saves 0 for every formula, and asks whoever opens the file to work them out.
        self._no_values = ("", "0") if book.setting("calcPr", "fullCalcOnLoad") else ("",)
        self._parser = ParserCreate()
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._open
        self._parser.EndElementHandler = self._close
        self._parser.CharacterDataHandler = self._text
        self._parser.Parse(self.data, True)

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        tag = self._within = tag.rpartition(":")[2]
        if tag == "c":
            letters = attributes.get("r", "")[:10].rstrip("0123456789")
            self._column = _column(letters) if letters else self._column + 1
            self._cell = StoredCell(self._parser.CurrentByteIndex, attributes)
        elif tag == "row":
            self._row, self._column = int(float(attributes.get("r", self._row + 2))) - 1, -1
            if self._row in self._whole_rows and is_true(attributes.get("customFormat")):
                self._row_styles[self._row] = int(attributes.get("s", 0))
        elif tag == "f" and self._cell:
            self._cell.formula = Formula(self._parser.CurrentByteIndex, attributes)
        elif tag == "rPh":
            self._is_phonetic = True
        elif tag == "mergeCell":
            self.merged.append(area_of(attributes["ref"]))
        elif tag == "col" and "style" in attributes:
            columns = range(int(attributes["min"]) - 1, int(attributes["max"]))
            self._column_styles.append((columns, int(attributes["style"])))
        elif tag == "sheetProtection":
            self.is_protected = is_true(attributes.get("sheet"))

    def _text(self, text: str) -> None:
        if self._cell is None or self._is_phonetic:
            return
        if self._within in ("v", "t"):
            self._cell.value += text
        elif self._within == "f" and self._cell.formula:
            self._cell.formula.text += text

    def _close(self, tag: str) -> None:
        tag, self._within = tag.rpartition(":")[2], ""
        if tag == "c" and (cell := self._cell):
            self._cell = None
            if cell.value or cell.formula or self._row in self._whole_rows:
                cell.closing = self._parser.CurrentByteIndex
                self._keep(cell)
        elif tag == "row" and self._row in self._whole_rows:
            self.row_ends[self._row] = self._parser.CurrentByteIndex
        elif tag == "rPh":
            self._is_phonetic = False

    def _keep(self, cell: StoredCell) -> None:
        if not (0 <= self._row < LAST_ROW and 0 <= self._column < LAST_COLUMN):
            raise ValueError(cell.attributes.get("r", "")[:20])
        if len(self.cells) == MOST_CELLS:
            raise too_many_cells()
        self.cells[self._row, self._column] = cell

    def style_index(self, at: At) -> int:
        """A cell that is not stored has its row's style, or else its column's."""
        if at in self.cells:
            return int(self.cells[at].attributes.get("s") or 0)
        of_column = next((style for columns, style in self._column_styles if at[1] in columns), 0)
        return self._row_styles.get(at[0], of_column)

    def shown(self, at: At) -> str:
        cell = self.cells.get(at)
        if cell is None:
            return ""
        kind = cell.attributes.get("t", "n")
        if cell.formula and kind != "str" and cell.value in self._no_values:
            return UNCALCULATED
        if not cell.value:
            return ""
        try:
            if kind == "s":
                return self.book.strings[int(cell.value)]
            if kind == "n":
                return shown_number(
                    float(cell.value), self.book.style(self.style_index(at)), self.book
                )
            if kind == "b":
                return str(is_true(cell.value))
        except (IndexError, ValueError) as error:
            raise InputError(
                N_("Cell {at} of {file} is damaged."), at=cell_name(at), file=self.book.name
            ) from error
        return cell.value.replace("T", " ") if kind == "d" else unescaped(cell.value)

    def rows(self) -> list[list[str]]:
        """Each to its last filled cell. Cells merged downwards give each row their value."""
        shown = {at: text for at in self.cells if (text := self.shown(at)).strip()}
        last_row = max((row for row, _ in shown), default=-1)
        room = MOST_CELLS
        for top, left, bottom, _ in self.merged:
            below = range(top + 1, min(bottom, last_row) + 1) if (top, left) in shown else ()
            if (room := room - len(below)) < 0:
                raise too_many_cells()
            shown |= {(row, left): shown[top, left] for row in below}
        rows: list[list[str]] = [[] for _ in range(last_row + 1)]
        room = MOST_CELLS
        for (row, column), text in shown.items():
            gap = max(0, column + 1 - len(rows[row]))
            if (room := room - gap) < 0:
                raise too_many_cells()
            rows[row] += [""] * gap
            rows[row][column] = text
        return rows


def too_many_cells() -> InputError:
    return InputError(N_("The table spreads over more than {limit:,} cells."), limit=MOST_CELLS)


def shown_number(value: float, style: Style, book: Workbook) -> str:
    """A cell typed as 150% holds 1.5, and only its format tells."""
    if style.number_format == "General":
        return f"{value:.15g}"
    if _is_date(style.number_format):
        from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

        epoch = MAC_EPOCH if book.setting("workbookPr", "date1904") else WINDOWS_EPOCH
        try:
            return str(from_excel(value, epoch))
        except (OverflowError, ValueError):
            return "#VALUE!"
    return f"{value * 100:.12g}%" if style.is_percent else f"{value:.15g}"


@cache
def _is_date(number_format: str) -> bool:
    from openpyxl.styles.numbers import is_date_format

    return bool(is_date_format(number_format[:255]))
