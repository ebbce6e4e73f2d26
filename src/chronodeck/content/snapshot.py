"""A pack's tables as they were read: to send to workers, to edit in memory, and to compare."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from chronodeck.content.pack_files import MERGED_TABLES, TABLES
from chronodeck.content.readers.base_rows import PackRow
from chronodeck.errors import N_, InputError
from chronodeck.tables.sheets import Grid, Sheet
from chronodeck.tables.words import fold, is_blank, quote

_NUMBER = r"[-+−]?\d+(?:[.,]\d+)*"
# The tables whose rows are told apart by several cells.
_KEY_CELLS = {
    "combos": ("opener", "follower"),
    "density": ("keyword", "count"),
    "elements": ("element", "target"),
    "mastery": ("node", "grade", "hero_grade"),
    "promotions": ("hero_grade",),
    "triggers": ("owner", "on"),
}
_KEYS = ("id", "key", "keyword", "level")


@dataclass(frozen=True)
class Cell:
    sheet: Sheet
    row: int
    column: int
    within: str = ""  # the name that comes before the number, in a cell that holds several


@dataclass(frozen=True)
class Snapshot:
    path: Path
    layers: list[dict[str, Sheet]]  # by table; the base's first, and the pack's own last
    strays: dict[str, str]  # by label, the names of files and sheets that are no table
    grids: dict[Sheet, Grid] = field(default_factory=dict)
    models: dict[Sheet, tuple[type[PackRow], ...]] = field(default_factory=dict)

    def find(self, address: str) -> Cell:
        """`table:row:column`, and `:name` for one number of a cell that holds several."""
        table, key, column, *within = [*(part.strip() for part in address.split(":", 3)), "", ""]
        if not (table and key and column):
            raise InputError(N_("Name the cell as table:row:column, such as skills:1101:chance."))
        table = TABLES.require(table)
        for sheet in reversed(self.sheets(table)):
            for place, row_key, cells in self.rows(table, sheet):
                names = (row_key, cells.get("name", ""), cells.get("name_en", ""), f"#{place + 1}")
                if fold(key) in map(fold, names):
                    cell = Cell(sheet, place, self._column(sheet, column), within[0])
                    self.with_value(cell, "0")  # refuses a name that the cell does not hold
                    return cell
        raise InputError(N_("The {table} table has no row “{row}”."), table=table, row=key)

    def text(self, cell: Cell) -> str:
        return "".join(self.grids[cell.sheet].rows[cell.row][cell.column : cell.column + 1])

    def with_value(self, cell: Cell, value: str) -> "Snapshot":
        text = self.text(cell)
        # Where commas are decimal, 1.125 could be read as over a thousand.
        value += "0" * bool(re.fullmatch(r".*\.\d{3}", value))
        if cell.within:
            named = rf"(?<![\w.])({re.escape(cell.within)}[\s\"':=]*[x×]?){_NUMBER}"
            value, found = re.subn(named, lambda match: match[1] + value, text, count=1)
            if not found:
                raise InputError(
                    N_("The cell holds no number after “{name}”: {text}"),
                    name=cell.within,
                    text=quote(text),
                )
        elif not is_blank(text) and not re.fullmatch(r"\W*(\d[\d\W]*\w*)?", text):
            raise InputError(
                N_("The cell is not one number: {text}. For a number in it, add :name."), text=text
            )
        elif text.endswith("%"):
            value += "%"
        grid = self.grids[cell.sheet]
        rows = list(grid.rows)
        rows[cell.row] = row = rows[cell.row] + [""] * (cell.column + 1 - len(rows[cell.row]))
        row[cell.column] = value
        return replace(self, grids=self.grids | {cell.sheet: replace(grid, rows=rows)})

    def contents(self) -> dict[tuple[str, str], dict[str, str]]:
        """Each row's filled cells, by table and key; a pack's own row hides a borrowed one."""
        return {
            (table, key): cells
            for table in self.tables
            for sheet in self.sheets(table)
            for _, key, cells in self.rows(table, sheet)
        }

    @property
    def tables(self) -> list[str]:
        return sorted({table for layer in self.layers for table in layer})

    @property
    def borrowed(self) -> list[str]:
        """The tables of which the pack has none of its own."""
        return [table for table in self.tables if table not in self.layers[-1]]

    def sheets(self, table: str) -> list[Sheet]:
        """Those that make up the table, the pack's own last."""
        found = [layer[table] for layer in self.layers if table in layer]
        return found if table in MERGED_TABLES else found[-1:]

    def _name(self, sheet: Sheet, title: str) -> str:
        names = (model.columns().get(title) for model in self.models[sheet])
        return next(filter(None, names), title)

    def _header(self, sheet: Sheet) -> list[str]:
        grid = self.grids[sheet]
        return [self._name(sheet, title) for title in grid.rows[grid.header]]

    def _column(self, sheet: Sheet, title: str) -> int:
        header = self._header(sheet)
        if self._name(sheet, title) not in header:
            raise InputError(
                N_("{file} has no column “{column}”. It has: {columns}."),
                file=sheet.label,
                column=title,
                columns=", ".join(filter(None, header)),
            )
        return header.index(self._name(sheet, title))

    def rows(self, table: str, sheet: Sheet) -> Iterator[tuple[int, str, dict[str, str]]]:
        grid, header = self.grids[sheet], self._header(sheet)
        keys = _KEY_CELLS.get(table) or [name for name in _KEYS if name in header][:1]
        for place in range(grid.header + 1, len(grid.rows)):
            cells = {
                name: text for name, text in zip(header, grid.rows[place], strict=False) if text
            }
            if cells:
                yield (
                    place,
                    "+".join(cells[name] for name in keys if name in cells) or f"#{place + 1}",
                    cells,
                )
