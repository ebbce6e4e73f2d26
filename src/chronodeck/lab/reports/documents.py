"""A report as an offline page."""

import json
from collections.abc import Sequence
from html import escape
from importlib.util import find_spec
from pathlib import Path

from chronodeck.lab.reports.layout import Section

_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem;
  color: #22202e; background: #fff }
h2 { margin: 2.5rem 0 .25rem; border-bottom: 2px solid #5b6ee1 }
p { color: #555; margin: .25rem 0 .75rem }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .2rem .75rem; text-align: left; border-bottom: 1px solid #e4e2ee }
.number { text-align: right; white-space: nowrap }
summary { cursor: pointer }
"""
_DRAW = """
for (const chart of document.querySelectorAll("[data-figure]")) {
  const { data, layout } = JSON.parse(chart.dataset.figure);
  Plotly.newPlot(chart, data, layout, { responsive: true, displayModeBar: false });
}
"""


def plotly_script() -> Path:
    """Found without importing Plotly, of which nothing else is used."""
    spec = find_spec("plotly")
    assert spec is not None
    assert spec.origin is not None
    return Path(spec.origin).parent / "package_data" / "plotly.min.js"


def page(title: str, sections: Sequence[Section], language: str) -> str:
    script = plotly_script().read_text("utf-8")
    return (
        f'<!doctype html><html lang="{language}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style><h1>{escape(title)}</h1>"
        f"{''.join(map(_section, sections))}"
        f"<script>{script}</script><script>{_DRAW}</script></html>"
    )


def _section(section: Section) -> str:
    kinds = ["number" if section.is_numeric(at) else "" for at in range(len(section.headers))]

    def line(tag: str, cells: Sequence[object]) -> str:
        pairs = zip(kinds, cells, strict=True)
        return "<tr>" + "".join(f'<{tag} class="{k}">{escape(str(c))}</{tag}>' for k, c in pairs)

    head = line("th", section.headers) if any(section.headers) and section.rows else ""
    table = f"<table>{head}{''.join(line('td', row) for row in section.rows)}</table>"
    if section.is_detail:
        table = f"<details><summary>{escape(section.title)}</summary>{table}</details>"
    chart = ""
    if section.chart is not None:
        chart = f'<div data-figure="{escape(json.dumps(section.chart.figure()))}"></div>'
    return f"<h2>{escape(section.title)}</h2><p>{escape(section.note)}</p>{chart}{table}"
