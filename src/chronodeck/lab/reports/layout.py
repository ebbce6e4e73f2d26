"""Tables and charts, in the one form from which terminals, workbooks and pages are made."""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

PERCENT = ".1%"
COLOURS = ("#5b6ee1", "#d9822b", "#2f9e77", "#c2477d", "#8a63d2", "#2b9bc4", "#8c8c3c")


@dataclass(frozen=True)
class Number:
    """A cell that stays a number in a workbook. `form` is a format of Python's."""

    value: float
    form: str = ","

    def __str__(self) -> str:
        return format(self.value, self.form)


@dataclass(frozen=True)
class Span:
    """An interval, which is two numbers in a workbook."""

    low: float
    high: float
    form: str
    text: str = ""  # another way to say it; an end may then be infinite

    def __str__(self) -> str:
        return self.text or f"{self.low:{self.form}} – {self.high:{self.form}}"


Cell = str | Number | Span


@dataclass(frozen=True)
class Series:
    name: str
    x: Sequence[float | str]
    y: Sequence[float]
    intervals: Sequence[tuple[float, float]] = ()
    labels: Sequence[str] = ()


@dataclass(frozen=True)
class Chart:
    kind: Literal["bars", "columns", "lines", "dots"]
    series: Sequence[Series]
    x_title: str = ""
    y_title: str = ""
    y_form: str = ""
    is_stacked: bool = False

    @property
    def height(self) -> int:
        if self.kind != "bars":
            return 320
        bars = [len(series.x) for series in self.series]
        return 90 + 26 * (max(bars) if self.is_stacked else sum(bars))

    def figure(self) -> dict[str, Any]:
        """For Plotly, which reads tags in text; so names are escaped."""
        x_axis = {"title": {"text": _text(self.x_title)}, "automargin": True}
        y_axis = {"title": {"text": _text(self.y_title)}, "automargin": True}
        y_axis["tickformat"] = self.y_form
        if any(isinstance(x, str) for series in self.series for x in series.x):
            x_axis["type"] = "category"
        if self.kind == "bars":
            x_axis, y_axis = y_axis, x_axis | {"autorange": "reversed"}
        layout = {
            "xaxis": x_axis,
            "yaxis": y_axis,
            "height": self.height,
            "barmode": "stack" if self.is_stacked else "group",
            "margin": {"t": 20, "r": 20, "b": 40, "l": 40},
            "showlegend": len(self.series) > 1,
            "colorway": COLOURS,
        }
        return {"data": [self._trace(series) for series in self.series], "layout": layout}

    def _trace(self, series: Series) -> dict[str, Any]:
        x, y = ("y", "x") if self.kind == "bars" else ("x", "y")
        trace: dict[str, Any] = {
            "name": _text(series.name),
            x: [_text(each) if isinstance(each, str) else each for each in series.x],
            y: list(series.y),
            "hovertext": [_text(label) for label in series.labels],
        }
        if self.kind in ("bars", "columns"):
            trace |= {"type": "bar", "orientation": "h" if self.kind == "bars" else "v"}
        else:
            trace["mode"] = "lines+markers" if self.kind == "lines" else "markers"
        if series.intervals:
            ends = list(zip(series.y, series.intervals, strict=True))
            trace[f"error_{y}"] = {
                "array": [high - value for value, (_, high) in ends],
                "arrayminus": [value - low for value, (low, _) in ends],
            }
        return trace


def _text(text: str) -> str:
    return html.escape(text, quote=False)


@dataclass(frozen=True)
class Section:
    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    chart: Chart | None = None
    note: str = ""
    is_detail: bool = False  # too long for a terminal

    def is_numeric(self, column: int) -> bool:
        return any(not isinstance(row[column], str) for row in self.rows)

    def to_dict(self) -> dict[str, Any]:
        return {
            "title": self.title,
            "note": self.note,
            "headers": list(self.headers),
            "numeric": [self.is_numeric(column) for column in range(len(self.headers))],
            "rows": [list(map(str, row)) for row in self.rows],
            "figure": self.chart.figure() if self.chart else None,
            "is_detail": self.is_detail,
        }


def interval(ends: Sequence[float], form: str) -> Span:
    return Span(ends[0], ends[1], form)
