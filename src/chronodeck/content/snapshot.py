"""A pack's tables as they were read: to send to workers, and to edit in memory."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from chronodeck.content.pack_files import MERGED_TABLES
from chronodeck.content.readers.base_rows import PackRow
from chronodeck.tables.rows import has_mark
from chronodeck.tables.sheets import Grid, Sheet

# The tables whose rows are told apart by several cells.
_KEY_CELLS = {
    "combos": ("opener", "follower"),
    "density": ("keyword", "count"),
    "elements": ("element", "target"),
    "mastery": ("node", "grade", "hero_grade"),
    "promotions": ("hero_grade",),
}
_KEYS = ("id", "key", "keyword", "level")


@dataclass(frozen=True)
class Snapshot:
    path: Path
    layers: list[dict[str, Sheet]]  # by table; the base's first, and the pack's own last
    strays: dict[str, str]  # by label, the names of files and sheets that are no table
    grids: dict[Sheet, Grid] = field(default_factory=dict)
    models: dict[Sheet, tuple[type[PackRow], ...]] = field(default_factory=dict)

    def text(self, sheet: Sheet, row: int, column: int) -> str:
        return "".join(self.grids[sheet].rows[row][column : column + 1])

    def with_text(self, sheet: Sheet, row: int, column: int, text: str) -> "Snapshot":
        grid = self.grids[sheet]
        rows = list(grid.rows)
        rows[row] = rows[row] + [""] * (column + 1 - len(rows[row]))
        rows[row][column] = text
        return replace(self, grids=self.grids | {sheet: replace(grid, rows=rows)})

    def with_column(self, sheet: Sheet, title: str) -> "Snapshot":
        grid = self.grids[sheet]
        column = max(map(len, grid.rows))
        titles = [*grid.titles, *[""] * (column - len(grid.titles)), title] if grid.titles else []
        widened = replace(self, grids=self.grids | {sheet: replace(grid, titles=titles)})
        return widened.with_text(sheet, grid.header, column, title)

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

    def model(self, sheet: Sheet) -> type[PackRow]:
        """Of the formats that the table may have, the one that it is written in."""
        usual, *others = self.models[sheet]
        return next((each for each in others if has_mark(self.grids[sheet], each)), usual)

    def column_name(self, sheet: Sheet, title: str) -> str:
        return self._column_names(sheet, [title])[0]

    def header(self, sheet: Sheet) -> list[str]:
        grid = self.grids[sheet]
        return self._column_names(sheet, grid.rows[grid.header])

    def _column_names(self, sheet: Sheet, titles: list[str]) -> list[str]:
        formats = [model.columns() for model in (self.model(sheet), *self.models[sheet])]
        return [
            next(filter(None, (columns.get(title) for columns in formats)), title)
            for title in titles
        ]

    def rows(self, table: str, sheet: Sheet) -> Iterator[tuple[int, str, dict[str, str]]]:
        grid, header = self.grids[sheet], self.header(sheet)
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
