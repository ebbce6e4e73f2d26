"""Grids to validated rows, with every fault reported at its cell."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, ClassVar, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from chronodeck.errors import N_, InputError, Message, message_of
from chronodeck.tables.cells import Context, number
from chronodeck.tables.findings import Findings, Place
from chronodeck.tables.layout import SPREADSHEET_ERROR, Columns
from chronodeck.tables.sheets import LONGEST_CELL, Grid, Sheet, read_grid
from chronodeck.tables.words import Words, fold, is_blank, quote
from chronodeck.tables.workbooks.worksheet import UNCALCULATED

_DATE = re.compile(r"\d{4}-\d\d-\d\d( [\d:.]+)?")
_BOUNDS = {
    "greater_than": N_("{value} must be more than {bound:,.12g}."),
    "greater_than_equal": N_("{value} must be {bound:,.12g} or more."),
    "less_than_equal": N_("{value} must be {bound:,.12g} or less."),
    "string_too_long": N_("{value} is longer than {bound:,.12g} characters."),
}
_TOTALS = ("total", "totals", "grandtotal", "합계", "총계")


class Row(BaseModel):
    """A table's row. `HEADERS` adds other spellings of its columns."""

    model_config = ConfigDict(frozen=True, defer_build=True, coerce_numbers_to_str=True)
    COMMON_HEADERS: ClassVar[dict[str, list[str]]] = {}  # those that many tables share
    HEADERS: ClassVar[dict[str, list[str]]] = {}
    MARK: ClassVar[str] = ""  # the column that tells this format of a table from its usual one
    NEEDED: ClassVar[tuple[str, ...]] = ()  # columns that must be there, though cells may be empty

    @classmethod
    @cache
    def columns(cls) -> Words:
        names = [*cls.model_fields, "note"]
        return Words(
            "column", {n: [*cls.COMMON_HEADERS.get(n, ()), *cls.HEADERS.get(n, ())] for n in names}
        )


RowT = TypeVar("RowT", bound=Row)


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    grid: Grid
    findings: Findings

    def is_in_format(self, model: type[Row]) -> bool:
        return has_mark(self.grid, model)

    def context(self, words: Mapping[str, Words]) -> Context:
        return Context(words, self.grid.delimiter == ";")

    def cells(self, model: type[Row]) -> Iterator[tuple[Place, dict[str, str]]]:
        """Each row's filled cells, by column."""
        return ((place, cells) for place, cells, is_whole in self.legible(model) if is_whole)

    def legible(self, model: type[Row]) -> Iterator[tuple[Place, dict[str, str], bool]]:
        """As `cells`, with what is left of the rows that it refuses, and whether each is whole."""
        header = self.grid.rows[self.grid.header]
        columns = self._match_columns(model, header)
        if columns is None:
            return
        headers = {name: (self.grid.titles or header)[index] for index, name in columns.items()}
        for row_number, row in enumerate(self.grid.rows, 1):
            typed = {name: row[i] for i, name in columns.items() if i < len(row)}
            cells = {name: cell for name, cell in typed.items() if not is_blank(cell)}
            if row_number <= self.grid.header + 1 or not cells.keys() - {"note"} or row == header:
                continue
            place = Place(self.findings, self.sheet.label, headers, row_number, _id_of(cells))
            if is_total(row):
                place.warn("total-row", Message("The row looks like a total, so it is not read."))
            elif any(row[len(header) :]):
                place.error(
                    "bad-row",
                    Message("The row has more cells than the header; is a quote missing?"),
                )
                yield place, cells, False
            else:
                kept = {name: cell for name, cell in cells.items() if _admits(place, name, cell)}
                yield place, kept, len(kept) == len(cells)

    def rows(
        self, model: type[RowT], words: Mapping[str, Words] | None = None
    ) -> Iterator[tuple[Place, RowT]]:
        context = self.context({} if words is None else words)
        for place, cells in self.cells(model):
            if (row := validate(model, cells, place, context)) is not None:
                yield place, row

    def whole(self) -> Place:
        return Place(self.findings, self.sheet.label, {})

    def _match_columns(self, model: type[Row], header: list[str]) -> dict[int, str] | None:
        words = model.columns()
        place = replace(self.whole(), row=self.grid.header + 1)
        columns: dict[int, str] = {}
        body = self.grid.rows[self.grid.header :]
        filled = {index for row in body for index, cell in enumerate(row) if cell}
        for index, title in enumerate(header):
            name = words.get(title)
            if name in columns.values() and name != "note":
                place.error(
                    "duplicate-column", Message("Two columns both mean {name!r}.", name=name), title
                )
            elif name is not None:
                columns[index] = name
            elif title:
                hint = words.suggest(title)
                place.warn(
                    "unknown-column", Message("The column is not read.{hint}", hint=hint), title
                )
            elif index in filled:
                place.warn(
                    "unknown-column",
                    Message("The column has no header, so it is not read."),
                    str(index + 1),
                )
        required = [name for name, field in model.model_fields.items() if field.is_required()]
        if any(map(any, self.grid.rows[self.grid.header + 1 :])):
            required += model.NEEDED
        missing = [name for name in required if name not in columns.values()]
        for name in missing:
            place.error(
                "missing-column", Message("The table needs a column {name!r}.", name=name), name
            )
        return None if missing else columns


