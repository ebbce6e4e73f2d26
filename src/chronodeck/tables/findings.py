"""What loading and checking a pack finds."""

from collections import defaultdict
from dataclasses import asdict, dataclass, replace
from itertools import groupby
from typing import Any, Literal

from chronodeck.errors import N_, InputError, Message

UNREAD = ("unknown-column", "unknown-table")  # warnings that may bear on any row
_MOST_FAULTS_SHOWN = 200
_MOST_RANGES_SHOWN = 8


@dataclass(frozen=True, kw_only=True)
class Finding:
    """A fault or a doubt. `row` counts as a spreadsheet does, the header included."""

    severity: Literal["error", "warning"]
    kind: str
    file: str
    row: int | None
    column: str | None
    id: int | None
    message: str
    rows: tuple[int, ...] = ()  # all of them, where one error is in several rows

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"message": str(self.message), "rows": list(self.rows)}

    def __str__(self) -> str:
        return str(located(self))


def located(finding: Finding) -> Message:
    """Its message, after its place."""
    place = finding.file
    if finding.row is not None:
        place = Message("{place}, row {row}", place=place, row=finding.row)
    if finding.column is not None:
        place = Message("{place}, column {column}", place=place, column=finding.column)
    return Message("{place}: {message}", place=place, message=finding.message)


class PackError(InputError):
    """Tables that cannot be loaded; `findings` holds every error in them."""

    def __init__(self, findings: list[Finding]) -> None:
        lines = list(map(located, findings[:_MOST_FAULTS_SHOWN]))
        if rest := len(findings) - len(lines):
            lines.append(Message("and {rest} more; `chronodeck check` lists all", rest=rest))
        heading = N_("Found 1 error:") if len(findings) == 1 else N_("Found {count} errors:")
        lines.insert(0, Message(heading, count=len(findings)))
        named = {f"line{number}": line for number, line in enumerate(lines)}
        super().__init__("\n  ".join(f"{{{name}}}" for name in named), **named)
        self.findings = findings

    def __reduce__(self) -> tuple[type["PackError"], tuple[list[Finding]]]:
        return PackError, (self.findings,)


class Findings(list[Finding]):
    def errors(self) -> list[Finding]:
        return [finding for finding in self if finding.severity == "error"]

    def raise_errors(self) -> None:
        if errors := self.merged().errors():
            raise PackError(errors)

    def merged(self) -> "Findings":
        """With an error that several rows share told once, at the first of them."""
        groups: dict[object, list[Finding]] = defaultdict(list)
        for number, each in enumerate(self):
            can_repeat = each.severity == "error" and each.row is not None
            same = (each.kind, each.file, each.column, each.message)
            groups[same if can_repeat else number].append(each)
        return Findings(map(_as_one, groups.values()))


def _as_one(findings: list[Finding]) -> Finding:
    first, rows = findings[0], sorted({each.row or 0 for each in findings})
    if len(rows) == 1:
        return first
    runs = [
        [row for _, row in run] for _, run in groupby(enumerate(rows), lambda at: at[1] - at[0])
    ]
    ranges = [f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs]
    listed = ", ".join(ranges[:_MOST_RANGES_SHOWN]) + ", …" * (len(ranges) > _MOST_RANGES_SHOWN)
    message = Message(
        "{message} It is in {count:,} rows: {rows}.",
        message=first.message,
        count=len(rows),
        rows=listed,
    )
    return replace(first, message=message, rows=tuple(rows))


@dataclass(frozen=True)
class Place:
    """A row of a file, to report on. `headers` gives each column's name as the file has it."""

    findings: Findings
    file: str
    headers: dict[str, str]
    row: int | None = None
    id: int | None = None

    def error(self, kind: str, message: str, column: str | None = None) -> None:
        self._report("error", kind, message, column)

    def warn(self, kind: str, message: str, column: str | None = None) -> None:
        self._report("warning", kind, message, column)

    def _report(
        self, severity: Literal["error", "warning"], kind: str, message: str, column: str | None
    ) -> None:
        self.findings.append(
            Finding(
                severity=severity,
                kind=kind,
                file=self.file,
                row=self.row,
                column=column and self.headers.get(column, column),
                id=self.id,
                message=message,
            )
        )
