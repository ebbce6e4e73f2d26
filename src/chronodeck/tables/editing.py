"""Changing cells in a designer's files, and nothing else: all of them, or none."""

import os
import re
import stat
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from chronodeck.errors import N_, InputError, Message, message_of
from chronodeck.files import replace_all
from chronodeck.tables import delimited
from chronodeck.tables.layout import Columns
from chronodeck.tables.rows import is_total
from chronodeck.tables.sheets import Grid, Sheet, clean_text, grid_of, read_bytes
from chronodeck.tables.workbooks import splicing
from chronodeck.tables.workbooks.archive import Workbook, open_workbook
from chronodeck.tables.workbooks.formulas import Dependent, Region, dependents
from chronodeck.tables.workbooks.worksheet import Area, At, Worksheet, cell_name

_ONE_NUMBER = re.compile(r"([^\d+\-−.,]*+)[-+−]?[.,]?\d(?:[\d.,]| (?=\d))*+(?:[eE][-+]?\d+)?(\D*+)")
_DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+%?")


@dataclass(frozen=True)
class Source:
    """A table as it was read."""

    grid: Grid
    columns: Columns
    is_own: bool = True


@dataclass(frozen=True)
class Edit:
    """`row` and `column` count from 0. A number takes the old one's place beside its % or unit."""

    sheet: Sheet
    row: int
    column: int
    value: str | float


@dataclass(frozen=True)
class Change:
    file: str
    cell: str  # as a spreadsheet names it: D7
    text: str  # what to type there
    obstacle: str = ""  # why it could not be written


@dataclass(frozen=True)
class Written:
    changes: list[Change]
    backups: list[Path]
    stale: list[str]  # formulas outside the tables, which are worked out when the file is opened


class NotWritten(InputError):
    """Nothing was written; `changes` holds every cell to type."""

    def __init__(self, changes: list[Change]) -> None:
        lines = [Message("Nothing was written. Type these cells yourself:"), *map(_told, changes)]
        named = {f"line{number}": line for number, line in enumerate(lines)}
        super().__init__("\n  ".join(f"{{{name}}}" for name in named), **named)
        self.changes = changes

    def __reduce__(self) -> tuple[type["NotWritten"], tuple[list[Change]]]:
        return NotWritten, (self.changes,)


def _told(change: Change) -> str:
    line = f"{change.file} {change.cell}: {change.text}"
    return Message("{line} ({why})", line=line, why=change.obstacle) if change.obstacle else line


def write_cells(
    edits: Iterable[Edit],
    tables: Mapping[Sheet, Source],
    now: datetime,
    unopened: Iterable[Sheet] = (),
) -> Written:
    """No formula may be left stale in what is read: `tables`, and any cell of `unopened`."""
    texts: dict[Sheet, dict[At, str]] = defaultdict(dict)
    for edit in edits:
        grid, at = tables[edit.sheet].grid, (edit.row, edit.column)
        text = new_text(grid, edit)
        if text != _text(grid, at):
            texts[edit.sheet][at] = text
    with ExitStack() as books:
        job = _Job(texts, tables, books)
        files = job.new_files(unopened)
    if not job.obstacles:
        try:
            return Written(job.changes(), replace_all(files, now), job.stale)
        except InputError as error:
            job.refuse(list(texts)[:1], message_of(error))
    raise NotWritten(job.changes())


def _text(grid: Grid, at: At) -> str:
    return "".join(grid.rows[at[0]][at[1] : at[1] + 1])


def new_text(grid: Grid, edit: Edit) -> str:
    at, value = (edit.row, edit.column), edit.value
    if isinstance(value, str):
        return value
    number = f"{value:.12f}".rstrip("0").rstrip(".") if abs(value) < 1 else f"{value:.15g}"
    if grid.delimiter == ";":
        # Where commas are decimal, 1.125 could be read as over a thousand.
        number += "0" * bool(re.search(r"\.\d{3}$", number))
        if any(_DECIMAL_COMMA.fullmatch(cell) for row in grid.rows for cell in row):
            number = number.replace(".", ",")
    old = _ONE_NUMBER.fullmatch(_text(grid, at))
    return f"{old[1]}{number}{old[2]}" if old else number + "%" * (at[1] in grid.in_percent)