def is_total(row: list[str]) -> bool:
    return fold(next(filter(None, row))) in _TOTALS


def has_mark(grid: Grid, model: type[Row]) -> bool:
    return model.MARK in map(model.columns().get, grid.rows[grid.header])


def _admits(place: Place, column: str, cell: str) -> bool:
    if len(cell) > LONGEST_CELL:
        place.error("too-large", Message("Over {limit:,} characters.", limit=LONGEST_CELL), column)
    elif why := _mishap(column, cell):
        place.error("bad-cell", why, column)
    else:
        return True
    return False


def _mishap(column: str, cell: str) -> str | None:
    """What a spreadsheet program has put in place of what was meant."""
    if column == "note":
        return None
    if cell == UNCALCULATED:
        return Message(
            "The formula has no saved value; open the file in a spreadsheet program and save it."
        )
    if SPREADSHEET_ERROR.fullmatch(cell):
        return Message("The cell's formula gives {cell}.", cell=cell)
    if _DATE.fullmatch(cell) and not column.startswith("description"):
        return Message(
            "The cell has become a date ({cell}); format it as text and type it again.",
            cell=cell[:10],
        )
    return None


@cache
def columns_of(*models: type[Row]) -> Columns:
    return Columns([model.columns() for model in models])


def open_table(sheet: Sheet, findings: Findings, *models: type[Row]) -> Table | None:
    try:
        grid = read_grid(sheet, columns_of(*models))
    except InputError as error:
        Place(findings, sheet.label, {}).error("unreadable", message_of(error))
        return None
    return Table(sheet, grid, findings)


def validate(
    model: type[RowT],
    cells: Mapping[str, Any],
    place: Place,
    context: Context,
    holders: Mapping[str, str] | None = None,
) -> RowT | None:
    """`holders` names the column that holds a key, where the key is not a column itself."""
    try:
        return model.model_validate(cells, context=context)
    except ValidationError as error:
        for fault in error.errors():
            column = str(fault["loc"][0]) if fault["loc"] else None
            message = explain(fault)
            if column is not None and holders and column in holders:
                column = holders[column]
                message = Message(
                    "{names}: {message}", names=".".join(map(str, fault["loc"])), message=message
                )
            place.error("bad-cell", message, column)
        return None


def explain(fault: ErrorDetails) -> str:
    if fault["type"] == "missing":
        return Message("A value is needed.")
    if fault["type"] == "value_error":
        return message_of(fault["ctx"]["error"])
    if fault["type"] == "too_long":
        return Message("It lists {actual_length}, and {max_length} at most fit.", **fault["ctx"])
    if fault["type"] in _BOUNDS:
        (bound,) = fault["ctx"].values()
        return Message(_BOUNDS[fault["type"]], value=quote(fault["input"]), bound=bound)
    return Message("{input}: {msg}.", input=quote(fault["input"]), msg=fault["msg"])


class Unique:
    """Reports a key that an earlier row has."""

    def __init__(self, column: str, kind: str = "duplicate-id") -> None:
        self._column = column
        self._kind = kind
        self._rows: dict[object, int | None] = {}

    def admits(self, key: object, place: Place) -> bool:
        if key in self._rows:
            place.error(
                self._kind,
                Message("Row {row} has {key} already.", row=self._rows[key], key=key),
                self._column,
            )
            return False
        self._rows[key] = place.row
        return True


def _id_of(cells: Mapping[str, str]) -> int | None:
    with suppress(ValueError):
        return int(number(cells.get("id", ""), whole=True))
    return None
