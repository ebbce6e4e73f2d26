"""A report as a workbook: a sheet for each table, with numbers as numbers, and its chart."""

import io
import math
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import cycle
from typing import Any

from chronodeck.lab.reports.layout import COLOURS, Cell, Chart, Number, Section, Series, Span

_LONGEST_SHEET_NAME = 31
_WIDEST_COLUMN = 70
_HEADER_ROW = 3
_CHART_WIDTH = 720
_CHART_TYPES = {"bars": "bar", "columns": "column", "lines": "scatter", "dots": "scatter"}


def workbook(title: str, sections: Sequence[Section]) -> bytes:
    from xlsxwriter import Workbook

    saved = io.BytesIO()
    with Workbook(saved, {"in_memory": True}) as book:
        writer = _Writer(book)
        sheets = [writer.table(number, title, each) for number, each in enumerate(sections, 1)]
        for (sheet, columns), section in zip(sheets, sections, strict=True):
            if section.chart is not None:
                sheet.insert_chart(_HEADER_ROW + 1, columns + 1, writer.chart(section.chart))
    return saved.getvalue()


class _Writer:
    def __init__(self, book: Any) -> None:
        self._book = book
        self._bold = book.add_format({"bold": True})
        self._style = cache(lambda form: book.add_format({"num_format": _excel_format(form)}))
        self._plotted: Any = None  # the sheet of what the charts draw
        self._plotted_columns = 0

    def _write(self, sheet: Any, row: int, column: int, cell: Cell, bold: bool = False) -> None:
        if isinstance(cell, Number):
            if math.isfinite(cell.value):
                sheet.write_number(row, column, cell.value, self._style(cell.form))
        elif cell:
            # Written as a string, a name that starts with = is no formula.
            sheet.write_string(row, column, cell, self._bold if bold else None)

    def table(self, number: int, title: str, section: Section) -> tuple[Any, int]:
        """The new sheet, and how many columns the table fills."""
        name = re.sub(r"[][:*?/\\']", " ", f"{number} {section.title}")
        sheet = self._book.add_worksheet(name[:_LONGEST_SHEET_NAME].strip())
        for row, line in enumerate((title, section.title, section.note)):
            self._write(sheet, row, 0, line, bold=row == 1)
        whole = zip(section.headers, *section.rows, strict=True)
        columns = [part for column in whole for part in _without_spans(column)]
        for column, cells in enumerate(columns):
            for row, cell in enumerate(cells, _HEADER_ROW):
                self._write(sheet, row, column, cell, bold=row == _HEADER_ROW)
            width = max(len(str(cell)) for cell in cells) + 4
            sheet.set_column(column, column, min(width, _WIDEST_COLUMN))
        sheet.freeze_panes(_HEADER_ROW + 1, 0)
        return sheet, len(columns)

    def chart(self, chart: Chart) -> Any:
        chart = _with_numbered_points(chart)
        subtype = "stacked" if chart.is_stacked else None
        if chart.kind == "lines":
            subtype = "straight_with_markers"
        kind = {"type": _CHART_TYPES[chart.kind]} | ({"subtype": subtype} if subtype else {})
        drawn = self._book.add_chart(kind)
        for series, colour in zip(chart.series, cycle(COLOURS)):
            if series.x:
                drawn.add_series(self._series(chart, series, colour))
        # A name that looks like a formula would be read as one, so each is a cell.
        along: dict[str, Any] = {"name": self._name(chart.x_title), "label_position": "low"}
        across: dict[str, Any] = {
            "name": self._name(chart.y_title),
            "num_format": _excel_format(chart.y_form),
        }
        across["major_gridlines"] = {"visible": True, "line": {"color": "#e4e2ee"}}
        if chart.kind == "bars":
            along, across = across | {"label_position": "high"}, along | {"reverse": True}
        drawn.set_x_axis(along)
        drawn.set_y_axis(across)
        drawn.set_title({"none": True})
        drawn.set_legend({"none": len(chart.series) < 2})
        drawn.set_size({"width": _CHART_WIDTH, "height": chart.height + 60})
        return drawn

    def _series(self, chart: Chart, series: Series, colour: str) -> dict[str, Any]:
        fill = {"fill": {"color": colour}}
        options: dict[str, Any] = {
            "name": self._name(series.name),
            "categories": self._range(series.x),
            "values": self._range(series.y),
        }
        if chart.kind in ("bars", "columns"):
            options |= fill | {"gap": 40}
        else:
            options["marker"] = fill | {"type": "circle", "border": {"color": colour}}
            options["line"] = {"color": colour, "none": chart.kind == "dots"}
        if series.intervals:
            ends = list(zip(series.y, series.intervals, strict=True))
            options["x_error_bars" if chart.kind == "bars" else "y_error_bars"] = {
                "type": "custom",
                "plus_values": self._range([high - value for value, (_, high) in ends]),
                "minus_values": self._range([value - low for value, (low, _) in ends]),
            }
        return options

    def _name(self, text: str) -> str | None:
        return self._range([text]) if text else None

    def _range(self, values: Sequence[float | str]) -> str:
        """Puts them in a column of a hidden sheet, and returns the formula that refers to them."""
        from xlsxwriter.utility import xl_range_abs

        if self._plotted is None:
            self._plotted = self._book.add_worksheet("Charts")
            self._plotted.hide()
        column, self._plotted_columns = self._plotted_columns, self._plotted_columns + 1
        for row, value in enumerate(values):
            self._write(
                self._plotted, row, column, value if isinstance(value, str) else Number(value, "g")
            )
        return f"=Charts!{xl_range_abs(0, column, len(values) - 1, column)}"


def _with_numbered_points(chart: Chart) -> Chart:
    """A spreadsheet places points by numbers only, so names are numbered in the axis's title."""
    names = [*dict.fromkeys(x for each in chart.series for x in each.x if isinstance(x, str))]
    if _CHART_TYPES[chart.kind] != "scatter" or not names:
        return chart
    key = ", ".join(f"{number} = {name}" for number, name in enumerate(names, 1))
    series = [replace(s, x=[names.index(str(x)) + 1 for x in s.x]) for s in chart.series]
    return replace(chart, series=series, x_title=f"{chart.x_title} ({key})")


def _without_spans(column: Sequence[Cell]) -> list[Sequence[Cell]]:
    """A column that holds intervals becomes two, of their low ends and their high ends."""
    if not any(isinstance(cell, Span) for cell in column):
        return [column]
    return [
        [Number(cell.low, cell.form) if isinstance(cell, Span) else cell for cell in column],
        [Number(cell.high, cell.form) if isinstance(cell, Span) else "" for cell in column],
    ]


def _excel_format(form: str) -> str:
    if not form or form.endswith("g"):
        return "General"
    decimals = re.search(r"\.(\d)", form)
    pattern = "#,##0" if "," in form else "0"
    pattern += "." + "0" * int(decimals[1]) if decimals and decimals[1] != "0" else ""
    pattern += "%" * form.endswith("%")
    return f"+{pattern};-{pattern};{pattern}" if form.startswith("+") else pattern
