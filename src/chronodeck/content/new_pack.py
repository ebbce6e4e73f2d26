"""Writing a pack for a designer to start from."""

import csv
import io
import re
import shutil
from itertools import zip_longest
from pathlib import Path

from chronodeck.content.pack_files import BUNDLED, PACKS, find_layers, rooms_folder
from chronodeck.errors import InputError

WORKBOOK = "pack.xlsx"
_STARTER = PACKS / "starter"
_WIDEST_COLUMN = 40
_NUMBER = re.compile(r"-?\d+(\.\d+)?")

Rows = list[list[str]]


def write_new_pack(folder: Path, whole: bool, as_workbook: bool) -> None:
    """The small pack, or the `whole` bundled one with the rule tables and rooms that it borrows."""
    if folder.is_file() or any(folder.glob("*")):
        raise InputError("{folder} is not an empty folder, so nothing was written.", folder=folder)
    if whole:
        layers = find_layers(BUNDLED)
        files = {name: sheet.path for layer in layers for name, sheet in layer.items()}
    else:
        files = {file.stem: file for file in _STARTER.glob("*.csv")}
    tables = {name: _rows(files[name]) for name in sorted(files)}
    if whole:
        # The game's own settings are laid over the base's, and a designer should see them all.
        sheets = (layer["settings"].path for layer in layers)
        settings = (row for file in sheets for row in _rows(file))
        tables["settings"] = list({row[0]: row for row in settings}.values())
    # An id of its own gives it a database of its own.
    id_ = (
        f"{folder.resolve().name[:90]}-copy"
        if folder.name == BUNDLED.name
        else folder.resolve().name[:100]
    )
    tables["pack"] = [["id", id_] if row[0] == "id" else row for row in tables["pack"]]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if as_workbook:
            (folder / WORKBOOK).write_bytes(_workbook(tables))
        else:
            for name, rows in tables.items():
                # With the mark, Excel reads Korean rightly.
                with (folder / f"{name}.csv").open("w", encoding="utf-8-sig", newline="") as file:
                    csv.writer(file).writerows(rows)
        if whole:
            shutil.copytree(rooms_folder(BUNDLED, files), folder / "rooms")
    except OSError as error:
        raise InputError(
            "{folder} cannot be written ({error}).", folder=folder, error=error.strerror
        ) from error


def _rows(file: Path) -> Rows:
    return list(csv.reader(io.StringIO(file.read_text("utf-8"))))


def _workbook(tables: dict[str, Rows]) -> bytes:
    from xlsxwriter import Workbook

    saved = io.BytesIO()
    with Workbook(saved, {"in_memory": True}) as book:
        # As text, 1/5/10 stays a list and does not become a date when it is edited.
        bold, as_text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        for name in sorted(tables, key=lambda name: name != "skills"):
            sheet, rows = book.add_worksheet(name), tables[name]
            for column, below in enumerate(zip_longest(*rows[1:], fillvalue="")):
                if any(cell and not _NUMBER.fullmatch(cell) for cell in below):
                    sheet.set_column(column, column, None, as_text)
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    if _NUMBER.fullmatch(cell):
                        sheet.write_number(row, column, float(cell))
                    elif cell:
                        sheet.write_string(row, column, cell, as_text if row else bold)
            sheet.freeze_panes(1, 1)
            sheet.autofit(7 * _WIDEST_COLUMN)
    return saved.getvalue()
