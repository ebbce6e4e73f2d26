"""Changing a designer's file: a backup first, and then all of the change or none."""

from datetime import datetime
from pathlib import Path

from chronodeck.files import replace_with_backup
from chronodeck.tables.rows import Row, Table
from chronodeck.tables.sheets import with_cells


def write_column(
    table: Table, model: type[Row], column: str, by_row: dict[int, int], now: datetime
) -> Path | None:
    """Replace one column's cells in these rows (from 1), and return the backup."""
    titles = map(model.columns().get, table.grid.rows[table.grid.header])
    index = list(titles).index(column)
    cells = {(row - 1, index): value for row, value in by_row.items()}
    return replace_with_backup(table.sheet.path, with_cells(table.sheet, table.grid, cells), now)
