"""Changing a designer's file: a backup first, and then all of the change or none."""

import os
import shutil
import tempfile
from datetime import datetime
from itertools import count
from pathlib import Path

from chronodeck.content.sheets import with_cells
from chronodeck.content.tables import Row, Table
from chronodeck.errors import InputError


def write_column(
    table: Table, model: type[Row], column: str, by_row: dict[int, int], now: datetime
) -> Path:
    """Replace one column's cells in these rows (from 1), and return the backup."""
    titles = map(model.columns().get, table.grid.rows[table.grid.header])
    index = list(titles).index(column)
    cells = {(row - 1, index): value for row, value in by_row.items()}
    data = with_cells(table.sheet, table.grid, cells)
    path = table.sheet.path.resolve()
    try:
        backup = _back_up(path, now)
        _replace(path, data)
    except OSError as error:
        raise InputError(
            "{file} cannot be written ({error}); it is unchanged. Is it open in a spreadsheet?",
            file=path.name,
            error=error.strerror,
        ) from error
    return backup


def _back_up(path: Path, now: datetime) -> Path:
    for attempt in count(1):
        serial = f"_{attempt}" if attempt > 1 else ""
        backup = path.with_name(f"{path.name}.bak_{now:%Y%m%d_%H%M}{serial}{path.suffix}")
        try:
            with backup.open("xb") as file:
                file.write(path.read_bytes())
                file.flush()
                os.fsync(file.fileno())
        except FileExistsError:
            continue
        break
    return backup


def _replace(path: Path, data: bytes) -> None:
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / path.name
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        shutil.copymode(path, draft)
        draft.replace(path)
