"""Plain tables as one workbook, with a note on each header and a dropdown where words are known."""

import io
import re
from collections.abc import Callable, Mapping

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range_abs

from chronodeck.content.export.column_guide import choices_for, note_on
from chronodeck.content.export.plain_tables import PlainTable
from chronodeck.content.pack import LoadedPack
from chronodeck.tables.layout import PROSE

_LISTS = "_lists"
_WIDEST_COLUMN = 40 * 7  # in pixels
_SPARE_ROWS = 1000
_NOTE_SIZE = {"width": 340, "height": 170}
_NUMBER = re.compile(r"(-?(?:0|[1-9]\d{0,11})(\.\d{1,10})?)(%?)")


def workbook_of(
    tables: Mapping[str, PlainTable], pack: LoadedPack, translate: Callable[[str], str]
) -> bytes:
    saved = io.BytesIO()
    with Workbook(saved, {"in_memory": True}) as book:
        writer = _Writer(book, pack, translate)
        for name in sorted(tables, key=lambda name: (name != "skills", name)):
            writer.add_table(name, tables[name])
        writer.add_lists()
    return saved.getvalue()


class _Writer:
    def __init__(self, book: Workbook, pack: LoadedPack, translate: Callable[[str], str]) -> None:
        self._book, self._pack, self._translate = book, pack, translate
        self._lists: dict[tuple[str, ...], int] = {}  # each with its column on the hidden sheet
        self._bold = book.add_format({"bold": True})
        # As text, 1/5/10 stays a list and does not become a date when it is edited.
        self._as_text = book.add_format({"num_format": "@"})
        self._general = book.add_format()
        self._percent = [book.add_format({"num_format": code}) for code in ("0%", "0.0###%")]

    def add_table(self, name: str, table: PlainTable) -> None:
        sheet = self._book.add_worksheet(name)
        for at, (title, *cells) in enumerate(zip(*table.rows, strict=True)):
            column = table.model.columns().get(title)
            sheet.write_string(0, at, title, self._bold)
            note = "\n".join(map(self._translate, note_on(name, column, table.model)))
            sheet.write_comment(0, at, note, _NOTE_SIZE)
            numbers = [column not in PROSE and _NUMBER.fullmatch(cell) for cell in cells]
            if any(cell and not number for cell, number in zip(cells, numbers, strict=True)):
                sheet.set_column(at, at, None, self._as_text)
            for row, (cell, number) in enumerate(zip(cells, numbers, strict=True), 1):
                if number and number[3]:
                    style = self._percent[bool(number[2])]
                    sheet.write_number(row, at, float(number[1]) / 100, style)
                elif number:
                    sheet.write_number(row, at, float(cell), self._general)
                elif cell:
                    sheet.write_string(row, at, cell, self._as_text)
            if choices := choices_for(name, column, table.model, self._pack):
                sheet.data_validation(1, at, len(cells) + _SPARE_ROWS, at, self._dropdown(choices))
        sheet.freeze_panes(1, 1)
        sheet.autofit(_WIDEST_COLUMN)

    def _dropdown(self, choices: tuple[str, ...]) -> dict[str, object]:
        """It only offers: a word's other spellings, a list and a new keyword are right too."""
        at = self._lists.setdefault(choices, len(self._lists))
        source = f"={_LISTS}!{xl_range_abs(0, at, len(choices) - 1, at)}"
        return {"validate": "list", "source": source, "show_error": False}

    def add_lists(self) -> None:
        sheet = self._book.add_worksheet(_LISTS)
        sheet.hide()
        for choices, at in self._lists.items():
            for row, choice in enumerate(choices):
                sheet.write_string(row, at, choice)
