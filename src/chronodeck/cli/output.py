"""Printing. Markup is off everywhere, so that a name in a table stays text."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from chronodeck.battle.model.entities import Slot
from chronodeck.content.pack import LoadedPack
from chronodeck.lab.reports.layout import Section
from chronodeck.lab.reports.report import as_json
from chronodeck.tables.editing import Written
from chronodeck.tables.findings import UNREAD, Finding, located
from chronodeck.text.language import Language

out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)

# Wide enough that a table sent to a file or a pipe is not folded.
_PIPED_WIDTH = 200
_MOST_CELLS = 10
_MISLEADING = (
    "unsupported",
    "missing-keyword",
    "empty-buff",
    "no-effect",
    "area-label",
    "odd-number",
)


def print_json(data: object) -> None:
    """ASCII only, which every console and pipe carries unchanged."""
    sys.stdout.write(json.dumps(as_json(data)) + "\n")


def print_table(
    title: str, headers: Sequence[str], rows: Iterable[Sequence[object]], text_columns: int = 1
) -> None:
    """The first `text_columns` are aligned left, and the numbers after them right."""
    _print_table(title, "", headers, rows, [at >= text_columns for at in range(len(headers))])


def print_section(section: Section) -> None:
    numeric = [section.is_numeric(column) for column in range(len(section.headers))]
    _print_table(section.title, section.note, section.headers, section.rows, numeric)


def _print_table(
    title: str,
    note: str,
    headers: Sequence[str],
    rows: Iterable[Sequence[object]],
    numeric: Sequence[bool],
) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_header=any(headers), show_edge=False)
    for header, is_numeric in zip(headers, numeric, strict=True):
        table.add_column(Text(header), justify="right" if is_numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    if not table.row_count and not note:
        return
    out.print(title, style="bold")
    if note:
        out.print(note, style="dim")
    if not out.is_terminal:
        out.width = _PIPED_WIDTH
    if table.row_count:
        out.print(table, soft_wrap=False)
    out.print()


def print_findings(findings: Iterable[Finding], _: Language) -> None:
    for finding in findings:
        label = (
            (_("error"), "bold red") if finding.severity == "error" else (_("warning"), "yellow")
        )
        text = _.message(located(finding))
        out.print(Text.assemble(label, f" {text} ", (f"[{finding.kind}]", "dim")))


def print_written(written: Written, _: Language) -> None:
    for backup in written.backups:
        out.print(_("Written. The old table is {backup}", backup=backup))
    if written.stale:
        out.print(
            _(
                "Formulas outside the tables use these cells, and need to be worked out again "
                "in a spreadsheet program: {cells}",
                cells=", ".join(written.stale[:_MOST_CELLS])
                + "…" * bool(written.stale[_MOST_CELLS:]),
            )
        )


def warn_of(pack: LoadedPack, slots: Iterable[Slot], _: Language) -> None:
    """Tell, on standard error, what in the tables does not act as these skills' rows suggest."""
    ids = {slot.skill.id for slot in slots if slot.skill}
    for finding in pack.findings:
        if finding.kind in UNREAD or (finding.kind in _MISLEADING and finding.id in ids):
            err.print(f"{_('warning')}: {_.message(located(finding))}", style="yellow")


@contextmanager
def progress(what: str) -> Iterator[Callable[[int, int], None]]:
    """Yields a function that takes how much is done, and of how much."""
    from rich.progress import Progress

    with Progress(
        console=err, transient=True, disable=not err.is_terminal, redirect_stdout=False
    ) as bar:
        task = bar.add_task(what, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
