"""Files to grids of text: CSV, TSV and XLSX as people save them."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from chronodeck.errors import N_, InputError
from chronodeck.tables.delimited import decode, find_delimiter, text_rows
from chronodeck.tables.layout import HEADER_WITHIN_ROWS, Columns, lay_out
from chronodeck.tables.workbooks.archive import open_workbook
from chronodeck.tables.workbooks.worksheet import LAST_ROW, MOST_CELLS, Worksheet, too_many_cells

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
MOST_BYTES = 32 * 1024 * 1024
MOST_ROWS = 50_000
LONGEST_CELL = 20_000

# Control characters would act on a terminal; the others cannot be seen in a spreadsheet.
_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufeff\u200b]")


@dataclass(frozen=True)
class Sheet:
    """Where a table is: a text file, or one sheet of a workbook (None: its first)."""

    path: Path
    name: str | None = None
    lender: str = ""  # whose it is, if it is not the user's own

    @property
    def label(self) -> str:
        file = f"{self.lender}/{self.path.name}" if self.lender else self.path.name
        return file if self.name is None else f"{file}[{self.name}]"

    @property
    def in_workbook(self) -> bool:
        return self.path.suffix.lower() == ".xlsx"


@dataclass(frozen=True)
class Grid:
    """The plain table. Rows and columns keep their places, and a row that is no data is empty."""

    rows: list[list[str]]
    header: int  # its index in `rows`
    delimiter: str
    titles: list[str] = field(default_factory=list)  # the header as it was typed
    in_percent: frozenset[int] = frozenset()  # columns whose % sign is in the header alone


def sheet_names(path: Path) -> list[str]:
    with open_workbook(path.name, read_bytes(path)) as book:
        return list(book.sheets)


def read_grid(sheet: Sheet, columns: Columns) -> Grid:
    return grid_of(sheet, read_bytes(sheet.path), columns)


def grid_of(sheet: Sheet, data: bytes, columns: Columns) -> Grid:
    banners: set[int] = set()
    if sheet.in_workbook:
        with open_workbook(sheet.path.name, data) as book:
            worksheet = Worksheet(book, sheet.name or next(iter(book.sheets)))
            delimiter, rows = "", _clean(worksheet.rows())
        banners = {area.top for area in worksheet.merged if area.right > area.left}
    else:
        text = str(decode(data))
        delimiter = find_delimiter(text, columns.is_column, HEADER_WITHIN_ROWS)
        rows = _clean(text_rows(text, delimiter))
    layout = lay_out(rows, columns, banners, is_ragged=sheet.in_workbook)
    return Grid(layout.rows, layout.header, delimiter, layout.titles, layout.in_percent)


def read_text(path: Path) -> str:
    return str(decode(read_bytes(path)))


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise InputError(
                N_("{file} is larger than {limit} MB."), file=path.name, limit=MOST_BYTES >> 20
            )
        return path.read_bytes()
    except OSError as error:
        raise InputError(
            N_("{file} cannot be read: {error}."), file=path.name, error=error.strerror
        ) from error


def clean_text(cell: str) -> str:
    return _UNSEEN.sub("", unicodedata.normalize("NFC", cell)).replace("\xa0", " ").strip()


def _clean(rows: Iterable[list[str]]) -> list[list[str]]:
    """Blank rows, and blank cells at the ends of rows, count towards no limit."""
    cleaned: list[list[str]] = []
    filled = cells = 0
    for row in rows:
        width = len(row) if any(row) else 0
        # The rows among which the header is keep their width, which tells a cell too many.
        while width and len(cleaned) >= HEADER_WITHIN_ROWS and not row[width - 1]:
            width -= 1
        cleaned.append([cell and clean_text(cell) for cell in row[:width]])
        filled, cells = filled + any(cleaned[-1]), cells + width
        if filled > MOST_ROWS or len(cleaned) > LAST_ROW:
            raise InputError(N_("The table has more than {limit} rows."), limit=f"{MOST_ROWS:,}")
        if cells > MOST_CELLS:
            raise too_many_cells()
    return cleaned
