"""Writing new numbers into a pack's own files."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime

from chronodeck.content.addresses import Cell, find_cell
from chronodeck.content.loader import MasteryFile, reload_pack
from chronodeck.content.pack import LoadedPack
from chronodeck.content.pack_files import is_bundled
from chronodeck.content.snapshot import Snapshot
from chronodeck.errors import N_, InputError
from chronodeck.tables.editing import Edit, Source, Written, new_text, write_cells
from chronodeck.tables.rows import columns_of
from chronodeck.tables.sheets import Sheet


def write_back(pack: LoadedPack, values: Mapping[str, float], now: datetime) -> Written:
    """Set cells named as `sweep` names them, after a backup; or raise `NotWritten`."""
    edits = edits_of((name, find_cell(pack, name), value) for name, value in values.items())
    reload_pack(with_edits(pack.snapshot, edits))  # a pack that would not load is not written
    return _write(pack.snapshot, edits, now)


def edits_of(values: Iterable[tuple[str, Cell, float]]) -> list[Edit]:
    """One for each cell, from each number's address, place and new value."""
    cells: dict[tuple[Sheet, int, int], list[tuple[Cell, float]]] = defaultdict(list)
    for address, cell, value in values:
        numbers = cells[cell.sheet, cell.row, cell.column]
        if any(other.span == cell.span for other, _ in numbers):
            raise InputError(N_("{cell} is named twice."), cell=address)
        numbers.append((cell, value))
    return [Edit(*place, _new_value(numbers)) for place, numbers in cells.items()]


def with_edits(snapshot: Snapshot, edits: Iterable[Edit]) -> Snapshot:
    for edit in edits:
        text = new_text(snapshot.grids[edit.sheet], edit)
        snapshot = snapshot.with_text(edit.sheet, edit.row, edit.column, text)
    return snapshot


def _new_value(numbers: list[tuple[Cell, float]]) -> str | float:
    """The number, if it is all that the cell holds; or else the text with each one replaced."""
    cell, value = numbers[0]
    text = cell.text
    if cell.span == (0, len(text.removesuffix("%"))):
        return value
    for cell, value in sorted(numbers, key=lambda pair: pair[0].span, reverse=True):
        text = replace(cell, text=text).text_with(f"{value:.12g}")
    return text


def write_costs(loaded: MasteryFile, costs: Mapping[int, int], now: datetime) -> Written:
    """Set a mastery table's costs, given by row (from 1)."""
    sheet = loaded.table.sheet
    column = loaded.snapshot.header(sheet).index("cost")
    edits = (Edit(sheet, row - 1, column, cost) for row, cost in costs.items())
    return _write(loaded.snapshot, edits, now)


def _write(snapshot: Snapshot, edits: Iterable[Edit], now: datetime) -> Written:
    tables = {
        sheet: Source(
            grid,
            columns_of(*snapshot.models[sheet]),
            is_own=not is_bundled(sheet.path),
        )
        for sheet, grid in snapshot.grids.items()
    }
    unopened = [sheet for sheet in snapshot.layers[-1].values() if sheet not in tables]
    return write_cells(edits, tables, now, unopened)
