"""Files to grids of text: CSV, TSV and XLSX as people save them."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from charset_normalizer import CharsetMatch, from_bytes

from chronodeck.errors import N_, InputError
from chronodeck.tables.worksheets import shown_rows

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
MOST_BYTES = 32 * 1024 * 1024
MOST_ROWS = 50_000
LONGEST_CELL = 20_000
HEADER_WITHIN_ROWS = 20

# Control characters would act on a terminal; the others cannot be seen in a spreadsheet.
_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufeff\u200b]")
_DELIMITERS = (",", "\t", ";", "|")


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
    rows: list[list[str]]
    header: int  # its index in `rows`
    delimiter: str


def sheet_names(path: Path) -> list[str]:
    with _workbook(path, read_only=True) as workbook:
        return list(workbook.sheetnames)


@contextmanager
def _workbook(path: Path, read_only: bool) -> Iterator[Any]:
    """Read-only gives each formula's last value; otherwise the formula itself."""
    from openpyxl import load_workbook

    data = io.BytesIO(_read(path))
    try:
        with warnings.catch_warnings(action="ignore"):
            yield load_workbook(data, read_only=read_only, data_only=read_only)
    except InputError:
        raise
    except (BadZipFile, KeyError, OSError, SyntaxError, ValueError) as error:
        raise InputError(
            N_("{file} is no readable workbook: {error}."), file=path.name, error=error
        ) from error


def read_grid(sheet: Sheet, is_column: Callable[[str], bool]) -> Grid:
    """The header is the early row that names the most columns, under the delimiter that does."""
    if sheet.in_workbook:
        delimiter, rows = "", _clean(_workbook_rows(sheet))
    else:
        text = read_text(sheet.path)
        delimiter = max(_DELIMITERS, key=lambda each: _opening_score(text, each, is_column))
        rows = _clean(_text_rows(text, delimiter))
    scores = [sum(map(is_column, row)) for row in rows[:HEADER_WITHIN_ROWS]]
    if not any(scores):
        raise InputError(N_("No row of column names was found at the top of the table."))
    return Grid(rows, scores.index(max(scores)), delimiter)


def with_cells(sheet: Sheet, grid: Grid, cells: dict[tuple[int, int], int]) -> bytes:
    """The file with these cells (row and column, from 0) replaced, in its own format."""
    if sheet.in_workbook:
        saved = io.BytesIO()
        with _workbook(sheet.path, read_only=False) as workbook:
            worksheet = workbook[sheet.name or workbook.sheetnames[0]]
            for (row, column), value in cells.items():
                cell = worksheet.cell(row + 1, column + 1)
                if cell.coordinate in worksheet.merged_cells:
                    raise InputError(
                        N_("Cell {at} is merged, so it cannot be set."), at=cell.coordinate
                    )
                cell.value = value
            workbook.save(saved)
        return saved.getvalue()
    match = _decode(_read(sheet.path))
    rows = list(_text_rows(str(match), grid.delimiter))
    for (row, column), value in cells.items():
        rows[row][column] = str(value)
    text = io.StringIO()
    ending = "\r\n" if "\r\n" in str(match) else "\n"
    csv.writer(text, delimiter=grid.delimiter, lineterminator=ending).writerows(rows)
    has_mark = match.bom and match.encoding == "utf_8"
    return text.getvalue().encode("utf_8_sig" if has_mark else match.encoding)


def read_text(path: Path) -> str:
    return str(_decode(_read(path)))


def _read(path: Path) -> bytes:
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


def _decode(data: bytes) -> CharsetMatch:
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp949", "cp1252"]).best()
    if match is None:
        raise InputError(N_("The file is not text in UTF-8, UTF-16, CP949 or CP1252."))
    return match


def _opening_score(text: str, delimiter: str, is_column: Callable[[str], bool]) -> int:
    lines = text[:LONGEST_CELL].splitlines()[:HEADER_WITHIN_ROWS]
    cells = ([cell.strip(' "') for cell in line.split(delimiter)] for line in lines)
    return max((sum(map(is_column, row)) for row in cells), default=0)


def _text_rows(text: str, delimiter: str) -> Iterable[list[str]]:
    # Strict, so that an open quote cannot swallow rows; a space after a closing one is let pass.
    text = re.sub(rf'" +(?={re.escape(delimiter)}|\r|$)', '"', text, flags=re.MULTILINE)
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    last_whole_line = 0
    try:
        for row in reader:
            last_whole_line = reader.line_num
            yield row
    except csv.Error as error:
        raise InputError(
            N_("Line {line} cannot be read ({error}); is a quote left open?"),
            line=last_whole_line + 1,
            error=error,
        ) from error


def _workbook_rows(sheet: Sheet) -> list[list[str]]:
    with _workbook(sheet.path, read_only=True) as workbook:
        return shown_rows(workbook[sheet.name or workbook.sheetnames[0]], MOST_ROWS)


def _clean(rows: Iterable[list[str]]) -> list[list[str]]:
    cleaned = [
        [
            _UNSEEN.sub("", unicodedata.normalize("NFC", cell)).replace("\xa0", " ").strip()
            for cell in row
        ]
        for row in islice(rows, MOST_ROWS + 1)
    ]
    if len(cleaned) > MOST_ROWS:
        raise InputError(N_("The table has more than {limit} rows."), limit=f"{MOST_ROWS:,}")
    return cleaned