class _Job:
    def __init__(
        self, texts: dict[Sheet, dict[At, str]], tables: Mapping[Sheet, Source], stack: ExitStack
    ) -> None:
        self._texts, self._tables, self._stack = texts, tables, stack
        self._typed = {sheet: dict(cells) for sheet, cells in texts.items()}
        self._books: dict[Path, Workbook] = {}
        self.obstacles: dict[tuple[Sheet, At], str] = {}
        self.stale: list[str] = []

    def changes(self) -> list[Change]:
        return [
            Change(sheet.label, cell_name(at), text, self.obstacles.get((sheet, at), ""))
            for sheet, cells in self._typed.items()
            for at, text in sorted(cells.items())
        ]

    def refuse(self, sheets: Iterable[Sheet], why: str) -> None:
        for sheet in sheets:
            for at in self._texts[sheet]:
                self.obstacles.setdefault((sheet, at), why)

    def new_files(self, unopened: Iterable[Sheet]) -> dict[Path, bytes]:
        by_file: dict[Path, list[Sheet]] = defaultdict(list)
        for sheet in self._texts:
            if why := self._hindrance(sheet):
                self.refuse([sheet], why)
            else:
                by_file[sheet.path].append(sheet)
        read = [*(sheet for sheet, source in self._tables.items() if source.is_own), *unopened]
        stale = self._stale_formulas([s for sheets in by_file.values() for s in sheets], read)
        files = {}
        for path, sheets in by_file.items():
            try:
                is_book = sheets[0].in_workbook
                files[path] = self._workbook(sheets, stale) if is_book else self._csv(sheets[0])
                for sheet in sheets:
                    self._verify(sheet, files[path])
            except InputError as error:
                self.refuse(sheets, message_of(error))
        return files

    def _hindrance(self, sheet: Sheet) -> str:
        path, source = sheet.path, self._tables[sheet]
        if not source.is_own:
            return Message("the row is borrowed; copy it into a table of your own")
        try:
            if grid_of(sheet, read_bytes(path), source.columns) != source.grid:
                return Message("the file has changed since it was read")
        except InputError as error:
            return message_of(error)
        # Excel and LibreOffice keep these beside an open file, and would save over the change.
        if any(path.with_name(n).exists() for n in (f"~${path.name}", f".~lock.{path.name}#")):
            return Message("the file is open in a spreadsheet program")
        if not (os.access(path, os.W_OK) and path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP)):
            return Message("the file is read-only")
        return ""

    def _book(self, path: Path) -> Workbook:
        if path not in self._books:
            opened = open_workbook(path.name, read_bytes(path))
            self._books[path] = self._stack.enter_context(opened)
        return self._books[path]

    def _name(self, sheet: Sheet) -> str:
        if not sheet.in_workbook:
            return ""
        return sheet.name or next(iter(self._book(sheet.path).sheets))

    def _stale_formulas(self, sheets: Sequence[Sheet], read: Sequence[Sheet]) -> list[Dependent]:
        """Those that may go stale. One that a table holds is an obstacle to the cells it reads."""
        tables = {
            (sheet.path.name, self._name(sheet)): sheet for sheet in read if sheet.in_workbook
        }
        changed = {
            Region(sheet.path.name.casefold(), self._name(sheet).casefold(), Area(*at, *at)): (
                sheet,
                at,
            )
            for sheet in sheets
            for at in self._texts[sheet]
        }
        books = dict.fromkeys(self._book(sheet.path) for sheet in tables.values())
        stale = []
        for each, causes in dependents(books, changed).items():
            name = f"{each.sheet.book.name}[{each.sheet.name}] {cell_name(each.at)}"
            table = tables.get((each.sheet.book.name, each.sheet.name))
            if table and (table not in self._tables or self._is_read(table, each.area)):
                why = Message("the formula in {cell} depends on it", cell=name)
                for cause in causes:
                    self.obstacles.setdefault(changed[cause], why)
            else:
                stale.append(each)
                self.stale.append(name)
        return stale

    def _is_read(self, sheet: Sheet, area: Area) -> bool:
        grid, columns = self._tables[sheet].grid, self._tables[sheet].columns
        titles = grid.rows[grid.header][area.left : area.right + 1]
        rows = grid.rows[max(area.top, grid.header) : area.bottom + 1]
        return any(columns.named(title) not in (None, "note") for title in titles) and any(
            any(row) and not is_total(row) for row in rows
        )

    def _as_typed(self, sheet: Sheet, stored: Mapping[At, str]) -> dict[At, str]:
        """Without a % sign that only the header has."""
        in_percent = self._tables[sheet].grid.in_percent
        for at, text in self._texts[sheet].items():
            if at[1] in in_percent and not stored[at].endswith("%"):
                self._typed[sheet][at] = text.removesuffix("%")
        return self._typed[sheet]

    def _csv(self, sheet: Sheet) -> bytes:
        data, delimiter = read_bytes(sheet.path), self._tables[sheet].grid.delimiter
        rows = list(delimited.text_rows(str(delimited.decode(data)), delimiter))
        stored = {(r, c): "".join(rows[r][c : c + 1]).strip() for r, c in self._texts[sheet]}
        return delimited.spliced(data, delimiter, self._as_typed(sheet, stored))

    def _workbook(self, sheets: list[Sheet], stale: list[Dependent]) -> bytes:
        book = self._book(sheets[0].path)
        edited: dict[str, tuple[Worksheet, dict[At, str]]] = {
            each.sheet.name: (each.sheet, {}) for each in stale if each.sheet.book is book
        }
        for sheet in sheets:
            cells = self._texts[sheet]
            worksheet = Worksheet(book, self._name(sheet), {row for row, _ in cells})
            texts = self._as_typed(sheet, {at: worksheet.shown(at) for at in cells})
            for at, why in splicing.obstacles(worksheet, texts).items():
                self.obstacles[sheet, at] = why
            edited[worksheet.name] = worksheet, texts
        return book.with_parts(
            {
                book.sheets[name]: splicing.spliced(
                    worksheet,
                    texts,
                    (
                        e.formula
                        for e in stale
                        if (e.sheet.book, e.sheet.name) == (book, name) and e.at not in texts
                    ),
                )
                for name, (worksheet, texts) in edited.items()
            }
        )

    def _verify(self, sheet: Sheet, data: bytes) -> None:
        """The new file must read as the old one did, but for those cells."""
        source = self._tables[sheet]
        meant = {at: clean_text(text) for at, text in self._texts[sheet].items()}
        expected = {at: text for at, text in (_filled(source.grid) | meant).items() if text}
        if not self.obstacles and _filled(grid_of(sheet, data, source.columns)) != expected:
            raise InputError(N_("the file would not read back as meant"))


def _filled(grid: Grid) -> dict[At, str]:
    return {(r, c): cell for r, row in enumerate(grid.rows) for c, cell in enumerate(row) if cell}
